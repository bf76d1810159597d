/* Wind, rain, snow, particles and foliage. What they show is worked out from the World's time as it is drawn, so it is
 * no part of the World, and yet it is the same in every run and after every rewind. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_vec3 velocity;
    float gusts, gust_size, gust_time;
} itg_wind;

typedef enum { ITG_RAIN, ITG_SNOW } itg_weather_kind;

typedef struct {
    int32_t kind; /* itg_weather_kind */
    itg_color color;
    float amount, speed, size, depth;
    bool splashes, unused[3];
} itg_weather;

/* The struct of `grass`, `vines` and `trees` alike. */
typedef struct {
    itg_blob points; /* itg_vec3[] */
    itg_color color, tip_color, accent_color;
    float height, density, variety, flowers, sway, shedding;
    int32_t seed;
    bool touchable, unused[3];
} itg_foliage;

typedef enum { ITG_EMIT_FROM_BOX, ITG_EMIT_FROM_BALL, ITG_EMIT_FROM_RING, ITG_EMIT_FROM_MESH } itg_emitter_shape;
typedef enum { ITG_PASS_THROUGH, ITG_BOUNCE, ITG_STICK, ITG_VANISH } itg_particle_collision;

/* An emitter as it was in one tick. */
typedef struct {
    double born; /* how many particles had flowed from it */
    itg_quat rotation;
    itg_vec3 position;
    float flow; /* particles a second, until the next mark */
    int64_t tick;
} itg_emitter_mark;

typedef struct {
    uint32_t tick; /* its low bits */
    int32_t count;
} itg_burst;

enum { ITG_EMITTER_MARKS = 14, ITG_EMITTER_BURSTS = 12, ITG_MAX_BURST = 10000 };

typedef struct {
    itg_blob image;
    itg_color color, end_color;
    itg_vec3 area, velocity;
    int32_t shape;     /* itg_emitter_shape */
    int32_t collision; /* itg_particle_collision */
    int32_t blend;     /* itg_blend */
    int32_t burst, seed;
    float rate, burst_every, life, spread, variety;
    float gravity_scale, drag, wind, flutter, spin, restitution;
    float size, end_size, stretch, fade_in, glow;
    bool emitting, prewarm, attached, plane;

    /* Private: enough of its past to say where each living particle began. Both lists run from the oldest. */
    int32_t mark_count, burst_count;
    itg_vec3 last_position;
    float last_rate, until_burst;
    uint32_t bursts_ever;
    itg_emitter_mark marks[ITG_EMITTER_MARKS];
    itg_burst bursts[ITG_EMITTER_BURSTS];
} itg_particles;

extern const itg_component_type itg_wind_type, itg_weather_type, itg_particles_type, itg_grass_type, itg_vines_type,
    itg_trees_type;

/* The air's velocity at a point in this tick, in metres a second. It is still indoors. */
itg_vec3 itg_wind_at(const itg_world *world, itg_vec3 point);

/* Throws some particles at once from a node's emitter, whether or not it is `emitting`. */
void itg_emit(itg_world *world, itg_node node, int count);
