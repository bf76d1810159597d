/* A place to drop things, for the tests of bodies and joints. */
#pragma once

#include "integral/body.h"
#include "integral/physics.h"
#include "support/engine.h"

#define GRAVITY 9.81
#define TICK (1.0 / 60)

/* Spawns a top node, described as for test_json. */
#define put(engine, ...) test_spawn(engine, ITG_NO_NODE, __VA_ARGS__)

/* A slab 200 m wide whose top is at y = 0. */
static inline itg_node put_floor(itg_engine *engine) {
    return put(engine, "{'position': [0, -1, 0], 'box_collider': {'size': [200, 2, 200], 'friction': 0.5}}");
}

/* A metre cube of 1 kg. */
static inline itg_node put_crate(itg_engine *engine, double x, double y) {
    return put(engine, "{'position': [%f, %f, 0], 'box_collider': {'size': 1, 'friction': 0.5}, 'body': {'mass': 1}}",
               x, y);
}

static inline itg_body *body_of(const itg_engine *engine, itg_node node) {
    itg_body *body = itg_get(engine->world, node, &itg_body_type);
    require(body);
    return body;
}

static inline itg_vec3 position_of(const itg_engine *engine, itg_node node) {
    return itg_world_position(engine->world, node);
}

static inline float angle_of(const itg_engine *engine, itg_node node) {
    return itg_quat_angle(itg_local(engine->world, node).rotation);
}

/* Writes fields as a script does. */
static inline void set_fields(itg_engine *engine, itg_node node, const itg_component_type *type, json_t *fields) {
    itg_error error;
    assert_ok(itg_attach_described(engine->world, node, type, fields, &error), error);
    json_decref(fields);
}

static inline void assert_refused(itg_engine *engine, json_t *description, const char *field) {
    itg_error error;
    assert_int_equal(itg_spawn_described(engine->world, ITG_NO_NODE, description, &error).slot, 0);
    assert_contains(error.message, field);
    json_decref(description);
}
