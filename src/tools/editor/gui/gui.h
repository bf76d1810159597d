/* Dear ImGui behind a C interface: its lifetime, its input and its output. widgets.h has what goes in a pass.
 *
 * Widgets are laid out in points; only events and triangles are in pixels. ImGui sees just the state of the keys and
 * buttons at the start of a pass, so run a pass after each event that changes one, and no tap is lost on a slow frame.
 * A pass draws nothing by itself, and needs no device. */
#pragma once

#include "core/input/device_event.h"

#include <stdint.h>

typedef struct itg_gui itg_gui;

typedef struct {
    void *context;
    const char *(*get)(void *context);
    void (*set)(void *context, const char *text);
} itg_clipboard;

itg_gui *itg_gui_new(itg_clipboard clipboard);
void itg_gui_free(itg_gui *gui);

void itg_gui_feed(itg_gui *gui, const itg_device_event *event);
/* As if the user had clicked elsewhere: the next pass takes what was typed. */
void itg_gui_leave_field(itg_gui *gui);
/* For a finger that sets off some `way`: takes hold of what is under the mouse, if that can scroll so. Both are in
 * pixels. */
bool itg_gui_grab_to_scroll(itg_gui *gui, itg_vec2 way);
void itg_gui_scroll_grabbed(itg_gui *gui, itg_vec2 moved);

/* `size` is in pixels, `scale` in pixels to a point, and `time` in seconds from any fixed moment. */
void itg_gui_begin(itg_gui *gui, itg_vec2 size, float scale, double time);
void itg_gui_end(itg_gui *gui);

typedef enum { ITG_GUI_ARROW, ITG_GUI_BEAM, ITG_GUI_RESIZE_X, ITG_GUI_RESIZE_Y } itg_gui_cursor;

/* As of the last pass. */
typedef struct {
    bool has_mouse;   /* it is over a panel, or a widget or a menu holds it */
    bool mouse_known; /* it is in the window */
    bool typing;      /* a text field has the keyboard */
    bool popup_open;  /* a menu or a dialog */
    uint32_t active;  /* the widget that is being dragged or typed in, or 0 */
    itg_gui_cursor cursor;
} itg_gui_state;

itg_gui_state itg_gui_status(const itg_gui *gui);

/* ---- What the last pass drew ---- */

typedef struct {
    itg_vec2 position, uv; /* the position is in points */
    uint32_t color;        /* bytes in the order red, green, blue, alpha */
} itg_gui_vertex;

/* Zero is the font atlas; anything else is what was given to itg_gui_image. */
typedef uint64_t itg_gui_texture;

typedef struct {
    const itg_gui_vertex *vertices;
    const uint16_t *indices;
    int index_count;
    itg_rect clip; /* in pixels */
    itg_gui_texture texture;
} itg_gui_batch;

/* Calls `draw` for each, from the back to the front. */
void itg_gui_batches(itg_gui *gui, void (*draw)(void *context, const itg_gui_batch *batch), void *context);

typedef struct {
    const uint8_t *pixels; /* RGBA, with straight alpha */
    int width, height;
    int version; /* grows when a new scale makes a new atlas */
} itg_gui_atlas;

itg_gui_atlas itg_gui_font_atlas(const itg_gui *gui);
