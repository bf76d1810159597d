/* Finding what brushes against foliage. The search starts from what moves, so foliage itself costs a tick nothing. */
#include "integral/body.h"
#include "sim/content/layer.h"
#include "sim/physics/physics.h"
#include "sim/weather/state.h"

#define LEAST_SPEED 0.4f
#define SECONDS_BETWEEN_STIRS 0.1f
#define SECONDS_BETWEEN_EVENTS 0.5f

enum { MOST_STIRS = 256 };

typedef struct {
    itg_node node;
    itg_aabb bounds;
    itg_vec3 velocity;
} toucher;

static float seconds_since(const itg_world *world, int64_t tick) {
    return (float)(itg_world_tick(world) - tick) * itg_world_dt(world);
}

static const itg_stir *latest_stir(const itg_weather_state *state, const itg_stir *like) {
    for (int i = state->stirs.count - 1; i >= 0; i--) {
        const itg_stir *stir = &state->stirs.items[i];
        if (itg_same_node(stir->bed, like->bed) && itg_same_node(stir->toucher, like->toucher) &&
            stir->kind == like->kind)
            return stir;
    }
    return NULL;
}

static void announce(itg_world *world, itg_node bed, const toucher *by) {
    itg_event event = {itg_intern(world, "brushed"),
                       bed,
                       by->node,
                       bed,
                       .point = itg_mix(by->bounds.min, by->bounds.max, 0.5f),
                       .normal = itg_normalize(by->velocity),
                       .value = itg_length(by->velocity)};
    itg_queue(world, event);

    event.target = event.own = by->node;
    event.other = bed;
    itg_queue(world, event);
}

/* The nearest layer at or above a node that has its own physics, or none. */
static itg_node stratum_of(const itg_world *world, itg_node node) {
    for (; node.slot; node = itg_parent(world, node)) {
        const itg_layer *layer = itg_get(world, node, &itg_layer_type);
        if (layer && itg_layer_is_apart(layer))
            break;
    }
    return node;
}

/* Nothing brushes what it carries. */
static bool may_brush(const itg_world *world, itg_node toucher_node, itg_node bed) {
    return itg_same_node(stratum_of(world, toucher_node), stratum_of(world, bed)) &&
           !itg_same_node(bed, toucher_node) && !itg_is_below(world, bed, toucher_node);
}

static void stir_bed(itg_world *world, itg_weather_state *state, uint32_t value, const toucher *by) {
    int64_t tick = itg_world_tick(world);
    itg_stir stir = {itg_node_in_slot(world, value / ITG_FOLIAGE_KINDS), by->node, tick, tick,
                     .kind = (int32_t)(value % ITG_FOLIAGE_KINDS)};
    const itg_stir *last = latest_stir(state, &stir);
    if ((last && seconds_since(world, last->tick) < SECONDS_BETWEEN_STIRS) || !may_brush(world, by->node, stir.bed))
        return;

    itg_bed bed;
    itg_affine pose = itg_world_matrix(world, stir.bed), into_bed;
    if (!itg_bed_of(world, stir.bed, (itg_foliage_kind)stir.kind, &bed) || !itg_affine_invert(&pose, &into_bed))
        return;
    itg_aabb box = itg_aabb_transform(&into_bed, by->bounds);
    if (!itg_bed_touches(&bed, box))
        return;

    stir.low = itg_xy(box.min);
    stir.high = itg_xy(box.max);
    stir.velocity = itg_xy(itg_affine_vector(&into_bed, by->velocity));
    if (last && seconds_since(world, last->announced) < SECONDS_BETWEEN_EVENTS)
        stir.announced = last->announced;
    else
        announce(world, stir.bed, by);

    if (state->stirs.count == MOST_STIRS)
        itg_remove(&state->stirs, 0);
    itg_push(&state->stirs, stir);
}

/* Of the colliders that it moves. */
static itg_aabb driven_bounds(const itg_world *world, itg_node owner) {
    const itg_physics *physics = itg_physics_of(world);
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (itg_node node = owner; node.slot; node = itg_next_below(world, node, owner))
        for (const itg_proxy *proxy = NULL; (proxy = itg_physics_next_on(physics, node, proxy));)
            if (itg_same_node(proxy->owner, owner) && !proxy->collider.trigger)
                bounds = itg_aabb_union(bounds, proxy->bounds);
    return bounds;
}

static bool note_bed(void *context, uint32_t value) {
    itg_weather_state *state = context;
    itg_push(&state->near_beds, value);
    return true;
}

static int by_value(const void *a, const void *b) {
    return ITG_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void pass_through(itg_world *world, itg_weather_state *state, itg_node node, itg_vec3 velocity) {
    if (itg_dot(velocity, velocity) < LEAST_SPEED * LEAST_SPEED)
        return;

    toucher by = {node, driven_bounds(world, node), velocity};
    if (by.bounds.min.x > by.bounds.max.x)
        return;

    state->near_beds.count = 0;
    itg_box_tree_visit(state->beds, by.bounds, 1, note_bed, state);
    itg_sort_array(&state->near_beds, by_value);
    itg_each (value, &state->near_beds)
        stir_bed(world, state, *value, &by);
}

void itg_stir_beds(itg_world *world, itg_weather_state *state) {
    while (state->stirs.count > 0 && seconds_since(world, state->stirs.items[0].tick) > ITG_STIR_SECONDS)
        itg_remove(&state->stirs, 0);
    if (state->plots.count == 0)
        return;

    itg_components movers = itg_all(world, &itg_mover_type), bodies = itg_all(world, &itg_body_type);
    for (int i = 0; i < movers.count; i++)
        pass_through(world, state, movers.nodes[i], ((const itg_mover *)movers.items)[i].velocity);
    for (int i = 0; i < bodies.count; i++)
        pass_through(world, state, bodies.nodes[i], ((const itg_body *)bodies.items)[i].velocity);
}
