/* How the loop calls up into the editor, which a shipped game leaves out. In each frame: `event` for every event, then
 * `update`, then the ticks, then `draw`. The loop gives no key a meaning; F1 is the editor's own. */
#pragma once

#include "core/draw/canvas.h"
#include "core/input/device_event.h"

typedef struct itg_app itg_app;

/* What the editor has for itself at the moment. All zero leaves everything to the game. */
typedef struct {
    bool keyboard;      /* the game gets no keys or text, and those that it holds are released */
    bool mouse;         /* likewise its buttons and wheel */
    bool screen;        /* the editor draws the whole frame, the game and any error included */
    itg_rect game_view; /* with `screen`: where the game's screen is shown, in pixels, for its pointer */
    bool animating;     /* it wants frames even while the window is out of focus */
} itg_editor_claims;

typedef struct {
    /* Returns what the others get as `editor`, or NULL on failure. */
    void *(*create)(itg_app *app, bool open, itg_error *error);
    void (*destroy)(void *editor);

    /* Sees every event first, dropped files included. True keeps a press or text from the game; releases always reach
     * it. */
    bool (*event)(void *editor, const itg_device_event *event);
    /* `seconds` is the real time since the last call. The loop brings the World up to date with any commands after. */
    itg_editor_claims (*update)(void *editor, double seconds);
    /* Adds to the frame's canvas: over the game, or instead of it with `screen`. The World is to be drawn `alpha` of
     * the way through its last tick. The loop then shows the canvas, or saves it for --screenshot. Not every frame is
     * drawn, and a screenshot may draw one twice. */
    void (*draw)(void *editor, itg_canvas *canvas, float alpha);

    /* The window's close button was pressed, or the game asked to quit. An editor with unsaved work returns false, asks
     * its question, and calls itg_app_quit if the answer is to go. */
    bool (*may_close)(void *editor);
} itg_editor_hooks;
