/* Who is playing, and what a game can do to their devices. Players count from 1.
 *
 * "player_joined" and "player_left" are sent to every node, with the player as `value`. The first player is always
 * there, and is not announced. */
#pragma once

#include "integral/node.h"

bool itg_player_joined(const itg_world *world, int player);
/* Frees a player's place and devices, from a later tick on. The first player stays. */
void itg_dismiss_player(itg_world *world, int player);

typedef struct {
    int32_t player;
    float low, high; /* the heavy motor and the light one, from 0 to 1 */
    float seconds;
} itg_rumbling;

/* Goes through the outbox, so it is felt once however often its tick is repeated. It replaces any that is going on. */
void itg_rumble(itg_world *world, itg_rumbling rumbling);

/* Both fade out over `seconds`, give way only to a stronger one, and are drawn as faintly as the player has asked. A
 * shake moves the picture by up to `strength` of the view's height, and never the camera's node. */
void itg_shake_camera(itg_world *world, itg_node camera, float strength, float seconds);
void itg_flash_camera(itg_world *world, itg_node camera, itg_color color, float seconds);
