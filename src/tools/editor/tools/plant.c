/* The tool that paints grass, vines and trees. A stroke makes one node, whose plants grow as it is drawn. */
#include "core/base/hash.h"
#include "integral/physics.h"
#include "sim/weather/bed.h"
#include "tools/editor/commands.h"
#include "tools/editor/gui/widgets.h"
#include "tools/editor/tools/tools.h"

#define SPACING 18.0f /* points on the screen between those of a line */
#define PULL 28.0f    /* likewise, from which a surface draws the line on to it */
#define STRAIGHT 0.02f

typedef struct {
    int kind; /* itg_foliage_kind */
    bool free, down;
    itg_id node;              /* of the stroke that is under way, or 0 */
    ITG_ARRAY(itg_vec3) line; /* in world space */
    itg_vec2 last_pixel;
} planting;

static void release(void *state) {
    itg_array_free(&((planting *)state)->line);
}

static const itg_editor_part part = {sizeof(planting), release};

static itg_lens home_lens(const itg_editor *editor) {
    return itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, itg_editor_home(editor)));
}

/* On the nearest floor above or below the mouse, or for vines the nearest ceiling. */
static itg_vec3 under_mouse(const itg_editor *editor, const planting *state) {
    itg_lens lens = home_lens(editor);
    float z = itg_document_matrix(editor->document, itg_editor_home(editor)).origin.z;
    itg_vec3 point = itg_lens_point(&lens, editor->pointer.position, z);
    float reach = PULL * editor->scale * itg_view_pixel_size(lens.view, point);

    itg_hit hit;
    itg_vec3 towards = {0, state->kind == ITG_VINES ? 1 : -1, 0}, start = itg_add_scaled(point, towards, -reach);
    bool clings = !state->free && itg_raycast(editor->world, start, towards, 2 * reach, ITG_ANY_SOLID, &hit);
    return clings ? hit.point : point;
}

static json_t *line_json(const itg_editor *editor, const planting *state) {
    itg_affine matrix = itg_document_matrix(editor->document, itg_editor_home(editor)), into_home;
    itg_affine_invert(&matrix, &into_home);

    json_t *points = json_array();
    itg_each (point, &state->line)
        json_array_append_new(points,
                              itg_point_json(itg_affine_vector(&into_home, itg_sub(*point, state->line.items[0]))));
    return points;
}

/* New plants are like the selected ones of their kind, but for the seed. */
static json_t *new_fields(const itg_editor *editor, const planting *state) {
    const itg_piece *model = editor->owners.count ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    json_t *like = model ? json_object_get(model->data, itg_foliage_types[state->kind]->name) : NULL;
    json_t *fields = like ? json_copy(like) : json_object();
    json_object_set_new(fields, "points", line_json(editor, state));
    json_object_set_new(fields, "seed", json_integer((uint16_t)itg_hash(state->line.items, sizeof(itg_vec3), 0)));
    return fields;
}

static void begin(itg_editor *editor, planting *state) {
    const char *name = itg_foliage_types[state->kind]->name;
    state->line.count = 0;
    state->last_pixel = editor->pointer.position;
    itg_push(&state->line, under_mouse(editor, state));

    /* Trees stand behind the ground and whatever walks on it. */
    itg_vec3 origin = state->line.items[0];
    origin.z -= state->kind == ITG_TREES ? 0.2f : 0;

    itg_document_begin(editor->document, "Plant");
    json_t *description = json_pack("{ssso}", "name", name, name, new_fields(editor, state));
    state->node = itg_editor_add(editor, itg_editor_home(editor), description, origin);
    if (!state->node)
        itg_document_cancel(editor->document);
}

/* A straight run needs only its ends. */
static bool goes_straight_on(const planting *state, itg_vec3 point) {
    if (state->line.count < 2)
        return false;

    itg_vec3 last = itg_last(&state->line);
    itg_vec3 heading = itg_normalize(itg_sub(last, state->line.items[state->line.count - 2]));
    return itg_length(itg_sub(heading, itg_normalize(itg_sub(point, last)))) < STRAIGHT;
}

static void extend(itg_editor *editor, planting *state, float least_pixels) {
    if (itg_length2(itg_sub2(editor->pointer.position, state->last_pixel)) < least_pixels)
        return;

    itg_vec3 point = under_mouse(editor, state);
    state->last_pixel = editor->pointer.position;
    state->line.count -= goes_straight_on(state, point);
    itg_push(&state->line, point);

    itg_error error;
    json_t *fields = json_pack("{so}", "points", line_json(editor, state));
    const char *name = itg_foliage_types[state->kind]->name;
    itg_editor_check(editor, itg_document_set_fields(editor->document, state->node, name, fields, &error), &error);
    json_decref(fields);
    itg_engine_sync(editor->engine);
}

static void interrupt(itg_editor *editor) {
    planting *state = itg_editor_state(editor, &part);
    if (state->node)
        itg_document_end(editor->document);
    state->node = 0;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    planting *state = itg_editor_state(editor, &part);
    bool pressed = pointer.down && !state->down && !pointer.away;
    state->down = pointer.down;

    if (pressed) {
        begin(editor, state);
    } else if (state->node && pointer.cancel) {
        itg_document_cancel(editor->document);
        state->node = 0;
    } else if (state->node && pointer.down) {
        extend(editor, state, SPACING * editor->scale);
    } else if (state->node) {
        extend(editor, state, editor->gesture.tremble);
        interrupt(editor);
    }
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    itg_lens lens = home_lens(editor);
    if (!editor->pointer.away)
        itg_draw_dot(canvas, itg_lens_pixel(&lens, under_mouse(editor, itg_editor_state(editor, &part))),
                     editor->viewport.now.handle_size, editor->preferences.hover_color);
}

static void take_up(itg_editor *editor, int kind) {
    itg_editor_set_tool(editor, &itg_plant_tool);
    ((planting *)itg_editor_state(editor, &part))->kind = kind;
}

static const itg_editor_command commands[] = {
    {"Plant grass", NULL, ITG_ICON_LEAF, NULL, take_up, ITG_GRASS},
    {"Plant vines", NULL, ITG_ICON_LEAF, NULL, take_up, ITG_VINES},
    {"Plant trees", NULL, ITG_ICON_LEAF, NULL, take_up, ITG_TREES},
    {0},
};

static void options(itg_editor *editor) {
    static const char *const names[] = {"Grass", "Vines", "Trees"};
    planting *state = itg_editor_state(editor, &part);
    for (int kind = 0; kind < ITG_FOLIAGE_KINDS; kind++) {
        if (itg_gui_button(names[kind], state->kind == kind ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            state->kind = kind;
        itg_gui_same_line();
    }
    if (itg_gui_icon_button(ITG_ICON_MAGNET, !state->free, "Cling to floors and ceilings"))
        state->free = !state->free;
}

const itg_viewport_tool itg_plant_tool = {
    "Plant",
    ITG_ICON_LEAF,
    "Q",
    "Drag along the ground, or click for one plant. New plants are like the selected ones.",
    .pointer = on_pointer,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
    .commands = commands,
};
