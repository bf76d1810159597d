/* The curves of one track. A key is dragged up and down, and a picked one has handles for its slopes. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

enum { REACH = 8, HANDLE = 44, PADDING = 14, MOST_CURVES = 8 };

typedef enum { NOTHING, VALUE, SLOPE_IN, SLOPE_OUT } grip_kind;

typedef struct {
    grip_kind kind;
    int key, number;
} grip;

typedef struct {
    bool down;
    grip held;
    itg_vec2 last;
    float low, high; /* of the values in view; they hold still during a drag */
} curve_state;

typedef struct {
    itg_editor *editor;
    itg_session *session;
    curve_state *state;
    const itg_track *track;
    itg_time_axis axis;
    itg_rect area;
    int curves;
} graph;

static const itg_editor_part part = {sizeof(curve_state)};

static float points_a_unit(const graph *g) {
    return itg_max(g->area.height - 2 * PADDING, 1) / (g->state->high - g->state->low);
}

static itg_vec2 place_of(const graph *g, float time, float value) {
    return itg_v2(itg_time_x(g->axis, time), g->area.y + PADDING + (g->state->high - value) * points_a_unit(g));
}

static void fit(const graph *g) {
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < g->track->key_count * g->track->width; i++) {
        low = itg_min(low, g->track->values[i]);
        high = itg_max(high, g->track->values[i]);
    }
    float least = g->track->kind == ITG_TRACK_ANGLE ? 10 : 0.1f;
    float margin = itg_max(itg_max((high - low) * 0.12f, (least - (high - low)) / 2), fabsf(high) * 1e-4f);
    g->state->low = low - margin;
    g->state->high = high + margin;
}

static bool is_picked(const graph *g, int key) {
    return itg_find_key_place(&g->session->picked, (itg_key_place){g->session->track, g->track->times[key]}) >= 0;
}

/* A slope counts only on a side where the track is a curve. */
static bool has_grip(const graph *g, grip at) {
    const itg_track *track = g->track;
    int from = at.kind == SLOPE_IN ? (at.key + track->key_count - 1) % track->key_count : at.key;
    return at.kind == VALUE || (track->ins && track->interpolations[from] == ITG_KEY_CURVE && is_picked(g, at.key));
}

static itg_vec2 grip_place(const graph *g, grip at) {
    int index = at.key * g->track->width + at.number;
    itg_vec2 key = place_of(g, g->track->times[at.key], g->track->values[index]);
    if (at.kind == VALUE)
        return key;

    float slope = at.kind == SLOPE_IN ? g->track->ins[index] : g->track->outs[index];
    itg_vec2 run = {g->axis.width / g->axis.span, -slope * points_a_unit(g)};
    return itg_add2(key, itg_scale2(run, (at.kind == SLOPE_IN ? -HANDLE : HANDLE) / itg_length2(run)));
}

static grip grip_at(const graph *g, itg_vec2 mouse) {
    grip found = {NOTHING};
    float nearest = REACH;
    for (int i = 0; i < g->track->key_count * g->curves; i++) {
        for (grip at = {VALUE, i / g->curves, i % g->curves}; at.kind <= SLOPE_OUT; at.kind++) {
            float distance = has_grip(g, at) ? itg_length2(itg_sub2(grip_place(g, at), mouse)) : INFINITY;
            found = distance < nearest ? at : found;
            nearest = itg_min(nearest, distance);
        }
    }
    return found;
}

static void set_number(const graph *g, json_t *key, const char *member, const float *all, float number) {
    float numbers[ITG_MAX_TRACK_WIDTH];
    size_t width = (size_t)g->track->width;
    memcpy(numbers, all + (size_t)g->state->held.key * width, width * sizeof *numbers);
    numbers[g->state->held.number] = number;
    json_object_set_new(key, member, itg_key_numbers(numbers, g->track->width));
}

/* The two slopes go together, unless Shift breaks them. */
static void drag(const graph *g, itg_vec2 mouse) {
    grip held = g->state->held;
    json_t *file = json_deep_copy(itg_open_clip(g->editor)->file);
    json_t *key = json_array_get(itg_clip_keys(file, g->session->track), (size_t)held.key);
    itg_vec2 run = itg_sub2(mouse, grip_place(g, (grip){VALUE, held.key, held.number}));
    if (held.kind == VALUE) {
        set_number(g, key, "value", g->track->values,
                   g->state->high - (mouse.y - g->area.y - PADDING) / points_a_unit(g));
    } else {
        float across = held.kind == SLOPE_IN ? itg_min(run.x, -2) : itg_max(run.x, 2);
        float slope = -run.y / points_a_unit(g) / (across / g->axis.width * g->axis.span);
        bool broken = g->editor->modifiers & ITG_SHIFT;
        if (!broken || held.kind == SLOPE_IN)
            set_number(g, key, "in", g->track->ins, slope);
        if (!broken || held.kind == SLOPE_OUT)
            set_number(g, key, "out", g->track->outs, slope);
    }
    itg_editor_tweak(g->editor, "Shape the curve");
    itg_session_write(g->editor, "", file);
}

static void follow_mouse(const graph *g, bool down) {
    curve_state *state = g->state;
    itg_vec2 mouse = itg_gui_mouse();
    if (down && !state->down) {
        state->held = grip_at(g, mouse);
        state->last = mouse;
        g->session->picked.count = 0;
        if (state->held.kind)
            itg_push(&g->session->picked, (itg_key_place){g->session->track, g->track->times[state->held.key]});
    } else if (down && state->held.kind && state->held.key < g->track->key_count && state->held.number < g->curves &&
               has_grip(g, state->held) &&
               itg_length2(itg_sub2(mouse, state->last)) > (g->editor->tweaking ? 0.0f : 2.0f)) {
        state->last = mouse;
        drag(g, mouse);
    }
    state->down = down;
}

static itg_color color_of(const graph *g, int number) {
    return g->curves == 1 ? ITG_POSE_COLOR : number % 4 < 3 ? itg_axis_color(number % 4) : itg_gui_tone(ITG_TONE_PLAIN);
}

static void paint_levels(const graph *g) {
    float rough = 34 / points_a_unit(g), step = (float)itg_pow(10, floor(itg_ln(rough) / itg_ln(10)));
    step *= rough > 5 * step ? 10.0f : rough > 2 * step ? 5.0f : 2.0f;
    for (int i = 0; (float)i * step < g->state->high - g->state->low; i++) {
        char label[24];
        float value = (ceilf(g->state->low / step) + (float)i) * step, y = floorf(place_of(g, 0, value).y);
        snprintf(label, sizeof label, "%.4g", (double)(value + 0));
        itg_gui_paint_line(itg_v2(g->axis.left, y), itg_v2(g->axis.left + g->axis.width, y),
                           (itg_color){1, 1, 1, 0.06f}, 1);
        itg_gui_paint_text(itg_v2(g->axis.left + 8, y - 16), ITG_TONE_FAINT, label);
    }
}

static void paint_curves(const graph *g) {
    float before[ITG_MAX_TRACK_WIDTH] = {0}, now[ITG_MAX_TRACK_WIDTH] = {0}, last = 0;
    for (int x = 0; (float)x <= g->axis.width; x += 3) {
        float time = itg_time_at(g->axis, g->axis.left + (float)x);
        itg_track_sample(g->track, time, now);
        for (int i = 0; x > 0 && i < g->curves; i++)
            itg_gui_paint_line(place_of(g, last, before[i]), place_of(g, time, now[i]), color_of(g, i), 1.6f);
        memcpy(before, now, sizeof(float) * MOST_CURVES);
        last = time;
    }

    for (int i = 0; i < g->track->key_count * g->curves; i++) {
        grip at = {VALUE, i / g->curves, i % g->curves};
        itg_vec2 key = grip_place(g, at);
        if (key.x < g->axis.left - 1 || key.x > g->area.x + g->area.width)
            continue;
        for (at.kind = SLOPE_IN; at.kind <= SLOPE_OUT; at.kind++) {
            if (!has_grip(g, at))
                continue;
            itg_gui_paint_line(key, grip_place(g, at), itg_fade(ITG_REST_COLOR, 0.7f), 1);
            itg_gui_paint_handle(grip_place(g, at), ITG_REST_COLOR);
        }
        itg_paint_key(key, g->track->interpolations[at.key],
                      is_picked(g, at.key) ? ITG_REST_COLOR : color_of(g, at.number));
    }
}

static void show_names(itg_editor *editor, const itg_clip *clip) {
    itg_gui_scroll_begin("names", itg_v2(ITG_TRACK_NAMES, 0));
    itg_follow_selection(editor, clip, 0);
    itg_gui_area("names", itg_v2(0, (float)itg_maxi(clip->track_count, 1) * ITG_TRACK_ROW));
    itg_gui_item item = itg_gui_last_item();
    for (int i = 0; i < clip->track_count; i++)
        itg_paint_track_name(
            editor, clip, i,
            (itg_rect){item.area.x, item.area.y + (float)i * ITG_TRACK_ROW, item.area.width, ITG_TRACK_ROW});

    int track = (int)floorf((itg_gui_mouse().y - item.area.y) / ITG_TRACK_ROW);
    if (item.hovered && itg_gui_clicked() && track >= 0 && track < clip->track_count)
        itg_choose_track(editor, clip, track);
    itg_gui_scroll_end();
}

void itg_show_curves(itg_editor *editor, itg_time_axis axis) {
    const itg_clip *clip = itg_open_clip(editor);
    itg_session *session = itg_editor_session(editor);
    show_names(editor, clip);
    itg_gui_same_line();
    itg_gui_scroll_begin("curves", itg_v2(0, 0));
    const itg_track *track = session->track < clip->track_count ? &clip->tracks[session->track] : NULL;
    if (track && track->width > 0) {
        itg_gui_area("curves", itg_v2(0, 0));
        itg_gui_item item = itg_gui_last_item();
        graph g = {editor, session,   itg_editor_state(editor, &part),    track,
                   axis,   item.area, itg_mini(track->width, MOST_CURVES)};
        if (!g.state->down || !item.active)
            fit(&g);
        itg_paint_time_grid(axis, item.area, clip->length);
        paint_levels(&g);
        itg_paint_playhead(editor, axis, item.area);
        paint_curves(&g);
        session->has_keys |= item.active;
        follow_mouse(&g, item.active);
    } else {
        itg_gui_text(ITG_TONE_DIM,
                     track ? "This track holds no numbers, so it steps." : "Choose a track to see its curves.");
    }
    itg_gui_scroll_end();
}
