/* An emitter keeps only a sketch of its own past (emitter.c). From that, drawing finds which particles are alive and
 * where each began (particles.c), and works out where it has got to (flight.c). */
#pragma once

#include "integral/physics.h"
#include "integral/weather.h"

static inline float itg_longest_life(const itg_particles *emitter) {
    return emitter->life * (1 + emitter->variety);
}

/* The mark that an emitter would make now, had none been born. */
itg_emitter_mark itg_emitter_now(const itg_world *world, const itg_particles *emitter, const itg_affine *pose);

void itg_draw_particles(const itg_world *world, itg_node node, itg_canvas *canvas);

typedef struct {
    itg_vec3 position, velocity;
    float moving; /* for how many seconds it has moved, which stop when it comes to rest */
} itg_particle;

typedef struct {
    const itg_world *world;
    const itg_particles *emitter;
    itg_filter filter;
    itg_vec3 gravity;
    itg_vec3 wind;    /* the velocity that the air adds, once it has taken hold */
    itg_vec3 flutter; /* the phase of its wandering along each axis, in turns */
} itg_flight;

/* Moves a newborn particle on to that age. False if it has vanished. */
bool itg_fly(const itg_flight *flight, itg_particle *particle, float age);
