/* What the collision tests build their scenes from. */
#pragma once

#include "integral/physics.h"
#include "support/engine.h"

#define MILLIMETRE 1e-3

/* A box from one corner to the other, with some more of the box_collider's fields after a comma. */
static inline itg_node block(itg_engine *engine, itg_vec2 from, itg_vec2 to, const char *more) {
    return test_spawn(engine, ITG_NO_NODE, "{'position': [%.9g, %.9g], 'box_collider': {'size': [%.9g, %.9g, 4]%s}}",
                      (from.x + to.x) / 2, (from.y + to.y) / 2, to.x - from.x, to.y - from.y, more);
}

static inline itg_vec3 place_of(const itg_engine *engine, itg_node node) {
    return itg_world_position(engine->world, node);
}

static inline void shift(itg_engine *engine, itg_node node, float x, float y) {
    itg_set_position(engine->world, node, itg_add(itg_local(engine->world, node).position, itg_v3(x, y, 0)));
}

static inline float distance_between(const itg_engine *engine, itg_node a, itg_node b) {
    itg_gap gap;
    itg_error error;
    assert_ok(itg_distance(engine->world, a, b, &gap, &error), error);
    return gap.distance;
}

/* Sets some fields of a component, written as for test_json. */
static inline void set_fields(itg_engine *engine, itg_node node, const itg_component_type *type, const char *fields) {
    json_t *json = test_json("%s", fields);
    itg_error error;
    assert_ok(itg_attach_described(engine->world, node, type, json, &error), error);
    json_decref(json);
}

/* How many of the last tick's contacts were in that phase. */
static inline int count_phase(const itg_engine *engine, itg_phase phase) {
    int count, found = 0;
    const itg_contact *contacts = itg_contacts(engine->world, &count);
    for (int i = 0; i < count; i++)
        found += contacts[i].phase == phase;
    return found;
}
