/* Light shafts in a perspective view: the light that the fog scatters towards the eye, along each line of sight. */
#pragma once

#include "device/render/film.h"
#include "device/render/scene_light.h"

/* Follows the last drawing on the film's scene, whose light `painter` must still have. Leaves another target being
 * drawn to. */
void itg_add_shafts(itg_film *film, const itg_solid_painter *painter, const itg_scene_light *light,
                    const itg_scene_job *job);
