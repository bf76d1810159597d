/* The workloads of peers/README.md, one to a file. Each prints its JSON line on stdout, or returns false. */
#pragma once

#include "integral/error.h"

#define BENCH_PEER "integral"

bool bench_broadphase(itg_error *error);
bool bench_raycast(itg_error *error);
bool bench_narrowphase(itg_error *error);
bool bench_pile(itg_error *error);

/* Our own, with no peer. */
bool bench_level(itg_error *error);
bool bench_handles(itg_error *error);
