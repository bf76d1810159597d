#include "device/platform/state.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* One request often arrives twice, sent to the process and to its group, so only a late repeat means "now". */
enum { PATIENCE_SECONDS = 2 };

/* A signal handler can reach nothing but globals. */
static atomic_bool waiting;
static atomic_llong first_came;

static void note_interrupt(int number) {
    long long now = time(NULL);
    if (!first_came)
        first_came = now;
    waiting = true;

    signal(number, now - first_came < PATIENCE_SECONDS ? note_interrupt : SIG_DFL);
    if (now - first_came >= PATIENCE_SECONDS)
        raise(number);
}

void itg_catch_interrupts(void) {
    waiting = false;
    first_came = 0;
    signal(SIGINT, note_interrupt);
    signal(SIGTERM, note_interrupt);
}

void itg_release_interrupts(void) {
    /* A process that is already ending in answer to one must be left to finish. */
    if (first_came)
        return;

    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}

bool itg_take_interrupt(void) {
    return waiting && atomic_exchange(&waiting, false);
}
