/* What the mesh tools share: finding a brush, and writing its new shape back. */
#pragma once

#include "core/assets/mesh_draft.h"
#include "tools/editor/commands.h"
#include "tools/editor/tools/tools.h"

extern const itg_editor_command itg_mesh_commands[];

/* The first selected node that is a brush, or has a part selected; or NULL. */
const itg_piece *itg_selected_brush(const itg_editor *editor);
bool itg_any_brush_selected(const itg_editor *editor);
/* The brush that is at a pixel, or has an edge within reach: a selected one, or else the foremost. A backdrop, which
 * lies behind every near miss, counts only when it is selected or the filter keeps to its layer. */
const itg_piece *itg_brush_at(const itg_editor *editor, itg_vec2 pixel);

/* Between the frame's pixels and a node's own space. */
itg_vec2 itg_piece_pixel(const itg_editor *editor, const itg_piece *piece, itg_vec3 local);
itg_vec3 itg_piece_point(const itg_editor *editor, const itg_piece *piece, itg_vec2 pixel);
/* From world space to a node's own, tidily. */
itg_vec3 itg_piece_local(const itg_piece *piece, itg_vec3 point);

/* How far from one end of a line to the other the point nearest to `point` is, from 0 to 1. */
float itg_share_along(itg_vec2 from, itg_vec2 to, itg_vec2 point);

/* Draws all of a brush's edges and vertices. The pen must be in pixel space. */
void itg_draw_brush_wires(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece);

/* A brush on its way to a new shape. */
typedef struct {
    itg_id id;
    itg_draft draft;
    itg_selection parts; /* what is selected of it, for the edit to read and to replace */
    bool is_outline;     /* it stays one if it can; clear this when inner edges have been chosen */
    bool has_children;
} itg_reshaping;

itg_reshaping itg_reshape_begin(const itg_editor *editor, const itg_piece *piece);
/* Within an open step: writes the draft, unless the edit was not `done`, and selects its parts. A brush with no face
 * left goes. It frees the reshaping either way. */
bool itg_reshape_end(itg_editor *editor, itg_reshaping *shape, bool done, itg_error *error);

/* The indices in the draft of the vertices that are selected, or belong to a selected part; or all, for a whole node.
 */
itg_draft_indices itg_reshape_vertices(const itg_reshaping *shape);
/* Adds a vertex of the draft to `parts`. */
void itg_reshape_select(itg_reshaping *shape, int vertex);

/* Edits each selected brush, as one undo step. */
typedef bool itg_reshape_edit(itg_editor *editor, itg_reshaping *shape, int argument, itg_error *error);
void itg_reshape_selected(itg_editor *editor, const char *label, itg_reshape_edit *edit, int argument);

/* Gives each vertex the UV that the tiled texture has there, unless they have their own. (texture.c) */
void itg_reshape_pin_uvs(const itg_editor *editor, itg_reshaping *shape);
