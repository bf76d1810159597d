/* Making a slot from the World, and the World from a slot or from nothing. */
#include "sim/places/saving.h"
#include "core/assets/store.h"
#include "integral/history.h"
#include "integral/progress.h"
#include "sim/game/saves_state.h"
#include "sim/game/slot_file.h"
#include "sim/places/entity.h"

static const json_t *setting(const itg_world *world, const char *key) {
    itg_blob saves = itg_world_settings(world)->saves;
    return saves ? json_object_get(itg_store_json(itg_world_store(world), saves), key) : NULL;
}

static json_int_t current_version(const itg_world *world) {
    return setting(world, "version") ? json_integer_value(setting(world, "version")) : 1;
}

static const char *first_level(const itg_world *world) {
    itg_blob start = itg_world_settings(world)->start;
    return start ? itg_text(world, start) : ITG_FIRST_LEVEL;
}

/* ---- Saving ---- */

static const char *summary_of(const itg_world *world) {
    itg_node players[ITG_MAX_PLAYERS] = {0};
    itg_players(world, players);
    itg_blob given = itg_saves_of(world)->globals.items->summary;
    return given ? itg_text(world, given) : itg_node_name(world, itg_whereabouts_of(world, players[0]).room);
}

static itg_blob compose(itg_world *world) {
    const itg_state_keeper *keeper = itg_service(world, "shared state");
    json_t *slot = json_pack("{s:i, s:I, s:s, s:f}", "format", ITG_SLOT_FORMAT, "version", current_version(world),
                             "level", itg_world_level(world), "played", round(itg_time_played(world) * 100) / 100);
    json_t *summary = json_string(summary_of(world));
    json_object_set_new(slot, "summary", summary ? summary : json_string(""));
    if (itg_saves_of(world)->globals.items->summary)
        json_object_set_new(slot, "own_summary", json_true());
    if (keeper)
        json_object_set_new(slot, "state", keeper->write(world));
    itg_places_save(world, slot);
    return itg_stored_json(world, slot);
}

static void save(itg_world *world, itg_saves *saves) {
    itg_blob contents = compose(world);
    itg_each (name, &saves->wanted) {
        itg_forget_own_slot(saves, *name);
        itg_insert(&saves->own, 0, (itg_own_slot){*name, contents});
        itg_post_details(world, "save", name, sizeof *name);
        itg_last(itg_world_outbox(world)).text = contents;
    }
    saves->wanted.count = 0;
}

/* ---- Loading ---- */

static bool check_contents(const itg_world *world, const json_t *slot, itg_error *error) {
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    const json_t *state = json_object_get(slot, "state");
    if (json_integer_value(json_object_get(slot, "version")) > current_version(world))
        return itg_fail(error, "it was saved by a later version of the game");
    if (state && keeper && !keeper->accepts(state))
        return itg_fail(error, "`state` is damaged");
    return itg_places_check_saved(world, slot, error);
}

json_t *itg_read_slot(const itg_world *world, const char *label, itg_bytes text, itg_error *error) {
    json_t *slot = itg_slot_parse(label, text.data, text.size, error);
    if (!slot || check_contents(world, slot, error))
        return slot;

    itg_error_prefix(error, "%s", label);
    json_decref(slot);
    return NULL;
}

/* The old nodes go first, so that nothing that they do on their way out is left behind. */
static void clear(itg_world *world, const json_t *slot) {
    const itg_state_keeper *keeper = itg_service(world, "shared state");
    itg_world_enter_level(world, 0);
    itg_progress_reset(world);
    itg_keep_past(world, 0);
    itg_saves_of(world)->wanted.count = 0;
    *itg_saves_of(world)->globals.items = (itg_saves_globals){
        .began = itg_world_tick(world), .played = json_number_value(json_object_get(slot, "played"))};
    if (keeper)
        keeper->read(world, json_object_get(slot, "state"));
}

static void announce(itg_world *world, const char *name) {
    itg_queue(world, (itg_event){.name = itg_intern(world, name)});
}

/* The level that a slot goes on in, once it has been brought up to date; or NULL if the game no longer has it. */
static const char *migrate(itg_stage *stage, const json_t *slot) {
    itg_world *world = stage->world;
    const itg_state_keeper *keeper = itg_service(world, "shared state");
    const char *level = json_string_value(json_object_get(slot, "level"));
    const char *script = json_string_value(setting(world, "migrate"));
    int version = (int)json_integer_value(json_object_get(slot, "version"));
    if (keeper && script && version < current_version(world))
        level = itg_text(world, keeper->migrate(world, script, version, level));

    itg_error error;
    if (itg_world_failed(world) || itg_source_atlas(&stage->source, level, &error))
        return level;
    itg_log_once(itg_world_log(world), ITG_WARNING, "the saved game goes on in the first level: %s", error.message);
    return NULL;
}

static bool load(itg_stage *stage, const json_t *slot, itg_error *error) {
    itg_world *world = stage->world;
    itg_saves_globals *globals = itg_saves_of(world)->globals.items;
    clear(world, slot);
    if (json_is_true(json_object_get(slot, "own_summary")))
        globals->summary = itg_intern(world, json_string_value(json_object_get(slot, "summary")));
    itg_progress_recall(world, slot);
    const char *level = migrate(stage, slot);
    if (!itg_world_take_failure(world, error))
        return false;

    itg_places_expect(world, level ? slot : NULL);
    bool loaded = itg_stage_load_level(stage, level ? level : first_level(world), error);
    itg_places_expect(world, NULL);
    if (loaded && level)
        globals->late_players =
            itg_stored_json(world, itg_places_bring_players(world, json_object_get(slot, "players")));
    announce(world, "begin");
    announce(world, "game_loaded");
    return loaded;
}

static bool restart(itg_stage *stage, itg_error *error) {
    itg_world *world = stage->world;
    clear(world, NULL);
    itg_world_seed(world, (uint64_t)itg_world_settings(world)->seed);
    announce(world, "begin");
    return itg_stage_load_level(stage, first_level(world), error);
}

bool itg_finish_saving(itg_stage *stage, itg_error *error) {
    itg_world *world = stage->world;
    itg_saves *saves = itg_saves_of(world);
    if (!saves)
        return true;
    if (saves->wanted.count > 0)
        save(world, saves);

    bool done = !saves->globals.items->restarting || restart(stage, error);
    if (done && saves->globals.items->loading) {
        json_t *slot = itg_read_slot(world, "the slot",
                                     itg_store_get(itg_world_store(world), saves->globals.items->loading), error);
        done = slot && load(stage, slot, error);
        json_decref(slot);
    }
    return done && itg_world_take_failure(world, error);
}
