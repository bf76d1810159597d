#pragma once

#include "integral/component.h"

/* Finds what brushes against foliage, so it steps after physics. It also holds the caches that drawing uses. */
extern const itg_system itg_weather_system;
