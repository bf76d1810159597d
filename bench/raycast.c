#include "bench.h"

#include "core/geometry/cast.h"
#include "core/geometry/mesh_tree.h"
#include "peers/physics/workloads.h"

static Hits cast_batch(const itg_shape *ground, const Ray *rays) {
    Hits hits = {0};
    for (const Ray *r = rays; r < rays + RAY_COUNT; r++) {
        itg_ray ray = {{r->origin[0], r->origin[1], r->origin[2]},
                       {r->direction[0], r->direction[1], r->direction[2]},
                       RAY_LENGTH};
        itg_ray_hit hit;
        if (itg_cast_ray(ray, ground, &hit))
            add_hit(&hits, hit.distance);
    }
    return hits;
}

bool bench_raycast(itg_error *error) {
    Terrain terrain = make_terrain();
    double started = cpu_ms();
    itg_mesh_tree *mesh = itg_mesh_tree_new((const itg_vec3 *)terrain.vertices, terrain.vertex_count, terrain.indices,
                                            terrain.triangle_count, error);
    double build_ms = cpu_ms() - started;

    if (mesh) {
        itg_shape ground = itg_mesh_shape(&ITG_AFFINE_IDENTITY, mesh);
        Stopwatch watch = {0};
        Hits hits = {0};
        for (int batch = 0; batch < RAY_BATCHES; batch++) {
            lap_start(&watch);
            hits = cast_batch(&ground, terrain.rays);
            lap_stop(&watch);
        }
        report_raycast(BENCH_PEER, &watch, build_ms, hits);
    }

    itg_mesh_tree_free(mesh);
    free(terrain.vertices);
    free(terrain.indices);
    free(terrain.rays);
    return mesh != NULL;
}
