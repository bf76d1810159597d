/* The handles of a 3D view. A node that the mouse's ray meets gets a speck of a handle under the mouse, so that clicks,
 * cycles and drags go as they do in 2D. */
#include "sim/handles/sight.h"
#include "tools/editor/surfaces.h"
#include "tools/editor/viewport.h"

static const float least_scenery = 3, nearest_marker = 0.6f, farthest_marker = 80;

bool itg_piece_is_scenery(const itg_piece *piece) {
    itg_aabb extent = itg_piece_whole_extent(piece);
    itg_vec3 size = itg_sub(extent.max, extent.min);
    return itg_max(size.x, itg_max(size.y, size.z)) >= least_scenery - 0.01f;
}

bool itg_viewport_shows_marker(const itg_viewport *viewport, const itg_piece *piece, const itg_affine *matrix) {
    const itg_view *view = &viewport->now.view;
    float distance = itg_length(itg_sub(matrix->origin, view->position));
    return view->fov == 0 || piece->flags & ITG_ON_SCREEN ||
           (distance > nearest_marker && distance < farthest_marker + viewport->focus);
}

/* A part stands for the whole that it is in, and is itself reached by clicking again. */
static void add(itg_viewport *viewport, const itg_piece *piece, itg_handle handle) {
    handle.key = itg_node_key(piece->leader ? piece->leader : piece->id);
    handle.look = ITG_UNSEEN_HANDLE;
    itg_push(&viewport->scratch, handle);

    handle.key = itg_node_key(piece->id);
    handle.look = ITG_BACKDROP_HANDLE;
    if (piece->leader)
        itg_push(&viewport->scratch, handle);
}

static void add_dot(itg_viewport *viewport, const itg_piece *piece, itg_vec3 point) {
    itg_handle handle = {.shape = ITG_DOT};
    if (itg_view_project(&viewport->now.view, point, &handle.points[0]))
        add(viewport, piece, handle);
}

static void add_edges(itg_viewport *viewport, const itg_piece *piece, const itg_affine *matrix) {
    for (int edge = 0; edge < ITG_BOX_EDGES; edge++) {
        int ends[2];
        itg_handle handle = {.shape = ITG_LINE};
        itg_box_edge(edge, ends);
        if (itg_project_line(&viewport->now.view, itg_affine_point(matrix, itg_box_corner(piece->bounds, ends[0])),
                             itg_affine_point(matrix, itg_box_corner(piece->bounds, ends[1])), handle.points))
            add(viewport, piece, handle);
    }
}

/* By the ball round it, and the cone round the view. */
static bool may_be_seen(const itg_view *view, itg_aabb extent) {
    itg_vec3 middle = itg_mix(extent.min, extent.max, 0.5f);
    itg_vec3 seen = itg_rotate(itg_quat_inverse(view->rotation), itg_sub(middle, view->position));
    float radius = itg_length(itg_sub(extent.max, middle));
    float spread = itg_length2(itg_v2(view->viewport.width, view->viewport.height)) / 2 / (float)itg_view_zoom(view);
    return itg_length2(itg_xy(seen)) - radius <= spread * (view->fov > 0 ? radius - seen.z : 1);
}

bool itg_viewport_add_solid(itg_viewport *viewport, const itg_stage *stage, const itg_piece *piece,
                            const itg_affine *matrix, float *distance) {
    const itg_viewing *now = &viewport->now;
    itg_affine pose = *matrix;
    pose.origin = itg_add(pose.origin, itg_viewport_lens(viewport, piece).offset);
    itg_aabb extent = itg_piece_extent(piece, &pose);
    if (!may_be_seen(&now->view, extent))
        return false;
    if (now->mode != ITG_NODE_HANDLE || !itg_viewport_offers(viewport, piece))
        return true;

    if (itg_piece_has_marker(piece) && itg_viewport_shows_marker(viewport, piece, &pose))
        add_dot(viewport, piece, pose.origin);
    if (!itg_piece_has_extent(piece))
        return true;

    /* Any box indoors touches the floor or a wall, so it takes those only by their middles. */
    itg_vec2 aim = now->aim;
    itg_surface_hit hit = {.distance = *distance};
    if (now->boxing)
        add_dot(viewport, piece, itg_mix(extent.min, extent.max, 0.5f));
    if (now->boxing ? !itg_piece_is_scenery(piece) : piece->kind == ITG_COLLIDER_PIECE && !piece->is_actor) {
        add_edges(viewport, piece, &pose);
    } else if (!now->boxing && itg_piece_cast(stage, piece, &pose, itg_view_ray(&now->view, aim), &hit)) {
        add(viewport, piece,
            (itg_handle){.points = {{aim.x - 2, aim.y - 1}, {aim.x + 2, aim.y - 1}, {aim.x, aim.y + 2}}, ITG_AREA});
        *distance = hit.distance;
    }
    return true;
}
