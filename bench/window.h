/* What the engine workloads of peers/README.md share: the window, the 35 frames and the line of results. */
#pragma once

#include "bench.h"

/* The workloads' one texture. */
#define BENCH_TEXTURE "texture.png"

typedef struct {
    const char *name;
    void *context;
    /* Not timed. The game is empty but for BENCH_TEXTURE. */
    bool (*build)(void *context, itg_engine *engine, itg_error *error);
    /* Optional. It comes before each frame's tick, and frames count from 1. Both are in `update_ms`. */
    bool (*update)(void *context, itg_engine *engine, int frame, itg_error *error);
    /* Optional, and in `update_ms` too. */
    bool (*after_tick)(void *context, itg_engine *engine, itg_error *error);
    /* After the last frame. */
    double (*check)(void *context, itg_engine *engine);
} bench_scene;

/* Starts this program twice more under Xvfb, the second time with Mesa drawing nothing, and prints the joint result. In
 * those two it runs the scene. */
bool bench_in_window(const bench_scene *scene, itg_error *error);

/* The camera of the 3D workloads. */
void bench_add_3d_camera(itg_world *world);
