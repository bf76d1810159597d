#include "device/platform/state.h"

#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

/* Keeps the GL driver loaded. Once it is gone, everything that it had set aside for good is reported as a leak. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

/* SDL draws off screen only through EGL, which Windows lacks, so there a hidden window serves. */
#ifdef _WIN32
#define HEADLESS_DRIVER "windows"
#else
#define HEADLESS_DRIVER "offscreen"
#endif

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

/* Left to itself, SDL tries every driver in turn, noisily, and ends with one that shows nothing. */
static bool choose_display_driver(itg_error *error) {
    if (is_set("SDL_VIDEODRIVER"))
        return true;
#ifndef __linux__
    (void)error;
#else
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        return itg_fail(error, "there is no display to open a window on; use --headless to play without one");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
    return true;
}

static bool start_video(itg_error *error) {
    /* Mesa warns about each kind of hardware that it looks for and does not find. */
    SDL_setenv("EGL_LOG_LEVEL", "fatal", false);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetMainReady();

    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 || itg_fail(error, "cannot use the display: %s", SDL_GetError());
}

static bool make_window(itg_platform *platform, itg_platform_def def, Uint32 flags, itg_error *error) {
    itg_describe_context();
    platform->window = SDL_CreateWindow(def.title ? def.title : "", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        def.width, def.height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | flags);
    if (itg_make_context(platform, error))
        return true;

    SDL_DestroyWindow(platform->window);
    platform->window = NULL;
    return false;
}

static void shrink_to_display(itg_platform_def *def) {
    SDL_Rect display;
    if (SDL_GetDisplayUsableBounds(0, &display) != 0 || (def->width <= display.w && def->height <= display.h))
        return;

    double share = fmin((double)display.w / def->width, (double)display.h / def->height);
    def->width = itg_maxi(1, (int)lround(def->width * share));
    def->height = itg_maxi(1, (int)lround(def->height * share));
}

static void set_icon(SDL_Window *window, const uint8_t *pixels) {
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, ITG_ICON_SIDE, ITG_ICON_SIDE, 32,
                                                           4 * ITG_ICON_SIDE, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

static bool show_window(itg_platform *platform, itg_platform_def def, itg_error *error) {
    if (!choose_display_driver(error) || !start_video(error))
        return false;

    shrink_to_display(&def);
    if (!make_window(platform, def, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error))
        return false;

    if (def.icon)
        set_icon(platform->window, def.icon);
    SDL_ShowWindow(platform->window);
    itg_platform_set_vsync(platform, def.vsync);
    if (def.fullscreen)
        itg_platform_set_fullscreen(platform, true);
    return true;
}

itg_platform *itg_platform_open(itg_platform_def def, itg_error *error) {
    itg_platform *platform = itg_new(itg_platform);
    platform->headless = def.headless;
    platform->catches_interrupts = def.catches_interrupts;
    if (def.catches_interrupts)
        itg_catch_interrupts();

    if (def.headless || show_window(platform, def, error))
        return platform;

    itg_platform_close(platform);
    return NULL;
}

void itg_platform_close(itg_platform *platform) {
    if (!platform)
        return;

    if (platform->catches_interrupts)
        itg_release_interrupts();
    for (int i = 0; i < ITG_COUNT(platform->cursors); i++)
        if (platform->cursors[i])
            SDL_FreeCursor(platform->cursors[i]);
    if (platform->window) {
        SDL_GL_DeleteContext(platform->context);
        SDL_DestroyWindow(platform->window);
    }
    if (!platform->headless || SDL_WasInit(0))
        SDL_Quit();

    itg_array_free(&platform->event_text);
    itg_array_free(&platform->clipboard);
    itg_free(platform);
}

bool itg_platform_need_graphics(itg_platform *platform, itg_error *error) {
    if (platform->window)
        return itg_keep_context(platform, error);

    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, HEADLESS_DRIVER, SDL_HINT_OVERRIDE);
    return start_video(error) && make_window(platform, (itg_platform_def){.width = 1, .height = 1}, 0, error);
}
