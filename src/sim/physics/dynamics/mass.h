/* What a body's colliders make of it: its mass, its inertia and its size. */
#pragma once

#include "integral/body.h"
#include "sim/physics/dynamics/tensor.h"
#include "sim/physics/physics.h"

/* A body's solid proxies, in tree order. Start with NULL for `previous`, and stop at NULL. */
const itg_proxy *itg_next_part(const itg_world *world, const itg_physics *physics, itg_node body,
                               const itg_proxy *previous);

/* In world space, as the body now lies. */
typedef struct {
    float mass;
    itg_vec3 centre;
    itg_tensor inertia; /* about the centre */
    float radius;       /* no part is farther than this from the centre */
    float thickness;    /* half the width of its thinnest part */
} itg_mass;

itg_mass itg_measure_body(const itg_world *world, const itg_physics *physics, itg_node node, const itg_body *body);

/* The largest ball about a part's own centre that fits inside it. A part that is not convex is taken as its bounds. */
typedef struct {
    itg_vec3 centre;
    float radius;
} itg_core;

itg_core itg_core_of(const itg_proxy *part);

/* How a body answers an impulse, with its locks applied. Zero is immovable. */
typedef struct {
    itg_tensor inverse_inertia;
    float inverse_mass, inverse_mass_z;
} itg_response;

/* `inverse_inertia` is along the world's axes. */
itg_response itg_response_of(const itg_body *body, float mass, const itg_tensor *inverse_inertia);

/* The change of velocity that an impulse makes. */
static inline itg_vec3 itg_respond(const itg_response *response, itg_vec3 impulse) {
    return itg_mul(impulse, itg_v3(response->inverse_mass, response->inverse_mass, response->inverse_mass_z));
}
