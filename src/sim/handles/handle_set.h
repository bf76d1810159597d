/* Everything that the mouse can grab, where it appears on the screen, in pixels. Whoever fills the set does the
 * projecting, so handles keep their size on screen under any camera. */
#pragma once

#include "core/base/map.h"
#include "integral/math.h"
#include "sim/handles/selection.h"

/* Dots are picked before lines, and lines before areas. */
typedef enum { ITG_DOT = 1, ITG_LINE, ITG_AREA } itg_handle_shape;

typedef enum {
    ITG_PLAIN_HANDLE,
    ITG_SHY_HANDLE,    /* shown only while its owner is hovered or selected. Boxes pass it over, and areas cover it */
    ITG_UNSEEN_HANDLE, /* never drawn: its owner shows that it is hovered or selected */
    /* Unseen, and all but empty space until it is selected, which takes a click while nothing else is. */
    ITG_BACKDROP_HANDLE,
} itg_handle_look;

/* Several may share a key, and then act as one. */
typedef struct {
    itg_handle_key key;
    itg_vec2 points[3];
    uint8_t shape; /* an itg_handle_shape, which is also how many points it has */
    uint8_t look;  /* an itg_handle_look */
} itg_handle;

typedef struct {
    itg_vec2 min, max;
} itg_screen_box;

itg_screen_box itg_screen_box_between(itg_vec2 a, itg_vec2 b);

/* One owner's handles: a run of the set's flat array. */
typedef struct {
    uint64_t owner;
    itg_screen_box bounds;
    float depth;
    int first, count, room;
    int64_t version; /* the set's, when they were put */
} itg_handle_group;

/* A zeroed one is empty. */
typedef struct {
    ITG_ARRAY(itg_handle) handles;
    ITG_ARRAY(itg_handle_group) groups;
    itg_map group_of;
    int64_t version; /* grows with every change */
    int64_t cleared_at;
} itg_handle_set;

void itg_handle_set_clear(itg_handle_set *set);
void itg_handle_set_free(itg_handle_set *set);

/* Replaces one owner's handles, in time that depends only on how many it has. Of two that overlap, the one with the
 * greater depth is in front; at equal depths, the one whose owner was put later. */
void itg_handle_set_put(itg_handle_set *set, uint64_t owner, float depth, const itg_handle *handles, int count);
/* NULL for an owner that has no handles. */
const itg_handle_group *itg_handle_set_group(const itg_handle_set *set, uint64_t owner);

typedef struct {
    itg_handle_key key;
    itg_handle_shape shape;
    itg_vec2 anchor; /* the handle's point that is nearest to the one asked about */
    float distance, depth;
    int group;
    itg_handle_look look;
} itg_handle_hit;

typedef ITG_ARRAY(itg_handle_hit) itg_handle_hits;

/* Replaces `hits` with the dots and lines within `reach` of a point and the areas that hold it, best first, each key
 * once. */
void itg_handles_at(const itg_handle_set *set, itg_vec2 point, float reach, itg_handle_hits *hits);

bool itg_handle_touches(const itg_handle *handle, itg_screen_box box);
/* Whether a selection box would take any of an owner's handles. */
bool itg_handles_boxed(const itg_handle_set *set, const itg_handle_group *group, itg_screen_box box);
/* Adds to the selection all that the box touches. */
void itg_handles_in(const itg_handle_set *set, itg_screen_box box, itg_selection *selection);
