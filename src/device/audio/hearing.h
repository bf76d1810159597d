/* How a World sounds from where its players are. */
#pragma once

#include "integral/sound.h"
#include "sim/content/camera.h"

typedef struct {
    itg_vec3 position, right, back;
    float half_width; /* of a flat view, in metres; zero in perspective */
} itg_ear;

typedef struct {
    itg_ear ears[ITG_MAX_VIEWS];
    int count;
} itg_ears;

/* Each active `listener`, or else each camera that shows. There is always at least one. */
itg_ears itg_find_ears(const itg_world *world);
/* Left and right gains of a sound at a point, for the ear that hears it best. They leave out its `volume`. */
itg_vec2 itg_hear(const itg_ears *ears, const itg_sound *sound, itg_vec3 point);

/* The one that should play, or NULL. */
const itg_music *itg_music_heard(const itg_world *world);
/* Blended over the rooms that the view is in. */
itg_reverb itg_reverb_heard(const itg_world *world);
/* How far a component on this node holds, from 0 to 1: wholly, unless the node is a room that the view is not in. */
float itg_share_heard(const itg_world *world, itg_node node);
