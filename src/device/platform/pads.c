/* Finding pads, telling their makes apart, and shaking them. */
#include "device/platform/state.h"

#include "core/base/hash.h"

#define LONGEST_RUMBLE 30.0f

void itg_platform_find_pads(itg_platform *platform) {
    if (platform->headless || platform->has_found_pads)
        return;

    /* Otherwise SDL drops them whenever it believes the focus to be elsewhere, which the loop knows better. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* Buttons go by their places, as keys do. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    platform->has_found_pads = true;
}

static itg_device_style style_of(SDL_GameController *pad) {
    enum { SONY = 0x054c, NINTENDO = 0x057e };
    SDL_GameControllerType type = SDL_GameControllerGetType(pad);
    Uint16 maker = SDL_GameControllerGetVendor(pad);
    if (maker == SONY || type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
        type == SDL_CONTROLLER_TYPE_PS5)
        return ITG_STYLE_PLAYSTATION;
    return maker == NINTENDO || type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? ITG_STYLE_SWITCH : ITG_STYLE_XBOX;
}

bool itg_open_pad(int index, itg_device_event *event) {
    SDL_GameController *pad = SDL_GameControllerOpen(index);
    if (!pad)
        return false;

    SDL_JoystickGUID make = SDL_JoystickGetDeviceGUID(index);
    const char *serial = SDL_GameControllerGetSerial(pad);
    event->kind = ITG_PAD_PLUGGED;
    event->pad = SDL_JoystickGetDeviceInstanceID(index);
    event->style = style_of(pad);
    event->identity = itg_hash(&make, sizeof make, serial ? itg_hash(serial, strlen(serial), 0) : 0);
    return true;
}

void itg_platform_rumble(itg_platform *platform, int pad, float low, float high, float seconds) {
    SDL_GameController *found = platform->has_found_pads ? SDL_GameControllerFromInstanceID(pad) : NULL;
    if (!found)
        return;

    /* To SDL, no time at all means for ever. */
    float strongest = seconds > 0 ? UINT16_MAX : 0;
    SDL_GameControllerRumble(found, (Uint16)(itg_clamp(low, 0, 1) * strongest),
                             (Uint16)(itg_clamp(high, 0, 1) * strongest),
                             (Uint32)(itg_clamp(seconds, 0.001f, LONGEST_RUMBLE) * 1000 + 0.5f));
}
