/* Running the ticks that are due, and acting on what they post. */
#include "runtime/app/state.h"

#include "sim/content/camera.h"

/* From the window's pixels to the game's screen units. */
static void place_on_screen(const itg_app *app, itg_input *input) {
    itg_window window = itg_app_window(app);
    itg_rect view = app->claims.screen ? app->claims.game_view : (itg_rect){0};
    if (view.width < 1 || view.height < 1)
        view = (itg_rect){0, 0, (float)itg_maxi(window.width, 1), (float)itg_maxi(window.height, 1)};

    float scale = itg_screen_scale(&app->settings, itg_v2(view.width, view.height));
    itg_vec2 *pointer = &input->players[0].pointer;
    *pointer = itg_v2((pointer->x - view.x) / scale, (pointer->y - view.y) / scale);

    /* The size of a screenshot must not change the game that it shows. */
    if (!app->def.headless)
        input->view_size = itg_v2(view.width / scale, view.height / scale);
}

/* Nothing of the machine reaches a monkey's game, so a seed gives one hash with a window or without. */
static itg_input read_devices(itg_app *app) {
    if (app->def.monkey)
        return (itg_input){.players = {itg_monkey_next(&app->monkey, &app->bindings, app->settings.window)}};

    itg_input input = itg_mapper_next(app->mapper);
    place_on_screen(app, &input);
    if (app->times.running_slowly)
        input.signals |= ITG_RUNNING_SLOWLY;
    return input;
}

itg_input itg_app_next_input(itg_app *app) {
    itg_input input = read_devices(app);
    itg_app_tick_menus(app, &input);
    return input;
}

static void print_line(const itg_app *app, const char *text) {
    if (app->editor)
        itg_log_add(&app->engine->log, ITG_NOTE, "%s", text);
    if (app->def.out)
        fprintf(app->def.out, "%s\n", text);
}

/* A replay may be of a monkey's game, and ends by itself. */
static bool heeds_quit(const itg_app *app, float status) {
    return status != 0 || !(app->def.monkey || app->def.playback);
}

void itg_app_deliver(itg_app *app, const itg_world *world, itg_message message) {
    if (message.name == itg_name("print"))
        print_line(app, itg_text(world, message.text));
    else if (message.name == itg_name("fullscreen"))
        itg_platform_set_fullscreen(app->platform, message.value != 0);
    else if (message.name == itg_name("skip_draw"))
        app->skip_draw = true;
    else if (message.name == itg_name("quit") && heeds_quit(app, message.value))
        itg_app_request_quit(app, (int)itg_clamp(message.value, 0, 255));
    else if (!itg_app_deliver_to_desk(app, &message) && app->audio && !app->paused)
        itg_audio_deliver(app->audio, world, &message);
}

bool itg_app_empty_outbox(itg_app *app) {
    itg_outbox *outbox = itg_world_outbox(app->engine->world);
    bool loaded = false;
    for (int i = 0; i < outbox->count; i++) {
        loaded |= outbox->items[i].name == itg_name("level_loaded");
        if (!itg_app_keep_slots(app, &outbox->items[i]))
            itg_app_deliver(app, app->engine->world, outbox->items[i]);
    }

    if (outbox->count > 0 && app->def.out)
        fflush(app->def.out);
    outbox->count = 0;
    return loaded;
}

static bool has_ticks_left(itg_app *app) {
    if ((app->def.limited && itg_game_now(app->engine->game) >= app->def.ticks) ||
        (app->def.playback && itg_playback_done(app->def.playback)))
        itg_app_quit(app, 0);
    return !app->ended;
}

static bool has_recording_left(const itg_app *app) {
    return itg_game_now(app->engine->game) < itg_game_input_end(app->engine->game);
}

static bool tick(itg_app *app, itg_input input, itg_error *error) {
    app->following &= has_recording_left(app);
    bool ticked = app->def.playback ? itg_playback_tick(app->def.playback, error)
                                    : itg_game_tick(app->engine->game, app->following ? NULL : &input, error);
    if (ticked && app->following && !has_recording_left(app)) {
        app->following = false;
        app->paused |= !app->def.limited;
    }
    return ticked && (!app->def.watcher || app->def.watcher->ticked(app->def.watcher, app, error));
}

/* Returns whether another tick may follow in this frame. */
static bool run_tick(itg_app *app) {
    bool was_paused = app->paused;
    app->tell_deactivated = false;
    app->skip_draw = false;
    app->stale = true;

    itg_input input = itg_app_next_input(app);
    if (app->menus.stopping)
        return !app->failed && !app->ended;

    itg_error error;
    if (!tick(app, input, &error)) {
        itg_app_fail(app, &error);
        return false;
    }
    app->times.ticks++;

    bool loaded = itg_app_empty_outbox(app);
    if (loaded)
        itg_pacer_rest(&app->pacer);
    return has_ticks_left(app) && !loaded && app->paused == was_paused;
}

/* A run that is to end by itself never idles, or it would not. */
bool itg_app_idle(const itg_app *app) {
    return app->unfocused && app->settings.idle_when_unfocused && !app->def.limited && !app->def.monkey &&
           !app->def.playback && !itg_app_networked(app);
}

static int ticks_due(itg_app *app) {
    app->alpha = 1;
    if (app->paused || app->failed || itg_app_idle(app)) {
        int owed = app->paused ? app->steps : app->tell_deactivated;
        app->steps = 0;
        itg_pacer_rest(&app->pacer);
        itg_mapper_drop_backlog(app->mapper);
        return app->failed ? 0 : owed;
    }
    if (app->def.headless)
        return 1;

    itg_pace pace = itg_pacer_advance(&app->pacer, app->frame_start, app->settings.tick_rate);
    app->alpha = pace.alpha;
    app->times.running_slowly = pace.running_slowly;
    app->stale = true;
    return pace.ticks;
}

void itg_app_run_ticks(itg_app *app) {
    itg_app_follow_menus(app);
    if (itg_app_networked(app)) {
        itg_app_run_network(app);
        return;
    }
    if (!has_ticks_left(app))
        return;

    /* However slow the ticks, the window must get back to its events. */
    double deadline = itg_clock() + ITG_LONGEST_FRAME;
    for (int due = ticks_due(app); due > 0 && run_tick(app); due--)
        if (itg_clock() > deadline)
            break;
}
