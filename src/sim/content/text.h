/* `text`: words at a node, in the world or on the screen. */
#pragma once

#include "integral/component.h"
#include "integral/draw.h"

typedef struct {
    itg_blob text, font;
    itg_color color;
    float size, wrap;
    int32_t align;          /* itg_align */
    int32_t vertical_align; /* itg_vertical_align */
    bool visible, unused[7];
} itg_text_block;

extern const itg_component_type itg_text_type;

/* The style that a node's text is drawn in. */
itg_text_style itg_text_block_style(const itg_world *world, itg_node node);
/* What it shows, in the player's language. */
const char *itg_text_block_words(const itg_world *world, const itg_text_block *block);
/* The width and height of some text, in the version of the font that the tick sees. Fails if that cannot be read. */
bool itg_measure_text(const itg_world *world, const char *text, const itg_text_style *style, itg_vec2 *size,
                      itg_error *error);
