/* The one seam over OpenGL: the part of ES 3.0 that WebGL 2 and desktop 3.3 share. Colours are premultiplied.
 * The context must be current for every call, and nothing else may change its state. */
#pragma once

#include "core/assets/image.h"
#include "integral/draw.h"

typedef struct itg_gpu itg_gpu;

/* Finds a GL function by name, as SDL_GL_GetProcAddress does. */
typedef void *(*itg_gl_getter)(const char *name);

itg_gpu *itg_gpu_new(itg_gl_getter getter, itg_error *error);
void itg_gpu_free(itg_gpu *gpu);

/* The longest side of a texture or a target. */
int itg_gpu_max_size(const itg_gpu *gpu);
