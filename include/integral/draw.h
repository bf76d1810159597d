/* The canvas: a list of what to draw in one frame. Adding to it needs no device and changes nothing in the World.
 *
 * Every call draws through the canvas's pen. In a `draw` hook the pen starts in the node's own space, with its layer's
 * tint and parallax, and is put back afterwards. Things are drawn from low z to high, and at equal z in the order that
 * they were added. Images, fonts and shaders are named as in components; NULL or "" is none, or the built-in one. */
#pragma once

#include "integral/view.h"

#include <stdint.h>

typedef struct itg_canvas itg_canvas;

/* In the order that they are drawn. Art stays upright in all three. */
typedef enum {
    ITG_WORLD_SPACE,  /* metres, y up, through the view */
    ITG_SCREEN_SPACE, /* screen units from the top left, y down */
    ITG_PIXEL_SPACE,  /* the frame's pixels from the top left, y down */
} itg_space;

typedef enum { ITG_BLEND_ALPHA, ITG_BLEND_ADDITIVE, ITG_BLEND_OPAQUE } itg_blend;

/* The names of each enum's values, ending in NULL. */
extern const char *const itg_blend_names[], *const itg_align_names[], *const itg_vertical_align_names[];

typedef enum {
    ITG_LIT,      /* lights, shadows and fog change it */
    ITG_UNLIT,    /* it keeps its colours, but for the exposure */
    ITG_OVERLAID, /* it is drawn over the finished picture, at the frame's full size */
} itg_light_response;

/* How something in world space takes light. It makes no difference in a World that is drawn full-bright. */
typedef struct {
    itg_light_response response;
    itg_vec3 emission;      /* linear light that it gives off, times its image's colour. Above 1 it blooms */
    const char *normal_map; /* an image laid out like its own */
    float glow;             /* it also gives off its colours as they are drawn, tint and all, times this */
} itg_surface;

/* Whether models and brushes hide what is drawn behind them in world space. It matters only in a 3D view. */
typedef enum {
    ITG_DEPTH_DEFAULT, /* they do in a `draw` hook, and do not in an overlay's own pass */
    ITG_DEPTH_TESTED,  /* they do: a grid on the ground */
    ITG_DEPTH_ON_TOP,  /* they do not, and it is unlit: a gizmo */
} itg_depth_rule;

typedef struct {
    itg_space space;
    itg_affine transform; /* from the coordinates given to `space` */
    itg_color tint;       /* multiplies every colour */
    itg_blend blend;
    const char *shader;
    const itg_surface *surface; /* NULL is plainly lit, or unlit with additive blending */
    itg_depth_rule depth;
    bool clipped;
    itg_rect clip; /* in the frame's pixels */
} itg_pen;

/* The pen, to change at will. To put it back, keep a copy. */
itg_pen *itg_canvas_pen(itg_canvas *canvas);
/* Takes up a fresh pen: white, unclipped, and at the origin of a space. */
void itg_canvas_use(itg_canvas *canvas, itg_space space);
/* Narrows the pen's clip to the bounds of a rectangle in its coordinates. */
void itg_canvas_clip(itg_canvas *canvas, itg_rect rect);

const itg_view *itg_canvas_view(const itg_canvas *canvas);
/* The frame's size in the units of ITG_SCREEN_SPACE. */
itg_vec2 itg_canvas_screen_size(const itg_canvas *canvas);
/* The World's time in seconds, at this frame. */
double itg_canvas_time(const itg_canvas *canvas);
/* False when nothing inside a box in the pen's coordinates can be seen. */
bool itg_canvas_sees(const itg_canvas *canvas, itg_aabb box);
/* In pixels. */
itg_vec2 itg_canvas_image_size(itg_canvas *canvas, const char *image);

/* ---- Shapes. Widths are in the frame's pixels, at any zoom. ---- */

void itg_draw_line(itg_canvas *canvas, itg_vec3 from, itg_vec3 to, float width, itg_color color);
void itg_draw_path(itg_canvas *canvas, const itg_vec3 *points, int count, bool closed, float width, itg_color color);
/* Both lie in the pen's XY plane. A zero width fills them. */
void itg_draw_rect(itg_canvas *canvas, itg_rect rect, float width, itg_color color);
void itg_draw_circle(itg_canvas *canvas, itg_vec3 centre, float radius, float width, itg_color color);
void itg_draw_triangle(itg_canvas *canvas, itg_vec3 a, itg_vec3 b, itg_vec3 c, itg_color color);
void itg_draw_quad(itg_canvas *canvas, const itg_vec3 corners[4], itg_color color);

typedef struct {
    itg_vec3 position;
    itg_vec2 uv; /* (0, 0) is the image's top left and (1, 1) its bottom right */
    itg_color color;
} itg_vertex;

/* Three indices a triangle, each below `vertex_count`. They are sorted as one thing, by the z of the first vertex. */
void itg_draw_triangles(itg_canvas *canvas, const char *image, const itg_vertex *vertices, int vertex_count,
                        const uint32_t *indices, int index_count);

/* ---- Sprites ---- */

/* The diagonal flip, which swaps the art's x and y about its top left corner, comes first. */
enum { ITG_FLIP_DIAGONAL = 1, ITG_FLIP_Y = 2, ITG_FLIP_X = 4 };

typedef struct {
    itg_vec3 position;
    float angle;   /* degrees about Z, from +X towards +Y */
    itg_vec2 size; /* in the pen's units */
    itg_vec2
        origin; /* the point of it that lies at `position`: (0, 0) is its corner of least x and y, (1, 1) of most */
    itg_rect source; /* in the image's pixels from its top left; a zero size is the whole image */
    itg_color tint;
    uint32_t flips;
} itg_stamp;

/* A sprite never shows a texel from outside its source rectangle. */
void itg_draw_sprite(itg_canvas *canvas, const char *image, const itg_stamp *sprite);
void itg_draw_sprites(itg_canvas *canvas, const char *image, const itg_stamp *sprites, int count);

/* ---- Text ---- */

typedef enum { ITG_ALIGN_LEFT, ITG_ALIGN_CENTER, ITG_ALIGN_RIGHT } itg_align;
typedef enum { ITG_ALIGN_TOP, ITG_ALIGN_MIDDLE, ITG_ALIGN_BOTTOM } itg_vertical_align;

typedef struct {
    const char *font;
    float size; /* of an em, in the pen's units */
    float wrap; /* the widest that a line may be, or zero */
    itg_color color;
    itg_align align; /* which side of each line, and which of the whole block, lies at the position */
    itg_vertical_align vertical_align;
    float hidden; /* the share of it, from its end, that keeps its place but is not drawn */
} itg_text_style;

/* UTF-8; "\n" starts a line. */
void itg_draw_text(itg_canvas *canvas, const char *text, itg_vec3 position, const itg_text_style *style);
