/* What the files of this folder share. */
#pragma once

#include "device/platform/platform.h"

#include <SDL.h>

struct itg_platform {
    bool headless;
    SDL_Window *window; /* hidden when headless, and NULL until graphics are needed */
    SDL_GLContext context;
    bool vsync, unfocused, catches_interrupts, has_found_pads;

    itg_cursor cursor;
    SDL_Cursor *cursors[ITG_CURSOR_HIDDEN];

    /* As of the last event read. SDL's own queries tell of the last event queued, which may be later. */
    unsigned modifiers;
    itg_vec2 pointer;

    itg_buffer event_text, clipboard;
};

/* Fills in its ITG_PAD_PLUGGED. */
bool itg_open_pad(int index, itg_device_event *event);

void itg_catch_interrupts(void);
/* Whether a signal has come since the last call. */
bool itg_take_interrupt(void);
void itg_release_interrupts(void);
