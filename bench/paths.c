/* Paths across a floor of 400 rooms, each 8 m square with a door in every wall: at first, again, and after an edit. */
#include "bench.h"

#include "core/base/hash.h"
#include "integral/navigation.h"

#include <time.h>

enum { ROOMS = 20, PATHS = 200 };

#define ROOM 8.0f
#define DOOR 1.4f
#define ERRAND 30.0f /* the farthest that a goal is from its start, along each axis */

static itg_node add_box(itg_world *world, itg_vec3 least, itg_vec3 most) {
    itg_node node = itg_spawn(world, ITG_NO_NODE, "box");
    itg_set_position(world, node, itg_mix(least, most, 0.5f));
    ((itg_box_collider *)itg_attach(world, node, &itg_box_collider_type))->size = itg_sub(most, least);
    return node;
}

static void build_rooms(itg_world *world) {
    itg_random random = {1};
    add_box(world, itg_v3(0, -1, 0), itg_v3(ROOMS * ROOM, 0, ROOMS * ROOM));
    for (int row = 0; row < ROOMS; row++)
        for (int column = 0; column < ROOMS; column++) {
            float x = (float)column * ROOM, z = (float)row * ROOM, gap = itg_random_range(&random, 1, ROOM - DOOR - 1);
            add_box(world, itg_v3(x, 0, z), itg_v3(x + gap, 3, z + 0.2f));
            add_box(world, itg_v3(x + gap + DOOR, 0, z), itg_v3(x + ROOM, 3, z + 0.2f));
            add_box(world, itg_v3(x, 0, z), itg_v3(x + 0.2f, 3, z + gap));
            add_box(world, itg_v3(x, 0, z + gap + DOOR), itg_v3(x + 0.2f, 3, z + ROOM));
        }
}

/* Milliseconds a path. With a crate, it is moved on to each path's way first. */
static double find_paths(itg_world *world, itg_node crate, int *complete) {
    itg_random random = {2};
    clock_t start = clock();
    *complete = 0;
    for (int i = 0; i < PATHS; i++) {
        itg_vec3 from = {0}, to = {0};
        from.x = itg_random_range(&random, ERRAND, ROOMS * ROOM - ERRAND);
        from.z = itg_random_range(&random, ERRAND, ROOMS * ROOM - ERRAND);
        to.x = from.x + itg_random_range(&random, -ERRAND, ERRAND);
        to.z = from.z + itg_random_range(&random, -ERRAND, ERRAND);
        itg_set_position(world, crate, itg_mix(from, to, 0.5f));
        *complete += itg_find_path(world, &ITG_DEFAULT_WALKER, from, to).complete;
    }
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / PATHS;
}

bool bench_paths(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    build_rooms(engine->world);
    int complete;
    double first = find_paths(engine->world, ITG_NO_NODE, &complete);
    double edited = find_paths(engine->world, add_box(engine->world, itg_v3(0, 0, 0), itg_v3(1, 2, 1)), &complete);
    double again = find_paths(engine->world, ITG_NO_NODE, &complete);
    printf("{\"workload\":\"paths\",\"peer\":\"%s\",\"ms\":%.2f,\"first_ms\":%.2f,\"edited_ms\":%.2f,\"check\":%d}\n",
           BENCH_PEER, again, first, edited, complete);
    itg_engine_close(engine);
    return true;
}
