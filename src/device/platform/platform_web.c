#include "device/platform/page.h"

itg_platform *itg_platform_open(itg_platform_def def, itg_error *error) {
    itg_platform *platform = itg_new(itg_platform);
    platform->headless = def.headless;
    if (def.headless)
        return platform;

    if (!itg_platform_need_graphics(platform, error)) {
        itg_platform_close(platform);
        return NULL;
    }
    itg_page_tell("open", "[]");
    itg_platform_set_fullscreen(platform, def.fullscreen);
    itg_page_catch_up(platform);
    return platform;
}

void itg_platform_close(itg_platform *platform) {
    if (!platform)
        return;

    itg_platform_capture_mouse(platform, false);
    json_decref(platform->events);
    itg_array_free(&platform->clipboard);
    itg_free(platform);
}

bool itg_platform_need_graphics(itg_platform *platform, itg_error *error) {
    platform->has_graphics = platform->has_graphics || itg_page_make_context();
    return platform->has_graphics || itg_fail(error, "this browser cannot draw with WebGL 2, or has it turned off");
}

int itg_platform_graphics_renewals(const itg_platform *platform) {
    return platform->renewals;
}

void *itg_platform_gl_function(const char *name) {
    return emscripten_webgl_get_proc_address(name);
}

itg_window itg_platform_window(const itg_platform *platform) {
    return platform->window;
}

/* The browser shows the canvas when it gets its thread back. */
void itg_platform_present(itg_platform *platform) {
    if (!platform->headless)
        itg_page_tell("present", "[]");
}

void itg_platform_set_title(itg_platform *platform, const char *title) {
    if (!platform->headless)
        itg_page_tell("setTitle", "[s]", title);
}

void itg_platform_set_fullscreen(itg_platform *platform, bool fullscreen) {
    if (!platform->headless)
        itg_page_tell("setFullscreen", "[b]", fullscreen);
}

/* A browser always waits for the display. */
void itg_platform_set_vsync(itg_platform *platform, bool vsync) {
    (void)platform;
    (void)vsync;
}

void itg_platform_set_cursor(itg_platform *platform, itg_cursor cursor) {
    static const char *const names[] = {
        [ITG_CURSOR_ARROW] = "default",
        [ITG_CURSOR_TEXT] = "text",
        [ITG_CURSOR_CROSS] = "crosshair",
        [ITG_CURSOR_HAND] = "pointer",
        [ITG_CURSOR_MOVE] = "move",
        [ITG_CURSOR_RESIZE_X] = "ew-resize",
        [ITG_CURSOR_RESIZE_Y] = "ns-resize",
        [ITG_CURSOR_RESIZE_RISING] = "nesw-resize",
        [ITG_CURSOR_RESIZE_FALLING] = "nwse-resize",
        [ITG_CURSOR_FORBIDDEN] = "not-allowed",
        [ITG_CURSOR_HIDDEN] = "none",
    };
    if (!platform->headless && cursor != platform->cursor)
        itg_page_tell("setCursor", "[s]", names[cursor]);
    platform->cursor = cursor;
}

void itg_platform_capture_mouse(itg_platform *platform, bool captured) {
    if (!platform->headless)
        itg_page_tell("captureMouse", "[b]", captured);
}

void itg_platform_place_typing(itg_platform *platform, itg_rect field) {
    if (!platform->headless)
        itg_page_tell("placeTyping", "[ff]", field.x, field.y);
}

const char *itg_platform_clipboard(itg_platform *platform) {
    json_t *text = itg_page_ask("clipboard", "[]");
    itg_buffer_truncate(&platform->clipboard, 0);
    itg_append_text(&platform->clipboard, json_is_string(text) ? json_string_value(text) : "");
    json_decref(text);
    return itg_buffer_text(&platform->clipboard);
}

void itg_platform_set_clipboard(itg_platform *platform, const char *text) {
    (void)platform;
    itg_page_tell("setClipboard", "[s]", text);
}

void itg_platform_find_pads(itg_platform *platform) {
    if (!platform->headless)
        itg_page_tell("findPads", "[]");
}

void itg_platform_rumble(itg_platform *platform, int pad, float low, float high, float seconds) {
    if (!platform->headless)
        itg_page_tell("rumble", "[ifff]", pad, itg_clamp(low, 0, 1), itg_clamp(high, 0, 1), seconds);
}

uint32_t itg_key_character(itg_key key) {
    json_t *answer = itg_page_ask("keyCharacter", "[i]", key);
    uint32_t character = (uint32_t)json_integer_value(answer);
    json_decref(answer);
    return character;
}
