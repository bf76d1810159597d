/* The players' side of the screen: their devices and their settings, and the prompts that follow from both. */
#pragma once

#include "core/draw/badges.h"
#include "core/input/player_settings.h"
#include "core/input/touch.h"

/* The service of every World that is shown. It is View state, which a game's tick must not read. */
#define ITG_DESK "desk"

typedef struct {
    itg_prompter prompter; /* its `find` is itg_find_prompt */
    itg_player_settings *settings;
    itg_mapper *mapper;
    itg_touch touch;
    uint32_t (*key_character)(itg_key key); /* what the layout prints on a key, or zero; may be NULL */
    int alone_as;                           /* zero, or the one player whose machine this is in a network game */
    bool in_menu;                           /* one of the player's own menus is open */
} itg_desk;

/* The seat, from 1, of a player in the game; zero for one who is at another machine. */
int itg_desk_seat(const itg_desk *desk, int player);
itg_device_style itg_desk_style(const itg_desk *desk, int player);
/* The prompter's function. */
bool itg_find_prompt(const itg_prompter *desk, const char *request, itg_prompt *prompt);
