/* A particle's path is a formula between one bounce and the next, so no state is carried from frame to frame. */
#include "sim/weather/curves.h"
#include "sim/weather/particles.h"

#define WIND_GRIP 2.5f    /* how quickly the air takes hold, per second */
#define FLUTTER_PACE 0.4f /* turns a second */
#define CLEARANCE 0.01f
#define SLOWEST_BOUNCE 0.5f

enum { CHORDS = 8, MOST_BOUNCES = 4 };

static itg_vec3 wandering(const itg_flight *flight, float seconds) {
    float turns = FLUTTER_PACE * seconds;
    itg_vec3 phase = flight->flutter;
    itg_vec3 waves = {itg_wave(phase.x + turns) - itg_wave(phase.x),
                      itg_wave(phase.y + 0.73f * turns) - itg_wave(phase.y),
                      flight->emitter->plane ? 0 : itg_wave(phase.z + 0.87f * turns) - itg_wave(phase.z)};
    return itg_scale(waves, flight->emitter->flutter);
}

static itg_particle after(const itg_flight *flight, itg_particle from, float seconds) {
    float drag = flight->emitter->drag, coasted = itg_coast(drag, seconds), gripped = itg_coast(WIND_GRIP, seconds);
    float fallen = drag > 0.01f ? (seconds - coasted) / drag : seconds * seconds / 2;

    itg_particle to = {.moving = from.moving + seconds};
    to.position = itg_add_scaled(itg_add_scaled(from.position, from.velocity, coasted), flight->gravity, fallen);
    to.position = itg_add(itg_add_scaled(to.position, flight->wind, seconds - gripped), wandering(flight, seconds));
    to.velocity = itg_add_scaled(itg_scale(from.velocity, 1 - drag * coasted), flight->gravity, coasted);
    to.velocity = itg_add_scaled(to.velocity, flight->wind, WIND_GRIP * gripped);
    return to;
}

/* When it first meets a collider, or INFINITY if not within `seconds`. The path is cut into the same chords whatever
 * its age, so that every frame finds the same place. */
static float time_of_impact(const itg_flight *flight, itg_particle from, float seconds, itg_hit *hit) {
    float step = flight->emitter->life / CHORDS;
    itg_vec3 start = from.position;
    for (int i = 0; (float)i * step < seconds; i++) {
        itg_vec3 end = after(flight, from, (float)(i + 1) * step).position, chord = itg_sub(end, start);
        if (itg_raycast(flight->world, start, chord, itg_length(chord), flight->filter, hit))
            return ((float)i + hit->distance / itg_length(chord)) * step;
        start = end;
    }
    return INFINITY;
}

static itg_vec3 rebound(const itg_particles *emitter, itg_vec3 velocity, itg_vec3 normal) {
    float inwards = itg_min(itg_dot(velocity, normal), 0);
    itg_vec3 along = itg_scale(itg_add_scaled(velocity, normal, -inwards), (1 + emitter->restitution) / 2);
    return itg_add_scaled(along, normal, -inwards * emitter->restitution);
}

bool itg_fly(const itg_flight *flight, itg_particle *particle, float age) {
    const itg_particles *emitter = flight->emitter;
    for (int bounces = 0;; bounces++) {
        itg_hit hit;
        float left = age - particle->moving;
        float impact =
            emitter->collision == ITG_PASS_THROUGH ? INFINITY : time_of_impact(flight, *particle, left, &hit);
        *particle = after(flight, *particle, itg_min(impact, left));
        if (impact > left)
            return true;

        particle->position = itg_add_scaled(hit.point, hit.normal, CLEARANCE);
        particle->velocity = rebound(emitter, particle->velocity, hit.normal);
        if (emitter->collision != ITG_BOUNCE || bounces == MOST_BOUNCES ||
            itg_length(particle->velocity) < SLOWEST_BOUNCE) {
            particle->velocity = itg_v3(0, 0, 0);
            return emitter->collision != ITG_VANISH;
        }
    }
}
