/* A heap of everything gives the same bits however it is solved and wherever it is restored. */
#include "core/base/hash.h"
#include "core/base/jobs.h"
#include "sim/physics/dynamics/dynamics.h"
#include "yard.h"

static const char *const shapes[] = {
    "'box_collider': {'size': [1, 0.6, 0.8]}, 'body': {}",
    "'sphere_collider': {'restitution': 0.5}, 'body': {'angular_damping': 2}",
    "'capsule_collider': {'radius': 0.3, 'height': 1.3}, 'body': {'angular_damping': 2}",
    "'hull_collider': {'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}, 'body': {'mass': 0.5}",
};

static void put_heap(itg_engine *engine) {
    put_floor(engine);
    put(engine, "{'position': [3, 0.5, 3], 'box_collider': {'size': [4, 0.8, 0.2]},"
                " 'body': {'kinematic': true, 'angular_velocity': [0, 40, 0]}}");

    itg_random random = {3};
    for (int i = 0; i < 100; i++) {
        itg_node node = put(engine, "{'position': [%f, %f, %f], %s}", i % 5 * 1.4, 2 + floor(i / 25.0) * 1.4,
                            i / 5 % 5 * 1.4, shapes[itg_random_below(&random, ITG_COUNT(shapes))]);
        itg_set_rotation(engine->world, node, itg_quat_from_axis(itg_v3(1, (float)i, 9), i * 31));
    }
}

/* A hanging tray with more on it than there are colours, and a crate that is left to sleep. */
static void put_oddments(itg_engine *engine) {
    put(engine, "{'position': [-20, 3, 0], 'box_collider': {'size': [8, 0.2, 8]}, 'body': {},"
                " 'hinge_joint': {'anchor': [0, 4, 0]}}");
    for (int i = 0; i < 36; i++)
        put(engine, "{'position': [%f, 3.7, %f], 'box_collider': {}, 'body': {}}", -23 + i % 6 * 1.2,
            -3 + floor(i / 6.0) * 1.2);
    put_crate(engine, 30, 0.5);
}

/* Enough balls in a bin to be solved coarsely, as a large heap is. */
static void put_bin(itg_engine *engine) {
    for (int side = -1; side <= 1; side += 2) {
        put(engine, "{'position': [%d, 3, 40], 'box_collider': {'size': [1, 6, 9]}}", 4 * side);
        put(engine, "{'position': [0, 3, %d], 'box_collider': {'size': [9, 6, 1]}}", 40 + 4 * side);
    }
    for (int i = 0; i < 294; i++)
        put(engine, "{'position': [%f, %f, %f], 'sphere_collider': {}, 'body': {}}", i % 7 - 3 + i % 5 * 0.01,
            0.5 + floor(i / 49.0), 37.0 + i / 7 % 7);
}

static itg_engine *busy_yard(itg_solver_width width) {
    itg_engine *engine = test_engine(NULL);
    itg_dynamics_use_width(engine->world, width);
    put_heap(engine);
    put_oddments(engine);
    put_bin(engine);
    return engine;
}

static void step_together(itg_engine *a, itg_engine *b, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        test_step(a, 1);
        test_step(b, 1);
        assert_int_equal(test_hash(a->world), test_hash(b->world));
    }
}

TEST(every_width_gives_the_bits_of_the_scalar_solver) {
    for (itg_solver_width width = ITG_WIDEST; width < ITG_SCALAR; width++) {
        itg_engine *scalar = busy_yard(ITG_SCALAR), *wide = busy_yard(width);
        step_together(scalar, wide, 150);
        itg_engine_close(scalar);
        itg_engine_close(wide);
    }
}

TEST(any_number_of_threads_gives_the_bits_of_one) {
    /* The narrower the solver, the more batches there are to share. */
    for (itg_solver_width width = ITG_WIDEST; width <= ITG_SCALAR; width++) {
        itg_engine *alone = busy_yard(ITG_WIDEST), *helped = busy_yard(width);
        itg_jobs *jobs = itg_jobs_new(2 + (int)width);
        assert_int_equal(itg_jobs_threads(jobs), 2 + width);
        itg_provide(helped->world, ITG_JOBS_SERVICE, jobs);
        step_together(alone, helped, 60);
        itg_engine_close(alone);
        itg_engine_close(helped);
        itg_jobs_free(jobs);
    }
}

TEST(a_heap_restored_in_a_fresh_world_repeats_every_hash) {
    itg_engine *engine = busy_yard(ITG_WIDEST);
    for (int round = 0; round < 3; round++) {
        test_step(engine, 40);
        itg_node first = itg_all(engine->world, &itg_body_type).nodes[5 + round];
        if (round == 1)
            itg_destroy(engine->world, first);
        else
            itg_set_position(engine->world, first, itg_v3(2, 1, 2));

        itg_error error;
        itg_sections sections = {0};
        itg_engine *fresh = test_engine(NULL);
        put_heap(fresh); /* Its store must hold the hulls' points. */
        assert_ok(itg_world_sections(engine->world, &sections, &error), error);
        assert_ok(itg_world_restore(fresh->world, &sections, &error), error);
        step_together(engine, fresh, 40);
        itg_array_free(&sections);
        itg_engine_close(fresh);
    }
    itg_engine_close(engine);
}

TEST(a_warmed_up_step_allocates_nothing) {
    itg_engine *engine = busy_yard(ITG_WIDEST);
    itg_error error;
    int64_t calls = 0;
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 200)
            calls = itg_memory_total().calls;
        assert_ok(itg_world_step(engine->world, &(itg_input){0}, &error), error);
    }
    assert_int_equal(itg_memory_total().calls, calls);
    itg_engine_close(engine);
}
