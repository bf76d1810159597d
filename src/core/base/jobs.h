/* Threads that help one caller through a loop whose turns do not depend on each other. */
#pragma once

typedef struct itg_jobs itg_jobs;

enum { ITG_MAX_THREADS = 16 };

/* A World that is provided with an itg_jobs under this name uses it. Its results are the same either way. */
#define ITG_JOBS_SERVICE "jobs"

/* `threads` counts the caller's own. NULL for one, and where no other can be had, as in a browser. Every call here
 * takes NULL, and then works on the caller's thread. */
itg_jobs *itg_jobs_new(int threads);
void itg_jobs_free(itg_jobs *jobs);
int itg_jobs_threads(const itg_jobs *jobs);

/* Does the turns from `first` up to, but not, `end`. */
typedef void itg_job(void *context, int first, int end);

/* Cuts the turns from 0 to `count` into stretches of `least` or more, and returns when all are done. Where the cuts
 * fall and which thread takes a stretch must make no difference to the result. A job must not call this. */
void itg_jobs_share(itg_jobs *jobs, int count, int least, itg_job *job, void *context);
