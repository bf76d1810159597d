/* Line of sight. */
#include "integral/body.h"
#include "sim/navigation/state.h"

#define SURFACE 2e-3f /* a point that lies on a wall is not hidden by it */

/* The nearest body or mover at or above a node, or else the node. */
static itg_node whole_of(const itg_world *world, itg_node node) {
    for (itg_node above = node; above.slot; above = itg_parent(world, above))
        if (itg_get(world, above, &itg_mover_type) || itg_get(world, above, &itg_body_type))
            return above;
    return node;
}

static bool is_part_of(const itg_world *world, itg_node node, itg_node whole) {
    return whole.slot && itg_is_within(world, node, whole);
}

static bool is_see_through(const itg_world *world, const itg_watcher *watcher, itg_node node) {
    const itg_physics *physics = itg_physics_of(world);
    for (const itg_proxy *proxy = NULL; (proxy = itg_physics_next_on(physics, node, proxy));)
        if (!proxy->collider.trigger && !proxy->stratum && !itg_passes_layer(&watcher->through, proxy->collider.layer))
            return false;
    return true;
}

bool itg_line_of_sight(const itg_world *world, const itg_watcher *watcher, itg_vec3 point, itg_node target) {
    itg_vec3 offset = itg_sub(point, watcher->eye), direction = itg_normalize(offset);
    float distance = itg_length(offset);
    if (!isfinite(distance) || (watcher->range > 0 && distance > watcher->range))
        return false;
    if (watcher->cone > 0 && watcher->cone < 360 && distance > 0 &&
        itg_dot(direction, itg_normalize(watcher->facing)) < itg_direction(watcher->cone / 2).x)
        return false;

    itg_filter filter = {.ignore = whole_of(world, watcher->node)};
    itg_node seen = whole_of(world, target);
    itg_hit hit;
    double gone = 0;
    while (gone < distance - SURFACE) {
        itg_vec3 origin = itg_add_scaled(watcher->eye, direction, (float)gone);
        if (!itg_raycast(world, origin, direction, (float)(distance - SURFACE - gone), filter, &hit))
            break;
        if (!is_part_of(world, hit.node, seen) && !is_see_through(world, watcher, hit.node))
            return false;
        gone += hit.distance + itg_max(SURFACE, distance * 1e-6f);
    }
    return true;
}
