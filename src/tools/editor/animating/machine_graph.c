/* States as boxes and transitions as arrows. What the live character plays is lit by its share of the pose. */
#include "integral/animation.h"
#include "tools/editor/animating/machine.h"
#include "tools/editor/meshes/reshape.h"

enum { WIDTH = 104, HEIGHT = 28, DOT = 9, SNAP = 4, NO_STATE = -1 };

typedef enum { IDLE, MOVING, LINKING, PANNING } phase;

typedef struct {
    phase phase;
    int held;
    itg_vec2 pressed_at, from; /* the mouse, and the place or the pan that it drags */
    itg_vec2 pan;
} graph_state;

typedef struct {
    itg_editor *editor;
    graph_state *state;
    itg_machine_choice *choice;
    const itg_machine_layer *layer;
    const json_t *json; /* the layer's */
    itg_rect area;
} graph;

static const itg_editor_part part = {sizeof(graph_state)};

/* Those that have never been moved zigzag to the right, so that arrows between them miss the others. */
static itg_vec2 place_of(const graph *g, int state) {
    if (state == ITG_ANY_STATE)
        return itg_v2(64, 24);

    const json_t *place = json_object_get(
        json_object_get(json_object_get(g->json, "states"), g->layer->states.items[state].name), "place");
    if (json_array_size(place) == 2)
        return itg_v2((float)json_number_value(json_array_get(place, 0)),
                      (float)json_number_value(json_array_get(place, 1)));

    int column = state / 2;
    return itg_v2((state % 2 ? 290.0f : 140.0f) + 170 * (float)column, state % 2 ? 36 : 112);
}

static itg_vec2 centre_of(const graph *g, int state) {
    return itg_add2(itg_add2(place_of(g, state), g->state->pan), itg_v2(g->area.x, g->area.y));
}

static itg_vec2 dot_of(const graph *g, int state) {
    return itg_add2(centre_of(g, state), itg_v2(WIDTH / 2.0f, 0));
}

static int state_at(const graph *g, itg_vec2 mouse) {
    for (int state = g->layer->states.count - 1; state >= ITG_ANY_STATE; state -= state == 0 ? 2 : 1) {
        itg_vec2 off = itg_sub2(mouse, centre_of(g, state));
        if (off.x >= -WIDTH / 2.0f && off.x <= WIDTH / 2.0f + DOT && fabsf(off.y) <= HEIGHT / 2.0f)
            return state;
    }
    return NO_STATE;
}

/* Each keeps to its right, so that the way back has a line of its own. */
static void arrow_of(const graph *g, const itg_transition *transition, int source, itg_vec2 ends[2]) {
    itg_vec2 from = centre_of(g, transition->from.count ? transition->from.items[source] : ITG_ANY_STATE);
    itg_vec2 to = centre_of(g, transition->to), run = itg_sub2(to, from);
    float length = itg_length2(run);
    itg_vec2 side = length > 0 ? itg_v2(-run.y * 7 / length, run.x * 7 / length) : itg_v2(0, 0);
    ends[0] = itg_add2(from, side);
    ends[1] = length > 0 ? itg_add2(to, side) : itg_add2(to, itg_v2(0, -2 * HEIGHT));
}

static int transition_at(const graph *g, itg_vec2 mouse) {
    int found = -1;
    float nearest = 7;
    for (int i = 0; i < g->layer->transitions.count; i++) {
        const itg_transition *transition = &g->layer->transitions.items[i];
        for (int source = 0; source < itg_maxi(transition->from.count, 1); source++) {
            itg_vec2 ends[2];
            arrow_of(g, transition, source, ends);
            itg_vec2 at =
                itg_add2(ends[0], itg_scale2(itg_sub2(ends[1], ends[0]), itg_share_along(ends[0], ends[1], mouse)));

            /* Of two that lie on each other, a second click takes the other. */
            float distance = itg_length2(itg_sub2(at, mouse)) + (i == g->choice->transition ? 0.01f : 0);
            found = distance < nearest ? i : found;
            nearest = itg_min(nearest, distance);
        }
    }
    return found;
}

static void press(const graph *g, itg_vec2 mouse) {
    int state = state_at(g, mouse);
    bool links = state == ITG_ANY_STATE || (state >= 0 && mouse.x > dot_of(g, state).x - DOT);
    *g->choice =
        (itg_machine_choice){g->choice->layer, itg_maxi(state, -1), state == NO_STATE ? transition_at(g, mouse) : -1};
    *g->state = (graph_state){links        ? LINKING
                              : state >= 0 ? MOVING
                                           : PANNING,
                              state, mouse, state >= 0 ? place_of(g, state) : g->state->pan, g->state->pan};
}

static void move_state(const graph *g, itg_vec2 moved) {
    itg_vec2 to = itg_add2(g->state->from, moved), now = place_of(g, g->state->held);
    int x = (int)roundf(to.x / SNAP) * SNAP, y = (int)roundf(to.y / SNAP) * SNAP;
    if (((float)x == now.x && (float)y == now.y) || (itg_length2(moved) < SNAP && !g->editor->tweaking))
        return;

    json_t *layer, *file = itg_machine_draft(g->editor, g->choice->layer, &layer);
    json_object_set_new(json_object_get(json_object_get(layer, "states"), g->layer->states.items[g->state->held].name),
                        "place", json_pack("[ii]", x, y));
    itg_editor_tweak(g->editor, "Move the state");
    itg_machine_write(g->editor, "", file);
}

static void follow_mouse(const graph *g, bool down) {
    graph_state *state = g->state;
    itg_vec2 mouse = itg_gui_mouse(), moved = itg_sub2(mouse, state->pressed_at);
    int under = state_at(g, mouse);
    if (down && state->phase == IDLE)
        press(g, mouse);
    else if (down && state->phase == PANNING)
        state->pan = itg_add2(state->from, moved);
    else if (down && state->phase == MOVING)
        move_state(g, moved);
    else if (!down && state->phase == LINKING && under >= 0 && under != state->held)
        itg_add_transition(g->editor, g->choice, state->held, under);
    state->phase = down ? state->phase : IDLE;
}

/* ---- Painting ---- */

static void paint_arrow(itg_vec2 from, itg_vec2 to, itg_color color) {
    itg_vec2 run = itg_sub2(to, from), middle = itg_add2(from, itg_scale2(run, 0.5f));
    itg_vec2 ahead = itg_scale2(run, 6 / itg_max(itg_length2(run), 1)), side = {-ahead.y * 0.8f, ahead.x * 0.8f};
    itg_vec2 back = itg_sub2(middle, ahead);
    itg_gui_paint_line(from, to, color, 1.5f);
    itg_gui_paint_triangle(itg_add2(middle, ahead), itg_add2(back, side), itg_sub2(back, side), color);
}

static void paint_transition(const graph *g, int index) {
    const itg_transition *transition = &g->layer->transitions.items[index];
    const json_t *when =
        json_object_get(json_array_get(json_object_get(g->json, "transitions"), (size_t)index), "when");
    const char *first = json_string_value(json_is_array(when) ? json_array_get(when, 0) : when);
    itg_tone tone = index == g->choice->transition ? ITG_TONE_ACCENT : ITG_TONE_DIM;
    char label[64];
    snprintf(label, sizeof label, "%.40s%s",
             first                   ? first
             : transition->after > 0 ? "at its end"
                                     : "at once",
             transition->conditions.count > 1 ? ", \u2026" : "");

    for (int source = 0; source < itg_maxi(transition->from.count, 1); source++) {
        itg_vec2 ends[2];
        arrow_of(g, transition, source, ends);
        paint_arrow(ends[0], ends[1], itg_gui_tone(tone));
        itg_vec2 run = itg_sub2(ends[1], ends[0]), middle = itg_add2(ends[0], itg_scale2(run, 0.5f));
        itg_gui_paint_text(
            itg_v2(middle.x + (run.y > 0 ? -itg_gui_text_width(label) - 8 : 8), middle.y + (run.x > 0 ? 2.0f : -18.0f)),
            tone, label);
    }
}

static const itg_play *live_play(const graph *g, int state) {
    itg_node node = itg_node_with_id(g->editor->world, itg_editor_puppet(g->editor)->root);
    const itg_animator *animator = itg_get(g->editor->world, node, &itg_animator_type);
    for (int i = 0; animator && state >= 0 && i < ITG_MAX_PLAYS; i++) {
        const itg_play *play = &animator->layers[g->choice->layer].plays[i];
        if (play->used && play->name == g->layer->states.items[state].key)
            return play;
    }
    return NULL;
}

static void paint_state(const graph *g, int state) {
    itg_vec2 centre = centre_of(g, state), dot = dot_of(g, state);
    itg_rect box = {centre.x - WIDTH / 2.0f, centre.y - HEIGHT / 2.0f, WIDTH, HEIGHT};
    const itg_play *play = live_play(g, state);
    itg_color lit = itg_gui_tone(ITG_TONE_GOOD);
    itg_gui_paint_box(box, (itg_color){0.17f, 0.19f, 0.24f, 1}, 6);
    if (play) {
        float through = play->finished ? 1 : (float)(play->phase - floor(play->phase));
        itg_gui_paint_box(box, itg_fade(lit, 0.4f * play->share), 6);
        itg_gui_paint_box((itg_rect){box.x + 5, box.y + HEIGHT - 4, (WIDTH - 10) * through, 2}, lit, 0);
    }

    char title[96];
    snprintf(title, sizeof title, "%s%.80s", state == g->layer->start ? ITG_ICON_COLLAPSED : "",
             state >= 0 ? g->layer->states.items[state].name : "Any state");
    itg_gui_paint_frame(box, itg_gui_tone(state == g->choice->state ? ITG_TONE_ACCENT : ITG_TONE_FAINT), 6);
    itg_gui_paint_fitted((itg_rect){box.x + 9, box.y, WIDTH - 18, HEIGHT}, state >= 0 ? ITG_TONE_PLAIN : ITG_TONE_DIM,
                         title);
    itg_paint_key(dot, ITG_KEY_CURVE, itg_gui_tone(ITG_TONE_DIM));
}

void itg_show_machine_graph(itg_editor *editor, itg_machine_choice *choice) {
    const itg_state_machine *machine = itg_open_machine(editor, NULL);
    itg_gui_area("graph", itg_v2(0, 0));
    itg_gui_item item = itg_gui_last_item();
    graph g = {editor,
               itg_editor_state(editor, &part),
               choice,
               &machine->layers[choice->layer],
               json_array_get(json_object_get(machine->file, "layers"), (size_t)choice->layer),
               item.area};
    if (g.state->held >= g.layer->states.count)
        *g.state = (graph_state){.pan = g.state->pan};

    itg_gui_paint_box(item.area, (itg_color){0, 0, 0, 0.22f}, 4);
    for (int i = 0; i < g.layer->transitions.count; i++)
        paint_transition(&g, i);
    if (g.state->phase == LINKING)
        paint_arrow(dot_of(&g, g.state->held), itg_gui_mouse(), itg_gui_tone(ITG_TONE_ACCENT));
    paint_state(&g, ITG_ANY_STATE);
    for (int i = 0; i < g.layer->states.count; i++)
        paint_state(&g, i);
    follow_mouse(&g, item.active);
}
