#include "tools/editor/tools/block_plan.h"

#include "tools/editor/blocks.h"
#include "tools/editor/commands.h"
#include "tools/editor/selecting.h"

static const float thinnest = 0.005f, floor_thickness = 0.25f;

/* ---- Blocks ---- */

static void plan_block(itg_block_plan *plan, itg_block_kind kind, itg_vec3 foot, itg_vec3 size, double degrees) {
    itg_model_shape shape = kind == ITG_RAMP_BLOCK     ? ITG_MODEL_RAMP
                            : kind == ITG_STAIRS_BLOCK ? ITG_MODEL_STAIRS
                                                       : ITG_MODEL_BOX;
    foot.y += (kind == ITG_FLOOR_BLOCK ? -size.y : size.y) / 2;
    itg_push(plan,
             (itg_planned_block){kind, shape, size, {foot, itg_quat_from_axis(itg_v3(0, 1, 0), degrees), {1, 1, 1}}});
}

/* It runs on past its ends, to fill a corner. One along an axis is not turned. */
static void plan_wall(itg_block_plan *plan, itg_vec3 from, itg_vec3 to, float height, float thickness) {
    itg_vec3 run = itg_sub(to, from), middle = itg_mix(from, to, 0.5f);
    float length = itg_length(run) + thickness;
    if (run.x == 0)
        plan_block(plan, ITG_WALL_BLOCK, middle, itg_v3(thickness, height, length), 0);
    else
        plan_block(plan, ITG_WALL_BLOCK, middle, itg_v3(length, height, thickness),
                   run.z == 0 ? 0 : itg_degrees(itg_atan2(-run.z, run.x)));
}

void itg_plan_blocks(itg_block_plan *plan, itg_block_kind kind, itg_vec3 from, itg_vec3 to, float height,
                     float thickness) {
    itg_vec3 run = itg_sub(to, from), size = {fabsf(run.x), height, fabsf(run.z)}, middle = itg_mix(from, to, 0.5f);
    if (kind == ITG_WALL_BLOCK && itg_length(run) > thinnest)
        plan_wall(plan, from, to, height, thickness);
    if (kind == ITG_WALL_BLOCK || size.x < thinnest || size.z < thinnest)
        return;

    if (kind == ITG_ROOM_BLOCK) {
        itg_vec3 corners[] = {from, {to.x, from.y, from.z}, to, {from.x, from.y, to.z}};
        plan_block(plan, ITG_FLOOR_BLOCK, middle, itg_v3(size.x, floor_thickness, size.z), 0);
        for (int i = 0; i < 4; i++)
            plan_wall(plan, corners[i], corners[(i + 1) % 4], height, thickness);
    } else if (kind < ITG_RAMP_BLOCK) {
        plan_block(plan, kind, middle, size, 0);
    } else if (size.z >= size.x) {
        plan_block(plan, kind, middle, size, run.z < 0 ? 0 : 180);
    } else {
        plan_block(plan, kind, middle, itg_v3(size.z, height, size.x), run.x < 0 ? 90 : -90);
    }
}

/* ---- Doorways ---- */

static bool is_box(const itg_editor *editor, const itg_piece *piece) {
    itg_node_model model;
    return piece->kind == ITG_MODEL_PIECE && !piece->is_actor && !piece->flags &&
           itg_document_component(editor->document, piece->id, &itg_model_type, &model) && !model.file &&
           model.shape == ITG_MODEL_BOX;
}

/* The axis, X or Z, that a wall runs along in its own space. */
static itg_vec3 run_of(const itg_piece *wall) {
    float across_x = wall->bounds.max.x * itg_length(wall->matrix.x);
    return across_x >= wall->bounds.max.z * itg_length(wall->matrix.z) ? itg_v3(1, 0, 0) : itg_v3(0, 0, 1);
}

/* Plans the part of a doorway that lies in a wall, if any does. `foot` is the middle of its threshold. */
static void plan_gap(itg_block_plan *plan, const itg_piece *wall, itg_vec3 foot, itg_vec3 along, itg_vec2 size) {
    itg_affine inverse;
    itg_vec3 run = run_of(wall), half = wall->bounds.max, through = itg_v3(run.z, 0, run.x);
    if (fabsf(itg_dot(itg_normalize(itg_affine_vector(&wall->matrix, run)), along)) < 0.999f ||
        !itg_affine_invert(&wall->matrix, &inverse))
        return;

    itg_vec3 a = itg_affine_point(&inverse, itg_add_scaled(foot, along, -size.x / 2));
    itg_vec3 b = itg_affine_point(&inverse, itg_add(itg_add_scaled(foot, along, size.x / 2), itg_v3(0, size.y, 0)));
    float away =
        (fabsf(itg_dot(a, through)) - itg_dot(half, through)) * itg_length(itg_affine_vector(&wall->matrix, through));
    itg_aabb gap = {itg_upper(itg_add_scaled(itg_lower(a, b), through, -1e6f), wall->bounds.min),
                    itg_lower(itg_add_scaled(itg_upper(a, b), through, 1e6f), half)};
    itg_vec3 cut = itg_sub(gap.max, gap.min);
    if (away > 0.4f || itg_dot(cut, run) < thinnest || cut.y < thinnest)
        return;

    itg_transform pose = itg_affine_decompose(&wall->matrix);
    pose.position = itg_affine_point(&wall->matrix, itg_mix(gap.min, gap.max, 0.5f));
    itg_push(plan, (itg_planned_block){ITG_DOORWAY_BLOCK, ITG_MODEL_BOX, cut, pose, wall->id, gap});
}

static bool is_wall(const itg_editor *editor, const itg_piece *piece) {
    if (!piece || !is_box(editor, piece))
        return false;

    itg_vec3 run = run_of(piece), across = itg_mul(piece->bounds.max, itg_v3(run.z, 0, run.x));
    return itg_length(itg_affine_vector(&piece->matrix, across)) <= 0.5f + thinnest;
}

void itg_plan_doorway(itg_block_plan *plan, const itg_editor *editor, itg_surface_hit hit, itg_vec2 size, float step) {
    const itg_piece *wall = itg_stage_piece(&editor->stage, hit.id);
    if (!is_wall(editor, wall))
        return;

    itg_vec3 reach = itg_affine_vector(&wall->matrix, itg_mul(wall->bounds.max, run_of(wall)));
    itg_vec3 along = itg_normalize(reach), middle = wall->matrix.origin;
    float play = itg_length(reach) - size.x / 2, start = itg_dot(middle, along);
    if (play < 0)
        return;

    itg_vec3 foot =
        itg_add_scaled(middle, along, itg_clamp(itg_snap(itg_dot(hit.point, along), step) - start, -play, play));
    foot.y = wall->extent.min.y;
    itg_aabb nearby = itg_aabb_grow((itg_aabb){foot, foot}, size.x + size.y);
    itg_each (piece, &editor->stage.pieces)
        if (itg_aabb_overlap(piece->extent, nearby) && is_wall(editor, piece))
            plan_gap(plan, piece, foot, along, size);
}

/* A copy of the wall that fills a part of it. */
static bool add_part(itg_editor *editor, const itg_piece *wall, itg_aabb part, itg_ids *added, itg_error *error) {
    itg_vec3 size = itg_sub(part.max, part.min);
    if (itg_min(size.x, itg_min(size.y, size.z)) < 1e-4f)
        return true;

    itg_transform pose = itg_description_fields(editor->store, wall->data).transform;
    itg_affine local = itg_affine_from(pose);
    json_t *description = json_deep_copy(wall->data);
    json_object_set_new(description, "position",
                        itg_point_json(itg_affine_point(&local, itg_mix(part.min, part.max, 0.5f))));
    itg_id id = itg_document_add(editor->document, wall->parent, description, error);
    json_decref(description);
    itg_push(added, id);
    return id && itg_block_resize(editor, id, size, error);
}

/* The wall gives way to what is left of it: either side of the gap, above it and below it. What hung on it stays. */
static bool cut_doorway(itg_editor *editor, const itg_planned_block *block, itg_ids *added, itg_error *error) {
    const itg_piece *wall = itg_stage_piece(&editor->stage, block->wall);
    itg_aabb parts[] = {wall->bounds, wall->bounds, block->gap, block->gap};
    bool along_x = run_of(wall).x > 0, done = true;
    *(along_x ? &parts[0].max.x : &parts[0].max.z) = along_x ? block->gap.min.x : block->gap.min.z;
    *(along_x ? &parts[1].min.x : &parts[1].min.z) = along_x ? block->gap.max.x : block->gap.max.z;
    parts[2].min.y = block->gap.max.y;
    parts[2].max.y = wall->bounds.max.y;
    parts[3].min.y = wall->bounds.min.y;
    parts[3].max.y = block->gap.min.y;

    for (int i = 0; done && i < ITG_COUNT(parts); i++)
        done = add_part(editor, wall, parts[i], added, error);
    for (const itg_piece *below = wall + 1; done && below <= wall + wall->below; below++)
        done = below->parent != wall->id || itg_document_move(editor->document, below->id, wall->parent, 0, error);
    return done && itg_document_remove(editor->document, wall->id, error);
}

/* ---- Building ---- */

static bool add_block(itg_editor *editor, const itg_planned_block *block, itg_ids *added, itg_error *error) {
    static const char *const names[] = {
        [ITG_FLOOR_BLOCK] = "floor", [ITG_WALL_BLOCK] = "wall", [ITG_BLOCK_KINDS] = NULL};
    json_t *description = itg_block_description(names[block->kind], block->shape, block->size);
    itg_quat turn = block->pose.rotation;
    json_object_set_new(description, "position", itg_point_json(block->pose.position));
    json_object_set_new(description, "rotation", itg_json_floats((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    if (block->kind == ITG_FLOOR_BLOCK || block->kind == ITG_WALL_BLOCK)
        json_object_set_new(json_object_get(description, "model"), "color",
                            block->kind == ITG_FLOOR_BLOCK ? json_pack("[fff]", 0.42, 0.45, 0.5)
                                                           : json_pack("[fff]", 0.76, 0.75, 0.72));

    itg_id id = itg_document_add(editor->document, 0, description, error), home = itg_editor_home(editor);
    json_decref(description);
    itg_push(added, id);
    return id && (!home || itg_document_move(editor->document, id, home, 0, error));
}

/* As the wall between two rooms of one length is. */
static bool is_there_already(const itg_editor *editor, const itg_planned_block *block) {
    itg_affine matrix = itg_affine_from(block->pose);
    itg_aabb wanted =
        itg_aabb_transform(&matrix, (itg_aabb){itg_scale(block->size, -0.5f), itg_scale(block->size, 0.5f)});
    itg_each (piece, &editor->stage.pieces)
        if (itg_length(itg_sub(piece->extent.min, wanted.min)) + itg_length(itg_sub(piece->extent.max, wanted.max)) <
                thinnest &&
            itg_length(itg_cross(piece->matrix.x, matrix.x)) < thinnest && is_box(editor, piece))
            return true;
    return false;
}

void itg_build_plan(itg_editor *editor, const itg_block_plan *plan) {
    itg_ids added = {0};
    itg_error error;
    bool done = true;
    itg_document_begin(editor->document, "Block out");
    itg_each (block, plan)
        if (block->kind != ITG_WALL_BLOCK || !is_there_already(editor, block))
            done = done && (block->wall ? cut_doorway : add_block)(editor, block, &added, &error);
    if (done)
        itg_editor_select_nodes(editor, added.items, added.count);
    itg_editor_finish(editor, done, &error);
    itg_array_free(&added);
}
