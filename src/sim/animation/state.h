/* The animation system's state, for this folder alone. */
#pragma once

#include "sim/animation/morphs.h"
#include "sim/animation/playing.h"
#include "sim/animation/posing.h"

typedef struct {
    itg_posing_service service;
    itg_held_morphs morphs; /* the only part that is in snapshots */
    itg_blender blender;
    itg_poser poser;
    ITG_ARRAY(itg_node) stepping;
} itg_animation;

static inline itg_animation *itg_animation_of(const itg_world *world) {
    return itg_service(world, ITG_POSING_SERVICE);
}
