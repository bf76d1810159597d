/* Steering the camera of a 3D view: looking and flying with the right button, orbiting and panning with the middle one
 * or with Alt and the left, and closing in with the wheel. */
#pragma once

#include "tools/editor/editor.h"

/* True if that was all that the event meant. */
bool itg_flight_event(itg_editor *editor, const itg_device_event *event, bool over_panels);
void itg_flight_update(itg_editor *editor, double seconds);
/* Which way the axes point, in a corner. The pen must be in pixel space. */
void itg_flight_draw(const itg_editor *editor, itg_canvas *canvas);
bool itg_flight_has_axes_at(const itg_editor *editor, itg_vec2 pixel);
/* Makes the view be about whatever is under a pixel, without moving it. */
void itg_editor_focus_at(itg_editor *editor, itg_vec2 pixel);
