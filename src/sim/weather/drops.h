/* Drawing one drop of rain or flake of snow, and what becomes of it where it lands. */
#pragma once

#include "integral/weather.h"
#include "sim/weather/curves.h"
#include "sim/weather/shelter.h"
#include "sim/weather/specks.h"

/* How a kind of weather falls, before its component's own `speed` and `size`. */
typedef struct {
    float speed;  /* metres a second */
    float life;   /* seconds from fading in to fading out */
    float linger; /* seconds that it shows for once it has landed */
    float crowd;  /* how many there are to a square metre of the view, at an amount of 1 */
} itg_fall;

extern const itg_fall itg_falls[]; /* by itg_weather_kind */

/* Drops that are drawn together, at one depth. */
typedef struct {
    itg_specks *specks;
    const itg_shelter *shelter;
    itg_vec3 to_scenery; /* from where a drop is drawn to where it meets colliders */
    itg_color color;
    float size;
    bool splashes;
    bool before_facades; /* it falls in front of the exterior looks of rooms */
} itg_curtain;

/* It falls in a straight line. `position` is where it would be by now if nothing had stopped it. */
typedef struct {
    itg_vec3 position, velocity;
    float age, opacity;
    itg_random random;
} itg_drop;

void itg_draw_raindrop(const itg_curtain *curtain, itg_drop drop);
void itg_draw_snowflake(const itg_curtain *curtain, itg_drop drop);
