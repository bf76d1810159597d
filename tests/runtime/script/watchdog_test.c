#include "runtime/script/watchdog.h"

#include "support/test.h"

#include <stdatomic.h>
#include <time.h>

static void note_bark(void *barked) {
    *(atomic_bool *)barked = true;
}

TEST(only_the_processors_time_counts) {
    atomic_bool barked = false;
    itg_watchdog *watchdog = itg_watchdog_new(0.05, note_bark, &barked);
    itg_watchdog_set_busy(watchdog, true);
    nanosleep(&(struct timespec){.tv_nsec = 450000000}, NULL);
    assert_false(barked);

    while (!barked)
        continue;
    assert_true(itg_watchdog_expired(watchdog));
    itg_watchdog_next_turn(watchdog);
    assert_false(itg_watchdog_expired(watchdog));
    itg_watchdog_free(watchdog);
}
