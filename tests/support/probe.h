/* A component of the kind that a game in C would add, which writes down every hook that reaches it. */
#pragma once

#include "support/engine.h"

typedef struct {
    float speed;
    int32_t lifetime; /* it destroys its node after this many updates, if above zero */
    itg_link mate;
    itg_blob label, points, props;
    itg_color color;
    int32_t mood, age;
} test_probe;

typedef struct {
    test_probe probe;
    float reach, unused;
} test_long_probe;

extern const itg_component_type test_probe_type, test_long_probe_type;

/* The service "notes". Each hook appends "NAME.HOOK " to `text`, and then calls `react`, if it is set. */
typedef struct {
    char text[1024];
    void (*react)(itg_world *world, itg_node node, const char *note);
} test_notes;

/* An engine that has the two probe types, and no other. */
itg_engine *test_probe_engine(const char *folder);
