/* What the files of the loop share. */
#pragma once

#include "core/input/desk.h"
#include "core/input/monkey.h"
#include "device/audio/audio.h"
#include "runtime/app/app.h"
#include "runtime/app/menus.h"
#include "runtime/app/network.h"
#include "runtime/app/pacing.h"
#include "runtime/app/render_scale.h"

struct itg_app {
    itg_app_def def;
    bool sized; /* the size in `def` was asked for, rather than taken from the settings */
    itg_engine *engine;
    itg_platform *platform;
    itg_renderer *renderer;
    int renewals_seen;     /* of the GL context */
    bool blind;            /* the context is lost, and there is no other yet */
    itg_audio *audio;      /* NULL when headless */
    itg_settings settings; /* as last given to the devices */

    void *editor;
    itg_editor_claims claims;

    itg_bindings bindings;
    itg_mapper *mapper;
    itg_desk desk;
    itg_world *desk_borrower; /* the menu World, or NULL */
    itg_path settings_path;   /* of the player's; empty when they are not remembered */
    json_t *ever_chosen;      /* the settings that have been applied, some of which may since have been reset */
    int settings_seen, most_players;
    double save_settings_at;
    bool fullscreen, vsync; /* as the player's settings last had them */
    itg_monkey monkey;
    bool mouse_captured;
    bool mouse_freed; /* by Escape, until the next click */

    itg_menus menus;
    itg_networking network;

    itg_pacer pacer;
    itg_scaler scaler;
    float alpha;
    int steps; /* single ticks that have been asked for */
    bool paused, following, unfocused;
    bool tell_deactivated; /* a tick is owed to the game before it idles */

    bool failed;
    itg_error error;
    int patches_seen; /* in the journal, which has every edit and every reloaded file */
    double next_poll;
    double retry_at; /* when to try a failed tick again, or 0 */

    /* The latest problem in the log, shown for a while to whoever is making the game. */
    int problems_seen;
    itg_error notice;
    double notice_until;

    itg_error report; /* where the latest bug report is, or why there is none */
    bool reported;
    double report_until;

    bool stale;     /* the window no longer shows what it should */
    bool skip_draw; /* the latest tick asked for that */
    bool shown;     /* some frame has reached the window */

    itg_photographer *photographer; /* who waits for this frame */
    void *photographer_context;

    bool running, ended;
    int status;

    double frame_start;
    itg_frame_times times, last_times;
};

/* ---- app.c ---- */

/* Gives the devices whichever of the World's settings have changed. */
void itg_app_follow_settings(itg_app *app);
/* Stops play, and logs why. */
void itg_app_fail(itg_app *app, const itg_error *error);
/* Quits, unless the editor has a question first. */
void itg_app_request_quit(itg_app *app, int status);

/* ---- desk.c and touch_drawing.c ---- */

void itg_app_open_desk(itg_app *app);
/* Writes what the player has changed. */
void itg_app_close_desk(itg_app *app);
/* Gives a menu World the player's settings and prompts. Lend it to NULL before that World is freed. */
void itg_app_lend_desk(itg_app *app, itg_world *menus);
void itg_app_bind_actions(itg_app *app, const itg_settings *game);
/* Once a frame, after the ticks: gives the devices whichever of the player's settings have changed. */
void itg_app_follow_desk(itg_app *app);
/* Both return whether it is used up. */
bool itg_app_desk_takes(itg_app *app, const itg_device_event *event);
bool itg_app_deliver_to_desk(itg_app *app, const itg_message *message);
void itg_app_draw_touch(const itg_app *app, itg_canvas *canvas);

/* ---- mouse.c ---- */

/* Takes the motion of a captured mouse, and the Escape and the click that free it and take it back. Returns whether
 * the event is used up. */
bool itg_app_steer_mouse(itg_app *app, const itg_device_event *event);
/* Captures the mouse while the game asks for it and nothing else needs it. */
void itg_app_follow_mouse(itg_app *app);

/* ---- ticks.c ---- */

/* Whether time stands still because the player is elsewhere. */
bool itg_app_idle(const itg_app *app);
/* What the devices or the monkey give, once the menus have had their turn at it. */
itg_input itg_app_next_input(itg_app *app);
void itg_app_run_ticks(itg_app *app);
/* Acts on one message, from the game's World or the menus'. */
void itg_app_deliver(itg_app *app, const itg_world *world, itg_message message);
/* Acts on the World's messages. Returns true if one told of a load. */
bool itg_app_empty_outbox(itg_app *app);

/* ---- reports.c ---- */

bool itg_app_asks_for_report(const itg_app *app, const itg_device_event *event);
void itg_app_report_divergence(itg_app *app, int player, int64_t tick);
void itg_app_report_crashes(itg_app *app, bool reporting);

/* ---- drawing.c ---- */

/* Makes one, or brings it back after a lost context. */
bool itg_app_need_renderer(itg_app *app, itg_error *error);
void itg_app_draw_window(itg_app *app);
/* Hands the frame to whoever waits for it, drawing it unless it has just been. */
void itg_app_serve_photographer(itg_app *app, bool drawn);
