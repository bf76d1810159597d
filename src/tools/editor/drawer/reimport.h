/* Exporting a model again updates the running game, whether the editor is open or closed. */
#pragma once

#include "tools/editor/editor.h"

/* Call it every frame. It looks at the disk twice a second. */
void itg_editor_watch_sources(itg_editor *editor, double seconds);
