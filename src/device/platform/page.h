/* In a browser the page is the platform: packaging/web/page/platform.js has a method for each thing asked of it. */
#pragma once

#include "core/base/json.h"
#include "device/platform/browser.h"

struct itg_platform {
    bool headless, has_graphics;
    int renewals; /* of the GL context */
    itg_window window;
    itg_cursor cursor;
    const itg_browser_loop *loop;

    json_t *events; /* of this frame */
    size_t events_read;
    itg_buffer clipboard;
};

/* Calls one of those methods. `format` is json_pack's, for the list of its arguments. The answer may be NULL. */
json_t *itg_page_ask(const char *method, const char *format, ...);
#define itg_page_tell(...) json_decref(itg_page_ask(__VA_ARGS__))

/* Takes the page's events, and the size and state of its canvas. */
void itg_page_catch_up(itg_platform *platform);

/* For the page to call: a frame, or when headless as many as a moment allows. */
void itg_browser_turn(itg_platform *platform);

/* ---- From packaging/web/imports.js and Emscripten ---- */

/* JSON in and out. The answer is from malloc. */
char *itg_page_call(const char *method, const char *arguments);
bool itg_page_make_context(void);
void itg_page_renew_context(void);
void emscripten_unwind_to_js_event_loop(void);
double emscripten_get_now(void);
void *emscripten_webgl_get_proc_address(const char *name);
