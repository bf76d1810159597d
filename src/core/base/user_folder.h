/* Where a game keeps what belongs to its player: settings and save slots. */
#pragma once

#include "core/base/path.h"

/* The folder of the game with this name, under $XDG_DATA_HOME, ~/.local/share or %APPDATA%. It may not exist yet. Any
 * name gives a folder of its own inside integral/games/. The path is empty if the user has no home. */
itg_path itg_user_folder(const char *game);
