/* One target that holds many small maps, each of a rectangle of the world, so that all are drawn without a change of
 * target. It is laid out afresh for every pass. */
#pragma once

#include "device/render/effects.h"

typedef struct {
    itg_rect area;
    float texel; /* the metres a pixel that it would like */
    itg_inset placed;
} itg_mosaic_map;

typedef struct {
    ITG_ARRAY(itg_mosaic_map) maps;
    itg_gpu_target target;
} itg_mosaic;

void itg_mosaic_free(itg_mosaic *mosaic, itg_gpu *gpu);

/* Returns the map's index. */
int itg_mosaic_ask(itg_mosaic *mosaic, itg_rect area, float texel);
/* Places every map, all more coarsely if they do not fit, and begins drawing to the cleared target. A placed area has a
 * texel to spare all round, and its texels stay fixed in the world as it moves. */
bool itg_mosaic_begin(itg_mosaic *mosaic, itg_gpu *gpu, itg_gpu_format format);

/* The scale and then the shift that take a point, counted from `origin`, to the map's UVs. */
itg_vec4 itg_mosaic_placement(const itg_mosaic *mosaic, int map, itg_vec2 origin);
/* The least and the greatest UVs that show nothing of its neighbours. */
itg_vec4 itg_mosaic_limits(const itg_mosaic *mosaic, int map);
/* The whole texels of a map that cover an area, with their own area counted from `origin`. */
itg_inset itg_mosaic_part(const itg_mosaic *mosaic, int map, itg_rect area, itg_vec2 origin);

static inline itg_rect itg_rect_of(itg_aabb box) {
    return (itg_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

static inline itg_rect itg_rect_grown(itg_rect rect, float margin) {
    return (itg_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline bool itg_rect_is_empty(itg_rect rect) {
    return !(rect.width > 0 && rect.height > 0);
}
