/* Dialogs. To open one, set the editor's `dialog`; Escape closes it. */
#pragma once

#include "tools/editor/editor.h"

itg_dialog itg_unsaved_dialog, itg_recovery_dialog, itg_conflict_dialog, itg_new_level_dialog, itg_open_level_dialog,
    itg_rename_dialog, itg_make_prefab_dialog, itg_add_prefab_dialog, itg_settings_dialog, itg_preferences_dialog,
    itg_palette_dialog;

/* Shows the open one, if any. */
void itg_show_dialog(itg_editor *editor);

/* ---- What dialogs are made of ---- */

void itg_dialog_title(const char *icon, const char *title);
/* A row of buttons at the right, ending in NULL. The last is the main one, which Enter also presses. Returns the index
 * of the one pressed, or -1. */
int itg_dialog_buttons(const char *const *names);
