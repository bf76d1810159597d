#include "device/platform/state.h"

itg_window itg_platform_window(const itg_platform *platform) {
    if (platform->headless)
        return (itg_window){0};

    Uint32 flags = SDL_GetWindowFlags(platform->window);
    itg_window window = {
        .fullscreen = flags & SDL_WINDOW_FULLSCREEN,
        .vsync = platform->vsync,
        .minimised = flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN),
        .focused = !platform->unfocused,
    };

    int points;
    SDL_GetWindowSize(platform->window, &points, NULL);
    SDL_GL_GetDrawableSize(platform->window, &window.width, &window.height);
    window.scale = points > 0 ? (float)window.width / (float)points : 1;

    /* Windows gives a minimised window no pixels, which would crush every layout. */
    if (window.minimised && platform->shown.width > 0) {
        window.width = platform->shown.width;
        window.height = platform->shown.height;
        window.scale = platform->shown.scale;
    }

    SDL_DisplayMode mode;
    if (SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(platform->window), &mode) == 0)
        window.refresh_rate = mode.refresh_rate;
    return window;
}

void itg_platform_present(itg_platform *platform) {
    if (platform->headless)
        return;

    SDL_GL_SwapWindow(platform->window);
    platform->shown = itg_platform_window(platform);
}

void itg_platform_set_title(itg_platform *platform, const char *title) {
    if (!platform->headless)
        SDL_SetWindowTitle(platform->window, title);
}

void itg_platform_set_fullscreen(itg_platform *platform, bool fullscreen) {
    if (!platform->headless)
        SDL_SetWindowFullscreen(platform->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void itg_platform_set_vsync(itg_platform *platform, bool vsync) {
    if (!platform->headless)
        platform->vsync = SDL_GL_SetSwapInterval(vsync) == 0 && vsync;
}

void itg_platform_set_cursor(itg_platform *platform, itg_cursor cursor) {
    static const SDL_SystemCursor shapes[ITG_CURSOR_HIDDEN] = {
        [ITG_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
        [ITG_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [ITG_CURSOR_CROSS] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [ITG_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [ITG_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [ITG_CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
        [ITG_CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,
        [ITG_CURSOR_RESIZE_RISING] = SDL_SYSTEM_CURSOR_SIZENESW,
        [ITG_CURSOR_RESIZE_FALLING] = SDL_SYSTEM_CURSOR_SIZENWSE,
        [ITG_CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,
    };
    if (platform->headless || cursor == platform->cursor)
        return;

    platform->cursor = cursor;
    SDL_ShowCursor(cursor != ITG_CURSOR_HIDDEN);
    if (cursor == ITG_CURSOR_HIDDEN)
        return;

    if (!platform->cursors[cursor])
        platform->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    SDL_SetCursor(platform->cursors[cursor]);
}

void itg_platform_capture_mouse(itg_platform *platform, bool captured) {
    if (!platform->headless)
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

void itg_platform_place_typing(itg_platform *platform, itg_rect field) {
    if (platform->headless)
        return;

    float scale = itg_platform_window(platform).scale;
    SDL_SetTextInputRect(&(SDL_Rect){(int)(field.x / scale), (int)(field.y / scale), (int)(field.width / scale),
                                     (int)(field.height / scale)});
}

static void keep_clipboard(itg_platform *platform, const char *text) {
    itg_buffer copy = {0};
    itg_append_text(&copy, text);
    itg_array_free(&platform->clipboard);
    platform->clipboard = copy;
}

const char *itg_platform_clipboard(itg_platform *platform) {
    if (!platform->headless) {
        char *text = SDL_GetClipboardText();
        keep_clipboard(platform, text ? text : "");
        SDL_free(text);
    }
    return itg_buffer_text(&platform->clipboard);
}

void itg_platform_set_clipboard(itg_platform *platform, const char *text) {
    if (platform->headless)
        keep_clipboard(platform, text);
    else
        SDL_SetClipboardText(text);
}
