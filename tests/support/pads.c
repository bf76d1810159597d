#include "support/pads.h"

#include "runtime/app/launch.h"
#include "runtime/app/state.h"

#include <SDL.h>

static void read_devices(couch *c) {
    SDL_JoystickUpdate();
    for (itg_device_event event; itg_platform_poll(itg_app_platform(c->app), &event);)
        itg_app_send(c->app, &event);
}

couch couch_open(const char *folder, const char *home, int width, int height) {
    itg_error error;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("XDG_DATA_HOME", home ? home : test_folder().text, 1);

    couch c = {itg_open_game(folder, NULL, (itg_game_def){0}, &error)};
    assert_ok(c.engine, error);
    c.app = itg_app_new(c.engine,
                        (itg_app_def){.width = width,
                                      .height = height,
                                      .menus = home != NULL,
                                      .keeps_saves = home != NULL,
                                      .remembers = home != NULL},
                        &error);
    assert_ok(c.app, error);
    itg_platform_find_pads(itg_app_platform(c.app));
    return c;
}

void couch_close(couch *c) {
    itg_app_free(c->app);
    itg_engine_close(c->engine);
    unsetenv("SDL_VIDEODRIVER");
}

/* For the length of a frame the loop is told that it is headless, which gives one tick whatever the clock says. */
void couch_play(couch *c, int ticks) {
    read_devices(c);
    for (int i = 0; i < ticks; i++) {
        c->app->def.headless = true;
        itg_app_frame(c->app);
        c->app->def.headless = false;
        if (itg_app_error(c->app))
            test_fail("%s", itg_app_error(c->app));
    }
}

itg_image couch_picture(couch *c) {
    itg_error error;
    itg_image image;
    itg_app_draw_window(c->app);
    assert_ok(itg_renderer_capture(c->app->renderer, &image, &error), error);
    return image;
}

static int feel(void *context, Uint16 low, Uint16 high) {
    virtual_pad *pad = context;
    pad->rumbles += low || high;
    pad->low = (float)low / UINT16_MAX;
    pad->high = (float)high / UINT16_MAX;
    return 0;
}

void couch_plug(couch *c, virtual_pad *pad, itg_device_style style) {
    static const Uint16 makes[][2] = {[ITG_STYLE_XBOX] = {0x045e, 0x028e}, {0x054c, 0x09cc}, {0x057e, 0x2009}};
    SDL_VirtualJoystickDesc description = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = ITG_PAD_RIGHT + 1,
        .vendor_id = makes[style][0],
        .product_id = makes[style][1],
        .userdata = pad,
        .Rumble = feel,
    };
    int index = SDL_JoystickAttachVirtualEx(&description);
    require(index >= 0);
    *pad = (virtual_pad){SDL_JoystickGetDeviceInstanceID(index)};
    read_devices(c);
    couch_push(c, pad, ITG_PAD_LEFT_TRIGGER, 0);
    couch_push(c, pad, ITG_PAD_RIGHT_TRIGGER, 0);
}

void couch_unplug(couch *c, virtual_pad *pad) {
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == pad->id)
            SDL_JoystickDetachVirtual(index);
    read_devices(c);
}

void couch_push(couch *c, const virtual_pad *pad, itg_pad_control control, float value) {
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID(pad->id);
    require(joystick);
    float raw = control >= ITG_PAD_LEFT_TRIGGER                           ? 2 * value - 1
                : control == ITG_PAD_LEFT_Y || control == ITG_PAD_RIGHT_Y ? -value
                                                                          : value;
    if (control < ITG_PAD_LEFT_X)
        SDL_JoystickSetVirtualButton(joystick, (int)control, value > 0);
    else
        SDL_JoystickSetVirtualAxis(joystick, (int)control - ITG_PAD_LEFT_X, (Sint16)(raw * SDL_JOYSTICK_AXIS_MAX));
    read_devices(c);
}

void couch_tap(couch *c, const virtual_pad *pad, itg_pad_control button) {
    for (int value = 1; value >= 0; value--) {
        couch_push(c, pad, button, (float)value);
        couch_play(c, 2);
    }
}

void couch_key(itg_key key, bool down) {
    SDL_Keysym keysym = {(SDL_Scancode)key, SDL_GetKeyFromScancode((SDL_Scancode)key)};
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = keysym}});
}

void couch_finger(int finger, finger_phase phase, float x, float y) {
    static const Uint32 types[] = {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP};
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = types[phase], .touchId = 1, .fingerId = finger, .x = x, .y = y}});
}
