/* One convex shape closing in on another, private to this folder. It is measured from where the moving one began. */
#pragma once

#include "core/geometry/convex.h"

typedef struct {
    itg_convex moving, target;
    vec motion; /* in one unit of time */
    double time;
    itg_clearance gap; /* at `time` */
    double arrival;    /* when the last goal was reached: a hair after `time` */
} itg_convex_approach;

/* `limit` is that of itg_convex_gap. */
itg_convex_approach itg_approach_start(const itg_shape *moving, vec motion, const itg_shape *target, double limit);
/* Advances until the distance has fallen to `goal`. False if it does not by the deadline. */
bool itg_approach_until(itg_convex_approach *approach, double goal, double deadline);
