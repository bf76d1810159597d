#include "device/platform/platform.h"
#include "support/test.h"

#include <SDL.h>
#include <signal.h>

static itg_platform *open_headless(void) {
    return itg_platform_open((itg_platform_def){.headless = true}, NULL);
}

/* A real window, on the driver that needs no display. */
static itg_platform *open_window(itg_platform_def def) {
    itg_error error;
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    itg_platform *platform = itg_platform_open(def, &error);
    unsetenv("SDL_VIDEODRIVER");
    assert_ok(platform, error);
    return platform;
}

static itg_device_event next_of_kind(itg_platform *platform, itg_device_event_kind kind) {
    /* SDL ends a round of polling at the events that were there when it began, so ask twice. */
    itg_device_event event;
    for (int round = 0; round < 2; round++)
        while (itg_platform_poll(platform, &event))
            if (event.kind == kind)
                return event;
    test_fail("no event of kind %d came", kind);
}

TEST(a_headless_platform_starts_graphics_only_when_asked) {
    itg_platform *platform = open_headless();
    assert_int_equal(SDL_WasInit(0), 0);

    itg_error error;
    assert_ok(itg_platform_need_graphics(platform, &error), error);

    enum { GL_VERSION = 0x1f02 };
    const char *(*get_string)(unsigned) = itg_platform_gl_function("glGetString");
    assert_contains(get_string(GL_VERSION), "OpenGL ES 3.");
    itg_platform_close(platform);
}

TEST(a_window_shrinks_to_fit_the_display) {
    itg_platform *platform = open_window((itg_platform_def){.width = 40000, .height = 20000});
    itg_window window = itg_platform_window(platform);
    assert_in_range(window.width, 2, 8192);
    assert_int_equal(window.width, window.height * 2);
    assert_true(window.focused);
    itg_platform_close(platform);
}

TEST(a_key_has_a_place_and_a_label) {
    itg_platform *platform = open_window((itg_platform_def){.width = 64, .height = 64});

    /* On a German keyboard, Z is where an American has Y. */
    SDL_Keysym keysym = {.scancode = SDL_SCANCODE_Y, .sym = SDLK_z, .mod = KMOD_RCTRL};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = keysym}});

    itg_device_event event = next_of_kind(platform, ITG_KEY_EVENT);
    assert_int_equal(event.key, ITG_KEY_Y);
    assert_int_equal(event.label, ITG_KEY_Z);
    assert_int_equal(event.modifiers, ITG_CTRL);
    itg_platform_close(platform);
}

TEST(a_pad_is_plugged_in_pushed_up_and_unplugged) {
    itg_platform *platform = open_window((itg_platform_def){.width = 64, .height = 64});
    itg_platform_find_pads(platform);

    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    int pad = SDL_JoystickGetDeviceInstanceID(index);
    while (next_of_kind(platform, ITG_PAD_PLUGGED).pad != pad) {
    }

    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(pad), SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    itg_device_event event;
    do
        event = next_of_kind(platform, ITG_PAD_EVENT);
    while (event.control != ITG_PAD_LEFT_Y || event.value == 0);
    assert_near(event.value, 1, 0);

    SDL_JoystickDetachVirtual(index);
    assert_int_equal(next_of_kind(platform, ITG_PAD_UNPLUGGED).pad, pad);
    itg_platform_close(platform);
}

TEST(a_signal_arrives_as_one_event) {
    itg_platform *platform = itg_platform_open((itg_platform_def){.headless = true, .catches_interrupts = true}, NULL);
    raise(SIGTERM);
    raise(SIGTERM);

    itg_device_event event = next_of_kind(platform, ITG_INTERRUPTED);
    assert_false(itg_platform_poll(platform, &event));
    itg_platform_close(platform);
    signal(SIGTERM, SIG_DFL);
    signal(SIGINT, SIG_DFL);
}
