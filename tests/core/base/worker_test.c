#include "core/base/worker.h"

#include "support/test.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t *gate;
    int *counter, turn;
} counting_job;

static void count(void *context) {
    counting_job *job = context;
    pthread_mutex_lock(job->gate);
    job->turn = (*job->counter)++;
    pthread_mutex_unlock(job->gate);
}

TEST(jobs_never_hold_up_the_caller_and_come_back_in_order) {
    enum { JOBS = 100 };
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    counting_job jobs[JOBS];
    int counter = 0;
    itg_worker *worker = itg_worker_new();

    pthread_mutex_lock(&gate);
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (counting_job){&gate, &counter, -1};
        itg_worker_add(worker, count, &jobs[i]);
    }
    assert_null(itg_worker_take(worker));
    assert_int_equal(itg_worker_load(worker), JOBS);
    pthread_mutex_unlock(&gate);

    itg_worker_wait(worker);
    for (int i = 0; i < JOBS; i++) {
        assert_ptr_equal(itg_worker_take(worker), &jobs[i]);
        assert_int_equal(jobs[i].turn, i);
    }
    assert_null(itg_worker_take(worker));
    itg_worker_free(worker);
}
