/* Ten minutes of random play in games/ember, recorded as `integral run` records it. Times are the processor's. The cost
 * of recording is measured against a second game that has no checks, a second of each in turn, so that the machine's
 * noise falls on both alike. */
#include "bench.h"

#include "core/base/hash.h"
#include "core/input/monkey.h"
#include "sim/game/recording.h"

#include <time.h>

#define GAME "games/ember"

enum { TICKS = 36000, TURN = 60, SEEKS = 200 };

typedef struct {
    itg_engine *engine;
    itg_bindings bindings;
    itg_monkey monkey;
    double ms;
} player;

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static bool open_player(player *p, int census_interval, itg_error *error) {
    itg_engine_def def = {GAME, itg_standard_registry(), .game = {.census_interval = census_interval}};
    p->engine = itg_engine_open(def, error);
    if (!p->engine)
        return false;

    const itg_world *world = p->engine->world;
    const json_t *actions =
        itg_store_derive(itg_world_store(world), itg_world_settings(world)->actions, &itg_as_json, NULL);
    itg_bindings_read(&p->bindings, actions, NULL, "");
    p->monkey = itg_monkey_new(1);
    return true;
}

static bool take_turn(player *p, itg_error *error) {
    double began = processor_ms();
    bool ok = true;
    for (int i = 0; ok && i < TURN; i++) {
        itg_input input = {{itg_monkey_next(&p->monkey, &p->bindings, itg_world_settings(p->engine->world)->window)}};
        ok = itg_game_tick(p->engine->game, &input, error);
        itg_world_outbox(p->engine->world)->count = 0;
        itg_engine_sync(p->engine);
    }
    p->ms += processor_ms() - began;
    return ok;
}

static bool time_seeks(itg_game *game, double *mean, double *worst, itg_error *error) {
    itg_random random = {1};
    for (int i = 0; i < SEEKS; i++) {
        double began = processor_ms();
        if (!itg_game_seek(game, itg_random_below(&random, TICKS), error))
            return false;
        double taken = processor_ms() - began;
        *mean += taken / SEEKS;
        *worst = fmax(*worst, taken);
    }
    return true;
}

static bool report(const player *recorded, const player *plain, itg_error *error) {
    itg_game *game = recorded->engine->game;
    itg_replay replay;
    itg_buffer file = {0};
    double began = processor_ms(), seek = 0, worst_seek = 0;
    bool ok = itg_record_game(game, (itg_recording_def){0}, &replay, error) && itg_replay_encode(&replay, &file, error);
    double writing = processor_ms() - began;

    ok = ok && time_seeks(game, &seek, &worst_seek, error);
    if (ok)
        printf("{\"workload\":\"replay\",\"peer\":\"%s\",\"ms\":%.4f,\"times_real_time\":%.0f,"
               "\"recording_percent\":%.1f,\"history_megabytes\":%.1f,\"seek_ms\":%.1f,\"worst_seek_ms\":%.1f,"
               "\"file_kilobytes\":%d,\"writing_ms\":%.0f}\n",
               BENCH_PEER, recorded->ms / TICKS, TICKS * itg_world_dt(plain->engine->world) * 1e3 / recorded->ms,
               (recorded->ms / plain->ms - 1) * 100, (double)itg_game_history_bytes(game) / (1 << 20), seek, worst_seek,
               file.count >> 10, writing);
    itg_array_free(&file);
    itg_replay_free(&replay);
    return ok;
}

bool bench_replay(itg_error *error) {
    player recorded = {0}, plain = {0};
    bool ok = open_player(&recorded, ITG_USUAL_CENSUS_INTERVAL, error) && open_player(&plain, 0, error);
    for (int tick = 0; ok && tick < TICKS; tick += TURN)
        ok = take_turn(&recorded, error) && take_turn(&plain, error);
    ok = ok && report(&recorded, &plain, error);

    if (recorded.engine)
        itg_engine_close(recorded.engine);
    if (plain.engine)
        itg_engine_close(plain.engine);
    return ok;
}
