#include "bench.h"

#include "core/scene/world.h"
#include "integral/body.h"
#include "integral/physics.h"
#include "peers/physics/workloads.h"

static itg_node spawn_box(itg_world *world, const char *name, itg_vec3 position, itg_vec3 half) {
    itg_node node = itg_spawn(world, ITG_NO_NODE, name);
    itg_set_position(world, node, position);

    itg_box_collider *box = itg_attach(world, node, &itg_box_collider_type);
    box->size = itg_scale(half, 2);
    box->collider.friction = PILE_FRICTION;
    itg_mark_changed(world, node, &itg_box_collider_type);
    return node;
}

static itg_node spawn_crate(itg_world *world, const Crate *crate) {
    itg_node node = spawn_box(world, "crate", bench_vec3(crate->position), itg_v3(PILE_HALF, PILE_HALF, PILE_HALF));
    const float *q = crate->rotation;
    itg_set_rotation(world, node, itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]}));

    itg_body *body = itg_attach(world, node, &itg_body_type);
    body->mass = 1;
    body->can_sleep = false;
    itg_mark_changed(world, node, &itg_body_type);
    return node;
}

static Crate crate_of(const itg_world *world, itg_node node) {
    itg_transform t = itg_local(world, node);
    return (Crate){{t.position.x, t.position.y, t.position.z},
                   {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}};
}

static bool time_steps(itg_world *world, Stopwatch *watch, itg_error *error) {
    const itg_input input = {0};
    for (int step = 0; step < PILE_STEPS; step++) {
        lap_start(watch);
        if (!itg_world_step(world, &input, error))
            return false;
        lap_stop(watch);
    }
    return true;
}

/* The tick and the gravity of an empty game are the workload's. */
bool bench_pile(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    Pile pile = make_pile();
    itg_node *crates = itg_new_array(itg_node, pile.count);
    for (int i = 0; i < PILE_WALLS; i++)
        spawn_box(engine->world, "wall", bench_vec3(pile.walls[i].centre), bench_vec3(pile.walls[i].half));
    for (int i = 0; i < pile.count; i++)
        crates[i] = spawn_crate(engine->world, &pile.crates[i]);

    Stopwatch watch = {0};
    bool stepped = time_steps(engine->world, &watch, error);
    for (int i = 0; i < pile.count; i++)
        pile.crates[i] = crate_of(engine->world, crates[i]);
    if (stepped)
        report_pile(BENCH_PEER, &watch, &pile);

    itg_free(crates);
    free(pile.crates);
    itg_engine_close(engine);
    return stepped;
}
