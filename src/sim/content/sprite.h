/* `sprite`: an image, part of one, or a tile of a tileset. */
#pragma once

#include "integral/component.h"
#include "integral/draw.h"

typedef struct {
    itg_blob image, tileset, shader;
    itg_rect source;
    itg_color tint;
    itg_vec2 origin, size;
    float pixels_per_metre;
    int32_t tile;
    int32_t blend; /* itg_blend */
    bool flip_x, flip_y, flip_diagonal, repeat_x, repeat_y, visible, unused[6];
} itg_sprite;

extern const itg_component_type itg_sprite_type;

typedef struct {
    const char *image;
    itg_rect source;
    itg_affine placement; /* from the source's pixels to the node's space */
} itg_sprite_look;

/* What a node's sprite shows at a time, from the latest files. */
itg_sprite_look itg_sprite_look_at(const itg_world *world, itg_node node, double time);
