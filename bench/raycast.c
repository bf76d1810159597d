#include "bench.h"

#include "peers/physics/workloads.h"
#include "sim/physics/physics.h"

/* Returns how long that took, the building of the mesh's tree included. */
static double spawn_ground(itg_world *world, const Terrain *terrain) {
    double started = cpu_ms();
    itg_store *store = itg_world_store(world);
    itg_mesh_collider *mesh = itg_attach(world, itg_spawn(world, ITG_NO_NODE, "ground"), &itg_mesh_collider_type);
    mesh->points = itg_store_put(store, terrain->vertices, sizeof(float[3]) * (size_t)terrain->vertex_count);
    mesh->triangles = itg_store_put(store, terrain->indices, sizeof(int[3]) * (size_t)terrain->triangle_count);
    itg_physics_of(world);
    return cpu_ms() - started;
}

static Hits cast_batch(const itg_world *world, const Ray *rays) {
    Hits hits = {0};
    for (const Ray *ray = rays; ray < rays + RAY_COUNT; ray++) {
        itg_hit hit;
        if (itg_raycast(world, bench_vec3(ray->origin), bench_vec3(ray->direction), RAY_LENGTH, ITG_ANY_SOLID, &hit))
            add_hit(&hits, hit.distance);
    }
    return hits;
}

bool bench_raycast(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    Terrain terrain = make_terrain();
    double build_ms = spawn_ground(engine->world, &terrain);

    Stopwatch watch = {0};
    Hits hits = {0};
    for (int batch = 0; batch < RAY_BATCHES; batch++) {
        lap_start(&watch);
        hits = cast_batch(engine->world, terrain.rays);
        lap_stop(&watch);
    }
    report_raycast(BENCH_PEER, &watch, build_ms, hits);

    free(terrain.vertices);
    free(terrain.indices);
    free(terrain.rays);
    itg_engine_close(engine);
    return true;
}
