/* The opening view of a game in a window of 1280x720, through the real loop with its adaptive render scale. GAME names
 * its folder. With no display it draws off screen. */
#include "bench.h"

#include "runtime/app/app.h"

#include <stdlib.h>
#include <time.h>

#define WARM_UP_SECONDS 6
#define SECONDS 6

static int run_for(itg_app *app, double seconds) {
    int frames = 0;
    for (double end = itg_clock() + seconds; itg_clock() < end && itg_app_frame(app);)
        frames++;
    return frames;
}

static void measure(itg_app *app) {
    run_for(app, WARM_UP_SECONDS);
    clock_t processor = clock();
    double start = itg_clock();
    int frames = itg_maxi(run_for(app, SECONDS), 1);
    double ms = (itg_clock() - start) * 1e3 / frames;

    itg_render_statistics statistics = itg_renderer_statistics(itg_app_renderer(app));
    printf("{\"workload\":\"frames\",\"peer\":\"%s\",\"ms\":%.1f,\"per_second\":%.1f,\"scale\":%.3f,"
           "\"processor_ms\":%.1f,\"draw_calls\":%d,\"check\":%d}\n",
           BENCH_PEER, ms, 1e3 / ms, statistics.scale, (double)(clock() - processor) / CLOCKS_PER_SEC * 1e3 / frames,
           statistics.draw_calls, statistics.triangles);
}

bool bench_frames(itg_error *error) {
    if (!getenv("DISPLAY"))
        setenv("SDL_VIDEODRIVER", "offscreen", false);
    const char *folder = getenv("GAME") ? getenv("GAME") : "games/ember";
    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry()}, error);
    if (!engine)
        return false;

    /* With a limit on its ticks, a game does not idle in a window that has no focus. */
    itg_app_def def = {.width = 1280, .height = 720, .limited = true, .ticks = INT64_MAX};
    itg_app *app = itg_app_new(engine, def, error);
    bool opened = app != NULL;
    if (opened)
        measure(app);
    itg_app_free(app);
    itg_engine_close(engine);
    return opened;
}
