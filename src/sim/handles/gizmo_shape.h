/* Where a gizmo's parts appear. Picking and drawing both go by this, so what is seen is what is grabbed. */
#pragma once

#include "integral/gizmo.h"

enum { ITG_RING_SIDES = 72 };

typedef enum {
    ITG_NO_FORM,
    ITG_ARROW_FORM,
    ITG_KNOB_FORM,
    ITG_SQUARE_FORM,
    ITG_RING_FORM,
    ITG_DISC_FORM
} itg_gizmo_form;

/* In pixels: a line from its foot to its tip, a square's corners, or the path of a ring or of a disc's rim. */
typedef struct {
    itg_gizmo_form form;
    float strength; /* it fades from 1 towards 0 as it comes edge-on */
    itg_vec2 points[ITG_RING_SIDES + 1];
    int count;
} itg_gizmo_shape;

/* Of a ring that is not `whole`, the half behind the pivot is left out. */
itg_gizmo_shape itg_gizmo_shape_of(const itg_gizmo_rig *rig, itg_gizmo_part part, bool whole);

static inline bool itg_is_axis_part(int part) {
    return part >= ITG_X_PART && part <= ITG_Z_PART;
}

/* 0, 1 or 2: the axis that a part lies along, or that a plane lies across. */
static inline int itg_part_axis(int part) {
    return (part - ITG_X_PART) % 3;
}

/* One of a rotation's axes; the count goes round. */
static inline itg_vec3 itg_axis_of(itg_quat axes, int axis) {
    return itg_rotate(axes, itg_v3(axis % 3 == 0, axis % 3 == 1, axis % 3 == 2));
}

/* The length of an arrow, in metres. */
static inline float itg_gizmo_radius(const itg_gizmo_rig *rig) {
    return rig->size * itg_view_pixel_size(&rig->view, rig->pivot);
}

/* Whether the rig has such a part, from any point of view. */
bool itg_gizmo_offers(const itg_gizmo_rig *rig, itg_gizmo_part part);
