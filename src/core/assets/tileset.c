#include "core/assets/tileset.h"

#include "integral/draw.h"

const itg_tile *itg_tileset_tile(const itg_tileset *tileset, int id) {
    if (id >= 0 && id < tileset->tile_count && tileset->tiles[id].id == id)
        return &tileset->tiles[id];

    int low = 0;
    for (int high = tileset->tile_count; low < high;) {
        int middle = (low + high) / 2;
        if (tileset->tiles[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tileset->tile_count && tileset->tiles[low].id == id ? &tileset->tiles[low] : NULL;
}

const itg_tile *itg_tile_shown(const itg_tileset *tileset, const itg_tile *tile, double time) {
    if (tile->frame_count == 0)
        return tile;

    double cycle = 0;
    for (int i = 0; i < tile->frame_count; i++)
        cycle += tile->frames[i].seconds;

    /* The nudge keeps a frame that ends exactly on a tick from flickering with the rounding. */
    double into = cycle > 0 ? fmod(time + 1e-6, cycle) : -1;
    int frame = 0;
    while (frame < tile->frame_count - 1 && into >= tile->frames[frame].seconds)
        into -= tile->frames[frame++].seconds;
    return itg_tileset_tile(tileset, tile->frames[frame].tile);
}

itg_affine itg_art_placement(itg_vec2 pixels, itg_rect box, uint32_t flips) {
    itg_vec3 corner = {box.x, box.y + box.height, 0}, across = {box.width, 0, 0}, down = {0, -box.height, 0};
    if (flips & ITG_FLIP_X) {
        corner.x += box.width;
        across = itg_negate(across);
    }
    if (flips & ITG_FLIP_Y) {
        corner.y = box.y;
        down = itg_negate(down);
    }

    bool swapped = flips & ITG_FLIP_DIAGONAL;
    itg_vec3 x = swapped ? down : across, y = swapped ? across : down;
    return (itg_affine){{x.x / pixels.x, x.y / pixels.x, 0}, {y.x / pixels.y, y.y / pixels.y, 0}, {0, 0, 1}, corner};
}

static itg_vec2 fitting_scale(const itg_tileset *tileset, const itg_tile *tile) {
    float x = tileset->pixels_per_metre.x / tile->source.width, y = tileset->pixels_per_metre.y / tile->source.height;
    if (tileset->fit == ITG_FIT_CONTAIN)
        return itg_v2(itg_min(x, y), itg_min(x, y));
    return tileset->fit == ITG_FIT_STRETCH ? itg_v2(x, y) : itg_v2(1, 1);
}

itg_rect itg_tile_box(const itg_tileset *tileset, const itg_tile *tile, uint32_t flips) {
    itg_vec2 cell = tileset->pixels_per_metre, scale = fitting_scale(tileset, tile);
    itg_vec2 size = {tile->source.width * scale.x, tile->source.height * scale.y};
    itg_vec2 gap = tileset->fit == ITG_FIT_CONTAIN ? itg_scale2(itg_sub2(cell, size), 0.5f) : itg_v2(0, 0);
    if (flips & ITG_FLIP_DIAGONAL) {
        size = itg_v2(size.y, size.x);
        gap = itg_v2(gap.y, gap.x);
    }
    return (itg_rect){(gap.x + tileset->offset.x * scale.x) / cell.x, (gap.y - tileset->offset.y * scale.y) / cell.y,
                      size.x / cell.x, size.y / cell.y};
}

itg_affine itg_tile_placement(const itg_tileset *tileset, const itg_tile *tile, uint32_t flips) {
    itg_vec2 pixels = {tile->source.width, tile->source.height};
    return itg_art_placement(pixels, itg_tile_box(tileset, tile, flips), flips);
}
