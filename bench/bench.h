/* The workloads of peers/README.md, one to a file. Each prints its JSON line on stdout, or returns false. */
#pragma once

#include "runtime/api/standard.h"
#include "sim/game/engine.h"

#define BENCH_PEER "integral"

static inline itg_vec3 bench_vec3(const float numbers[3]) {
    return itg_v3(numbers[0], numbers[1], numbers[2]);
}

/* An empty game on as many threads as THREADS asks for, or NULL. It takes the registry. */
itg_engine *bench_open_engine_with(itg_registry *registry, itg_error *error);

/* An empty game with every standard component, or NULL. */
static inline itg_engine *bench_open_engine(itg_error *error) {
    return bench_open_engine_with(itg_standard_registry(), error);
}

bool bench_broadphase(itg_error *error);
bool bench_raycast(itg_error *error);
bool bench_narrowphase(itg_error *error);
bool bench_pile(itg_error *error);
bool bench_skinning(itg_error *error);
bool bench_models(itg_error *error);
bool bench_tree(itg_error *error);
bool bench_sprites(itg_error *error);
bool bench_startup(itg_error *error);

/* Our own, with no peer. */
bool bench_level(itg_error *error);
bool bench_streaming(itg_error *error);
bool bench_replay(itg_error *error);
bool bench_handles(itg_error *error);
bool bench_paths(itg_error *error);
bool bench_trail(itg_error *error);
bool bench_voices(itg_error *error);
bool bench_rollback(itg_error *error);
bool bench_soak(itg_error *error);
bool bench_frames(itg_error *error);
bool bench_lights(itg_error *error);
