/* The system that lights each pass as it is drawn, answers for brightness, and adapts the eye. */
#pragma once

#include "integral/light.h"

extern const itg_system itg_lighting_system;

/* False while the World is drawn full-bright. */
bool itg_world_is_lit(const itg_world *world);
