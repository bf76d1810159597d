/* Environments, made linear and blended over rooms. */
#pragma once

#include "core/draw/lighting.h"
#include "integral/light.h"

/* Nothing but floats, so that two can be mixed number by number. */
typedef struct {
    itg_atmosphere atmosphere;
    float sunlight;
    float adapting; /* 1 with `auto_exposure`, and 0 without */
    float most_exposure, dark_seconds, bright_seconds;
    itg_vec3 dark_tint;
} itg_mood;

/* That of the rooms that the view is in, as they cross-fade. */
itg_mood itg_view_mood(const itg_world *world);
/* The panorama of whichever of those rooms shows most, or zero. */
itg_blob itg_view_sky_image(const itg_world *world);
/* That of the room at a point. */
itg_mood itg_mood_at(const itg_world *world, itg_vec3 point);

/* Whether some active node has one. */
bool itg_any_active(const itg_world *world, const itg_component_type *type);
