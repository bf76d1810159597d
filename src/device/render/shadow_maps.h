/* The shadow maps of a 3D view, all in one atlas: a row of the sun's cascades, and above it a block for each lamp.
 * A map is kept from frame to frame, and only the part of it in which something has changed is drawn again. */
#pragma once

#include "device/render/solids.h"

enum { ITG_CASCADES = 3, ITG_SHADOWED_LAMPS = 16, ITG_MAP_PATCHES = 8 };

/* What a map was last drawn from: for each patch of it, a sum over its matrix and the solids that reach there. */
typedef struct {
    uint64_t patches[ITG_MAP_PATCHES][ITG_MAP_PATCHES];
} itg_map_memory;

typedef struct {
    uint32_t lamp;
    int64_t used_turn;
    uint64_t placement; /* a hash of where its lamp was */
    bool whole;         /* one map fills it */
    itg_map_memory faces[6];
} itg_lamp_block;

typedef struct {
    const itg_solid_call *solid;
    uint64_t signature;
    int left, bottom, right, top; /* the patches that it reaches, in the map in hand */
} itg_map_caster;

/* A zeroed one is ready. */
typedef struct {
    itg_gpu_target atlas;
    itg_map_memory cascades[ITG_CASCADES];
    itg_lamp_block blocks[ITG_SHADOWED_LAMPS];
    ITG_ARRAY(itg_map_caster) casters, near;
    itg_aabb bounds; /* of the casters */
    itg_aabb seen;   /* of the solids in view */
    itg_solid_painter painter;
    int64_t turn;
    int redrawn; /* the caller's to reset */
} itg_shadow_maps;

void itg_shadow_maps_free(itg_shadow_maps *maps, itg_gpu *gpu);

/* Sends the draws that follow to the atlas. False if nothing in the pass casts a shadow, or the device has no room. */
bool itg_shadow_maps_begin(itg_shadow_maps *maps, const itg_solid_painter *painter, const itg_pass *pass);

/* Both results are as data/shaders/solid/light.glsl reads them. */
typedef struct {
    itg_vec4 rows[3], cascades[ITG_CASCADES];
} itg_sun_maps;

typedef struct {
    itg_vec2 corner;
    float zoom, side;
} itg_lamp_map;

itg_sun_maps itg_shadow_sun(itg_shadow_maps *maps, const itg_lamp *sun, const itg_view *view);
/* Keeps the lamp's block from others. Call it for every lamp that will be shadowed, before the first is. */
void itg_shadow_claim(itg_shadow_maps *maps, const itg_lamp *lamp);
/* For at most ITG_SHADOWED_LAMPS in a pass. With `may_lag`, the maps of a lamp that has not moved are left as they are.
 */
itg_lamp_map itg_shadow_lamp(itg_shadow_maps *maps, const itg_lamp *lamp, bool may_lag);

/* ---- For cascades.c ---- */

enum { ITG_ATLAS_SIDE = 4096, ITG_CASCADE_SIDE = 1360 };

/* Two unit vectors that make a right-handed frame with a third. light.glsl finds the same two. */
void itg_frame_about(itg_vec3 axis, itg_vec3 *x, itg_vec3 *y);
/* Brings the map in some pixels of the atlas up to date with `near`. */
void itg_shadow_map_update(itg_shadow_maps *maps, itg_map_memory *memory, const itg_vec4 rows[4], itg_rect pixels);
