#include "device/platform/browser.h"

bool itg_in_browser(void) {
    return false;
}

bool itg_browser_is_touched(void) {
    return false;
}

bool itg_browser_await_frame(itg_platform *platform, int cap) {
    (void)platform;
    (void)cap;
    return false;
}

bool itg_browser_renewed_graphics(itg_platform *platform) {
    (void)platform;
    return false;
}

void itg_browser_offer(const char *path) {
    (void)path;
}

void itg_browser_show_buttons(bool shown) {
    (void)shown;
}
