/* The weather system's life, and its cache of where foliage is and how it has grown. */
#include "sim/weather/system.h"

#include "sim/content/brush.h"
#include "sim/weather/state.h"

#define BED_DEPTH 1.0f /* how far along Z something may pass and still brush it */

itg_weather_state *itg_weather_state_of(const itg_world *world) {
    return itg_service(world, itg_weather_system.name);
}

static itg_plot *plot_in(itg_weather_state *state, uint32_t slot) {
    itg_map_entry *entry = itg_map_put(&state->plots, slot);
    if (!entry->pointer)
        entry->pointer = itg_new(itg_plot);
    return entry->pointer;
}

static void free_plot(itg_plot *plot) {
    for (int kind = 0; plot && kind < ITG_FOLIAGE_KINDS; kind++)
        itg_growth_free(&plot->growths[kind]);
    itg_free(plot);
}

const itg_growth *itg_growth_of(itg_weather_state *state, itg_node node, const itg_bed *bed) {
    itg_growth *growth = &plot_in(state, node.slot)->growths[bed->kind];
    if (growth->recipe != bed->recipe)
        itg_grow_bed(growth, bed);
    return growth;
}

static bool touchable_bounds(const itg_world *world, itg_node node, const itg_bed *bed, itg_aabb *bounds) {
    if (!bed->foliage->touchable || !itg_active(world, node) || itg_on_screen(world, node))
        return false;

    itg_aabb own = itg_bed_bounds(bed);
    if (own.min.x > own.max.x)
        return false;

    itg_affine pose = itg_world_matrix(world, node);
    own.min.z = -BED_DEPTH;
    own.max.z = BED_DEPTH;
    *bounds = itg_aabb_transform(&pose, own);
    return itg_vec3_finite(bounds->min) && itg_vec3_finite(bounds->max);
}

/* Returns whether there is such a bed. */
static bool read_bed(const itg_world *world, itg_weather_state *state, uint32_t slot, itg_foliage_kind kind) {
    itg_node node = itg_node_in_slot(world, slot);
    itg_bed bed;
    itg_aabb bounds;
    bool exists = itg_bed_of(world, node, kind, &bed);
    if (!exists && !itg_map_find(&state->plots, slot))
        return false;

    int *leaf = &plot_in(state, slot)->leaves[kind];
    bool touchable = exists && touchable_bounds(world, node, &bed, &bounds);
    if (touchable && *leaf) {
        itg_box_tree_move(state->beds, *leaf, bounds);
    } else if (touchable) {
        *leaf = itg_box_tree_add(state->beds, bounds, 1, slot * ITG_FOLIAGE_KINDS + kind);
    } else if (*leaf) {
        itg_box_tree_remove(state->beds, *leaf);
        *leaf = 0;
    }
    return exists;
}

static void read_slot(const itg_world *world, itg_weather_state *state, uint32_t slot) {
    bool planted = false;
    for (int kind = 0; kind < ITG_FOLIAGE_KINDS; kind++)
        planted |= read_bed(world, state, slot, (itg_foliage_kind)kind);

    itg_plot *plot = planted ? NULL : itg_map_pointer(&state->plots, slot);
    if (plot) {
        free_plot(plot);
        itg_map_remove(&state->plots, slot);
    }
}

/* Plots that outlive a restore keep their growth, so that scrubbing through time grows nothing again. */
static void read_everything(const itg_world *world, itg_weather_state *state) {
    state->near_beds.count = 0;
    for (int i = 0; i < state->plots.capacity; i++)
        if (state->plots.entries[i].key)
            itg_push(&state->near_beds, (uint32_t)state->plots.entries[i].key);
    itg_each (slot, &state->near_beds)
        read_slot(world, state, *slot);

    for (int kind = 0; kind < ITG_FOLIAGE_KINDS; kind++) {
        itg_components all = itg_all(world, itg_foliage_types[kind]);
        for (int i = 0; i < all.count; i++)
            read_bed(world, state, all.nodes[i].slot, (itg_foliage_kind)kind);
    }
}

void itg_sync_beds(const itg_world *world, itg_weather_state *state) {
    int count;
    const uint32_t *slots = itg_watch_take(world, state->watch, &count);
    for (int i = 0; i < count; i++)
        read_slot(world, state, slots[i]);

    /* Every brush is watched, as any may have foliage on it; but not its motion, which is far more common. */
    slots = itg_watch_take(world, state->brush_watch, &count);
    for (int i = 0; i < count && state->plots.count > 0; i++)
        read_slot(world, state, slots[i]);

    if (state->stale)
        read_everything(world, state);
    state->stale = false;
}

static void *create(itg_world *world) {
    itg_weather_state *state = itg_new(itg_weather_state);
    state->beds = itg_box_tree_new();
    state->watch = itg_watch_new(world);
    state->brush_watch = itg_watch_new_still(world);
    for (int kind = 0; kind < ITG_FOLIAGE_KINDS; kind++)
        itg_watch_type(world, state->watch, itg_foliage_types[kind]);
    itg_watch_type(world, state->brush_watch, &itg_brush_type);
    itg_world_track(world, "stirs", &state->stirs);
    return state;
}

static void destroy(void *pointer) {
    itg_weather_state *state = pointer;
    for (int i = 0; i < state->plots.capacity; i++)
        if (state->plots.entries[i].key)
            free_plot(state->plots.entries[i].pointer);
    itg_map_free(&state->plots);
    itg_box_tree_free(state->beds);

    itg_array_free(&state->stirs);
    itg_array_free(&state->near_beds);
    itg_array_free(&state->own_stirs);
    itg_array_free(&state->poses);
    itg_array_free(&state->vertices);
    itg_array_free(&state->indices);
    itg_array_free(&state->shelter.interiors);
    itg_free(state);
}

static void step(itg_world *world, void *state, float dt) {
    (void)dt;
    itg_sync_beds(world, state);
    itg_stir_beds(world, state);
}

static bool restore(itg_world *world, void *state, itg_bytes saved, itg_error *error) {
    (void)world, (void)saved, (void)error;
    ((itg_weather_state *)state)->stale = true;
    return true;
}

const itg_system itg_weather_system = {
    .name = "weather", .create = create, .destroy = destroy, .step = step, .restore = restore};
