/* The picture on a game's window, program and page. */
#pragma once

#include "core/assets/image.h"

/* The file that the `icon` setting names; if that is empty or NULL, the game's icon.png, or else the engine's.
 * `folder` may be NULL. */
bool itg_icon_load(const char *folder, const char *setting, itg_image *icon, itg_error *error);
/* A copy fitted into a square. Growing keeps edges hard, as pixel art wants. */
itg_image itg_icon_resized(const itg_image *icon, int side);
