#include "device/platform/browser.h"

bool itg_in_browser(void) {
    return false;
}

bool itg_browser_is_touched(void) {
    return false;
}

void itg_browser_take_over(itg_platform *platform, const itg_browser_loop *loop) {
    (void)platform;
    (void)loop;
}

void itg_browser_offer(const char *path) {
    (void)path;
}

void itg_browser_show_buttons(bool shown) {
    (void)shown;
}
