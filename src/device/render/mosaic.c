#include "device/render/mosaic.h"

/* Every device can draw to a target of this side. */
enum { LARGEST_SIDE = 2048, SIZE_STEP = 128, MOST_ATTEMPTS = 24 };

#define COARSENING 1.4142135f

void itg_mosaic_free(itg_mosaic *mosaic, itg_gpu *gpu) {
    itg_array_free(&mosaic->maps);
    itg_gpu_target_free(gpu, &mosaic->target);
}

int itg_mosaic_ask(itg_mosaic *mosaic, itg_rect area, float texel) {
    itg_push(&mosaic->maps, (itg_mosaic_map){area, texel});
    return mosaic->maps.count - 1;
}

static itg_inset snapped(itg_rect area, float texel) {
    float width = ceilf(area.width / texel) + 3, height = ceilf(area.height / texel) + 3;
    return (itg_inset){
        {(floorf(area.x / texel) - 1) * texel, (floorf(area.y / texel) - 1) * texel, width * texel, height * texel},
        {0, 0, width, height},
    };
}

/* In rows, from the bottom up. False if they do not fit. */
static bool lay_out(itg_mosaic *mosaic, float coarseness, itg_vec2 *size) {
    itg_vec2 at = *size = itg_v2(0, 0);
    itg_each (map, &mosaic->maps) {
        map->placed = snapped(map->area, map->texel * coarseness);
        itg_rect *pixels = &map->placed.pixels;
        if (at.x + pixels->width > LARGEST_SIDE)
            at = itg_v2(0, size->y);

        pixels->x = at.x;
        pixels->y = at.y;
        at.x += pixels->width;
        if (!(at.x <= LARGEST_SIDE && at.y + pixels->height <= LARGEST_SIDE))
            return false;
        *size = itg_v2(itg_max(size->x, at.x), itg_max(size->y, at.y + pixels->height));
    }
    return true;
}

/* It shrinks only when it is far too large, so that it is seldom made afresh. */
static int side_for(float needed, int now) {
    int wanted = ((int)needed + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
    return wanted <= now && now <= 2 * wanted + SIZE_STEP ? now : wanted;
}

bool itg_mosaic_begin(itg_mosaic *mosaic, itg_gpu *gpu, itg_gpu_format format) {
    itg_vec2 size;
    float coarseness = 1;
    for (int attempts = 1; !lay_out(mosaic, coarseness, &size); attempts++) {
        if (attempts == MOST_ATTEMPTS)
            return false;
        coarseness *= COARSENING;
    }

    itg_gpu_target_def def = {side_for(size.x, mosaic->target.width), side_for(size.y, mosaic->target.height), 1,
                              format};
    if (mosaic->maps.count == 0 || !itg_gpu_target_fit(gpu, &mosaic->target, def, NULL))
        return false;

    itg_gpu_begin(gpu, &mosaic->target, (itg_color){0});
    return true;
}

itg_vec4 itg_mosaic_placement(const itg_mosaic *mosaic, int map, itg_vec2 origin) {
    itg_inset placed = mosaic->maps.items[map].placed;
    float density = placed.pixels.width / placed.area.width;
    float width = (float)mosaic->target.width, height = (float)mosaic->target.height;
    return (itg_vec4){density / width, density / height,
                      (placed.pixels.x + (origin.x - placed.area.x) * density) / width,
                      (placed.pixels.y + (origin.y - placed.area.y) * density) / height};
}

itg_vec4 itg_mosaic_limits(const itg_mosaic *mosaic, int map) {
    itg_rect centres = itg_rect_grown(mosaic->maps.items[map].placed.pixels, -0.5f);
    float width = (float)mosaic->target.width, height = (float)mosaic->target.height;
    return (itg_vec4){centres.x / width, centres.y / height, (centres.x + centres.width) / width,
                      (centres.y + centres.height) / height};
}

itg_inset itg_mosaic_part(const itg_mosaic *mosaic, int map, itg_rect area, itg_vec2 origin) {
    itg_inset placed = mosaic->maps.items[map].placed;
    float texel = placed.area.width / placed.pixels.width;
    area = itg_rect_overlap(itg_rect_grown(area, texel), placed.area);

    float left = floorf((area.x - placed.area.x) / texel), bottom = floorf((area.y - placed.area.y) / texel);
    float width = itg_min(ceilf(area.width / texel) + 1, placed.pixels.width - left);
    float height = itg_min(ceilf(area.height / texel) + 1, placed.pixels.height - bottom);
    return (itg_inset){
        {placed.area.x - origin.x + left * texel, placed.area.y - origin.y + bottom * texel, width * texel,
         height * texel},
        {placed.pixels.x + left, placed.pixels.y + bottom, width, height},
    };
}
