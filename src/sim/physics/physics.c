/* The collision system's life and its step. */
#include "core/assets/store.h"
#include "sim/content/tilemap.h"
#include "sim/physics/mover/mover.h"
#include "sim/physics/state.h"

static void *create(itg_world *world) {
    static const char *const event_names[] = {"collision_enter", "collision_stay", "collision_exit"};
    itg_physics *physics = itg_new(itg_physics);
    physics->world = world;
    for (int phase = 0; phase < ITG_COUNT(event_names); phase++)
        physics->event_names[phase] = itg_store_keep(itg_world_store(world), itg_intern(world, event_names[phase]));

    itg_world_track(world, "collider traces", &physics->traces);
    itg_world_track(world, "ignored pairs", &physics->ignored);
    itg_world_track(world, "layer rules", &physics->layer_rules);
    itg_world_track(world, "touches", &physics->touches);
    itg_world_track(world, "exits", &physics->exits);
    itg_cache_open(physics);
    return physics;
}

static void destroy(void *state) {
    itg_physics *physics = state;
    itg_cache_close(physics);
    itg_array_free(&physics->traces);
    itg_array_free(&physics->ignored);
    itg_array_free(&physics->layer_rules);
    itg_array_free(&physics->touches);
    itg_array_free(&physics->exits);
    itg_map_free(&physics->passing_layers);
    itg_array_free(&physics->widened);
    itg_array_free(&physics->journeys);
    itg_array_free(&physics->pairs);
    itg_array_free(&physics->sorting);
    itg_array_free(&physics->fresh);
    itg_array_free(&physics->listed);
    itg_array_free(&physics->overlapped);
    itg_free(physics);
}

static void step(itg_world *world, void *state, float dt) {
    (void)dt;
    itg_physics *physics = state;
    itg_movers_move(world);

    itg_cache_sync(physics);
    itg_cache_note_motion(physics);
    itg_movers_touch(world);
    itg_triggers_touch(physics);
    itg_contacts_report(physics);

    itg_cache_write_traces(physics);
    itg_filters_forget_dead(physics);
}

static bool restore(itg_world *world, void *state, itg_bytes saved, itg_error *error) {
    (void)world, (void)saved, (void)error;
    itg_physics *physics = state;
    physics->stale = true;
    physics->fresh.count = physics->journeys.count = 0;
    return true;
}

static void file_changed(itg_world *world, void *state, itg_blob path) {
    (void)state;
    itg_components maps = itg_all(world, &itg_tilemap_type);
    for (int i = 0; i < maps.count; i++)
        itg_mark_changed(world, maps.nodes[i], &itg_tilemap_type);

    itg_components meshes = itg_all(world, &itg_mesh_collider_type);
    for (int i = 0; i < meshes.count; i++)
        if (((const itg_mesh_collider *)itg_get(world, meshes.nodes[i], &itg_mesh_collider_type))->model == path)
            itg_mark_changed(world, meshes.nodes[i], &itg_mesh_collider_type);
}

const itg_system itg_physics_system = {
    .name = "physics",
    .create = create,
    .destroy = destroy,
    .step = step,
    .restore = restore,
    .file_changed = file_changed,
};

itg_physics *itg_physics_of(const itg_world *world) {
    itg_physics *physics = itg_system_state(world, &itg_physics_system);
    assert(physics);
    itg_cache_sync(physics);
    return physics;
}
