/* The world view: sectors as rectangles to draw, move and resize, and doors to link. */
#include "sim/handles/sight.h"
#include "sim/places/door.h"
#include "sim/places/room.h"
#include "tools/editor/commands.h"
#include "tools/editor/gui/widgets.h"
#include "tools/editor/sectors.h"
#include "tools/editor/tools/tools.h"

enum { NAME_SIZE = 64 };

typedef enum { ADDING, MOVING, RESIZING, LINKING } action;

/* What a press at some pixel would do. */
typedef struct {
    action action;
    itg_id door;
    itg_blob sector;       /* its name */
    itg_vec3 fixed_corner; /* while resizing */
} grip;

typedef struct {
    grip grip;
    itg_vec2 pressed_at;
    bool down, dragging;
    char name[NAME_SIZE], zone[NAME_SIZE]; /* of the next new sector */
} arranging;

static const itg_editor_part part = {sizeof(arranging)};

/* The tool works on a map: the XY plane, or in 3D the ground, with Y and Z exchanged. These go either way. */
static itg_vec3 mapped(const itg_editor *editor, itg_vec3 point) {
    return itg_editor_in_3d(editor) ? itg_v3(point.x, point.z, point.y) : point;
}

static itg_aabb mapped_box(const itg_editor *editor, itg_aabb box) {
    return (itg_aabb){mapped(editor, box.min), mapped(editor, box.max)};
}

/* Of a point in the world. */
static itg_vec2 pixel_of(const itg_editor *editor, itg_vec3 point) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    return itg_lens_pixel(&lens, itg_v3(point.x, point.y, itg_editor_in_3d(editor) ? point.z : 0));
}

static itg_vec3 on_map(const itg_editor *editor, itg_vec2 pixel) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    itg_vec3 point = itg_lens_point(&lens, pixel, 0);
    if (itg_editor_in_3d(editor))
        itg_pixel_on_plane(lens.view, pixel, itg_mul(itg_viewport_centre(&editor->viewport), itg_v3(1, 0, 1)),
                           itg_v3(0, 1, 0), &point);
    return itg_v3(point.x, mapped(editor, point).y, 0);
}

static bool is_at(const itg_editor *editor, itg_vec3 point, itg_vec2 pixel) {
    return itg_length2(itg_sub2(pixel_of(editor, point), pixel)) <= editor->gesture.reach;
}

static itg_vec3 corner_of(itg_aabb box, int corner) {
    return itg_v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y, 0);
}

static const itg_sector *sector_gripped(const itg_editor *editor, grip held) {
    return itg_atlas_find(itg_document_atlas(editor->document), held.sector);
}

/* ---- The mouse ---- */

static itg_id door_at(const itg_editor *editor, itg_vec2 pixel) {
    itg_each (piece, &editor->stage.pieces)
        if (json_object_get(piece->data, itg_door_type.name) && is_at(editor, piece->matrix.origin, pixel))
            return piece->id;
    return 0;
}

static grip grip_at(const itg_editor *editor, itg_vec2 pixel) {
    if (door_at(editor, pixel))
        return (grip){LINKING, door_at(editor, pixel)};

    const itg_atlas *atlas = itg_document_atlas(editor->document);
    itg_vec3 point = on_map(editor, pixel);
    const itg_sector *sector =
        itg_atlas_next_in(atlas, mapped_box(editor, itg_flat_bounds((itg_rect){point.x, point.y})), NULL);
    if (!sector)
        return (grip){ADDING};

    grip held = {MOVING, .sector = itg_name(itg_sector_name(atlas, sector))};
    itg_aabb bounds = mapped_box(editor, sector->bounds);
    for (int corner = 0; corner < 4; corner++)
        if (is_at(editor, mapped(editor, corner_of(bounds, corner)), pixel))
            held = (grip){RESIZING, 0, held.sector, corner_of(bounds, 3 - corner)};
    return held;
}

/* Along one axis, the least shift that brings `edge` level with either of another sector's, if that beats *shift. */
static void attract(float edge, float low, float high, float *shift) {
    *shift = fabsf(low - edge) < fabsf(*shift) ? low - edge : *shift;
    *shift = fabsf(high - edge) < fabsf(*shift) ? high - edge : *shift;
}

/* How far to shift a box so that it meets its neighbours' edges, where they are near. */
static itg_vec3 pull_on(const itg_editor *editor, itg_aabb box, const itg_sector *own) {
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    itg_vec3 middle = mapped(editor, itg_mix(corner_of(box, 0), corner_of(box, 3), 0.5f));
    float reach = editor->gesture.reach * fabsf(itg_view_pixel_size(&editor->viewport.now.view, middle));
    itg_aabb nearby = mapped_box(editor, itg_aabb_grow(box, reach));
    itg_vec3 shift = {reach, reach, 0};
    for (const itg_sector *other = NULL; (other = itg_atlas_next_in(atlas, nearby, other));) {
        itg_aabb bounds = mapped_box(editor, other->bounds);
        for (int corner = 0; other != own && corner < 4; corner += 3) {
            attract(corner_of(box, corner).x, bounds.min.x, bounds.max.x, &shift.x);
            attract(corner_of(box, corner).y, bounds.min.y, bounds.max.y, &shift.y);
        }
    }
    return itg_v3(shift.x == reach ? 0 : shift.x, shift.y == reach ? 0 : shift.y, 0);
}

static itg_vec3 point_at(const itg_editor *editor, itg_vec2 pixel) {
    itg_vec3 point = on_map(editor, pixel);
    if (itg_editor_snapping(editor))
        point = itg_snap_point(point, itg_editor_grid_step(editor));
    return itg_v3(itg_tidy(point.x), itg_tidy(point.y), 0);
}

static itg_vec3 corner_at(const itg_editor *editor, itg_vec2 pixel, const itg_sector *own) {
    itg_vec3 point = point_at(editor, pixel);
    return itg_add(point, pull_on(editor, itg_flat_bounds((itg_rect){point.x, point.y}), own));
}

static itg_aabb shifted(itg_aabb box, itg_vec3 by) {
    return (itg_aabb){itg_add(box.min, by), itg_add(box.max, by)};
}

/* Where the drag would leave its sector, on the map. A new one in 3D reaches far above and below the ground. */
static itg_aabb dragged_bounds(const itg_editor *editor, const arranging *state) {
    const itg_sector *sector = sector_gripped(editor, state->grip);
    if (sector && state->grip.action == MOVING) {
        itg_aabb box = shifted(mapped_box(editor, sector->bounds), itg_sub(point_at(editor, editor->pointer.position),
                                                                           point_at(editor, state->pressed_at)));
        return shifted(box, pull_on(editor, box, sector));
    }

    itg_vec3 from = sector ? state->grip.fixed_corner : corner_at(editor, state->pressed_at, NULL);
    itg_vec3 to = corner_at(editor, editor->pointer.position, sector);
    itg_aabb box = {itg_lower(from, to), itg_upper(from, to)},
             depth = itg_editor_in_3d(editor) ? itg_aabb_grow((itg_aabb){0}, 500) : itg_flat_bounds((itg_rect){0});
    depth = sector ? mapped_box(editor, sector->bounds) : depth;
    box.min.z = depth.min.z;
    box.max.z = depth.max.z;
    return box;
}

static bool add_sector(itg_editor *editor, arranging *state, itg_aabb bounds, itg_error *error) {
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    char name[sizeof state->name + 16];
    snprintf(name, sizeof name, "%s", state->name);
    for (int number = 2; itg_atlas_find(atlas, itg_name(name)); number++)
        snprintf(name, sizeof name, "%s-%d", state->name, number);
    return itg_document_add_sector(editor->document, state->zone, name, bounds, error);
}

static bool apply_drag(itg_editor *editor, arranging *state, itg_error *error) {
    itg_document *document = editor->document;
    const itg_sector *sector = sector_gripped(editor, state->grip);
    const char *name = itg_sector_name(itg_document_atlas(document), sector);
    itg_aabb bounds = dragged_bounds(editor, state);
    itg_id far_door = door_at(editor, editor->pointer.position);

    if (state->grip.action == LINKING)
        return far_door ? itg_document_link_doors(document, state->grip.door, far_door, error)
                        : itg_fail(error, "Let go on another door to link the two");
    if (!sector)
        return add_sector(editor, state, mapped_box(editor, bounds), error);
    if (state->grip.action == RESIZING)
        return itg_document_set_sector_bounds(document, name, mapped_box(editor, bounds), error);

    itg_vec3 by = itg_sub(corner_of(bounds, 0), corner_of(mapped_box(editor, sector->bounds), 0));
    return itg_document_move_sector(document, name, mapped(editor, by), error);
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    arranging *state = itg_editor_state(editor, &part);
    if (pointer.down && !state->down) {
        state->dragging = !pointer.away;
        state->pressed_at = pointer.position;
        state->grip = grip_at(editor, pointer.position);
    }
    state->down = pointer.down;
    state->dragging &= !pointer.cancel;
    if (!state->dragging)
        state->grip = pointer.away ? (grip){ADDING} : grip_at(editor, pointer.position);
    if (!state->dragging || pointer.down)
        return;

    itg_error error;
    state->dragging = false;
    if (itg_length2(itg_sub2(pointer.position, state->pressed_at)) > editor->gesture.tremble)
        itg_editor_check(editor, apply_drag(editor, state, &error), &error);
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    const arranging *state = itg_editor_state(editor, &part);
    const itg_sector *sector = sector_gripped(editor, state->grip);
    if (event->key != ITG_KEY_DELETE || !sector || state->dragging)
        return false;

    itg_error error;
    const char *name = itg_sector_name(itg_document_atlas(editor->document), sector);
    itg_editor_check(editor, itg_document_remove_sector(editor->document, name, &error), &error);
    return true;
}

static void interrupt(itg_editor *editor) {
    ((arranging *)itg_editor_state(editor, &part))->dragging = false;
}

static void take_up(itg_editor *editor) {
    arranging *state = itg_editor_state(editor, &part);
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    snprintf(state->name, sizeof state->name, "sector");
    snprintf(state->zone, sizeof state->zone, "%s", itg_sector_zone(atlas, &itg_last(&atlas->sectors)));

    itg_aabb all = ITG_AABB_EMPTY;
    itg_each (group, &atlas->groups)
        all = itg_aabb_union(all, mapped_box(editor, *group));

    /* Sectors that have no depth can only be arranged from the front. */
    if (itg_editor_in_3d(editor) && all.max.y >= itg_flat_bounds((itg_rect){0}).max.z / 2) {
        all = mapped_box(editor, all);
        itg_editor_run(editor, "3D view");
    } else if (itg_editor_in_3d(editor)) {
        itg_editor_run(editor, "Look from above");
    }
    if (!atlas->streams) {
        itg_editor_run(editor, "Frame the level");
    } else {
        editor->following = false;
        itg_viewport_frame(&editor->viewport, mapped_box(editor, (itg_aabb){corner_of(all, 0), corner_of(all, 3)}),
                           itg_v2(1, 1), editor->room);
    }
}

static void name_field(const char *label, char name[NAME_SIZE]) {
    itg_gui_text(ITG_TONE_DIM, "%s", label);
    itg_gui_same_line();
    itg_gui_next_width(120);
    const char *edited = itg_gui_text_field(label, "", name);
    if (edited)
        snprintf(name, NAME_SIZE, "%s", edited);
}

static void options(itg_editor *editor) {
    arranging *state = itg_editor_state(editor, &part);
    name_field("New sector", state->name);
    itg_gui_same_line();
    name_field("in zone", state->zone);
}

/* ---- Drawing ---- */

/* Outlines a box on the map, and fills it if all its corners show. Returns the pixels that it covers. */
static itg_rect draw_area(const itg_editor *editor, itg_canvas *canvas, itg_aabb box, float width, itg_color color,
                          float fill) {
    static const int round[] = {0, 1, 3, 2};
    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    itg_vec3 corners[4];
    itg_aabb covered = ITG_AABB_EMPTY;
    for (int i = 0; i < 4; i++) {
        itg_vec3 from = mapped(editor, corner_of(box, round[i]));
        itg_vec2 ends[2];
        if (itg_lens_line(&lens, from, mapped(editor, corner_of(box, round[(i + 1) % 4])), ends))
            itg_draw_line(canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), width, color);
        fill = itg_view_project(lens.view, from, ends) ? fill : 0;
        corners[i] = itg_at_pixel(pixel_of(editor, from));
        covered = itg_aabb_include(covered, corners[i]);
    }
    if (fill > 0)
        itg_draw_quad(canvas, corners, itg_fade(color, fill));
    return (itg_rect){covered.min.x, covered.min.y, covered.max.x - covered.min.x, covered.max.y - covered.min.y};
}

static itg_color color_of_zone(const char *zone) {
    static const itg_color colors[] = {{0.4f, 0.7f, 1, 1},  {0.5f, 0.85f, 0.55f, 1}, {0.8f, 0.6f, 1, 1},
                                       {1, 0.6f, 0.65f, 1}, {0.4f, 0.85f, 0.85f, 1}, {0.85f, 0.85f, 0.5f, 1}};
    return colors[itg_name(zone) % ITG_COUNT(colors)];
}

static void draw_sector(const itg_editor *editor, itg_canvas *canvas, const itg_sector *sector, bool gripped) {
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    itg_aabb bounds = mapped_box(editor, sector->bounds);
    itg_color color = gripped ? editor->preferences.hover_color : color_of_zone(itg_sector_zone(atlas, sector));
    itg_rect rect = draw_area(editor, canvas, bounds, 1.5f * editor->scale, color, 0.1f);
    for (int corner = 0; gripped && corner < 4; corner++)
        itg_draw_dot(canvas, pixel_of(editor, mapped(editor, corner_of(bounds, corner))),
                     editor->viewport.now.handle_size, color);
    if (!gripped && (rect.width < 36 * editor->scale || rect.height < 18 * editor->scale))
        return;

    char label[256];
    bool roomy = gripped || (rect.width >= 80 * editor->scale && rect.height >= 40 * editor->scale);
    snprintf(label, sizeof label, "%s\n%s", itg_sector_name(atlas, sector),
             roomy ? itg_sector_zone(atlas, sector) : "");
    itg_draw_text(canvas, label, itg_v3(rect.x + 4 * editor->scale, rect.y + 3 * editor->scale, 0),
                  &(itg_text_style){.size = (roomy ? 13.0f : 10.0f) * editor->scale, .color = color});
}

/* A door into a sector that is not open points at that sector's middle. One that leads nowhere is red. */
static void draw_door(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece, const itg_door *door) {
    const itg_piece *destination = itg_stage_piece(&editor->stage, door->to.id);
    const itg_sector *beyond = itg_atlas_find(itg_document_atlas(editor->document), door->sector);
    bool leads = destination || (door->to.id && beyond && beyond->kind == ITG_BOUNDED_SECTOR);
    itg_color color = leads ? editor->preferences.selected_color : (itg_color){1, 0.3f, 0.3f, 1};
    itg_vec2 from = pixel_of(editor, piece->matrix.origin);
    if (leads) {
        itg_vec3 to = destination ? destination->matrix.origin : itg_mix(beyond->bounds.min, beyond->bounds.max, 0.5f);
        itg_draw_line(canvas, itg_at_pixel(from), itg_at_pixel(pixel_of(editor, to)), 1.5f * editor->scale, color);
    }
    itg_draw_circle(canvas, itg_at_pixel(from), editor->gesture.reach * 0.7f, 0, color);
}

static void draw_rooms_and_doors(const itg_editor *editor, itg_canvas *canvas) {
    itg_each (piece, &editor->stage.pieces) {
        itg_room room;
        itg_door door;
        if (itg_document_component(editor->document, piece->id, &itg_room_type, &room))
            draw_area(editor, canvas, mapped_box(editor, itg_aabb_transform(&piece->matrix, itg_room_box(&room))),
                      editor->scale, itg_fade(ITG_WHITE, 0.5f), 0);
        if (itg_document_component(editor->document, piece->id, &itg_door_type, &door))
            draw_door(editor, canvas, piece, &door);
    }
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const arranging *state = itg_editor_state(editor, &part);
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    itg_aabb view = itg_editor_field_of_view(editor);
    for (const itg_sector *sector = NULL; (sector = itg_atlas_next_in(atlas, view, sector));)
        draw_sector(editor, canvas, sector, sector == sector_gripped(editor, state->grip));
    draw_rooms_and_doors(editor, canvas);

    itg_color color = editor->preferences.selected_color;
    if (state->dragging && state->grip.action == LINKING)
        itg_draw_line(canvas, itg_at_pixel(state->pressed_at), itg_at_pixel(editor->pointer.position),
                      2 * editor->scale, color);
    else if (state->dragging)
        draw_area(editor, canvas, dragged_bounds(editor, state), 2 * editor->scale, color, 0);
}

const itg_viewport_tool itg_world_tool = {
    "Arrange the world",
    ITG_ICON_LEVEL,
    "Shift+W",
    "Drag a sector or its corner, empty space for a new one, or from door to door. Delete removes a sector.",
    .pointer = on_pointer,
    .key = on_key,
    .take_up = take_up,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
};
