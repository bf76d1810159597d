/* The side of the asset browser: the selected file's path, its settings, and what uses it. */
#pragma once

#include "tools/editor/editor.h"

/* A zeroed one has no file. Free its `users`. */
typedef struct {
    itg_path path;
    itg_file_list users;
    int users_revision; /* the Document's, when they were found */
} itg_asset_details;

void itg_asset_details_select(itg_asset_details *self, const itg_editor *editor, const char *path);
/* Lets go of a file that has gone, and follows edits to its users. It reads the disk, so call it seldom. */
void itg_asset_details_refresh(itg_asset_details *self, const itg_editor *editor);
void itg_asset_details_show(itg_asset_details *self, itg_editor *editor);
