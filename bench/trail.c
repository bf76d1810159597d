/* The editor's trail in ember: three seconds of recorded input, traced again after each move of a ledge. */
#include "bench.h"

#include "tools/editor/time/trail.h"

#include <time.h>

enum { TICKS = 180, MOVES = 41 };

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return ITG_COMPARE(*(const double *)a, *(const double *)b);
}

/* Runs and jumps through the meadow, and goes back to the middle of that. */
static bool play_and_rewind(itg_engine *engine, itg_error *error) {
    itg_world *world = engine->world;
    int across = itg_action_find(world, "move_x", error), jump = itg_action_find(world, "jump", error);
    itg_set_world_position(world, itg_trail_subject(world, 0), itg_v3(-12, 1, 0));
    bool ok = across >= 0 && jump >= 0;
    for (int tick = 0; ok && tick < 2 * TICKS; tick++) {
        itg_input input = {0};
        input.players[0].actions[across] = tick > TICKS - 60;
        input.players[0].actions[jump] = tick % 60 < 40;
        ok = itg_game_tick(engine->game, &input, error);
    }
    return ok && itg_game_seek(engine->game, TICKS, error);
}

static bool drag(itg_engine *engine, double times[MOVES], itg_error *error) {
    itg_trail trail = {0};
    itg_engine_sync(engine);
    itg_id ledge = itg_node_id(engine->world, itg_find(engine->world, ITG_NO_NODE, "high ledge"));
    bool ok = true;
    for (int i = 0; ok && i < MOVES; i++) {
        double start = processor_ms();
        json_t *position = json_pack("[ff]", 10.2 - 0.1 * i, 4.4 - 0.05 * i);
        ok = itg_document_set(engine->document, ledge, "position", position, error);
        json_decref(position);
        itg_engine_sync(engine);
        itg_trace_future(&trail, engine, 0, TICKS);
        times[i] = processor_ms() - start;
        ok = ok && (trail.recorded == TICKS + 1 || itg_fail(error, "the trail has only %d points", trail.recorded));
    }
    itg_trail_free(&trail);
    return ok;
}

bool bench_trail(itg_error *error) {
    double times[MOVES];
    itg_engine *engine =
        itg_engine_open((itg_engine_def){.folder = "games/ember", .registry = itg_standard_registry()}, error);
    bool ok = engine && play_and_rewind(engine, error) && drag(engine, times, error);
    if (engine)
        itg_engine_close(engine);
    if (!ok)
        return false;

    itg_sort(times, MOVES, sizeof *times, compare_times);
    printf("{\"workload\":\"trail\",\"peer\":\"%s\",\"ms\":%.1f,\"worst_ms\":%.1f}\n", BENCH_PEER, times[MOVES / 2],
           times[MOVES - 1]);
    return true;
}
