/* The Weights stage: a heat map of the selected bone's weights, and a brush to change them. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

typedef enum { ADD, SUBTRACT, SMOOTH, STROKES } stroke;

typedef struct {
    stroke stroke;
    float radius, strength; /* in points, and from 0 to 1 */
    itg_weight_table table;
    itg_id mesh;
    int revision; /* of the Document that the table is of */
    itg_bone_grip grip;
    itg_vec2 last;
} painter;

static void release(void *state) {
    itg_weight_table_free(&((painter *)state)->table);
}

static const itg_editor_part part = {sizeof(painter), release};

/* Its table is empty if there is no mesh. */
static painter *painter_of(itg_editor *editor) {
    painter *state = itg_editor_state(editor, &part);
    const itg_puppet *puppet = itg_editor_puppet(editor);
    if (state->radius == 0)
        *state = (painter){ADD, 32, 0.3f};
    if (state->mesh == puppet->mesh && state->revision == puppet->revision)
        return state;

    itg_weight_table_free(&state->table);
    if (itg_puppet_mesh(editor, NULL))
        state->table = itg_read_weights(editor);
    state->mesh = puppet->mesh;
    state->revision = puppet->revision;
    return state;
}

static int selected_bone(itg_editor *editor) {
    int joint = itg_selected_joint(editor);
    return joint > 0 && itg_editor_puppet(editor)->joints.items[joint].is_bone ? joint : -1;
}

/* Who takes what a bone gives up where it had all: its parent, or else its first child. */
static int heir_of(const itg_puppet *puppet, int bone) {
    const itg_joint *own = &puppet->joints.items[bone];
    return puppet->joints.items[own->parent].is_bone ? own->parent : own->limbs > 0 ? bone + 1 : bone;
}

static void dab(itg_editor *editor, painter *state, const itg_vec2 *pixels, itg_vec2 centre, int bone) {
    stroke how = editor->modifiers & ITG_SHIFT ? SMOOTH : editor->modifiers & ITG_CTRL ? SUBTRACT : state->stroke;
    int heir = heir_of(itg_editor_puppet(editor), bone);
    for (int i = 0; i < state->table.vertex_count; i++) {
        float far = itg_length2(itg_sub2(pixels[i], centre)) / (state->radius * editor->scale);
        float share = state->strength * (1 - far * far), weight = itg_weights_of(&state->table, i)[bone];
        if (far < 1 && how == SMOOTH)
            itg_smooth_weights(&state->table, i, share);
        else if (far < 1)
            itg_set_weight(&state->table, i, bone, how == ADD ? weight + share : weight - share, heir);
    }
}

/* Dabs lie half a radius apart, however fast the mouse goes. */
static void paint(itg_editor *editor, bool begins) {
    painter *state = painter_of(editor);
    int bone = selected_bone(editor);
    itg_vec2 *pixels, way = itg_sub2(editor->pointer.position, state->last);
    float gap = state->radius * editor->scale / 2, length = itg_length2(way);
    int dabs = (int)(length / gap);
    if (bone < 0 || (dabs == 0 && !begins) || !itg_puppet_mesh(editor, &pixels))
        return;

    if (begins)
        dab(editor, state, pixels, state->last, bone);
    for (int i = 0; i < dabs; i++) {
        state->last = itg_add2(state->last, itg_scale2(way, gap / length));
        dab(editor, state, pixels, state->last, bone);
    }
    itg_free(pixels);

    itg_error error;
    if (itg_editor_check(editor, itg_write_weights(editor, &state->table, &error), &error))
        state->revision = itg_document_revision(editor->document);
}

static const char *press(itg_editor *editor) {
    painter *state = painter_of(editor);
    state->grip = itg_bone_under_mouse(editor, itg_rig_puppet(editor));
    state->last = editor->pointer.position;
    return "Paint weights";
}

static void drag(itg_editor *editor) {
    painter *state = painter_of(editor);
    bool begins = state->grip.joint >= 0;
    state->grip.joint = -1;
    paint(editor, begins);
}

/* A click on a bone chooses it, and any other is one dab. */
static void let_go(itg_editor *editor, bool dragged) {
    const painter *state = painter_of(editor);
    const itg_puppet *puppet = itg_editor_puppet(editor);
    if (!dragged && state->grip.kind && state->grip.joint < puppet->joints.count)
        itg_editor_select_nodes(editor, &(itg_id){puppet->joints.items[state->grip.joint].id}, 1);
    else if (!dragged)
        paint(editor, true);
}

static itg_color heat(float weight) {
    static const itg_color scale[] = {
        {0.1f, 0.12f, 0.5f}, {0.1f, 0.65f, 0.9f}, {0.25f, 0.85f, 0.3f}, {1, 0.85f, 0.15f}, {0.95f, 0.15f, 0.1f}};
    float along = itg_clamp(weight, 0, 0.9999f) * (ITG_COUNT(scale) - 1), share = along - floorf(along);
    itg_color low = scale[(int)along], high = scale[(int)along + 1];
    return (itg_color){itg_lerp(low.r, high.r, share), itg_lerp(low.g, high.g, share), itg_lerp(low.b, high.b, share),
                       0.82f};
}

static void draw_heat(itg_editor *editor, itg_canvas *canvas, const itg_weight_table *table, int bone) {
    itg_vec2 *pixels;
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, &pixels);
    if (!mesh)
        return;

    itg_vertex *vertices = itg_new_array(itg_vertex, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        vertices[i] = (itg_vertex){itg_at_pixel(pixels[i]), .color = heat(itg_weights_of(table, i)[bone])};
    itg_draw_triangles(canvas, NULL, vertices, mesh->vertex_count, (const uint32_t *)mesh->faces, 3 * mesh->face_count);
    itg_free(vertices);
    itg_free(pixels);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const painter *state = painter_of(editor);
    const itg_puppet *puppet = itg_rig_puppet(editor);
    itg_bone_grip lit = editor->pointer.down ? (itg_bone_grip){0} : itg_bone_under_mouse(editor, puppet);
    int bone = selected_bone(editor);
    if (bone >= 0)
        draw_heat(editor, canvas, &state->table, bone);
    itg_draw_puppet_wires(editor, canvas, 0.3f);
    itg_draw_bones(editor, canvas, itg_fade(ITG_REST_COLOR, 0.75f), lit);

    if (editor->pointer.away)
        return;
    if (bone >= 0)
        itg_draw_circle(canvas, itg_at_pixel(editor->pointer.position), state->radius * editor->scale,
                        1.5f * editor->scale, ITG_WHITE);
    if (lit.kind || bone < 0)
        itg_editor_draw_tag(editor, canvas,
                            lit.kind ? itg_editor_name(editor, puppet->joints.items[lit.joint].id) : "Click a bone");
}

static void options(itg_editor *editor) {
    static const char *const icons[STROKES] = {ITG_ICON_ADD, ITG_ICON_ERASER, ITG_ICON_TINT};
    static const char *const names[STROKES] = {"Add", "Subtract (or hold Ctrl)", "Smooth (or hold Shift)"};
    painter *state = painter_of(editor);
    if (!state->mesh) {
        itg_gui_text(ITG_TONE_DIM, "Only a brush's weights can be painted");
        return;
    }

    for (int i = 0; i < STROKES; i++) {
        if (itg_gui_icon_button(icons[i], (int)state->stroke == i, names[i]))
            state->stroke = (stroke)i;
        itg_gui_same_line();
    }
    itg_gui_next_width(44);
    itg_gui_number("##radius", &state->radius, (itg_gui_range){0.5f, 4, 300, true});
    itg_gui_tooltip("The brush's radius", NULL);
    itg_gui_same_line();
    itg_gui_next_width(48);
    itg_gui_number("##strength", &state->strength, (itg_gui_range){0.005f, 0.01f, 1});
    itg_gui_tooltip("Its strength", NULL);
    itg_gui_same_line();
    if (itg_gui_button("Bind anew", ITG_BUTTON, 0))
        itg_editor_run(editor, "Bind the mesh to its bones");
    itg_gui_tooltip("Replace all the weights with automatic ones", NULL);
}

const itg_rig_hands itg_weight_hands = {
    "Weights",
    "Click a bone to see how much the mesh follows it, and drag to paint that.",
    press,
    drag,
    let_go,
    .draw = draw,
    .options = options,
};
