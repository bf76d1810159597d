/* Draws a canvas. A frame goes:
 *
 *     itg_canvas *canvas = itg_renderer_begin(renderer, frame);
 *     itg_draw_world(canvas, world, (itg_draw_options){.alpha = alpha});   and any overlays
 *     itg_renderer_show(renderer);                                         or itg_renderer_capture, or both
 *
 * The GL context that it was made in must be current for every call. */
#pragma once

#include "device/gpu/gpu.h"
#include "sim/content/content.h"

typedef struct itg_renderer itg_renderer;

/* The library must outlive it. */
itg_renderer *itg_renderer_new(itg_gl_getter getter, itg_library *library, itg_error *error);
void itg_renderer_free(itg_renderer *renderer);
/* For a context that has lost all its objects: makes them again, as they are needed. The canvas stays as it is. */
bool itg_renderer_renew(itg_renderer *renderer, itg_gl_getter getter, itg_library *library, itg_error *error);

typedef struct {
    int width, height; /* in pixels */
    int multisampling; /* samples a pixel; it falls back to what the device has */
    itg_color background;
    float scale; /* in the window, of the world of each lit pass: up to 1, which zero means too. A capture is never
                    scaled */
} itg_frame;

/* Returns the renderer's own canvas, empty. */
itg_canvas *itg_renderer_begin(itg_renderer *renderer, itg_frame frame);
/* Draws the canvas to the window, whose size the frame should be. The platform then swaps. */
void itg_renderer_show(itg_renderer *renderer);
/* A new image of what was just shown. Call it before the swap. */
itg_image itg_renderer_read_shown(itg_renderer *renderer);
/* Draws the canvas to a new image with straight alpha, in pieces if it is larger than the device can draw. */
bool itg_renderer_capture(itg_renderer *renderer, itg_image *image, itg_error *error);

/* The World as it is now through its cameras, with its settings' background and multisampling, as a PNG file. */
bool itg_renderer_screenshot(itg_renderer *renderer, const itg_world *world, const char *path, int width, int height,
                             itg_error *error);

typedef struct {
    int draw_calls, triangles;
    int uploads;         /* textures and cached meshes that went to the device */
    int multisampling;   /* the samples a pixel that it got */
    float scale;         /* that the lit passes were drawn at; zero if there were none */
    int shadow_maps;     /* cascades and faces that had to be drawn again, wholly or in part */
    int64_t solid_bytes; /* of solids that stay on the device, which had to be sent */
} itg_render_statistics;

/* Since the frame began. */
itg_render_statistics itg_renderer_statistics(const itg_renderer *renderer);
