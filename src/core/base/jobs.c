#include "core/base/jobs.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    /* Loops come in bursts, microseconds apart, and waking a thread takes longer than one of them does. */
    LOOKS_BEFORE_RESTING = 1 << 13,
    CACHE_LINE = 64,
};

/* A thread is always offered the same stretch, so that the data stays in its core's cache from one loop to the next. */
typedef struct {
    itg_jobs *jobs;
    pthread_t thread;
    atomic_bool offered;
    char apart[CACHE_LINE];
} seat;

struct itg_jobs {
    seat seats[ITG_MAX_THREADS]; /* the first is the caller's */
    int threads;

    itg_job *job;
    void *context;
    int count, stretches;
    atomic_int unfinished;

    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_int sleepers;
    bool stopping;
};

static void pause_briefly(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static int cut_before(const itg_jobs *jobs, int stretch) {
    return (int)((int64_t)jobs->count * stretch / jobs->stretches);
}

/* False if it is not on offer, or another thread was quicker. */
static bool take_stretch(itg_jobs *jobs, int stretch) {
    atomic_bool *offered = &jobs->seats[stretch].offered;
    if (!*offered || !atomic_exchange(offered, false))
        return false;

    jobs->job(jobs->context, cut_before(jobs, stretch), cut_before(jobs, stretch + 1));
    jobs->unfinished--;
    return true;
}

/* False when it is time to stop. */
static bool rest(seat *own) {
    itg_jobs *jobs = own->jobs;
    pthread_mutex_lock(&jobs->lock);
    jobs->sleepers++;
    if (!own->offered && !jobs->stopping)
        pthread_cond_wait(&jobs->wake, &jobs->lock);
    jobs->sleepers--;
    bool stopping = jobs->stopping;
    pthread_mutex_unlock(&jobs->lock);
    return !stopping;
}

static void *help(void *context) {
    seat *own = context;
    while (rest(own))
        for (int looks = 0; looks < LOOKS_BEFORE_RESTING; pause_briefly())
            looks = take_stretch(own->jobs, (int)(own - own->jobs->seats)) ? 0 : looks + 1;
    return NULL;
}

itg_jobs *itg_jobs_new(int threads) {
    itg_jobs *jobs = itg_new(itg_jobs);
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->wake, NULL);
    for (jobs->threads = 1; jobs->threads < threads && jobs->threads < ITG_MAX_THREADS; jobs->threads++) {
        seat *next = &jobs->seats[jobs->threads];
        next->jobs = jobs;
        if (pthread_create(&next->thread, NULL, help, next) != 0)
            break;
    }

    if (jobs->threads > 1)
        return jobs;
    itg_jobs_free(jobs);
    return NULL;
}

static void wake_all(itg_jobs *jobs, bool to_stop) {
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = to_stop;
    pthread_cond_broadcast(&jobs->wake);
    pthread_mutex_unlock(&jobs->lock);
}

void itg_jobs_free(itg_jobs *jobs) {
    if (!jobs)
        return;

    wake_all(jobs, true);
    for (int i = 1; i < jobs->threads; i++)
        pthread_join(jobs->seats[i].thread, NULL);
    pthread_cond_destroy(&jobs->wake);
    pthread_mutex_destroy(&jobs->lock);
    itg_free(jobs);
}

int itg_jobs_threads(const itg_jobs *jobs) {
    return jobs ? jobs->threads : 1;
}

void itg_jobs_share(itg_jobs *jobs, int count, int least, itg_job *job, void *context) {
    if (!jobs || count / least < 2) {
        job(context, 0, count);
        return;
    }

    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->unfinished = jobs->stretches = count / least < jobs->threads ? count / least : jobs->threads;
    for (int i = 0; i < jobs->stretches; i++)
        jobs->seats[i].offered = true;
    if (jobs->sleepers > 0)
        wake_all(jobs, false);

    /* The caller never waits for a helper to begin, so a machine with no core to spare loses little. */
    for (int i = 0; i < jobs->stretches; i++)
        take_stretch(jobs, i);
    for (int64_t looks = 0; jobs->unfinished > 0; looks++)
        looks < LOOKS_BEFORE_RESTING ? pause_briefly() : (void)sched_yield();
}
