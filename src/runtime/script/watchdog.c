#include "runtime/script/watchdog.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { NAP = 100000000, SECOND = 1000000000 }; /* nanoseconds */

struct itg_watchdog {
    _Atomic double seconds;
    void (*bark)(void *context);
    void *context;

    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool started, stopping;

    atomic_bool busy;
    _Atomic clockid_t worker_clock;
    atomic_uint turn, expired_turn;
};

/* False when it is time to stop. */
static bool nap(itg_watchdog *watchdog) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + NAP) / SECOND;
    until.tv_nsec = (until.tv_nsec + NAP) % SECOND;

    pthread_mutex_lock(&watchdog->lock);
    if (!watchdog->stopping)
        pthread_cond_timedwait(&watchdog->wake, &watchdog->lock, &until);
    bool stopping = watchdog->stopping;
    pthread_mutex_unlock(&watchdog->lock);
    return !stopping;
}

static void *keep_watch(void *context) {
    itg_watchdog *watchdog = context;
    unsigned turn = 0;
    double spent = 0, before = 0;
    while (nap(watchdog)) {
        struct timespec time = {0};
        clock_gettime(watchdog->worker_clock, &time);
        double now = (double)time.tv_sec + (double)time.tv_nsec / SECOND;

        if (watchdog->turn != turn) {
            turn = watchdog->turn;
            spent = 0;
        } else if (watchdog->busy) {
            spent += now - before;
        }
        before = now;

        if (spent >= watchdog->seconds) {
            watchdog->expired_turn = turn;
            watchdog->bark(watchdog->context);
        }
    }
    return NULL;
}

itg_watchdog *itg_watchdog_new(double seconds, void (*bark)(void *context), void *context) {
    itg_watchdog *watchdog = itg_new(itg_watchdog);
    *watchdog = (itg_watchdog){.seconds = seconds, .bark = bark, .context = context, .turn = 1};
    pthread_mutex_init(&watchdog->lock, NULL);
    pthread_cond_init(&watchdog->wake, NULL);
    return watchdog;
}

void itg_watchdog_free(itg_watchdog *watchdog) {
    pthread_mutex_lock(&watchdog->lock);
    watchdog->stopping = true;
    pthread_cond_signal(&watchdog->wake);
    pthread_mutex_unlock(&watchdog->lock);

    if (watchdog->started)
        pthread_join(watchdog->thread, NULL);
    pthread_cond_destroy(&watchdog->wake);
    pthread_mutex_destroy(&watchdog->lock);
    itg_free(watchdog);
}

void itg_watchdog_set_limit(itg_watchdog *watchdog, double seconds) {
    watchdog->seconds = seconds;
}

/* Of the time that this thread has run. On Windows no other thread can read that, so the whole process's serves. */
static clockid_t own_clock(void) {
    clockid_t clock = CLOCK_PROCESS_CPUTIME_ID;
#ifndef _WIN32
    pthread_getcpuclockid(pthread_self(), &clock);
#endif
    return clock;
}

void itg_watchdog_set_busy(itg_watchdog *watchdog, bool busy) {
    if (busy)
        atomic_store_explicit(&watchdog->worker_clock, own_clock(), memory_order_relaxed);
    atomic_store_explicit(&watchdog->busy, busy, memory_order_relaxed);

    /* A game with no scripts never needs the thread. */
    if (busy && !watchdog->started)
        watchdog->started = pthread_create(&watchdog->thread, NULL, keep_watch, watchdog) == 0;
}

void itg_watchdog_next_turn(itg_watchdog *watchdog) {
    atomic_fetch_add_explicit(&watchdog->turn, 1, memory_order_relaxed);
}

int itg_watchdog_stride(void) {
    return 0;
}

bool itg_watchdog_expired(itg_watchdog *watchdog) {
    return watchdog->expired_turn == watchdog->turn;
}
