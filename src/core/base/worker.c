#include "core/base/worker.h"

#include "core/base/array.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    void (*work)(void *job);
    void *job;
} task;

struct itg_worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool threaded, stopping;

    ITG_ARRAY(task) tasks;
    int done; /* how many of the first tasks are */
};

static void *serve(void *context) {
    itg_worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        if (worker->done == worker->tasks.count) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }

        task next = worker->tasks.items[worker->done];
        pthread_mutex_unlock(&worker->lock);
        next.work(next.job);
        pthread_mutex_lock(&worker->lock);
        worker->done++;
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

itg_worker *itg_worker_new(void) {
    itg_worker *worker = itg_new(itg_worker);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    worker->threaded = pthread_create(&worker->thread, NULL, serve, worker) == 0;
    return worker;
}

void itg_worker_free(itg_worker *worker) {
    if (!worker)
        return;

    assert(worker->tasks.count == 0);
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    if (worker->threaded)
        pthread_join(worker->thread, NULL);

    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    itg_array_free(&worker->tasks);
    itg_free(worker);
}

void itg_worker_add(itg_worker *worker, void (*work)(void *job), void *job) {
    if (!worker->threaded) {
        work(job);
        worker->done++;
    }

    pthread_mutex_lock(&worker->lock);
    itg_push(&worker->tasks, (task){work, job});
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void *itg_worker_take(itg_worker *worker) {
    void *job = NULL;
    pthread_mutex_lock(&worker->lock);
    if (worker->done > 0) {
        job = worker->tasks.items[0].job;
        itg_remove(&worker->tasks, 0);
        worker->done--;
    }
    pthread_mutex_unlock(&worker->lock);
    return job;
}

int itg_worker_load(const itg_worker *worker) {
    return worker->tasks.count;
}

void itg_worker_wait(itg_worker *worker) {
    pthread_mutex_lock(&worker->lock);
    while (worker->done < worker->tasks.count)
        pthread_cond_wait(&worker->changed, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
}
