/* What the files of this folder share. */
#pragma once

#include "device/platform/platform.h"

#include <SDL.h>

#ifdef _WIN32
#define ITG_GL_CALL __stdcall
#else
#define ITG_GL_CALL
#endif

/* glGetGraphicsResetStatus. */
typedef unsigned ITG_GL_CALL itg_reset_query(void);

struct itg_platform {
    bool headless;
    SDL_Window *window; /* hidden when headless, and NULL until graphics are needed */
    itg_window shown;   /* as it was when a frame was last presented */
    bool vsync, unfocused, catches_interrupts, has_found_pads;

    SDL_GLContext context;
    itg_reset_query *was_reset; /* NULL if the driver cannot say */
    bool context_lost;
    double next_context_try;
    int renewals;

    itg_cursor cursor;
    SDL_Cursor *cursors[ITG_CURSOR_HIDDEN];

    /* As of the last event read. SDL's own queries tell of the last event queued, which may be later. */
    unsigned modifiers;
    itg_vec2 pointer;

    itg_buffer event_text, clipboard;
};

/* Comes before the window is made. */
void itg_describe_context(void);
/* Takes the place of any that the platform has, unless it fails. With no window, it gives SDL's reason for that. */
bool itg_make_context(itg_platform *platform, itg_error *error);
/* Replaces a context that has been lost. */
bool itg_keep_context(itg_platform *platform, itg_error *error);

/* Fills in its ITG_PAD_PLUGGED. */
bool itg_open_pad(int index, itg_device_event *event);

void itg_catch_interrupts(void);
/* Whether a signal has come since the last call. */
bool itg_take_interrupt(void);
void itg_release_interrupts(void);
