/* The canvas as the engine's own parts see it: frames, passes and cached meshes. integral/draw.h has the drawing. */
#pragma once

#include "core/assets/image.h"
#include "core/draw/lighting.h"
#include "integral/draw.h"

/* It draws the latest versions of the library's files, and tells the library's log of those that it cannot. */
itg_canvas *itg_canvas_new(itg_library *library);
void itg_canvas_free(itg_canvas *canvas);

/* Empties it for a frame of that many pixels, and begins a pass with a view of the origin. */
void itg_canvas_begin_frame(itg_canvas *canvas, int width, int height);
itg_vec2 itg_canvas_size(const itg_canvas *canvas);

/* A pass is drawn over all earlier ones: first its world, within the view's viewport, then its screen. */
typedef struct {
    itg_view view;
    itg_color background; /* fills the viewport first, unless it is transparent */
    float screen_scale;   /* pixels a screen unit; zero is 1 */
    double time;
    bool without_screen; /* drops what is drawn in ITG_SCREEN_SPACE */
    bool headlight;      /* if it is full-bright, solids are shaded from the eye so that their shapes show */

    /* These are the canvas's to set. */
    itg_lighting *lighting;       /* NULL in a pass that is full-bright */
    bool spatial;                 /* the view is not flat */
    bool has_solids;              /* so it needs a depth buffer */
    int first_solid, solid_count; /* the opaque ones of a 3D view, which come before its batches */
} itg_pass;

/* Takes up a fresh pen in world space. An overlay begins a pass of its own to be above the game. */
void itg_canvas_begin_pass(itg_canvas *canvas, itg_pass pass);
/* Makes the world of a pass that has just begun a lit one, in linear HDR. Returns its lighting, for the caller to fill.
 */
itg_lighting *itg_canvas_light_pass(itg_canvas *canvas);

/* Whether the pen is in the world of a 3D view. */
bool itg_canvas_in_3d(const itg_canvas *canvas);
/* What a point in the pen's space is sorted by: its z, or in a 3D view how far it lies towards the eye. */
float itg_canvas_depth(const itg_canvas *canvas, itg_vec3 point);
/* Gives a lit pass's sky a panorama. */
void itg_canvas_set_sky_image(itg_canvas *canvas, const char *image);

/* Gives a name to a copy of some pixels, which are drawn with linear filtering: a widget library's font, say. */
void itg_canvas_set_image(itg_canvas *canvas, const char *name, const itg_image *image);

/* The name of the image that stands for any that cannot be read. */
#define ITG_CHECKER "<checker>"
enum { ITG_CHECKER_SIZE = 16 };

/* The file that a shader's name stands for. */
itg_path itg_shader_path(const char *name);

/* ---- Order ---- */

typedef enum { ITG_SORT_BACK_TO_FRONT, ITG_SORT_FRONT_TO_BACK, ITG_SORT_SUBMISSION, ITG_SORT_TEXTURE } itg_sort_mode;

/* What is drawn in a group stays together at the group's z, and is sorted within it. Back to front is no group at all:
 * each thing takes its place among everything else. A zeroed one is that. */
typedef struct {
    itg_sort_mode mode;
    float z;
    uint32_t order;
} itg_group;

itg_group itg_canvas_new_group(itg_canvas *canvas, itg_sort_mode mode, float z);
void itg_canvas_set_group(itg_canvas *canvas, itg_group group);

/* ---- For the content components ---- */

/* Like itg_draw_triangles, but each uv is the x and y to which `mapping`, unless NULL, takes the position. */
void itg_draw_mapped(itg_canvas *canvas, const char *image, const itg_vertex *vertices, int vertex_count,
                     const uint32_t *indices, int index_count, const itg_affine *mapping);

/* The bounds of what can be seen of the pen's XY plane, in the pen's coordinates. False if that is nothing. */
bool itg_canvas_seen_area(const itg_canvas *canvas, itg_aabb *area);

/* Draws a source rectangle of an image. `placement` takes its pixels, from its top left, to the pen's coordinates. */
void itg_draw_placed(itg_canvas *canvas, const char *image, itg_rect source, const itg_affine *placement,
                     itg_color tint);
/* The same, repeated across the view along either axis of the art. */
void itg_draw_repeated(itg_canvas *canvas, const char *image, itg_rect source, const itg_affine *placement,
                       itg_color tint, bool across, bool down);

/* Draws it over a rectangle whose y is up. Tiles that share an edge leave no crack, under any transform. */
void itg_draw_tile(itg_canvas *canvas, const char *image, itg_rect source, itg_rect box, uint32_t flips);

/* ---- Cached meshes ---- */

/* Draws through the pen the mesh with that key, which must name all that the mesh depends on but the images. If the
 * canvas has none, `record` makes it by drawing pieces that do not overlap, whose order is therefore not kept.
 * The device holds on to it until it has gone unused for a while. */
void itg_draw_cached(itg_canvas *canvas, uint64_t key, void (*record)(itg_canvas *canvas, const void *context),
                     const void *context);

/* ---- Colours and rectangles ---- */

static inline itg_color itg_fade(itg_color color, float opacity) {
    return (itg_color){color.r, color.g, color.b, color.a * opacity};
}

static inline itg_color itg_tinted(itg_color color, itg_color tint) {
    return (itg_color){color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

static inline itg_color itg_premultiplied(itg_color color) {
    return itg_tinted(color, (itg_color){color.a, color.a, color.a, 1});
}

static inline itg_rect itg_rect_around(float x, float y, float width, float height) {
    return (itg_rect){x - width / 2, y - height / 2, width, height};
}

static inline bool itg_same_rect(itg_rect a, itg_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* What two rectangles share, which has a zero width or height if that is nothing. */
static inline itg_rect itg_rect_overlap(itg_rect a, itg_rect b) {
    float x = itg_max(a.x, b.x), y = itg_max(a.y, b.y);
    return (itg_rect){x, y, itg_max(itg_min(a.x + a.width, b.x + b.width) - x, 0),
                      itg_max(itg_min(a.y + a.height, b.y + b.height) - y, 0)};
}

/* A flat box at z = 0. The rectangle's size may be negative. */
static inline itg_aabb itg_rect_bounds(itg_rect rect) {
    itg_vec3 a = {rect.x, rect.y, 0}, b = {rect.x + rect.width, rect.y + rect.height, 0};
    return (itg_aabb){itg_lower(a, b), itg_upper(a, b)};
}

/* The same area with a negative height, which is how itg_art_placement keeps art upright where y is down. */
static inline itg_rect itg_rect_upside_down(itg_rect rect) {
    return (itg_rect){rect.x, rect.y + rect.height, rect.width, -rect.height};
}
