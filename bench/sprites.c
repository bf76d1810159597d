/* The whole workload is scripts/sprites.lua. */
#include "window.h"

static bool build(void *context, itg_engine *engine, itg_error *error) {
    (void)context;
    return bench_add_script(engine, "sprites", error);
}

bool bench_sprites(itg_error *error) {
    return bench_in_window(&(bench_scene){"sprites", .build = build, .check = bench_script_check}, error);
}
