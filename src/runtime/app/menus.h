/* The player's menus: a second game of the same Document, with no level, that runs the script which game.json names.
 * It is View state. It takes each tick's input first, and reaches the game only through that input's signals. */
#pragma once

#include "core/draw/canvas.h"
#include "sim/game/game.h"
#include "sim/game/slots.h"

typedef struct itg_app itg_app;

/* In the order of itg.menus.hold's options. */
typedef enum { ITG_MENU_HOLDS_NOTHING, ITG_MENU_HOLDS_INPUT, ITG_MENU_HOLDS_TIME, ITG_MENU_HOLDS_TITLE } itg_menu_hold;

/* Texts, each with its NUL. */
typedef struct {
    itg_buffer waiting, current;
} itg_text_queue;

typedef struct {
    itg_game *game; /* NULL for none */
    itg_world *world;
    itg_blob setting; /* what it was made from */
    bool wants_title;
    itg_menu_hold hold;
    bool stopping;                  /* the game is to sit out this tick */
    int64_t ticks, open_ticks;      /* ever; and since a menu was last shut */
    uint32_t held[ITG_MAX_PLAYERS]; /* a bit for each action that has been down since a menu was open */
    itg_text_queue requests, news;

    itg_slots slots;
    itg_fact_source outer_facts;
} itg_menus;

/* These also serve the game's save slots, whether or not it has menus. */
void itg_app_open_menus(itg_app *app);
void itg_app_close_menus(itg_app *app);

/* Acts on a message about a save slot. Returns whether it is one. */
bool itg_app_keep_slots(itg_app *app, const itg_message *message);
/* Once a frame: shuts the menus if the editor has opened, and follows an edit of their setting. */
void itg_app_follow_menus(itg_app *app);
/* Ticks the menu World, and leaves in `input` what the game is to get. */
void itg_app_tick_menus(itg_app *app, itg_input *input);
/* Whether a pause menu has stopped the game. */
bool itg_app_menus_pause(const itg_app *app);
void itg_app_draw_menus(itg_app *app, itg_canvas *canvas);
