/* How widgets, whose folder this one cannot include, move their nodes as they are drawn. */
#pragma once

#include "integral/node.h"

#define ITG_PLACING_SERVICE "interface"

typedef struct {
    /* Lays out for a screen of that size, in screen units. The others answer for the last such call. */
    void (*lay_out)(const itg_world *world, itg_vec2 screen);
    /* What to add to the node's own position. */
    itg_vec2 (*offset)(const itg_world *world, itg_node node);
    /* A widget's extent in the space that its node has in the World. False for any other node. */
    bool (*bounds)(const itg_world *world, itg_node node, itg_rect *bounds);
} itg_placing_service;
