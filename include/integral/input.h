/* What a tick knows of the world outside. */
#pragma once

#include "integral/math.h"

#include <stdint.h>

/* A game has up to 32 actions of its own, and the engine adds those that work menus. */
enum { ITG_MAX_PLAYERS = 4, ITG_MAX_OWN_ACTIONS = 32, ITG_MAX_ACTIONS = ITG_MAX_OWN_ACTIONS + 8 };

/* Bits of itg_input.signals. */
enum {
    ITG_ACTIVATED = 1,      /* the window gained the focus: the tick sends "activated" to every node */
    ITG_DEACTIVATED = 2,    /* it lost the focus: "deactivated" */
    ITG_RUNNING_SLOWLY = 4, /* frames are not keeping up with ticks */
    ITG_AT_TITLE = 8,       /* the game is only running behind the title screen */
    ITG_REQUESTED = 16,     /* a menu asks for something, which is the fact "request" */
};

typedef struct {
    float actions[ITG_MAX_ACTIONS]; /* from -1 to 1, in the order of the game's settings */
    itg_vec2 pointer;               /* in screen units: from the top left, y down */
    char text[16];                  /* typed since the last tick: UTF-8, padded with NULs */
} itg_player_input;

/* One tick's whole input. It has no padding, so it may be compared and stored as bytes. */
typedef struct {
    itg_player_input players[ITG_MAX_PLAYERS];
    itg_vec2 view_size; /* in screen units; zero means the size in the game's settings */
    uint32_t joined;    /* a bit for each player beyond the first who is playing: bit 1 is player 2 */
    uint32_t signals;
} itg_input;
