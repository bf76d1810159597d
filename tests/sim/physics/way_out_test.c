/* An overlap with a mesh is measured by the shortest move that frees a shape from every triangle at once. */
#include "scenery.h"

#include "core/base/hash.h"

enum { CELLS = 10, SIDE = CELLS + 1 };

static itg_node spawn_ground(itg_engine *engine, itg_random *random, float roughness) {
    itg_vec3 points[SIDE * SIDE];
    int triangles[CELLS * CELLS][6];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE;
        points[i] = itg_v3((float)x - 5, itg_random_range(random, -roughness, roughness), (float)z - 5);
        if (x < CELLS && z < CELLS)
            memcpy(triangles[z * CELLS + x], (int[6]){i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1},
                   sizeof(int[6]));
    }

    itg_node node = itg_spawn(engine->world, ITG_NO_NODE, "ground");
    itg_mesh_collider *mesh = itg_attach(engine->world, node, &itg_mesh_collider_type);
    mesh->points = itg_store_put(itg_world_store(engine->world), points, sizeof points);
    mesh->triangles = itg_store_put(itg_world_store(engine->world), triangles, sizeof triangles);
    return node;
}

static itg_vec3 scattered(itg_random *random, float reach) {
    float x = itg_random_range(random, -reach, reach), y = itg_random_range(random, -reach, reach);
    return itg_v3(x, y, itg_random_range(random, -reach, reach));
}

TEST(a_post_sunk_in_a_floor_must_be_lifted_right_out) {
    itg_engine *engine = test_engine(NULL);
    itg_random random = {46};
    itg_node ground = spawn_ground(engine, &random, 0);
    itg_node post = test_spawn(engine, ITG_NO_NODE, "{'capsule_collider': {'radius': 0.1, 'height': 4}}");
    for (int i = 0; i < 10; i++) {
        itg_vec3 place = scattered(&random, 1);
        itg_set_position(engine->world, post, itg_v3(place.x, 0.7f, place.z));
        assert_near(distance_between(engine, ground, post), -1.3, MILLIMETRE);
    }
    itg_engine_close(engine);
}

TEST(the_way_out_of_rough_ground_works_and_no_shorter_one_does) {
    itg_engine *engine = test_engine(NULL);
    itg_random random = {47};
    itg_node ground = spawn_ground(engine, &random, 0.7f);
    itg_node crate = test_spawn(engine, ITG_NO_NODE, "{'box_collider': {'size': [0.6, 1, 1.4]}}");
    for (int i = 0; i < 50; i++) {
        itg_probe probe = {.position = itg_mul(scattered(&random, 3), itg_v3(1, 0.1f, 1)), .size = {0.6f, 1, 1.4f}};
        probe.rotation = itg_quat_from_axis(scattered(&random, 1), 100);
        itg_set_world_pose(engine->world, crate, probe.position, probe.rotation);

        itg_gap gap;
        require(itg_distance(engine->world, ground, crate, &gap, NULL));
        itg_set_position(engine->world, crate, itg_add_scaled(probe.position, gap.normal, -gap.distance));
        assert_near(distance_between(engine, ground, crate), 0, MILLIMETRE);

        for (int k = 0; k < 2000 && gap.distance < -0.002f; k++) {
            itg_probe moved = probe;
            moved.position =
                itg_add_scaled(probe.position, itg_normalize(scattered(&random, 1)), gap.distance + 0.001f);
            assert_int_equal(itg_overlap(engine->world, moved, (itg_filter){.ignore = crate}, NULL, 0), 1);
        }
    }
    itg_engine_close(engine);
}
