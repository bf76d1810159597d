/* The window, its OpenGL context, the input devices and the clock. A process has one platform at a time. */
#pragma once

#include "core/base/buffer.h"
#include "core/input/device_event.h"

typedef struct itg_platform itg_platform;

enum { ITG_ICON_SIDE = 64 };

typedef struct {
    /* Until the platform closes, SIGINT and SIGTERM arrive as ITG_INTERRUPTED. One that comes seconds after the first
     * ends the process at once. */
    bool catches_interrupts;
    bool headless; /* no window and no devices; what follows is then ignored */
    const char *title;
    const uint8_t *icon; /* ITG_ICON_SIDE pixels square, as an itg_image has them; or NULL */
    int width, height;   /* in points, which are pixels unless the display is of high density */
    bool fullscreen, vsync;
} itg_platform_def;

/* Opens the window, no larger than the display, with its context current. A headless platform starts nothing,
 * and so cannot fail. */
itg_platform *itg_platform_open(itg_platform_def def, itg_error *error);
void itg_platform_close(itg_platform *platform);

/* Makes sure that a context is current. A headless one needs no display and has no framebuffer of its own. One that
 * the driver has lost is replaced, and until that can be done this fails. */
bool itg_platform_need_graphics(itg_platform *platform, itg_error *error);
/* How often the context has been replaced. A new one has none of the old one's objects. */
int itg_platform_graphics_renewals(const itg_platform *platform);
/* The address of one of the current context's functions, or NULL. */
void *itg_platform_gl_function(const char *name);

typedef struct {
    int width, height; /* of framebuffer 0, in pixels */
    float scale;       /* pixels to a point */
    int refresh_rate;  /* of the display, in hertz; 0 if unknown */
    bool fullscreen, vsync;
    bool minimised; /* or hidden in some other way. It keeps the size at which it was last seen */
    bool focused;   /* true until the focus is known to be elsewhere, as a bare X server never gives it */
} itg_window;

/* As it is now. All zero when headless, when the functions below do nothing. */
itg_window itg_platform_window(const itg_platform *platform);

/* Shows what was drawn to framebuffer 0. With vsync, it waits for the display. */
void itg_platform_present(itg_platform *platform);
void itg_platform_set_title(itg_platform *platform, const char *title);
void itg_platform_set_fullscreen(itg_platform *platform, bool fullscreen);
void itg_platform_set_vsync(itg_platform *platform, bool vsync);

typedef enum {
    ITG_CURSOR_ARROW,
    ITG_CURSOR_TEXT,
    ITG_CURSOR_CROSS,
    ITG_CURSOR_HAND,
    ITG_CURSOR_MOVE,
    ITG_CURSOR_RESIZE_X,
    ITG_CURSOR_RESIZE_Y,
    ITG_CURSOR_RESIZE_RISING,  /* along / */
    ITG_CURSOR_RESIZE_FALLING, /* along \ */
    ITG_CURSOR_FORBIDDEN,
    ITG_CURSOR_HIDDEN,
} itg_cursor;

void itg_platform_set_cursor(itg_platform *platform, itg_cursor cursor);
/* A captured mouse is hidden and held in the window, and its motion has no end. */
void itg_platform_capture_mouse(itg_platform *platform, bool captured);

/* The text is good until the next of these two calls. Headless, the clipboard is the platform's own. */
const char *itg_platform_clipboard(itg_platform *platform);
void itg_platform_set_clipboard(itg_platform *platform, const char *text);

/* Takes the next event, or returns false when none is waiting. */
bool itg_platform_poll(itg_platform *platform, itg_device_event *event);
/* Pads are slow to find, so they are left alone until this is called. Each then arrives as ITG_PAD_PLUGGED. */
void itg_platform_find_pads(itg_platform *platform);
/* Runs a pad's heavy and light motors, each from 0 to 1, in place of whatever they were doing. */
void itg_platform_rumble(itg_platform *platform, int pad, float low, float high, float seconds);
/* What the keyboard's layout prints on a key, or zero. It needs a window. */
uint32_t itg_key_character(itg_key key);
/* Says where text is being typed, in pixels, so that an input method shows its own window beside it. */
void itg_platform_place_typing(itg_platform *platform, itg_rect field);

/* Seconds from some fixed moment. It never goes back. */
double itg_clock(void);
void itg_sleep(double seconds);
/* Sleeps, but wakes as soon as there is an event. */
void itg_platform_wait(itg_platform *platform, double seconds);
