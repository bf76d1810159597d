/* The numbers that data/shaders/stages/ read. */
#pragma once

#include "core/draw/draw_list.h"

enum {
    ITG_UNIFORM_TO_CLIP = 0,  /* four rows */
    ITG_UNIFORM_TO_SPACE = 4, /* three rows */
    ITG_UNIFORM_TINT = 7,
    ITG_UNIFORM_IMAGE, /* its size, and the size of a texel in UVs */
    ITG_UNIFORM_STATE, /* the time, and the least alpha to write */
    ITG_UNIFORM_COUNT,
};

typedef struct {
    float values[ITG_UNIFORM_COUNT][4];
} itg_uniforms;

/* For a target that shows the `piece` of the frame. */
itg_uniforms itg_batch_uniforms(const itg_draw_list *list, const itg_batch *batch, itg_rect piece);
