/* Rigid bodies, as the physics system sees them. */
#pragma once

#include "core/scene/world.h"
#include "integral/body.h"

typedef struct itg_physics itg_physics;
typedef struct itg_dynamics itg_dynamics;

/* From the physics system's `create`. It provides itself as the service "dynamics". */
itg_dynamics *itg_dynamics_new(itg_world *world, itg_physics *physics);
void itg_dynamics_free(itg_dynamics *dynamics);
/* From the physics system's `restore`. */
void itg_dynamics_restored(itg_dynamics *dynamics);

/* Moves every body, kinematic ones included, through one tick, and writes the poses to their nodes. */
void itg_dynamics_step(itg_dynamics *dynamics, float dt);

/* Two solid colliders that touched during the last step. At least one belongs to a body that is not kinematic. */
typedef struct {
    uint32_t a, b; /* the colliders' slots, the lower first */
    itg_vec3 point;
    itg_vec3 normal; /* from a to b */
    float speed;     /* at which they were closing when the step began */
} itg_body_touch;

/* In order of a, then b; sleeping bodies' too. Good until the next step. */
const itg_body_touch *itg_dynamics_touches(const itg_dynamics *dynamics, int *count);

/* Solves one contact at a time instead of eight. Tests hold both ways to the same bits. */
void itg_dynamics_use_scalar(itg_dynamics *dynamics, bool scalar);
