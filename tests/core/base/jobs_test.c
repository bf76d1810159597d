#include "core/base/jobs.h"

#include "support/test.h"

#include <sched.h>
#include <stdatomic.h>

enum { TURNS = 1000 };

typedef struct {
    int done[TURNS];
    atomic_int shortest;
} tally;

static void count_turns(void *context, int first, int end) {
    tally *t = context;
    for (int i = first; i < end; i++)
        t->done[i]++;
    if (end - first < t->shortest)
        t->shortest = end - first;
}

TEST(every_turn_is_done_once_in_stretches_of_the_least_length) {
    for (int threads = 1; threads <= 5; threads += 2) {
        itg_jobs *jobs = itg_jobs_new(threads);
        assert_int_equal(itg_jobs_threads(jobs), threads);
        for (int count = 0; count <= TURNS; count += 1 + count / 8) {
            tally t = {.shortest = TURNS};
            itg_jobs_share(jobs, count, 7, count_turns, &t);
            for (int i = 0; i < TURNS; i++)
                assert_int_equal(t.done[i], i < count);
            assert_true(t.shortest >= 7 || t.shortest == count);
        }
        itg_jobs_free(jobs);
    }
}

static void wait_for_the_other(void *context, int first, int end) {
    atomic_int *arrived = context;
    *arrived += end - first;
    while (*arrived < 2)
        sched_yield();
}

/* Alone, the caller would wait in its first stretch for ever. */
TEST(a_helper_wakes_and_works_beside_the_caller) {
    itg_jobs *jobs = itg_jobs_new(2);
    for (int round = 0; round < 5; round++) {
        atomic_int arrived = 0;
        itg_jobs_share(jobs, 2, 1, wait_for_the_other, &arrived);
        assert_int_equal(arrived, 2);
    }
    itg_jobs_free(jobs);
}

TEST(too_many_threads_are_cut_down_to_the_most) {
    itg_jobs *jobs = itg_jobs_new(1000);
    assert_int_equal(itg_jobs_threads(jobs), ITG_MAX_THREADS);
    itg_jobs_free(jobs);
}
