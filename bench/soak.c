/* A million ticks of random play, or TICKS of them, through the real loop with no window. GAME names the folder. It
 * gives the engine's memory after each fifth, apart from history, which grows to its budget, and what is left at exit.
 */
#include "bench.h"

#include "runtime/app/app.h"

#include <stdlib.h>
#include <time.h>

enum { PARTS = 5 };

static double mebibytes(int64_t bytes) {
    return (double)bytes / (1 << 20);
}

static bool play(itg_app *app, int64_t ticks, itg_error *error) {
    clock_t start = clock();
    printf("{\"workload\":\"soak\",\"peer\":\"%s\",\"mib\":[", BENCH_PEER);
    for (int part = 1; part <= PARTS; part++) {
        while (itg_game_now(itg_app_engine(app)->game) < ticks * part / PARTS)
            if (!itg_app_frame(app))
                return itg_fail(error, "the game ended: %s", itg_app_error(app) ? itg_app_error(app) : "it quit");
        printf("%s%.1f", part > 1 ? "," : "",
               mebibytes(itg_memory_total().bytes - itg_memory_of(ITG_OWNER_GAME).bytes));
        fflush(stdout);
    }
    printf("],\"history_mib\":%.1f,\"ms\":%.3f,", mebibytes(itg_memory_of(ITG_OWNER_GAME).bytes),
           (double)(clock() - start) / CLOCKS_PER_SEC * 1e3 / (double)ticks);
    return true;
}

bool bench_soak(itg_error *error) {
    const char *folder = getenv("GAME") ? getenv("GAME") : "games/ember", *asked = getenv("TICKS");
    int64_t ticks = asked ? strtol(asked, NULL, 10) : 1000000, before = itg_memory_total().blocks;
    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry()}, error);
    if (!engine)
        return false;

    itg_app *app = itg_app_new(engine, (itg_app_def){.headless = true, .monkey = true, .monkey_seed = 1}, error);
    bool played = app && play(app, ticks > PARTS ? ticks : PARTS, error);
    itg_app_free(app);
    itg_engine_close(engine);

    int64_t leaked = itg_memory_total().blocks - before;
    if (played)
        printf("\"leaked_blocks\":%lld,\"check\":%lld}\n", (long long)leaked, (long long)ticks);
    return played && (leaked == 0 || itg_fail(error, "memory leaked"));
}
