/* Slow work done in order on a thread of its own, so that no frame waits for it. Call these from one thread. */
#pragma once

typedef struct itg_worker itg_worker;

itg_worker *itg_worker_new(void);
/* Every job must have been taken back. */
void itg_worker_free(itg_worker *worker);

/* The job is the worker's alone until it is taken back. Where no thread can be had, the work is done at once. */
void itg_worker_add(itg_worker *worker, void (*work)(void *job), void *job);
/* The oldest job, if it is done; otherwise NULL. */
void *itg_worker_take(itg_worker *worker);
/* How many jobs have been added and not taken back. */
int itg_worker_load(const itg_worker *worker);
/* Returns once every job is done. */
void itg_worker_wait(itg_worker *worker);
