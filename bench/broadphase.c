#include "bench.h"

#include "integral/body.h"
#include "peers/physics/workloads.h"
#include "sim/physics/physics.h"

static itg_node spawn_mover(itg_world *world, const Mover *mover) {
    itg_node node = itg_spawn(world, ITG_NO_NODE, "shape");
    itg_set_position(world, node, bench_vec3(mover->position));
    itg_attach(world, node, &itg_body_type);

    if (mover->kind == SPHERE) {
        itg_sphere_collider *sphere = itg_attach(world, node, &itg_sphere_collider_type);
        sphere->radius = mover->half[0];
    } else if (mover->kind == BOX) {
        itg_box_collider *box = itg_attach(world, node, &itg_box_collider_type);
        box->size = itg_scale(bench_vec3(mover->half), 2);
    } else {
        itg_capsule_collider *capsule = itg_attach(world, node, &itg_capsule_collider_type);
        capsule->radius = mover->half[0];
        capsule->height = 2 * mover->half[1];
    }
    return node;
}

/* Moves the nodes as a game would, and asks the World's broad phase for the pairs. */
static long count_pairs(itg_world *world, const itg_node *nodes, const Swarm *swarm) {
    for (int i = 0; i < swarm->count; i++)
        itg_set_position(world, nodes[i], bench_vec3(swarm->movers[i].position));

    itg_physics *physics = itg_physics_of(world);
    const itg_value_pairs *pairs = itg_physics_near_pairs(physics);
    const itg_proxy *proxies = itg_physics_proxies(physics);

    long count = 0;
    itg_each (pair, pairs)
        count += itg_aabb_overlap(proxies[pair->a].bounds, proxies[pair->b].bounds);
    return count;
}

bool bench_broadphase(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    Swarm swarm = make_swarm();
    itg_node *nodes = itg_new_array(itg_node, swarm.count);
    for (int i = 0; i < swarm.count; i++)
        nodes[i] = spawn_mover(engine->world, &swarm.movers[i]);

    Stopwatch watch = {0};
    long pairs = 0;
    for (int step = 0; step < BROADPHASE_STEPS; step++) {
        move_swarm(&swarm);
        lap_start(&watch);
        pairs += count_pairs(engine->world, nodes, &swarm);
        lap_stop(&watch);
    }
    report_broadphase(BENCH_PEER, &watch, pairs);

    itg_free(nodes);
    free(swarm.movers);
    itg_engine_close(engine);
    return true;
}
