#include "tools/editor/placing.h"

#include "sim/handles/sight.h"
#include "tools/editor/selecting.h"
#include "tools/editor/transform.h"

itg_surface_hit itg_editor_cast(const itg_editor *editor, itg_sight ray, bool past_selection) {
    const itg_stage *stage = &editor->stage;
    itg_surface_hit hit = {.distance = INFINITY};
    for (int i = 0; i < stage->pieces.count; i++) {
        const itg_piece *piece = &stage->pieces.items[i];
        if (past_selection && itg_editor_has_node(editor, piece->id))
            i += piece->below;
        else if (!(piece->flags & (ITG_HIDDEN | ITG_DISABLED | ITG_ON_SCREEN)) && piece->kind != ITG_COLLIDER_PIECE)
            itg_piece_cast(stage, piece, piece->strayed ? &piece->live : &piece->matrix, ray, &hit);
    }
    return hit;
}

itg_surface_hit itg_editor_surface_at(const itg_editor *editor, itg_vec2 pixel, bool past_selection) {
    const itg_view *view = &editor->viewport.now.view;
    itg_sight ray = itg_view_ray(view, pixel);
    itg_surface_hit hit = itg_editor_cast(editor, ray, past_selection);
    if (hit.id)
        return hit;

    float eye = view->fov > 0 ? 0 : view->far_plane, focus = editor->viewport.focus;
    float ground = fabsf(ray.direction.y) > 0.02f ? -ray.origin.y / ray.direction.y : -1;
    hit.distance = ground > 0 && ground < eye + 100 + 4 * focus ? ground : eye + focus;
    hit.point = itg_add_scaled(ray.origin, ray.direction, hit.distance);
    hit.point.y = hit.distance == ground ? 0 : hit.point.y;
    hit.normal = itg_v3(0, 1, 0);
    return hit;
}

/* A box that has its origin over the hit goes out along the axis nearest to the normal, until it only touches. */
static itg_vec3 way_to_rest(itg_aabb box, itg_vec3 origin, itg_surface_hit hit, float step) {
    itg_vec3 lean = itg_abs(hit.normal), spot = hit.point;
    itg_vec3 out = lean.y >= 0.5f ? itg_v3(0, 1, 0) : lean.x >= lean.z ? itg_v3(1, 0, 0) : itg_v3(0, 0, 1);
    if (step > 0)
        spot = itg_v3(itg_snap(spot.x, step), itg_snap(spot.y, step), itg_snap(spot.z, step));

    itg_vec3 move = itg_sub(spot, origin);
    float gap = INFINITY;
    for (int corner = 0; corner < 8; corner++)
        gap = itg_min(gap, itg_dot(itg_sub(itg_add(itg_box_corner(box, corner), move), hit.point), hit.normal));
    return itg_add_scaled(move, out, -gap / itg_dot(out, hit.normal));
}

itg_vec3 itg_editor_way_to_rest(const itg_editor *editor, itg_vec2 pixel) {
    itg_aabb bounds;
    const itg_piece *first;
    if (!itg_editor_selection_bounds(editor, &bounds, &first))
        return itg_v3(0, 0, 0);

    /* A lamp is no use inside the wall, nor a camera in the floor. */
    itg_vec3 middle = itg_mix(bounds.min, bounds.max, 0.5f), origin = first->matrix.origin;
    bool floats = json_object_get(first->data, "light") || first->kind == ITG_CAMERA_PIECE;
    if (floats && itg_vec3_equal(bounds.min, bounds.max))
        bounds = itg_aabb_grow(bounds, 1);

    bool over_origin = origin.x >= bounds.min.x && origin.x <= bounds.max.x && origin.z >= bounds.min.z &&
                       origin.z <= bounds.max.z && editor->owners.count == 1;
    return way_to_rest(bounds, over_origin ? origin : middle, itg_editor_surface_at(editor, pixel, true),
                       itg_editor_snapping(editor) ? itg_editor_grid_step(editor) : 0);
}

itg_vec3 itg_editor_standing_place(const itg_editor *editor, itg_node node, itg_vec2 pixel) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, itg_node_id(editor->world, node));
    itg_vec3 origin = piece ? piece->matrix.origin : itg_v3(0, 0, 0);
    itg_aabb bounds = piece ? itg_piece_whole_extent(piece) : (itg_aabb){{-0.5f, -1, -0.5f}, {0.5f, 1, 0.5f}};
    itg_surface_hit hit = itg_editor_surface_at(editor, pixel, false);
    itg_vec3 place = itg_add(origin, way_to_rest(itg_aabb_grow(bounds, 0.02f), origin, hit, 0));

    /* Beside a wall, its feet must not be in the floor. */
    itg_surface_hit floor = itg_editor_cast(editor, (itg_sight){place, {0, -1, 0}}, false);
    if (floor.id && !(piece && floor.id == piece->id))
        place.y = itg_max(place.y, floor.point.y + origin.y - bounds.min.y + 0.02f);
    return place;
}
