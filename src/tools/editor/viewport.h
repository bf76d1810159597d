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
} itg_viewing;

typedef struct {
    itg_viewing now, built;
    int layout; /* the stage's, when the handles were built */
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

/* ---- The camera (camera.c) ---- */

/* Takes the view of the game's camera, widened to the whole frame so that nothing on it moves. */
void itg_viewport_match_game(itg_viewport *viewport, const itg_world *world, itg_vec2 frame, float alpha);
/* Moves the camera so that what was at one pixel is at the other. */
void itg_viewport_pan(itg_viewport *viewport, itg_vec2 from, itg_vec2 to);
/* Magnifies by `factor`, keeping what is at the pixel there. */
void itg_viewport_zoom(itg_viewport *viewport, itg_vec2 pixel, float factor);
/* Fits a box that has that parallax into a part of the frame. */
void itg_viewport_frame(itg_viewport *viewport, itg_aabb box, itg_vec2 parallax, itg_rect room);
