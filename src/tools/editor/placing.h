/* Putting things on surfaces, in a 3D view. */
#pragma once

#include "tools/editor/editor.h"
#include "tools/editor/surfaces.h"

/* The nearest thing that shows along a ray, where it now is, perhaps passing over the selection and all below it.
 * With nothing there, its id is zero and its distance infinite. */
itg_surface_hit itg_editor_cast(const itg_editor *editor, itg_sight ray, bool past_selection);
/* The same under a pixel. With nothing there, it is the ground at y = 0, or else a point in the air. */
itg_surface_hit itg_editor_surface_at(const itg_editor *editor, itg_vec2 pixel, bool past_selection);
/* The move that rests the selection on what is under a pixel. */
itg_vec3 itg_editor_way_to_rest(const itg_editor *editor, itg_vec2 pixel);
/* Where a live node's origin must be for it to stand on what is under a pixel. */
itg_vec3 itg_editor_standing_place(const itg_editor *editor, itg_node node, itg_vec2 pixel);

/* Adds a node at a pixel and selects it; it takes the description. In 3D the node then follows the mouse, resting on
 * whatever is under it, until a click keeps it or Escape takes it back. (tools/place.c) */
itg_id itg_editor_place(itg_editor *editor, json_t *description, itg_vec2 pixel);
/* Does nothing unless a node is following the mouse. */
void itg_editor_end_placing(itg_editor *editor, bool keep, itg_vec2 pixel);
