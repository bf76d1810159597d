/* What the move, rotate and scale tools show at the selection: a cross, a ring, or three knobs. */
#pragma once

#include "tools/editor/editor.h"

typedef enum { ITG_NO_GIZMO, ITG_CROSS_GIZMO, ITG_RING_GIZMO, ITG_KNOB_GIZMO } itg_gizmo_kind;
typedef enum { ITG_X_KNOB, ITG_Y_KNOB, ITG_BOTH_KNOB, ITG_KNOB_COUNT } itg_knob;

typedef struct {
    itg_gizmo_kind kind;
    itg_vec3 pivot; /* where it appears */
    itg_vec2 axis;  /* of unit length: the X of the one selected node, or else the world's */
    itg_vec2 centre, knobs[ITG_KNOB_COUNT];
    float radius; /* this and the line above are in pixels */
} itg_gizmo;

/* Of kind ITG_NO_GIZMO when the selection calls for none. */
itg_gizmo itg_gizmo_at_selection(const itg_editor *editor, itg_gizmo_kind kind);
/* Puts it among the editor's handles, in place of the last one. Grabbing it grabs the selection. */
void itg_gizmo_offer(const itg_gizmo *gizmo, itg_editor *editor);
/* ITG_BOTH_KNOB unless the pixel is on another. */
itg_knob itg_gizmo_knob_at(const itg_gizmo *gizmo, itg_vec2 pixel, float reach);
void itg_gizmo_draw(const itg_gizmo *gizmo, const itg_editor *editor, itg_canvas *canvas);
