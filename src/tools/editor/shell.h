/* The whole editor, as the game loop calls it: its state, its panels and its place in the window. */
#pragma once

#include "tools/editor/editor.h"

extern const itg_editor_hooks itg_standard_editor;

/* For tests and benchmarks, which hold what the `create` hook returned. */
itg_editor *itg_shell_editor(void *state);
/* All that the `draw` hook draws over the game. */
void itg_shell_draw_over(void *state, itg_canvas *canvas);
