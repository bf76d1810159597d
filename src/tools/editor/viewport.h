/* The editor's camera, and the handles of what it sees. */
#pragma once

#include "sim/handles/handle_draw.h"
#include "tools/editor/stage.h"

/* How one node's points reach the frame's pixels, with its layer's parallax or its place on the screen. */
typedef struct {
    const itg_view *view;
    itg_vec3 offset;    /* from where a point is to where it appears */
    float screen_scale; /* pixels a screen unit, for a node on the screen; otherwise 0 */
} itg_lens;

/* A point behind the eye comes out far off the frame. */
itg_vec2 itg_lens_pixel(const itg_lens *lens, itg_vec3 point);
/* The ends of a line, less what is behind the eye. False if that is all of it. */
bool itg_lens_line(const itg_lens *lens, itg_vec3 from, itg_vec3 to, itg_vec2 pixels[2]);
/* The point at depth `z` that appears at a pixel. */
itg_vec3 itg_lens_point(const itg_lens *lens, itg_vec2 pixel, float z);

enum { ITG_WITHOUT_PARALLAX = 1 << ITG_PIECE_KINDS };

/* Which handles exist. It has no padding. */
typedef struct {
    itg_view view;
    itg_handle_kind mode;
    float handle_size; /* in pixels */
    float screen_scale;
    uint32_t without_kinds; /* the filter: a bit for each itg_piece_kind that has no handles, and the one below */
    uint32_t with_corners;  /* whether node mode offers the corners of brushes too */
    itg_id layer;           /* the filter: the only layer that has any, or 0 for all */
    uint32_t in_3d;         /* nodes are picked by ray, so their handles depend on the next two */
    uint32_t boxing;        /* they are for a selection box, and not for `aim` */
    itg_vec2 aim;           /* the mouse */
} itg_viewing;

typedef struct {
    itg_viewing now, built;
    float focus; /* in 3D, how far ahead lies what the view is about */
    int layout;  /* the stage's, when the handles were built */
    itg_handle_set handles;
    itg_indices in_view; /* pieces that are, or lately were */
    int vertices_in_view;
    ITG_ARRAY(itg_handle) scratch;
    ITG_ARRAY(itg_vec2) pixels;
} itg_viewport;

/* Brings the handles up to date with the stage and with `now`. */
void itg_viewport_refresh(itg_viewport *viewport, itg_stage *stage);
void itg_viewport_free(itg_viewport *viewport);

/* With NULL for `piece`, the lens of the world itself. */
itg_lens itg_viewport_lens(const itg_viewport *viewport, const itg_piece *piece);
/* Whether it shows, is not locked, and passes the filter. */
bool itg_viewport_offers(const itg_viewport *viewport, const itg_piece *piece);
/* Whether it is shown, and grabbed, by an icon at its origin. */
bool itg_piece_has_marker(const itg_piece *piece);

/* Appends to `scratch` the handles of a whole piece at one pose in a 3D view. Returns whether it is in view.
 * (viewport_3d.c) */
bool itg_viewport_add_solid(itg_viewport *viewport, const itg_stage *stage, const itg_piece *piece,
                            const itg_affine *matrix, float *distance);
/* In 3D an icon is left out when it is at the eye, or far off. */
bool itg_viewport_shows_marker(const itg_viewport *viewport, const itg_piece *piece, const itg_affine *matrix);
/* Whether it is large enough to be what other things stand on or against: a floor or a wall. */
bool itg_piece_is_scenery(const itg_piece *piece);

/* ---- The camera (camera.c) ---- */

/* Takes the view of the game's camera, widened to the whole frame so that nothing on it moves. The view is a 3D one
 * if that camera is tilted, or has perspective in a level that is not mostly brushes and tile maps. */
void itg_viewport_match_game(itg_viewport *viewport, const itg_world *world, itg_vec2 frame, float alpha);
/* Moves the camera so that what was at one pixel is at the other. */
void itg_viewport_pan(itg_viewport *viewport, itg_vec2 from, itg_vec2 to);
/* Magnifies by `factor`, keeping what is at the pixel there. */
void itg_viewport_zoom(itg_viewport *viewport, itg_vec2 pixel, float factor);
/* Fits a box that has that parallax into a part of the frame. */
void itg_viewport_frame(itg_viewport *viewport, itg_aabb box, itg_vec2 parallax, itg_rect room);

/* Turns the camera round a point, in degrees to the left and upwards. It ends level, and never goes over the top. */
void itg_viewport_orbit(itg_viewport *viewport, itg_vec3 pivot, float yaw, float pitch);
/* The point that the view is about. */
itg_vec3 itg_viewport_centre(const itg_viewport *viewport);
/* Looks at that point from another side, with perspective or without, keeping its size on the screen. */
void itg_viewport_look(itg_viewport *viewport, itg_quat rotation, bool perspective);
/* Degrees to the left of -Z, and above the horizon. */
itg_quat itg_heading(float yaw, float pitch);
