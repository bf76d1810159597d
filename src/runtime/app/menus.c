#include "runtime/app/state.h"

#include "core/assets/store.h"
#include "core/base/text.h"
#include "core/base/user_folder.h"
#include "integral/history.h"
#include "integral/interface.h"
#include "sim/content/camera.h"
#include "sim/content/content.h"
#include "sim/game/saves.h"

#define READY_MENUS "engine/screens/menus.lua"

/* History serves only to roll back a tick that fails. */
enum { HISTORY_BUDGET = 1 << 20 };
/* In ticks. A monkey that paused at every chance, or lost its way in the options, would never play. */
enum { MONKEY_PAUSES_EVERY = 1200, MONKEY_PATIENCE = 300 };

static void enqueue(itg_text_queue *queue, const char *text) {
    itg_append(&queue->waiting, text, strlen(text) + 1);
}

/* Makes the oldest text the current one, if there is any. */
static bool advance(itg_text_queue *queue) {
    if (queue->waiting.count == 0)
        return false;

    itg_buffer_truncate(&queue->current, 0);
    itg_append_text(&queue->current, queue->waiting.items);
    int size = queue->current.count + 1;
    memmove(queue->waiting.items, queue->waiting.items + size, (size_t)(queue->waiting.count - size));
    queue->waiting.count -= size;
    return true;
}

static bool has_open_menu(const itg_world *world) {
    for (int player = 1; player <= ITG_MAX_PLAYERS; player++)
        if (itg_active_menu(world, player).slot)
            return true;
    return false;
}

/* ---- What each World asks and tells ---- */

static bool answer_game(void *context, const char *name, itg_buffer *out) {
    itg_menus *menus = &((itg_app *)context)->menus;
    if (strcmp(name, "request") == 0) {
        itg_append_text(out, itg_buffer_text(&menus->requests.current));
        return true;
    }
    return itg_slots_answer(&menus->slots, name, out) ||
           (menus->outer_facts.answer && menus->outer_facts.answer(menus->outer_facts.context, name, out));
}

static json_t *list_languages(const itg_app *app) {
    const char *folder = itg_library_folder(app->engine->library);
    itg_file_list files =
        folder ? itg_folder_own_files(itg_path_join(folder, "translations").text) : (itg_file_list){0};
    json_t *list = json_array();
    itg_each (file, &files)
        if (itg_has_suffix(*file, ".po"))
            json_array_append_new(list, json_string(itg_path_stem(*file).text));
    itg_file_list_free(&files);
    return list;
}

static bool answer_menus(void *context, const char *name, itg_buffer *out) {
    itg_app *app = context;
    if (strcmp(name, "wants title") == 0)
        return app->menus.wants_title;
    if (strcmp(name, "game has menu") == 0)
        return has_open_menu(app->engine->world);
    if (strcmp(name, "news") == 0) {
        itg_append_text(out, itg_buffer_text(&app->menus.news.current));
        return true;
    }

    json_t *list = strcmp(name, "slots") == 0       ? itg_known_slots(app->engine->world)
                   : strcmp(name, "languages") == 0 ? list_languages(app)
                                                    : NULL;
    if (!list)
        return itg_slots_answer(&app->menus.slots, name, out);
    itg_json_print(out, list);
    json_decref(list);
    return true;
}

bool itg_app_keep_slots(itg_app *app, const itg_message *message) {
    static const char *const loads[] = {"loaded", "loaded_backup", "load_failed"};
    const char *slot = itg_text(app->engine->world, message->text);
    const char *kind = itg_slots_deliver(&app->menus.slots, app->engine->world, message, &slot);
    for (int i = 0; i < ITG_COUNT(loads); i++)
        kind = message->name == itg_name(loads[i]) ? loads[i] : kind;

    if (kind && app->menus.game) {
        itg_append_format(&app->menus.news.waiting, "%s/", kind);
        enqueue(&app->menus.news, slot);
    }
    return kind != NULL;
}

static void empty_outbox(itg_app *app) {
    itg_menus *menus = &app->menus;
    itg_outbox *outbox = itg_world_outbox(menus->world);
    itg_each (message, outbox) {
        if (message->name == itg_name("hold"))
            menus->hold = (itg_menu_hold)message->value;
        else if (message->name == itg_name("request"))
            enqueue(&menus->requests, itg_text(menus->world, message->text));
        else
            itg_app_deliver(app, menus->world, *message);
    }
    outbox->count = 0;
}

/* ---- The menu World's life ---- */

static void end_world(itg_app *app) {
    itg_menus *menus = &app->menus;
    if (!menus->game)
        return;

    itg_stop_listening(app->desk.settings);
    itg_app_lend_desk(app, NULL);
    itg_game_free(menus->game);
    menus->game = NULL;
    menus->world = NULL;
    menus->hold = ITG_MENU_HOLDS_NOTHING;
    menus->open_ticks = menus->news.waiting.count = 0;
    app->desk.in_menu = false;
}

static bool spawn_script(itg_world *world, itg_blob setting, itg_error *error) {
    json_t *props = json_copy((json_t *)itg_store_derive(itg_world_store(world), setting, &itg_as_json, NULL));
    const char *file = json_string_value(json_object_get(props, "script"));
    json_t *description =
        json_pack("{s:s, s:{s:s, s:o}}", "name", "menus", "script", "file", file ? file : READY_MENUS, "props", props);
    json_object_del(props, "script");
    bool spawned = itg_spawn_described(world, ITG_NO_NODE, description, error).slot;
    json_decref(description);
    return spawned;
}

static void begin_world(itg_app *app, bool wants_title) {
    itg_menus *menus = &app->menus;
    end_world(app);
    menus->setting = itg_world_settings(app->engine->world)->menus;
    menus->wants_title = wants_title;
    if (!menus->setting)
        return;

    itg_error error;
    itg_game_def def = {.parameters = itg_world_parameters(app->engine->world), .bare = true};
    menus->game = itg_game_new(app->engine->document, def, &error);
    if (menus->game) {
        menus->world = itg_game_world(menus->game);
        itg_provide(menus->world, ITG_MENUS_SERVICE, menus);
        itg_game_set_facts(menus->game, (itg_fact_source){answer_menus, app});
        itg_set_history_budget(menus->world, HISTORY_BUDGET);
        itg_app_lend_desk(app, menus->world);
        itg_app_lend_network(app, menus->world);
    }
    if (!menus->game || !spawn_script(menus->world, menus->setting, &error))
        itg_log_add(&app->engine->log, ITG_PROBLEM, "game.json: menus: %s", error.message);
}

void itg_app_open_menus(itg_app *app) {
    itg_menus *menus = &app->menus;
    itg_path folder = itg_user_folder(itg_text(app->engine->world, app->settings.name));
    if (app->def.keeps_saves && !app->def.monkey && !app->engine->of_replay && folder.text[0])
        menus->slots.folder = itg_path_join(folder.text, "saves");
    menus->outer_facts = itg_game_set_facts(app->engine->game, (itg_fact_source){answer_game, app});

    app->def.menus &= !app->engine->of_replay;
    if (app->def.menus)
        begin_world(app, !app->def.edit && !app->def.skips_title);
}

void itg_app_close_menus(itg_app *app) {
    itg_menus *menus = &app->menus;
    end_world(app);
    itg_game_set_facts(app->engine->game, menus->outer_facts);
    itg_array_free(&menus->requests.waiting);
    itg_array_free(&menus->requests.current);
    itg_array_free(&menus->news.waiting);
    itg_array_free(&menus->news.current);
}

itg_world *itg_app_menus(const itg_app *app) {
    return app->menus.world;
}

void itg_app_follow_menus(itg_app *app) {
    itg_menus *menus = &app->menus;
    if (!app->def.menus)
        return;

    if (app->claims.screen && (app->desk.in_menu || menus->wants_title))
        begin_world(app, false);
    else if (menus->setting != itg_world_settings(app->engine->world)->menus)
        begin_world(app, menus->hold == ITG_MENU_HOLDS_TITLE);
}

/* ---- Each tick ---- */

/* A run that is to end by itself cannot wait for anyone. */
bool itg_app_menus_pause(const itg_app *app) {
    return app->menus.hold == ITG_MENU_HOLDS_TIME && !app->def.limited && !app->def.monkey && !itg_app_networked(app);
}

static void guide_monkey(itg_app *app, itg_input *input) {
    itg_menus *menus = &app->menus;
    if (menus->open_ticks > MONKEY_PATIENCE)
        begin_world(app, false);

    int pause = itg_action_find(app->engine->world, "menu_pause", NULL);
    input->players[0].actions[pause] = menus->ticks % MONKEY_PAUSES_EVERY == MONKEY_PAUSES_EVERY / 2 ? 1 : 0;
}

static bool tick_world(itg_app *app, itg_input input) {
    itg_menus *menus = &app->menus;
    itg_window window = itg_app_window(app);
    itg_vec2 frame = {(float)itg_maxi(window.width, 1), (float)itg_maxi(window.height, 1)};
    if (app->def.monkey)
        guide_monkey(app, &input);
    else
        input.view_size = itg_scale2(frame, 1 / itg_screen_scale(&app->settings, frame));
    input.signals |= advance(&menus->news) ? ITG_REQUESTED : 0;

    itg_error error;
    bool ticked = itg_game_tick(menus->game, &input, &error);
    empty_outbox(app);
    if (!ticked)
        itg_app_fail(app, &error);
    menus->ticks++;
    return ticked;
}

/* The press that shuts a menu is not for the game. A stick is, at once. */
static void withhold(itg_menus *menus, const itg_bindings *bindings, itg_input *input, bool open) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++) {
        itg_player_input *own = &input->players[player];
        for (int action = 0; action < bindings->count; action++) {
            uint32_t bit = 1u << action;
            bool held = own->actions[action] != 0 &&
                        (open || ((menus->held[player] & bit) && !itg_binding_is_axis(&bindings->actions[action])));
            menus->held[player] = held ? menus->held[player] | bit : menus->held[player] & ~bit;
            own->actions[action] = held ? 0 : own->actions[action];
        }
        if (open)
            *own = (itg_player_input){.pointer = itg_world_input(menus->world)->players[player].pointer};
    }
}

void itg_app_tick_menus(itg_app *app, itg_input *input) {
    itg_menus *menus = &app->menus;
    menus->stopping = false;
    if (!menus->game || app->claims.screen)
        return;

    bool was_open = app->desk.in_menu, was_title = menus->hold == ITG_MENU_HOLDS_TITLE;
    menus->stopping = !tick_world(app, *input);
    if (menus->stopping)
        return;

    app->desk.in_menu = menus->hold != ITG_MENU_HOLDS_NOTHING || has_open_menu(menus->world);
    menus->open_ticks = app->desk.in_menu ? menus->open_ticks + 1 : 0;
    withhold(menus, &app->bindings, input, was_open || app->desk.in_menu);

    /* The tick that ends the title is still of the World behind it. */
    bool requested = advance(&menus->requests);
    input->signals |= requested ? ITG_REQUESTED : 0;
    input->signals |= menus->hold == ITG_MENU_HOLDS_TITLE || (was_title && requested) ? ITG_AT_TITLE : 0;
    menus->stopping = itg_app_menus_pause(app) && !requested && !(input->signals & (ITG_ACTIVATED | ITG_DEACTIVATED));
}

void itg_app_draw_menus(itg_app *app, itg_canvas *canvas) {
    itg_world *world = app->menus.world;
    if (!world || (!app->desk.in_menu && itg_node_count(world) <= 1))
        return;

    itg_error error;
    itg_draw_world(canvas, world, (itg_draw_options){.alpha = app->alpha});
    if (!itg_world_take_failure(world, &error))
        itg_app_fail(app, &error);
}
