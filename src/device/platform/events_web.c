/* The page's events are objects with the members of itg_device_event, and a name for their kind. */
#include "device/platform/page.h"

#include "core/base/hash.h"

static double number(const json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

static bool flag(const json_t *object, const char *name) {
    return json_is_true(json_object_get(object, name));
}

static const char *text(const json_t *object, const char *name) {
    const char *value = json_string_value(json_object_get(object, name));
    return value ? value : "";
}

static itg_vec2 pair(const json_t *object, const char *x, const char *y) {
    return itg_v2((float)number(object, x), (float)number(object, y));
}

static itg_key key(const json_t *object, const char *name) {
    itg_key found = (itg_key)number(object, name);
    return itg_key_name(found) ? found : ITG_NO_KEY;
}

/* Its place in the list, or zero. */
static int choice(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (names[i] && strcmp(names[i], name) == 0)
            return i;
    return 0;
}

static itg_device_event read_event(const json_t *from) {
    static const char *const kinds[] = {
        [ITG_KEY_EVENT] = "key",        [ITG_TEXT_TYPED] = "text",          [ITG_MOUSE_MOVED] = "mouseMoved",
        [ITG_MOUSE_EVENT] = "mouse",    [ITG_WHEEL_TURNED] = "wheel",       [ITG_MOUSE_EXITED] = "mouseExited",
        [ITG_PAD_PLUGGED] = "plugged",  [ITG_PAD_UNPLUGGED] = "unplugged",  [ITG_PAD_EVENT] = "pad",
        [ITG_FINGER_EVENT] = "finger",  [ITG_FINGER_MOVED] = "fingerMoved", [ITG_FOCUS_GAINED] = "focused",
        [ITG_FOCUS_LOST] = "unfocused", [ITG_WINDOW_CHANGED] = "changed",   [ITG_FILE_DROPPED] = "dropped",
    };
    static const char *const styles[] = {
        [ITG_STYLE_XBOX] = "xbox", [ITG_STYLE_PLAYSTATION] = "playstation", [ITG_STYLE_SWITCH] = "switch"};

    const char *make = text(from, "make");
    return (itg_device_event){
        .kind = (itg_device_event_kind)choice(text(from, "kind"), kinds, ITG_COUNT(kinds)),
        .modifiers = (unsigned)number(from, "modifiers"),
        .key = key(from, "key"),
        .label = key(from, "label"),
        .down = flag(from, "down"),
        .repeat = flag(from, "repeat"),
        .position = pair(from, "x", "y"),
        .motion = pair(from, "dx", "dy"),
        .button = (itg_mouse_button)number(from, "button"),
        .clicks = (int)number(from, "clicks"),
        .finger = (int64_t)number(from, "finger"),
        .pad = (int)number(from, "pad"),
        .style = (itg_device_style)choice(text(from, "style"), styles, ITG_COUNT(styles)),
        .identity = *make ? itg_hash(make, strlen(make), 0) : 0,
        .control = (itg_pad_control)number(from, "control"),
        .value = (float)number(from, "value"),
        .text = text(from, "text"),
    };
}

void itg_page_catch_up(itg_platform *platform) {
    json_t *news = itg_page_ask("news", "[]");
    if (!news)
        return;

    platform->window = (itg_window){
        .width = (int)number(news, "width"),
        .height = (int)number(news, "height"),
        .scale = (float)number(news, "scale"),
        .fullscreen = flag(news, "fullscreen"),
        .vsync = true,
        .minimised = flag(news, "blind"),
        .focused = flag(news, "focused"),
    };
    if (flag(news, "renewed")) {
        itg_page_renew_context();
        platform->renewals++;
    }

    json_decref(platform->events);
    platform->events = json_incref(json_object_get(news, "events"));
    platform->events_read = 0;
    json_decref(news);
}

bool itg_platform_poll(itg_platform *platform, itg_device_event *event) {
    const json_t *next = json_array_get(platform->events, platform->events_read);
    if (!next)
        return false;

    platform->events_read++;
    *event = read_event(next);
    return true;
}
