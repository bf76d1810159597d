/* Announces who joins and leaves. */
#pragma once

#include "integral/component.h"
#include "integral/players.h"

extern const itg_system itg_joining_system;

/* The flags of "player_joined" and "player_left". */
enum { ITG_PLAYER_EVENT = 1 << 20 };
