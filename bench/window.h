/* What the engine workloads of peers/README.md share: the window, the 35 frames and the line of results. */
#pragma once

#include "bench.h"

/* The workloads' one texture. */
#define BENCH_TEXTURE "texture.png"
#define BENCH_CONTEXT "bench"

typedef struct {
    char text[512];
} bench_line;

typedef struct {
    const char *name;
    void *context;
    /* Not timed. The game is empty but for BENCH_TEXTURE. */
    bool (*build)(void *context, itg_engine *engine, itg_error *error);
    /* Optional. It follows each frame's tick, and both are in `update_ms`. */
    bool (*after_tick)(void *context, itg_engine *engine, itg_error *error);
    /* After the last frame. */
    double (*check)(void *context, itg_engine *engine);
    /* Optional: a part of the game that is written in C. It finds `context` as the service BENCH_CONTEXT. */
    const itg_system *system;
} bench_scene;

/* Starts this program twice more under Xvfb, the second time with Mesa drawing nothing, and prints the joint result. In
 * those two it runs the scene. */
bool bench_in_window(const bench_scene *scene, itg_error *error);

/* For workloads that go their own way: whether this is a run under Xvfb, and a start of one, which gives the line that
 * it prints. `settings` are assignments for the shell. */
bool bench_is_under_xvfb(void);
bool bench_run_under_xvfb(const char *name, const char *settings, bench_line *line, itg_error *error);
bool bench_run_scene(const bench_scene *scene, itg_error *error);
/* Prints a line with one more field, which holds the `ms` of another. */
void bench_print_joined(const bench_line *line, const char *field, const bench_line *other);

/* Gives the game bench/scripts/NAME.lua, on a node of its own. The project's folder must be the current one. */
bool bench_add_script(itg_engine *engine, const char *name, itg_error *error);
/* Sends `report` to that script, which then writes its check as its node's name. */
double bench_script_check(void *context, itg_engine *engine);

/* The camera of the 3D workloads. */
void bench_add_3d_camera(itg_world *world);
