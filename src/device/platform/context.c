/* The window's GL context, and its replacement when the driver loses it. */
#include "device/platform/state.h"

#define SECONDS_BETWEEN_TRIES 1.0

/* Windows' drivers have no OpenGL ES. */
#ifdef _WIN32
#define GL_NAME "OpenGL 3.3"
enum { GL_PROFILE = SDL_GL_CONTEXT_PROFILE_CORE, GL_MINOR = 3 };
#else
#define GL_NAME "OpenGL ES 3.0"
enum { GL_PROFILE = SDL_GL_CONTEXT_PROFILE_ES, GL_MINOR = 0 };
#endif

void itg_describe_context(void) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, GL_PROFILE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, GL_MINOR);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
}

/* A driver tells of a reset only if it was asked to, and one that cannot tell refuses to be asked. */
static SDL_GLContext new_context(SDL_Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return context ? context : SDL_GL_CreateContext(window);
}

static itg_reset_query *find_reset_query(void) {
    static const char *const ways[][2] = {
        {"GL_ARB_robustness", "glGetGraphicsResetStatusARB"},
        {"GL_EXT_robustness", "glGetGraphicsResetStatusEXT"},
        {"GL_KHR_robustness", "glGetGraphicsResetStatusKHR"},
    };
    for (int i = 0; i < ITG_COUNT(ways); i++)
        if (SDL_GL_ExtensionSupported(ways[i][0]))
            return (itg_reset_query *)SDL_GL_GetProcAddress(ways[i][1]);
    return NULL;
}

bool itg_make_context(itg_platform *platform, itg_error *error) {
    SDL_GLContext context = platform->window ? new_context(platform->window) : NULL;
    if (!context)
        return itg_fail(error, "cannot draw with " GL_NAME " on this machine: %s", SDL_GetError());

    if (platform->context)
        SDL_GL_DeleteContext(platform->context);
    platform->context = context;
    platform->was_reset = find_reset_query();
    return true;
}

static bool is_lost(const itg_platform *platform) {
    return SDL_GL_GetCurrentContext() != platform->context || (platform->was_reset && platform->was_reset());
}

bool itg_keep_context(itg_platform *platform, itg_error *error) {
    platform->context_lost = platform->context_lost || is_lost(platform);
    if (platform->context_lost && itg_clock() >= platform->next_context_try) {
        platform->context_lost = !itg_make_context(platform, NULL);
        if (platform->context_lost) {
            platform->next_context_try = itg_clock() + SECONDS_BETWEEN_TRIES;
        } else {
            platform->renewals++;
            itg_platform_set_vsync(platform, platform->vsync);
        }
    }
    return !platform->context_lost || itg_fail(error, "the graphics device was reset, and has not come back yet");
}

int itg_platform_graphics_renewals(const itg_platform *platform) {
    return platform->renewals;
}

void *itg_platform_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}
