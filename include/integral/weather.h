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

extern const itg_component_type itg_wind_type, itg_weather_type, itg_grass_type, itg_vines_type, itg_trees_type;

/* The air's velocity at a point in this tick, in metres a second. It is still indoors. */
itg_vec3 itg_wind_at(const itg_world *world, itg_vec3 point);
