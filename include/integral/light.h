/* Light. With no active light, light volume or environment, a World is drawn full-bright. */
#pragma once

#include "integral/component.h"

typedef enum { ITG_POINT_LIGHT, ITG_SPOT_LIGHT, ITG_DIRECTIONAL_LIGHT } itg_light_kind;

typedef struct {
    int32_t kind; /* itg_light_kind */
    itg_color color;
    float intensity, radius, ambient;
    itg_vec3 direction; /* in its node's space */
    float cone, cone_fade;
    float softness, shafts;
    bool shadows, unused[3];
} itg_light;

/* A box in which the light of the sky is dimmed, or in which there is more. */
typedef struct {
    itg_vec3 size;
    itg_color color;
    float intensity, shade, fade;
} itg_light_volume;

/* Makes a node block light that has no brush or tile map to do so. */
typedef struct {
    itg_blob points; /* itg_vec3[] */
    float depth, unused;
} itg_shadow_caster;

typedef struct {
    itg_color ambient;
    float sunlight, exposure, bloom;
    float most_exposure, dark_seconds, bright_seconds;
    itg_color dark_tint;
    itg_color fog_color;
    float fog_density, fog_start, fog_height, fog_fade, shafts;
    itg_color sky_color, horizon_color, ground_color;
    float sky_brightness, sky_light;
    bool auto_exposure, sky, unused[6];
    itg_blob sky_image;
} itg_environment;

extern const itg_component_type itg_light_type, itg_light_volume_type, itg_shadow_caster_type, itg_environment_type;

/* The linear red, green and blue that fall on a point, shadows included: 1 shows a surface in its own colours, and is
 * the answer in a World that is drawn full-bright. It reads only the World, so a tick may depend on it. */
itg_vec3 itg_light_color_at(const itg_world *world, itg_vec3 point);
/* The luminance of that. */
float itg_brightness(const itg_world *world, itg_vec3 point);
/* What the eye's adaptation multiplies the picture by: 1 without `auto_exposure`. */
float itg_eye_exposure(const itg_world *world);
