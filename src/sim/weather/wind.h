/* The wind, for those that ask it many times a frame. */
#pragma once

#include "integral/weather.h"

/* The first active one, or else a light breeze. */
itg_wind itg_world_wind(const itg_world *world);
/* Its velocity in the open, at a place and a time. */
itg_vec3 itg_wind_blowing(const itg_wind *wind, itg_vec3 point, double seconds);
