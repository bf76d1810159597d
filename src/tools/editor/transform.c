#include "tools/editor/transform.h"

#include "tools/editor/selecting.h"

/* A command on a node costs about as much as this many of a brush's vertices do. */
enum { NODE_WEIGHT = 10 };

static bool can_hold(const itg_piece *piece, bool on_screen) {
    return piece && !(piece->flags & ITG_LOCKED) && ((piece->flags & ITG_ON_SCREEN) != 0) == on_screen;
}

static itg_held hold(const itg_editor *editor, const itg_piece *piece) {
    return (itg_held){.id = piece->id,
                      .space = piece->matrix,
                      .matrix = piece->matrix,
                      .offset = itg_viewport_lens(&editor->viewport, piece).offset};
}

static void take_node(itg_grip *grip, const itg_editor *editor, const itg_piece *piece) {
    const itg_piece *parent = itg_stage_piece(&editor->stage, piece->parent);
    itg_node_fields own = itg_description_fields(editor->store, piece->data);
    itg_held held = hold(editor, piece);
    held.local = own.transform;
    grip->weight += NODE_WEIGHT;
    held.space = parent && !own.screen ? parent->matrix : ITG_AFFINE_IDENTITY;
    if (itg_affine_invert(&held.space, &held.to_local))
        itg_push(&grip->held, held);
}

static bool moves_whole(const itg_editor *editor, const itg_piece *piece) {
    for (; piece; piece = itg_stage_piece(&editor->stage, piece->parent))
        if (itg_editor_has_node(editor, piece->id))
            return true;
    return false;
}

static void take_vertices(itg_grip *grip, const itg_editor *editor, const itg_piece *piece, itg_selection vertices) {
    itg_held held = hold(editor, piece);
    if (!piece->mesh || moves_whole(editor, piece) || !itg_affine_invert(&piece->matrix, &held.to_local))
        return;

    grip->weight += NODE_WEIGHT + piece->mesh->vertex_count;
    held.first = grip->vertices.count;
    itg_each (key, &vertices) {
        int index = itg_mesh_vertex(piece->mesh, key->vertices[0]);
        if (index >= 0)
            itg_push(&grip->vertices, (itg_held_vertex){index, piece->mesh->vertices[index].position});
    }
    held.count = grip->vertices.count - held.first;
    held.brush = json_incref(json_object_get(piece->data, "brush"));
    itg_push(&grip->held, held);
}

void itg_grip_take(itg_grip *grip, const itg_editor *editor, bool on_screen) {
    itg_grip_release(grip);
    itg_ids nodes = itg_editor_top_nodes(editor);
    itg_each (id, &nodes) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        if (can_hold(piece, on_screen))
            take_node(grip, editor, piece);
    }
    itg_array_free(&nodes);

    itg_selection vertices = {0};
    itg_selection_vertices(&editor->selection, &vertices);
    itg_each (id, &editor->owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        itg_selection own = itg_selection_of(&vertices, *id);
        if (own.count > 0 && can_hold(piece, on_screen))
            take_vertices(grip, editor, piece, own);
    }
    itg_array_free(&vertices);
}

void itg_grip_release(itg_grip *grip) {
    itg_each (held, &grip->held)
        json_decref(held->brush);
    itg_array_free(&grip->held);
    itg_array_free(&grip->vertices);
    grip->weight = 0;
}

/* How far a point in world space goes. */
static itg_vec3 displacement(const itg_held *held, itg_change change, itg_vec3 point) {
    return itg_change_shift(&change, itg_add(point, held->offset));
}

/* A number that does not change keeps all its digits. */
static float shifted(float value, float by) {
    return fabsf(by) < 1e-6f ? value : itg_tidy(value + by);
}

static itg_vec3 moved_point(const itg_held *held, itg_change change, itg_vec3 local, itg_vec3 world) {
    itg_vec3 by = itg_affine_vector(&held->to_local, displacement(held, change, world));
    return itg_v3(shifted(local.x, by.x), shifted(local.y, by.y), shifted(local.z, by.z));
}

static itg_vec3 tidied(itg_vec3 was, itg_vec3 now) {
    return itg_v3(shifted(was.x, now.x - was.x), shifted(was.y, now.y - was.y), shifted(was.z, now.z - was.z));
}

static float without_dust(float value) {
    return fabsf(value) < 1e-6f ? 0 : value;
}

static itg_quat tidy_rotation(itg_quat turn) {
    turn = (itg_quat){without_dust(turn.x), without_dust(turn.y), without_dust(turn.z), without_dust(turn.w)};
    bool flat = turn.x == 0 && turn.y == 0;
    return flat ? itg_quat_from_axis(itg_v3(0, 0, 1), floor(itg_quat_angle(turn) * 100.0 + 0.5) / 100) : turn;
}

bool itg_editor_set_pose(itg_editor *editor, itg_id id, itg_transform pose, itg_error *error) {
    itg_transform now = itg_description_fields(editor->store, itg_document_node(editor->document, id)->data).transform;
    itg_quat turn = pose.rotation, was = now.rotation;
    json_t *fields = json_object();
    if (!itg_vec3_equal(pose.position, now.position))
        json_object_set_new(fields, "position",
                            itg_json_floats((float[]){pose.position.x, pose.position.y, pose.position.z}, 3));
    if (turn.x != was.x || turn.y != was.y || turn.z != was.z || turn.w != was.w)
        json_object_set_new(fields, "rotation", itg_json_floats((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    if (!itg_vec3_equal(pose.scale, now.scale))
        json_object_set_new(fields, "scale", itg_json_floats((float[]){pose.scale.x, pose.scale.y, pose.scale.z}, 3));

    bool set = json_object_size(fields) == 0 ||
               itg_document_set_fields(editor->document, id, itg_node_type.name, fields, error);
    json_decref(fields);
    return set;
}

static bool apply_to_node(const itg_held *held, itg_editor *editor, itg_change change, itg_error *error) {
    change.pivot = itg_sub(change.pivot, held->offset);
    itg_transform was = held->local, now = itg_change_transform(&change, &held->space, was);
    itg_transform pose = {tidied(was.position, now.position),
                          change.degrees != 0 ? tidy_rotation(now.rotation) : was.rotation,
                          tidied(was.scale, now.scale)};
    return itg_editor_set_pose(editor, held->id, pose, error);
}

static bool set_new(itg_editor *editor, itg_id id, const char *path, json_t *value, itg_error *error) {
    bool set = itg_document_set(editor->document, id, path, value, error);
    json_decref(value);
    return set;
}

static bool apply_to_brush(const itg_grip *grip, const itg_held *held, itg_editor *editor, itg_change change,
                           itg_error *error) {
    json_t *points = json_object_get(held->brush, "points"), *mesh = json_object_get(held->brush, "mesh");
    bool is_outline = json_array_size(points) > 0;
    json_t *list = json_copy(is_outline ? points : json_object_get(mesh, "vertices"));

    for (int i = held->first; i < held->first + held->count; i++) {
        itg_held_vertex vertex = grip->vertices.items[i];
        itg_vec3 point = moved_point(held, change, vertex.position, itg_affine_point(&held->matrix, vertex.position));
        json_t *item = itg_json_floats((float[]){point.x, point.y, point.z}, point.z == 0 ? 2 : 3);
        if (!is_outline) {
            json_t *position = item;
            item = json_copy(json_array_get(list, (size_t)vertex.index));
            json_object_set_new(item, "position", position);
        }
        json_array_set_new(list, (size_t)vertex.index, item);
    }
    if (is_outline)
        return set_new(editor, held->id, "brush.points", list, error);

    mesh = json_copy(mesh);
    json_object_set_new(mesh, "vertices", list);
    return set_new(editor, held->id, "brush.mesh", mesh, error);
}

bool itg_grip_apply(const itg_grip *grip, itg_editor *editor, itg_change change, itg_error *error) {
    bool applied = true;
    itg_each (held, &grip->held) {
        if (!itg_document_node(editor->document, held->id))
            continue;
        itg_error *first = applied ? error : NULL;
        applied &= held->brush ? apply_to_brush(grip, held, editor, change, first)
                               : apply_to_node(held, editor, change, first);
    }
    return applied;
}

void itg_grip_preview(const itg_grip *grip, const itg_editor *editor, itg_canvas *canvas, itg_change change) {
    enum { MOST_DOTS = 1000 };
    int stride = (grip->vertices.count + grip->held.count) / MOST_DOTS + 1;
    for (int index = 0; index < grip->held.count; index++) {
        const itg_held *held = &grip->held.items[index];
        int first = held->brush ? held->first : index, end = first + (held->brush ? held->count : 1);
        for (int i = (first + stride - 1) / stride * stride; i < end; i += stride) {
            itg_lens lens = itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, held->id));
            itg_vec3 point =
                held->brush ? itg_affine_point(&held->matrix, grip->vertices.items[i].position) : held->matrix.origin;
            itg_draw_dot(canvas, itg_lens_pixel(&lens, itg_add(point, displacement(held, change, point))),
                         editor->viewport.now.handle_size / 2, editor->preferences.hover_color);
        }
    }
}

static itg_aabb key_bounds(const itg_piece *piece, itg_handle_key key) {
    if (key.kind == ITG_NODE_HANDLE || !piece->mesh)
        return itg_piece_whole_extent(piece);

    itg_aabb bounds = ITG_AABB_EMPTY;
    for (uint32_t i = 0; i < key.kind; i++) {
        int index = itg_mesh_vertex(piece->mesh, key.vertices[i]);
        if (index >= 0)
            bounds = itg_aabb_include(bounds, itg_affine_point(&piece->matrix, piece->mesh->vertices[index].position));
    }
    return bounds;
}

bool itg_editor_selection_bounds(const itg_editor *editor, itg_aabb *bounds, const itg_piece **first) {
    *bounds = ITG_AABB_EMPTY;
    *first = NULL;
    itg_each (key, &editor->selection) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, key->owner);
        if (!piece || (*first && (piece->flags ^ (*first)->flags) & ITG_ON_SCREEN))
            continue;

        itg_aabb own = key_bounds(piece, *key);
        itg_vec3 offset = itg_viewport_lens(&editor->viewport, piece).offset;
        *bounds = itg_aabb_union(*bounds, (itg_aabb){itg_add(own.min, offset), itg_add(own.max, offset)});
        *first = *first ? *first : piece;
    }
    return bounds->min.x <= bounds->max.x;
}

void itg_editor_transform(itg_editor *editor, const char *label, itg_change change) {
    const itg_piece *first = editor->owners.count > 0 ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    itg_grip grip = {0};
    itg_error error;
    itg_grip_take(&grip, editor, first && first->flags & ITG_ON_SCREEN);
    itg_document_begin(editor->document, label);
    itg_editor_finish(editor, itg_grip_apply(&grip, editor, change, &error), &error);
    itg_grip_release(&grip);
}
