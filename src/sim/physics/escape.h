/* The shortest move that takes one thing out of another, when either may be concave. */
#pragma once

#include "sim/physics/proxy.h"

typedef struct {
    /* Visits the pairs that may overlap once the escaping thing has made `move`. Each b is a piece of it, moved. */
    void (*pairs)(const void *source, itg_vec3 move, itg_piece_pair_visitor *visit, void *context);
    const void *source;
    bool plane;  /* it keeps to XY */
    float limit; /* it goes no farther */
} itg_trap;

/* The moves with dot(normal, move) >= offset are clear of some obstacle. */
typedef struct {
    itg_vec3 normal;
    float offset;
} itg_wall;

/* The deepest overlap after `move`, whose depth is the offset. It is minus `margin` if no pair is nearer than that. */
itg_wall itg_trap_deepest(const itg_trap *trap, itg_vec3 move, float margin);

/* False if there is no way out within the limit. The move leaves the two touching, to a fifth of a millimetre.
 *
 * It searches from a fixed set of directions, and refines each way out against the surfaces round it. What it finds is
 * always a way out; a shorter one through a gap that none of those lead to can be missed. */
bool itg_escape(const itg_trap *trap, itg_vec3 *move);
