/* With no thread to keep watch, the worker looks at the clock itself. Most turns are over before the first look, and so
 * never read it. */
#include "runtime/script/watchdog.h"

#include "core/base/memory.h"
#include "device/platform/platform.h"

enum { STRIDE = 20000 };

struct itg_watchdog {
    double limit, spent;
    double last_look; /* zero until this turn has had one */
    bool busy;
};

static void look(itg_watchdog *watchdog) {
    double now = itg_clock();
    if (watchdog->busy && watchdog->last_look > 0)
        watchdog->spent += now - watchdog->last_look;
    watchdog->last_look = now;
}

itg_watchdog *itg_watchdog_new(double seconds, void (*bark)(void *context), void *context) {
    (void)bark;
    (void)context;
    itg_watchdog *watchdog = itg_new(itg_watchdog);
    watchdog->limit = seconds;
    return watchdog;
}

void itg_watchdog_free(itg_watchdog *watchdog) {
    itg_free(watchdog);
}

void itg_watchdog_set_limit(itg_watchdog *watchdog, double seconds) {
    watchdog->limit = seconds;
}

int itg_watchdog_stride(void) {
    return STRIDE;
}

void itg_watchdog_set_busy(itg_watchdog *watchdog, bool busy) {
    if (watchdog->last_look > 0 && busy != watchdog->busy)
        look(watchdog);
    watchdog->busy = busy;
}

void itg_watchdog_next_turn(itg_watchdog *watchdog) {
    watchdog->spent = watchdog->last_look = 0;
}

bool itg_watchdog_expired(itg_watchdog *watchdog) {
    look(watchdog);
    return watchdog->spent >= watchdog->limit;
}
