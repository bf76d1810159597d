/* Beginning a game again, in the World that it already has. */
#pragma once

#include "sim/game/game.h"

/* What the game began with. The pointers are good until the next tick. */
itg_game_def itg_game_beginning(const itg_game *game);

/* Makes the game what itg_game_new would, with a record that starts afresh. No hook of the old nodes is called. It
 * fails, and changes nothing, if the level will not load or the Document has been edited. */
bool itg_game_restart(itg_game *game, const itg_document *document, itg_game_def def, itg_error *error);
