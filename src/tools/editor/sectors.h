/* The World has only the sectors near a player. The editor adds those that it is looking at. */
#pragma once

#include "tools/editor/editor.h"

/* Once a frame, and as the editor closes, which lets them all go. */
void itg_editor_watch_sectors(itg_editor *editor);
/* What the view shows of the plane z = 0, at any depth. */
itg_aabb itg_editor_field_of_view(const itg_editor *editor);
