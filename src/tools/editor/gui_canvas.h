/* Puts what the widgets drew on the canvas, like any other triangles. */
#pragma once

#include "tools/editor/editor.h"
#include "tools/editor/gui/gui.h"

/* `scale` is the last pass's. */
void itg_draw_gui(itg_editor *editor, itg_gui *gui, itg_canvas *canvas, float scale);
