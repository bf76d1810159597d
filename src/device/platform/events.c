#include "device/platform/state.h"

_Static_assert(ITG_KEY_KEYPAD_PERIOD - SDL_SCANCODE_KP_PERIOD == 0 && ITG_KEY_RIGHT_SUPER - SDL_SCANCODE_RGUI == 0,
               "keys are SDL's scancodes");
_Static_assert(ITG_PAD_RIGHT - SDL_CONTROLLER_BUTTON_DPAD_RIGHT == 0 &&
                   ITG_PAD_RIGHT_TRIGGER - ITG_PAD_LEFT_X == SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               "a pad's controls are SDL's buttons and then its axes");

static itg_key key_at(int scancode) {
    return scancode >= 0 && itg_key_name((itg_key)scancode) ? (itg_key)scancode : ITG_NO_KEY;
}

/* A letter of another alphabet goes by its place, so that Ctrl+Z works there too. */
static itg_key key_labelled(SDL_Keysym keysym) {
    static const char printed[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./";
    if (keysym.sym & SDLK_SCANCODE_MASK)
        return key_at(keysym.sym & ~SDLK_SCANCODE_MASK);

    const char *found = keysym.sym > 0 && keysym.sym < 128 ? strchr(printed, keysym.sym) : NULL;
    return key_at(found ? ITG_KEY_A + (int)(found - printed) : (int)keysym.scancode);
}

static bool read_key(itg_platform *platform, const SDL_KeyboardEvent *from, itg_device_event *event) {
    Uint16 held = from->keysym.mod;
    platform->modifiers = (held & KMOD_SHIFT ? ITG_SHIFT : 0) | (held & KMOD_CTRL ? ITG_CTRL : 0) |
                          (held & KMOD_ALT ? ITG_ALT : 0) | (held & KMOD_GUI ? ITG_SUPER : 0);

    event->kind = ITG_KEY_EVENT;
    event->key = key_at(from->keysym.scancode);
    event->label = key_labelled(from->keysym);
    event->down = from->state == SDL_PRESSED;
    event->repeat = from->repeat;
    return event->key || event->label;
}

static void set_text(itg_platform *platform, const char *text, itg_device_event *event) {
    itg_buffer_truncate(&platform->event_text, 0);
    itg_append_text(&platform->event_text, text);
    event->text = itg_buffer_text(&platform->event_text);
}

static bool read_text(itg_platform *platform, const SDL_TextInputEvent *from, itg_device_event *event) {
    event->kind = ITG_TEXT_TYPED;
    set_text(platform, from->text, event);
    return true;
}

static itg_vec2 in_pixels(const itg_platform *platform, int x, int y) {
    return itg_scale2(itg_v2((float)x, (float)y), itg_platform_window(platform).scale);
}

static bool read_drop(itg_platform *platform, const SDL_DropEvent *from, itg_device_event *event) {
    /* The window hears of no motion while something is dragged over it. */
    int x, y, left, top;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(platform->window, &left, &top);
    platform->pointer = in_pixels(platform, x - left, y - top);

    event->kind = ITG_FILE_DROPPED;
    set_text(platform, from->file, event);
    SDL_free(from->file);
    return true;
}

static bool read_motion(itg_platform *platform, const SDL_MouseMotionEvent *from, itg_device_event *event) {
    platform->pointer = in_pixels(platform, from->x, from->y);
    event->kind = ITG_MOUSE_MOVED;
    event->by_finger = from->which == SDL_TOUCH_MOUSEID;
    event->motion = in_pixels(platform, from->xrel, from->yrel);
    return true;
}

static bool read_button(itg_platform *platform, const SDL_MouseButtonEvent *from, itg_device_event *event) {
    static const itg_mouse_button buttons[] = {
        [SDL_BUTTON_LEFT] = ITG_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = ITG_MOUSE_MIDDLE,
        [SDL_BUTTON_RIGHT] = ITG_MOUSE_RIGHT, [SDL_BUTTON_X1] = ITG_MOUSE_BACK,
        [SDL_BUTTON_X2] = ITG_MOUSE_FORWARD,
    };
    if (from->button >= ITG_COUNT(buttons))
        return false;

    platform->pointer = in_pixels(platform, from->x, from->y);
    event->kind = ITG_MOUSE_EVENT;
    event->by_finger = from->which == SDL_TOUCH_MOUSEID;
    event->button = buttons[from->button];
    event->down = from->state == SDL_PRESSED;
    event->clicks = from->clicks;
    return true;
}

static bool read_wheel(const SDL_MouseWheelEvent *from, itg_device_event *event) {
    event->kind = ITG_WHEEL_TURNED;
    event->motion = itg_v2(from->preciseX, from->preciseY);
    return true;
}

/* A laptop's touch pad has fingers too, but they are not on the screen. */
static bool read_finger(itg_platform *platform, const SDL_TouchFingerEvent *from, itg_device_event *event) {
    if (from->touchId == SDL_MOUSE_TOUCHID || SDL_GetTouchDeviceType(from->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return false;

    itg_window window = itg_platform_window(platform);
    platform->pointer = itg_v2(from->x * (float)window.width, from->y * (float)window.height);
    event->kind = from->type == SDL_FINGERMOTION ? ITG_FINGER_MOVED : ITG_FINGER_EVENT;
    event->finger = from->fingerId;
    event->down = from->type != SDL_FINGERUP;
    return true;
}

static bool read_plug(const SDL_ControllerDeviceEvent *from, itg_device_event *event) {
    if (from->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(from->which));
        event->kind = ITG_PAD_UNPLUGGED;
        event->pad = from->which;
        return true;
    }

    return itg_open_pad(from->which, event);
}

static bool read_pad_button(const SDL_ControllerButtonEvent *from, itg_device_event *event) {
    event->kind = ITG_PAD_EVENT;
    event->pad = from->which;
    event->control = (itg_pad_control)from->button;
    event->value = from->state == SDL_PRESSED;
    return from->button <= ITG_PAD_RIGHT;
}

static bool read_pad_axis(const SDL_ControllerAxisEvent *from, itg_device_event *event) {
    event->kind = ITG_PAD_EVENT;
    event->pad = from->which;
    event->control = (itg_pad_control)(ITG_PAD_LEFT_X + from->axis);
    event->value = itg_max((float)from->value / SDL_JOYSTICK_AXIS_MAX, -1);
    if (event->control == ITG_PAD_LEFT_Y || event->control == ITG_PAD_RIGHT_Y)
        event->value = -event->value;
    return event->control < ITG_PAD_COUNT;
}

static bool read_window(itg_platform *platform, const SDL_WindowEvent *from, itg_device_event *event) {
    switch (from->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST: {
        bool lost = from->event == SDL_WINDOWEVENT_FOCUS_LOST, changed = lost != platform->unfocused;
        platform->unfocused = lost;
        event->kind = lost ? ITG_FOCUS_LOST : ITG_FOCUS_GAINED;
        return changed;
    }
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_SIZE_CHANGED:
    case SDL_WINDOWEVENT_RESTORED:
        event->kind = ITG_WINDOW_CHANGED;
        return true;
    case SDL_WINDOWEVENT_LEAVE:
        event->kind = ITG_MOUSE_EXITED;
        return true;
    default:
        return false;
    }
}

/* False for what the engine has no use for. */
static bool translate(itg_platform *platform, const SDL_Event *from, itg_device_event *event) {
    *event = (itg_device_event){0};
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return read_key(platform, &from->key, event);
    case SDL_TEXTINPUT:
        return read_text(platform, &from->text, event);
    case SDL_MOUSEMOTION:
        return read_motion(platform, &from->motion, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return read_button(platform, &from->button, event);
    case SDL_MOUSEWHEEL:
        return read_wheel(&from->wheel, event);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return read_finger(platform, &from->tfinger, event);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        return read_plug(&from->cdevice, event);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return read_pad_button(&from->cbutton, event);
    case SDL_CONTROLLERAXISMOTION:
        return read_pad_axis(&from->caxis, event);
    case SDL_DROPFILE:
        return read_drop(platform, &from->drop, event);
    case SDL_WINDOWEVENT:
        return read_window(platform, &from->window, event);
    case SDL_QUIT:
        event->kind = ITG_CLOSE_REQUESTED;
        return true;
    default:
        return false;
    }
}

bool itg_platform_poll(itg_platform *platform, itg_device_event *event) {
    if (platform->catches_interrupts && itg_take_interrupt()) {
        *event = (itg_device_event){.kind = ITG_INTERRUPTED};
        return true;
    }
    if (platform->headless)
        return false;

    for (SDL_Event from; SDL_PollEvent(&from);)
        if (translate(platform, &from, event)) {
            event->modifiers = platform->modifiers;
            event->position = platform->pointer;
            return true;
        }
    return false;
}

uint32_t itg_key_character(itg_key key) {
    SDL_Keycode printed = SDL_GetKeyFromScancode((SDL_Scancode)key);
    return printed & SDLK_SCANCODE_MASK || printed <= ' ' || printed == SDLK_DELETE ? 0 : (uint32_t)printed;
}
