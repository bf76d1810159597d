/* Describing a walker. */
#include "sim/navigation/state.h"

static bool within(const char *name, float value, float least, float most, itg_error *error) {
    return (value >= least && value <= most) ||
           itg_fail(error, "%s: it must be from %g to %g, not %g", name, (double)least, (double)most, (double)value);
}

bool itg_walker_check(const itg_walker *walker, itg_error *error) {
    return within("radius", walker->radius, 0.05f, 10, error) && within("height", walker->height, 0.1f, 100, error) &&
           within("step_height", walker->step_height, 0, walker->height, error) &&
           within("max_slope", walker->max_slope, 0, 80, error) &&
           within("search_area", walker->search_area, 1, 1e6f, error);
}

/* The first solid convex one, which is what a mover moves. */
static const itg_proxy *collider_of(const itg_world *world, itg_node node) {
    const itg_physics *physics = itg_physics_of(world);
    const itg_proxy *proxy = itg_physics_next_on(physics, node, NULL);
    while (proxy && (proxy->collider.trigger || !proxy->convex))
        proxy = itg_physics_next_on(physics, node, proxy);
    return proxy;
}

/* Sizes are rounded to this, so that a walker is the same one, with the same tiles, whichever way it faces. */
static float to_centimetres(float metres) {
    return ceilf(metres * 100 - 0.1f) / 100;
}

itg_walker itg_walker_of(const itg_world *world, itg_node node) {
    itg_walker walker = ITG_DEFAULT_WALKER;
    const itg_proxy *proxy = collider_of(world, node);
    if (proxy) {
        itg_vec3 size = itg_sub(proxy->stance.bounds.max, proxy->stance.bounds.min);
        float radius = itg_max(size.x, size.z) / 2;
        if (proxy->shape.kind == ITG_SHAPE_BOX)
            radius = itg_length2(itg_v2(proxy->shape.half.x, proxy->shape.half.z));
        walker.radius = itg_clamp(to_centimetres(radius), 0.05f, 10);
        walker.height = itg_clamp(to_centimetres(size.y), 0.1f, 100);
    }

    const itg_mover *mover = itg_get(world, node, &itg_mover_type);
    walker.step_height = itg_min(mover ? mover->step_height : walker.step_height, walker.height);
    walker.max_slope = itg_min(mover ? mover->max_slope : walker.max_slope, 80);
    return walker;
}

itg_vec3 itg_feet_of(const itg_world *world, itg_node node) {
    const itg_proxy *proxy = collider_of(world, node);
    if (!proxy)
        return itg_world_position(world, node);

    itg_vec3 middle = itg_mix(proxy->bounds.min, proxy->bounds.max, 0.5f);
    return itg_v3(middle.x, proxy->bounds.min.y, middle.z);
}
