/* A hero 0.75 m wide and 1.5 m tall, in each of its builds. Places are of the middle of its sole. */
#pragma once

#include "../scenery.h"

enum { BUILD_CAPSULE = 1, BUILD_PLANE = 2, BUILD_COUNT = 4 };

typedef struct {
    itg_engine *engine;
    itg_node node;
} hero;

static inline itg_mover *mover_of(hero h) {
    return itg_get(h.engine->world, h.node, &itg_mover_type);
}

static inline hero add_hero(itg_engine *engine, int build, float x, float y) {
    const char *collider = build & BUILD_CAPSULE ? "'capsule_collider': {'radius': 0.375, 'height': 1.5"
                                                 : "'box_collider': {'size': [0.75, 1.5, 0.75]";
    return (hero){engine, test_spawn(engine, ITG_NO_NODE,
                                     "{'position': [%.9g, %.9g], %s, 'offset': [0, 0.75]}, 'mover': {'plane': %s}}", x,
                                     y, collider, build & BUILD_PLANE ? "true" : "false")};
}

static inline itg_vec3 feet(hero h) {
    return place_of(h.engine, h.node);
}

/* As a controller does: sets the level speed before each tick. */
static inline void run(hero h, float speed, int ticks) {
    for (int i = 0; i < ticks; i++) {
        mover_of(h)->velocity.x = speed;
        test_step(h.engine, 1);
    }
}

static inline void land(hero h) {
    for (int i = 0; i < 600 && !mover_of(h)->grounded; i++)
        test_step(h.engine, 1);
    require(mover_of(h)->grounded);
}

/* Defines a test whose body runs once for each build, in a new empty world. */
#define HERO_TEST(name)                                                                                                \
    static void name##_for(itg_engine *engine, int build);                                                             \
    TEST(name) {                                                                                                       \
        for (int build = 0; build < BUILD_COUNT; build++) {                                                            \
            itg_engine *engine = test_engine(NULL);                                                                    \
            name##_for(engine, build);                                                                                 \
            itg_engine_close(engine);                                                                                  \
        }                                                                                                              \
    }                                                                                                                  \
    static void name##_for(itg_engine *engine, int build)
