/* The tool that paints vertices, and the command that colours the selected ones. */
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/panels/panels.h"

/* A stroke adds up to `strength` and no more, however slowly it goes. */
typedef struct {
    itg_color start;
    float cover;
} painted_vertex;

typedef struct {
    itg_color color;
    float radius, strength; /* the radius is in points */

    bool down;
    itg_id id; /* the brush that a stroke is under way on, or 0 */
    itg_vec2 last;
    ITG_ARRAY(painted_vertex) vertices;
} painting;

static void release(void *state) {
    itg_array_free(&((painting *)state)->vertices);
}

static const itg_editor_part part = {sizeof(painting), release};

static painting *painting_of(itg_editor *editor) {
    painting *state = itg_editor_state(editor, &part);
    if (state->radius == 0)
        *state = (painting){{0.95f, 0.55f, 0.25f, 1}, 40, 1};
    return state;
}

static itg_color mixed(itg_color a, itg_color b, float share) {
    return (itg_color){itg_tidy(itg_lerp(a.r, b.r, share)), itg_tidy(itg_lerp(a.g, b.g, share)),
                       itg_tidy(itg_lerp(a.b, b.b, share)), itg_tidy(itg_lerp(a.a, b.a, share))};
}

/* With nothing under the mouse, the selected one: its vertices may still be within the circle. */
static const itg_piece *brush_to_paint(const itg_editor *editor) {
    const itg_piece *piece = itg_brush_at(editor, editor->pointer.position);
    return piece ? piece : itg_selected_brush(editor);
}

static void begin(itg_editor *editor, painting *state) {
    const itg_piece *piece = brush_to_paint(editor);
    if (!piece)
        return;

    state->id = piece->id;
    state->last = editor->pointer.position;
    state->vertices.count = 0;
    for (int i = 0; i < piece->mesh->vertex_count; i++)
        itg_push(&state->vertices, (painted_vertex){piece->mesh->vertices[i].color});
    itg_document_begin(editor->document, itg_color_tool.name);
}

/* Whole within the inner half of the circle, and fading to its rim. Returns whether any vertex got more. */
static bool sweep(const itg_editor *editor, painting *state, const itg_piece *piece) {
    itg_vec2 from = state->last, to = editor->pointer.position;
    bool grew = false;
    for (int i = 0; i < state->vertices.count; i++) {
        itg_vec2 pixel = itg_piece_pixel(editor, piece, piece->mesh->vertices[i].position);
        itg_vec2 nearest = itg_add2(from, itg_scale2(itg_sub2(to, from), itg_share_along(from, to, pixel)));
        float cover = itg_clamp(2 - 2 * itg_length2(itg_sub2(pixel, nearest)) / (state->radius * editor->scale), 0, 1);
        grew |= cover > state->vertices.items[i].cover;
        state->vertices.items[i].cover = itg_max(cover, state->vertices.items[i].cover);
    }
    state->last = to;
    return grew;
}

static void paint(itg_editor *editor, painting *state) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, state->id);
    if (!piece || !piece->mesh || piece->mesh->vertex_count != state->vertices.count || !sweep(editor, state, piece))
        return;

    itg_reshaping shape = itg_reshape_begin(editor, piece);
    itg_color color = editor->pointer.shift ? ITG_WHITE : state->color;
    for (int i = 0; i < state->vertices.count; i++) {
        painted_vertex vertex = state->vertices.items[i];
        if (vertex.cover > 0)
            shape.draft.vertices.items[i].vertex.color = mixed(vertex.start, color, vertex.cover * state->strength);
    }

    itg_error error;
    itg_editor_check(editor, itg_reshape_end(editor, &shape, true, &error), &error);
}

static void end(itg_editor *editor, painting *state, bool keep) {
    if (state->id)
        (keep ? itg_document_end : itg_document_cancel)(editor->document);
    state->id = 0;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    painting *state = painting_of(editor);
    if (pointer.down && !state->down && !pointer.away)
        begin(editor, state);
    state->down = pointer.down;

    if (state->id)
        paint(editor, state);
    if (!pointer.down || pointer.cancel)
        end(editor, state, !pointer.cancel);
}

static void interrupt(itg_editor *editor) {
    end(editor, painting_of(editor), true);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const painting *state = painting_of(editor);
    if (editor->pointer.away)
        return;

    const itg_piece *piece = state->id ? itg_stage_piece(&editor->stage, state->id) : brush_to_paint(editor);
    if (piece && piece->mesh)
        itg_draw_brush_wires(editor, canvas, piece);

    itg_vec3 centre = itg_at_pixel(editor->pointer.position);
    itg_color color = editor->pointer.shift ? ITG_WHITE : state->color;
    itg_draw_circle(canvas, centre, state->radius * editor->scale / 2, 0, itg_fade(color, 0.25f));
    itg_draw_circle(canvas, centre, state->radius * editor->scale, 1.5f * editor->scale, ITG_WHITE);
}

static bool set_color(itg_editor *editor, itg_reshaping *shape, int unused, itg_error *error) {
    (void)unused;
    (void)error;
    itg_draft_indices vertices = itg_reshape_vertices(shape);
    itg_each (vertex, &vertices)
        shape->draft.vertices.items[*vertex].vertex.color = painting_of(editor)->color;
    itg_array_free(&vertices);
    return true;
}

static void color_selection(itg_editor *editor, int unused) {
    itg_reshape_selected(editor, "Colour the selection", set_color, unused);
}

static const itg_editor_command commands[] = {
    {"Colour the selection", "Edit/Mesh", ITG_ICON_TINT, "Alt+C", color_selection, 0, itg_any_brush_selected,
     .starts_group = true},
    {0},
};

static void show_number(const char *name, float *value, itg_gui_range range) {
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, " %s", name);
    itg_gui_same_line();
    itg_gui_next_width(52);
    itg_gui_number(name, value, range);
}

static void options(itg_editor *editor) {
    painting *state = painting_of(editor);
    itg_gui_next_width(96);
    itg_gui_color("color", &state->color);
    show_number("Radius", &state->radius, (itg_gui_range){0.5f, 4, 400, .whole = true});
    show_number("Strength", &state->strength, (itg_gui_range){0.005f, 0.01f, 1});
    itg_gui_same_line();
    itg_command_button(editor, commands[0].name);
}

const itg_viewport_tool itg_color_tool = {
    "Paint vertices",
    ITG_ICON_BRUSH,
    "M",
    "Drag over a brush's vertices to colour them. Shift paints them white again.",
    .pointer = on_pointer,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
    .commands = commands,
};
