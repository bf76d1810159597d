#include "bench.h"

#include "core/geometry/box_tree.h"
#include "peers/physics/workloads.h"

static itg_aabb bounds_of(const Mover *mover) {
    itg_vec3 centre = {mover->position[0], mover->position[1], mover->position[2]};
    itg_vec3 half = {mover->half[0], mover->half[1], mover->half[2]};
    return (itg_aabb){itg_sub(centre, half), itg_add(centre, half)};
}

bool bench_broadphase(itg_error *error) {
    (void)error;
    Swarm swarm = make_swarm();
    itg_box_tree *tree = itg_box_tree_new();
    int *proxies = itg_new_array(int, swarm.count);
    for (int i = 0; i < swarm.count; i++)
        proxies[i] = itg_box_tree_add(tree, bounds_of(&swarm.movers[i]), 1, (uint32_t)i);

    Stopwatch watch = {0};
    itg_value_pairs pairs = {0};
    long found = 0;
    for (int step = 0; step < BROADPHASE_STEPS; step++) {
        move_swarm(&swarm);
        lap_start(&watch);
        for (int i = 0; i < swarm.count; i++)
            itg_box_tree_move(tree, proxies[i], bounds_of(&swarm.movers[i]));
        itg_box_tree_tidy(tree);
        pairs.count = 0;
        itg_box_tree_pairs(tree, tree, &pairs);
        itg_each (pair, &pairs)
            found += movers_overlap(&swarm.movers[pair->a], &swarm.movers[pair->b]);
        lap_stop(&watch);
    }
    report_broadphase(BENCH_PEER, &watch, found);

    itg_array_free(&pairs);
    itg_free(proxies);
    itg_box_tree_free(tree);
    free(swarm.movers);
    return true;
}
