/* Where the move, rotate and scale tools put their gizmo, which is integral/gizmo.h's. */
#pragma once

#include "integral/gizmo.h"
#include "tools/editor/editor.h"

/* Of size zero when nothing that can be changed is selected. */
itg_gizmo_rig itg_selection_rig(const itg_editor *editor, itg_gizmo_mode mode);
/* Puts a handle under the mouse that stands for the selection, in front of all others; or takes it away. */
void itg_offer_gizmo(itg_editor *editor, bool offered);
/* The view in which a lens's points appear as they do, but for its offset. */
itg_view itg_lens_view(const itg_lens *lens);
