/* Network play in games/ember. First the cost of going back 8 ticks, in every frame of 30 seconds of random play: the
 * restore, the ticks with their record, and the snapshots. Times are the processor's. Then the traffic of two
 * and of four random players, on a pretend network that loses 10% and delays 30 to 70 ms each way. */
#include "bench.h"

#include "core/input/monkey.h"
#include "device/net/pretend.h"
#include "device/net/session.h"

#include <time.h>

#define GAME "games/ember"

enum { DEPTH = 8, ROLLBACKS = 1800, FRAMES = 600 };

typedef struct {
    itg_engine *engine;
    itg_bindings bindings;
    itg_monkey monkey;
    itg_rollback *rollback;
    itg_transport *transport;
    itg_session *session;
} machine;

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static void deliver(void *context) {
    itg_world_outbox(((machine *)context)->engine->world)->count = 0;
}

static bool open_machine(machine *m, int player, int players, itg_error *error) {
    itg_engine_def def = {GAME, itg_standard_registry(), .game = {.census_interval = ITG_USUAL_CENSUS_INTERVAL}};
    m->engine = itg_engine_open(def, error);
    if (!m->engine)
        return false;

    const itg_world *world = m->engine->world;
    const json_t *actions =
        itg_store_derive(itg_world_store(world), itg_world_settings(world)->actions, &itg_as_json, NULL);
    itg_bindings_read(&m->bindings, actions, NULL, "");
    m->monkey = itg_monkey_new((uint64_t)player + 1);
    m->rollback = itg_rollback_new(m->engine->game, (itg_rollback_def){players, player == 0, deliver, m});
    return true;
}

static void close_machine(machine *m) {
    itg_session_free(m->session);
    itg_rollback_free(m->rollback);
    if (m->engine)
        itg_engine_close(m->engine);
}

static itg_input press(machine *m, itg_monkey *monkey) {
    return (itg_input){{itg_monkey_next(monkey, &m->bindings, itg_world_settings(m->engine->world)->window)}};
}

/* ---- Going back ---- */

static int compare_times(const void *a, const void *b) {
    return ITG_COMPARE(*(const double *)a, *(const double *)b);
}

/* The second player's input comes DEPTH ticks late, and its pointer never rests, so every guess is wrong. */
static bool time_rollbacks(machine *m, double times[ROLLBACKS], itg_error *error) {
    itg_monkey other = itg_monkey_new(2);
    for (int frame = 1 - DEPTH; frame < ROLLBACKS; frame++) {
        itg_input input = press(m, &m->monkey);
        itg_rollback_give(m->rollback, 0, &input);
        if (!itg_rollback_can_advance(m->rollback))
            return itg_fail(error, "a tick has failed");
        itg_rollback_advance(m->rollback);
        if (frame < 0)
            continue;

        input = press(m, &other);
        input.players[0].pointer.x = (float)frame + 1;
        itg_rollback_give(m->rollback, 1, &input);
        double began = processor_ms();
        if (!itg_rollback_settle(m->rollback, error))
            return false;
        times[frame] = processor_ms() - began;
        deliver(m);
        itg_engine_sync(m->engine);
    }
    itg_sort(times, ROLLBACKS, sizeof *times, compare_times);
    return itg_rollback_progress_of(m->rollback).repeated == (int64_t)ROLLBACKS * DEPTH ||
           itg_fail(error, "not every frame went back %d ticks", DEPTH);
}

/* ---- Traffic ---- */

static bool run_frame(machine *m, double now, itg_error *error) {
    itg_session_receive(m->session, now);
    if (itg_session_status_of(m->session).phase == ITG_SESSION_READY)
        itg_session_begin(m->session, m->rollback, m->engine->world);
    if (itg_session_status_of(m->session).phase == ITG_SESSION_PLAYING) {
        if (!itg_rollback_settle(m->rollback, error))
            return false;
        if (itg_session_wants_input(m->session)) {
            itg_input input = press(m, &m->monkey);
            itg_session_give(m->session, &input);
        }
        if (itg_rollback_can_advance(m->rollback))
            itg_rollback_advance(m->rollback);
    }
    itg_session_send(m->session, 0);
    return !itg_session_status_of(m->session).divergence || itg_fail(error, "the players have diverged");
}

/* In kB for each second of play, of the first guest. */
static bool measure_traffic(int players, double *up, double *down, itg_error *error) {
    itg_pretend_network *network = itg_pretend_new((itg_pretend_def){0.1, 0.03, 0.07, 1});
    machine machines[ITG_MAX_PLAYERS] = {0};
    bool ok = true;
    for (int i = 0; ok && i < players; i++) {
        machine *m = &machines[i];
        ok = open_machine(m, i, players, error);
        m->transport = ok ? itg_pretend_plug_in(network) : NULL;
        m->session = ok ? itg_session_new((itg_session_def){m->transport, i ? 0 : players}, error) : NULL;
        ok = m->session != NULL;
    }
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        double now = itg_pretend_pass(network, 1.0 / 60);
        for (int i = 0; ok && i < players; i++)
            ok = run_frame(&machines[i], now, error);
    }
    if (ok) {
        double seconds = (double)itg_game_now(machines[1].engine->game) / 60;
        *up = (double)itg_pretend_traffic(machines[1].transport).up / 1000 / seconds;
        *down = (double)itg_pretend_traffic(machines[1].transport).down / 1000 / seconds;
    }
    for (int i = 0; i < players; i++)
        close_machine(&machines[i]);
    itg_pretend_free(network);
    return ok;
}

bool bench_rollback(itg_error *error) {
    machine m = {0};
    double times[ROLLBACKS], mean = 0, up[2], down[2];
    bool ok = open_machine(&m, 0, 2, error) && time_rollbacks(&m, times, error);
    close_machine(&m);
    if (!ok || !measure_traffic(2, &up[0], &down[0], error) || !measure_traffic(4, &up[1], &down[1], error))
        return false;

    for (int i = 0; i < ROLLBACKS; i++)
        mean += times[i] / ROLLBACKS;
    printf("{\"workload\":\"rollback\",\"peer\":\"%s\",\"ms\":%.3f,\"p99_ms\":%.3f,\"worst_ms\":%.3f,"
           "\"two_up_kb_s\":%.1f,\"two_down_kb_s\":%.1f,\"four_up_kb_s\":%.1f,\"four_down_kb_s\":%.1f}\n",
           BENCH_PEER, mean, times[ROLLBACKS * 99 / 100], times[ROLLBACKS - 1], up[0], down[0], up[1], down[1]);
    return true;
}
