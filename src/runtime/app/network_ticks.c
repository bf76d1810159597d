/* A frame of a network game: packets in, corrections, the ticks that are due, packets out. */
#include "runtime/app/state.h"

#include "sim/game/restart.h"

/* With no window to wait for, a frame that could do nothing waits this long for a packet. */
#define HEADLESS_PATIENCE 0.004
/* Through a wait no longer than this, presses are kept for the game. */
#define SHORT_WAIT 0.25

/* The saved game is the host's, and must not replace one that a guest has of its own. */
static void drop_saving(itg_outbox *outbox) {
    int kept = 0;
    itg_each (message, outbox)
        if (message->name != itg_name("save") && message->name != itg_name("erase"))
            outbox->items[kept++] = *message;
    outbox->count = kept;
}

/* A game that quits does so for everyone on the same tick, so the loop must go on until they all have reached it. */
static void deliver(void *context) {
    itg_app *app = context;
    itg_networking *network = &app->network;
    if (!itg_session_status_of(network->session).leading)
        drop_saving(itg_world_outbox(app->engine->world));

    itg_app_empty_outbox(app);
    if (app->ended) {
        app->ended = false;
        network->quit_status = app->status;
        itg_rollback_end_at(network->rollback, itg_rollback_progress_of(network->rollback).settled);
    }
}

static void give_up(itg_app *app, const char *why) {
    itg_networking *network = &app->network;
    itg_error_set(&network->news, "Cannot play over the network: %s", why);
    network->refused = true;
    itg_app_close_network(app, NULL);
    if (network->launched)
        itg_app_quit(app, 1);
}

static void begin(itg_app *app, itg_session_status status) {
    itg_networking *network = &app->network;
    itg_engine *engine = app->engine;
    itg_error error;
    status.game.census_interval = itg_game_beginning(engine->game).census_interval;
    if (!itg_game_restart(engine->game, engine->document, status.game, &error)) {
        give_up(app, error.message);
        return;
    }

    network->rollback =
        itg_rollback_new(engine->game, (itg_rollback_def){status.players, status.leading, deliver, app});
    if (app->def.limited)
        itg_rollback_end_at(network->rollback, app->def.ticks);
    itg_session_begin(network->session, network->rollback, engine->world);

    app->monkey = itg_monkey_new((uint64_t)app->def.monkey_seed);
    network->requested = false;
    app->desk.alone_as = status.player + 1;
    network->moved_at = app->frame_start;
    itg_mapper_drop_backlog(app->mapper);
    itg_pacer_rest(&app->pacer);
    itg_error_set(&error, "The game has begun. You are player %d.", status.player + 1);
    itg_app_tell_network_news(app, error.message);
}

/* The menus take their turn at it first. Returns false if they have left the network game. */
static bool take_input(itg_app *app, itg_input *input) {
    *input = itg_app_next_input(app);
    app->network.requested |= (input->signals & ITG_REQUESTED) != 0;
    return itg_app_networked(app);
}

static bool give_input(itg_app *app) {
    itg_networking *network = &app->network;
    itg_input input;
    if (!take_input(app, &input) || !network->rollback)
        return false;

    input.signals |= network->requested ? ITG_REQUESTED : 0;
    itg_session_give(network->session, &input);
    if (network->requested && itg_session_status_of(network->session).leading)
        itg_rollback_pin_fact(network->rollback, "request");
    network->requested = false;
    return true;
}

/* While the game waits, its menus go on, or nobody could give up. A monkey has no need to, and would lose its place. */
static void mind_menus(itg_app *app, int ticks) {
    itg_input unused;
    while (!app->def.monkey && ticks-- > 0 && take_input(app, &unused)) {
    }
}

static itg_pace keep_pace(itg_app *app, double speed) {
    app->stale = true;
    app->pacer.speed = speed;
    return app->def.headless ? (itg_pace){.ticks = 1, .alpha = 1}
                             : itg_pacer_advance(&app->pacer, app->frame_start, app->settings.tick_rate);
}

static void advance(itg_app *app, itg_pace pace) {
    itg_networking *network = &app->network;
    app->times.running_slowly = pace.running_slowly;
    for (; pace.ticks > 0 && itg_rollback_can_advance(network->rollback); pace.ticks--) {
        if (itg_session_wants_input(network->session) && !give_input(app))
            return;
        app->skip_draw = false;
        itg_rollback_advance(network->rollback);
        app->times.ticks++;
        network->moved_at = app->frame_start;
    }

    /* A game that is waiting must not be drawn going through its last tick again and again. */
    bool waiting = app->times.ticks == 0 && (pace.ticks > 0 || app->alpha == 1);
    app->alpha = waiting ? 1 : pace.alpha;
    if (app->frame_start > network->moved_at + SHORT_WAIT)
        mind_menus(app, pace.ticks);
}

static void play(itg_app *app, itg_session_status status) {
    itg_networking *network = &app->network;
    itg_error error;
    if (!itg_rollback_settle(network->rollback, &error)) {
        itg_app_close_network(app, NULL);
        itg_app_fail(app, &error);
        return;
    }
    advance(app, keep_pace(app, status.speed));
    itg_app_empty_outbox(app);
    if (!network->rollback)
        return;

    itg_session_send(network->session, app->def.headless && app->times.ticks == 0 ? HEADLESS_PATIENCE : 0);
    status = itg_session_status_of(network->session);
    if (status.divergence != network->divergence) {
        network->divergence = status.divergence;
        itg_app_report_divergence(app, status.player + 1, status.divergence);
    }
    if (status.finished)
        itg_app_quit(app, network->divergence ? 1 : network->quit_status);
}

static void gather(itg_app *app) {
    itg_session_send(app->network.session, app->def.headless ? HEADLESS_PATIENCE : 0);
    app->alpha = 1;
    mind_menus(app, keep_pace(app, 1).ticks);
}

void itg_app_run_network(itg_app *app) {
    itg_session *session = app->network.session;
    if (app->failed)
        itg_app_close_network(app, NULL);
    if (app->failed || app->ended)
        return;

    itg_session_receive(session, itg_clock());
    itg_session_status status = itg_session_status_of(session);
    if (status.phase == ITG_SESSION_PLAYING)
        play(app, status);
    else if (status.phase == ITG_SESSION_READY)
        begin(app, status);
    else if (status.phase == ITG_SESSION_REFUSED)
        give_up(app, status.refusal);
    else
        gather(app);
}
