/* The loop's part in a network game. */
#pragma once

#include "device/net/service.h"
#include "device/net/session.h"
#include "runtime/app/app.h"

/* A zeroed one is off. */
typedef struct {
    itg_network_service service;
    itg_session *session;
    itg_rollback *rollback; /* once play has begun */
    void *editor;           /* put away meanwhile */

    bool launched; /* by the command line, so that there is no menu to go back to */
    bool refused;
    bool requested; /* the menus have asked something of the game, which has yet to be passed on */
    int quit_status;
    int64_t divergence; /* the last that was reported */
    double moved_at;    /* when the game last advanced */
    itg_error news;
    double news_until;
} itg_networking;

/* Lets a World that is this player's alone, such as the menus', use integral/network.h. */
void itg_app_lend_network(itg_app *app, itg_world *world);
/* Does what the command line asked for, if anything. */
bool itg_app_launch_network(itg_app *app, itg_error *error);
/* Leaves the game at its last settled tick. It fails if the command line's host would not have us. */
bool itg_app_close_network(itg_app *app, itg_error *error);

/* From hosting or joining until leaving. Time is then not this player's to stop, and files do not reload. */
bool itg_app_networked(const itg_app *app);
/* Stands in for itg_app_run_ticks while it is. */
void itg_app_run_network(itg_app *app);
/* Shows it for a while, and prints it. An itg_session_def's `tell`. */
void itg_app_tell_network_news(void *context, const char *news);
/* What the player should be told over the game, or NULL. */
const char *itg_app_network_news(const itg_app *app);
