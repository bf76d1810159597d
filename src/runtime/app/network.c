/* Opening and closing a network game, and telling the player of it. network_ticks.c plays it. */
#include "runtime/app/state.h"

#include "sim/document/journal.h"
#include "sim/game/restart.h"

#include <inttypes.h>

#define NEWS_SECONDS 6.0
#define NOTICEABLE_WAIT 1.0

bool itg_app_networked(const itg_app *app) {
    return app->network.session != NULL;
}

void itg_app_tell_network_news(void *context, const char *news) {
    itg_app *app = context;
    itg_error_set(&app->network.news, "%s", news);
    app->network.news_until = itg_clock() + NEWS_SECONDS;
    app->stale = true;
    if (app->engine->log.echo)
        fprintf(app->engine->log.echo, "%s\n", news);
}

const char *itg_app_network_news(const itg_app *app) {
    const itg_networking *network = &app->network;
    if (!network->rollback)
        return network->session && network->launched ? network->news.message : NULL;
    if (app->frame_start < network->news_until)
        return network->news.message;
    return app->frame_start > network->moved_at + NOTICEABLE_WAIT ? "Waiting for the other players." : NULL;
}

/* ---- Opening ---- */

static itg_transport *listen_as(itg_network_def def, itg_error *news, itg_error *error) {
    itg_transport *transport = NULL;
    if (def.players < 2 || def.players > ITG_MAX_PLAYERS)
        itg_error_set(error, "a network game has from 2 to %d players", ITG_MAX_PLAYERS);
    else if (def.port < 0 || def.port > UINT16_MAX)
        itg_error_set(error, "a port is a number up to %d", UINT16_MAX);
    else
        transport = itg_transport_listen(def.bind, def.port, error);
    if (transport)
        itg_error_set(news, "Hosting on port %d. The game begins once %d players are here.", transport->port,
                      def.players);
    return transport;
}

static itg_transport *dial(const char *text, itg_error *news, itg_error *error) {
    itg_address address;
    if (!itg_address_parse(text, &address, error))
        return NULL;
    itg_error_set(news, "Joining %s:%d.", address.host, address.port);
    return itg_transport_dial(address.host, address.port, error);
}

static bool may_open(const itg_app *app, itg_error *error) {
    if (itg_app_networked(app))
        return itg_fail(error, "a network game is already open");
    if (app->engine->of_replay)
        return itg_fail(error, "a replay cannot be played over the network");
    return itg_document_journal(app->engine->document)->count == 0 ||
           itg_fail(error, "the game has been edited since it was opened; open it again to play over the network");
}

static bool open_network(itg_app *app, itg_network_def def, itg_error *error) {
    itg_networking *network = &app->network;
    if (!may_open(app, error))
        return false;

    itg_error news;
    itg_session_def session = {
        .transport = def.address ? dial(def.address, &news, error) : listen_as(def, &news, error),
        .players = def.address ? 0 : def.players,
        .password = def.password,
        .folder = itg_library_folder(app->engine->library),
        .game = itg_game_beginning(app->engine->game),
        .tell = itg_app_tell_network_news,
        .context = app,
    };
    *network = (itg_networking){network->service, session.transport ? itg_session_new(session, error) : NULL};
    if (!network->session)
        return false;

    network->editor = app->editor;
    app->editor = NULL;
    app->claims = (itg_editor_claims){0};
    app->paused = false;
    app->next_poll = INFINITY; /* a file that reloaded would do so on this machine alone */
    itg_app_tell_network_news(app, news.message);
    return true;
}

bool itg_app_launch_network(itg_app *app, itg_error *error) {
    if (!app->def.network.address && app->def.network.players == 0)
        return true;
    app->network.launched = open_network(app, app->def.network, error);
    return app->network.launched;
}

/* ---- Closing ---- */

static void sum_up(const itg_app *app, FILE *out) {
    itg_rollback_progress progress = itg_rollback_progress_of(app->network.rollback);
    itg_session_status status = itg_session_status_of(app->network.session);
    fprintf(out,
            "Played %" PRId64 " ticks as player %d, with %" PRId64 " rollbacks that ran %" PRId64 " ticks again.\n",
            progress.settled, status.player + 1, progress.rollbacks, progress.repeated);
}

bool itg_app_close_network(itg_app *app, itg_error *error) {
    itg_networking *network = &app->network;
    if (network->rollback && app->engine->log.echo)
        sum_up(app, app->engine->log.echo);
    if (network->session) {
        itg_session_free(network->session);
        itg_rollback_free(network->rollback);
        network->session = NULL;
        network->rollback = NULL;
        app->editor = network->editor;
        app->next_poll = 0;
        app->desk.alone_as = 0;
        app->pacer.speed = app->def.speed;
        itg_pacer_rest(&app->pacer);
    }
    return !(network->refused && network->launched) || itg_fail(error, "%s", network->news.message);
}

/* ---- For menus ---- */

/* A monkey at the menus must neither open a port nor leave the others. */
static bool open_from_menus(void *context, itg_network_def def, itg_error *error) {
    itg_app *app = context;
    return app->def.monkey ? itg_fail(error, "a monkey may not host or join") : open_network(app, def, error);
}

static void leave(void *context) {
    itg_app *app = context;
    if (app->def.monkey)
        return;
    itg_app_close_network(app, NULL);
    app->network.news.message[0] = '\0';
}

static itg_network_status status_of(void *context) {
    const itg_networking *network = &((itg_app *)context)->network;
    if (!network->session)
        return (itg_network_status){ITG_NETWORK_OFF, network->news.message};

    itg_session_status status = itg_session_status_of(network->session);
    itg_network_state gathering = status.leading ? ITG_NETWORK_WAITING : ITG_NETWORK_JOINING;
    return (itg_network_status){network->rollback ? ITG_NETWORK_PLAYING : gathering, network->news.message,
                                network->rollback ? status.player + 1 : 0, status.present, status.players};
}

void itg_app_lend_network(itg_app *app, itg_world *world) {
    app->network.service = (itg_network_service){open_from_menus, leave, status_of, app};
    itg_provide(world, "network", &app->network.service);
}
