/* The loop that joins an engine to the devices: input in, fixed ticks, the outbox out, and a drawn frame. */
#pragma once

#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "integral/network.h"
#include "runtime/app/editor_hooks.h"
#include "runtime/script/tool.h"
#include "sim/game/playback.h"

/* Is called after each tick. Returning false stops play, as a failed tick does. */
typedef struct itg_tick_watcher {
    bool (*ticked)(struct itg_tick_watcher *watcher, itg_app *app, itg_error *error);
} itg_tick_watcher;

typedef struct {
    bool headless;
    bool interruptible; /* whether SIGINT and SIGTERM end the loop rather than the process */
    int width, height;  /* of the window or the screenshot; zero for the size in the game's settings */
    bool limited;       /* whether to end after `ticks` ticks */
    int64_t ticks;
    bool monkey; /* whether random input from `monkey_seed` stands in for the player */
    int64_t monkey_seed;
    FILE *out;                      /* for what the game prints; NULL for nowhere */
    const itg_editor_hooks *editor; /* NULL for none */
    bool edit;                      /* start with it open */
    bool paused, following;         /* start so; see itg_app_set_paused and itg_app_follow_recording */
    double speed;                   /* zero for 1 */
    itg_playback *playback;         /* NULL, or what stands in for the players; the loop ends with it */
    itg_tick_watcher *watcher;      /* NULL for none */
    bool menus, skips_title;        /* whether to run the menus that game.json names; and to play at once even so */
    bool keeps_saves;               /* whether slots are in the user's data folder rather than in memory */
    bool remembers;                 /* whether a player in a window has their settings read and written */
    bool reports;                   /* whether a key, an error or a crash writes a replay into the game's .integral/ */
    const char *record;             /* NULL, or where a crash also writes it */
    itg_network_def network;        /* for itg_app_launch_network: with no address and no players, none */
} itg_app_def;

/* Opens the window, unless headless. The engine must outlive the app. */
itg_app *itg_app_new(itg_engine *engine, itg_app_def def, itg_error *error);
void itg_app_free(itg_app *app);

/* One frame: events, the editor, the ticks that are due, drawing. It never sleeps, so a browser can call it.
 * Returns false once the game has ended. */
bool itg_app_frame(itg_app *app);
/* Frames, with the waits between them, until the game ends. It fails if the loop is already running, or if a headless
 * game's tick does. */
bool itg_app_run(itg_app *app, itg_error *error);

/* After the loop: sends "exiting" to the game and destroys its nodes. */
bool itg_app_finish(itg_app *app, itg_error *error);

/* Ends the loop after this frame, with no question asked. */
void itg_app_quit(itg_app *app, int status);
int itg_app_status(const itg_app *app);

/* Saves the frame as the window shows it, the editor included. */
bool itg_app_save_frame(itg_app *app, const char *path, itg_error *error);
/* Saves the game alone, as its cameras now see it. */
bool itg_app_screenshot(itg_app *app, const char *path, int width, int height, itg_error *error);

/* ---- What the editor may ask ---- */

itg_engine *itg_app_engine(const itg_app *app);
/* What the editor's `create` hook returned, or NULL. */
void *itg_app_editor(const itg_app *app);
/* For the clipboard and the cursor. */
itg_platform *itg_app_platform(const itg_app *app);
/* The platform's window, or when headless one of the screenshot's size. */
itg_window itg_app_window(const itg_app *app);
/* NULL while a headless app has drawn nothing. */
itg_renderer *itg_app_renderer(const itg_app *app);

/* Is given an image to keep, or one with no pixels and the reason. */
typedef void itg_photographer(void *context, itg_image image, const itg_error *error);

/* Asks for this frame as the window shows it. It comes as the frame ends, and is not drawn a second time. */
void itg_app_photograph(itg_app *app, itg_photographer *photographer, void *context);

/* Pausing stops the ticks; edits and reloads still apply. Resuming also tries a failed tick again. */
void itg_app_set_paused(itg_app *app, bool paused);
bool itg_app_paused(const itg_app *app);
/* Pauses, and runs one tick in this frame or the next. */
void itg_app_step(itg_app *app);

/* Seconds of play to each real one. Headless, ticks come as fast as they can whatever it is. */
void itg_app_set_speed(itg_app *app, double speed);
double itg_app_speed(const itg_app *app);
/* While this is on, ticks take the input that was recorded before a rewind. At its end the app pauses, and it is off.
 */
void itg_app_follow_recording(itg_app *app, bool following);
bool itg_app_following_recording(const itg_app *app);

/* Writes a replay of the game so far, and says where. */
void itg_app_report_bug(itg_app *app);
/* The same for the error that has stopped it. The loop does this itself, unless it is headless. */
void itg_app_report_error(itg_app *app);

/* Why the last tick failed ("FILE:LINE: cause"), or NULL. The game stands still, and tries the tick again whenever a
 * file or the Document changes. */
const char *itg_app_error(const itg_app *app);

/* The latest problem in the log, or NULL. */
const char *itg_app_latest_problem(const itg_app *app);

/* What the last whole frame took, in seconds. */
typedef struct {
    double frame; /* from its start to the start of the next */
    double ticking, editing, drawing, presenting;
    int ticks;
    bool running_slowly;
} itg_frame_times;

itg_frame_times itg_app_times(const itg_app *app);

/* The menu World, or NULL. It may be another after any frame. */
itg_world *itg_app_menus(const itg_app *app);
/* For a tool that takes its screenshots and keeps its save slots through this app. With `game_output` it empties the
 * outbox in the loop's place. */
itg_tool_host itg_app_tool_host(itg_app *app, FILE *game_output);

/* Handles an event as if a device had sent it, so that a test can drive a headless app. */
void itg_app_send(itg_app *app, const itg_device_event *event);
