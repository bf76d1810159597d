/* The calls of integral/saves.h, which only note what is wanted, and the system. */
#include "core/assets/store.h"
#include "integral/history.h"
#include "sim/game/saves_state.h"
#include "sim/game/slot_file.h"
#include "sim/places/saving.h"

static json_t *fact_as_json(itg_world *world, const char *name) {
    itg_bytes text;
    return itg_fact(world, name, &text) ? itg_json_parse(name, text.data, text.size, NULL) : NULL;
}

/* Returns whether this is the menu World. */
static bool pass_to_game(itg_world *world, const char *verb, const char *slot) {
    if (!itg_service(world, ITG_MENUS_SERVICE))
        return false;

    json_t *request = json_pack("{s:s, s:s}", "do", verb, "slot", slot);
    itg_post(world, "request", itg_text(world, itg_stored_json(world, request)), 0);
    return true;
}

/* ---- Saving ---- */

bool itg_at_title(const itg_world *world) {
    return itg_world_input(world)->signals & ITG_AT_TITLE;
}

double itg_time_played(const itg_world *world) {
    const itg_saves_globals *globals = itg_saves_of(world)->globals.items;
    return globals->played + (double)(itg_world_tick(world) - globals->began) / itg_world_settings(world)->tick_rate;
}

void itg_set_save_summary(itg_world *world, const char *summary) {
    itg_saves_of(world)->globals.items->summary = itg_intern(world, summary);
    itg_world_touch(world);
}

bool itg_save_game(itg_world *world, const char *slot, itg_error *error) {
    if (!itg_slot_name_check(slot, error))
        return false;
    if (pass_to_game(world, "save", slot) || itg_at_title(world))
        return true;

    itg_saves *saves = itg_saves_of(world);
    itg_each (wanted, &saves->wanted)
        if (*wanted == itg_name(slot))
            return true;
    itg_push(&saves->wanted, itg_intern(world, slot));
    itg_world_touch(world);
    return true;
}

void itg_forget_own_slot(itg_saves *saves, itg_blob name) {
    for (int i = saves->own.count - 1; i >= 0; i--)
        if (saves->own.items[i].name == name)
            itg_remove(&saves->own, i);
}

bool itg_erase_slot(itg_world *world, const char *slot, itg_error *error) {
    if (!itg_slot_name_check(slot, error))
        return false;
    if (pass_to_game(world, "erase", slot))
        return true;

    itg_forget_own_slot(itg_saves_of(world), itg_name(slot));
    itg_post(world, "erase", slot, 0);
    itg_world_touch(world);
    return true;
}

const char *itg_save_problem(itg_world *world) {
    itg_bytes text;
    return itg_fact(world, "slot problem", &text) ? text.data : NULL;
}

/* ---- Loading ---- */

/* `kind` is "slot" or "backup". */
static bool ask_for(itg_world *world, const char *kind, const char *slot, itg_bytes *text) {
    char name[ITG_MAX_SLOT_NAME + sizeof "backup/"];
    snprintf(name, sizeof name, "%s/%s", kind, slot);
    return itg_fact(world, name, text);
}

static bool find_own(const itg_world *world, const char *slot, itg_bytes *text, itg_error *error) {
    itg_each (own, &itg_saves_of(world)->own) {
        *text = itg_store_get(itg_world_store(world), own->contents);
        if (own->name == itg_name(slot))
            return true;
    }
    return itg_fail(error, "there is no slot '%s'", slot);
}

static bool plan_load(itg_world *world, const char *slot, itg_bytes text, itg_error *error) {
    char label[ITG_MAX_SLOT_NAME + sizeof "the slot ''"];
    snprintf(label, sizeof label, "the slot '%s'", slot);
    json_t *contents = itg_read_slot(world, label, text, error);
    if (!contents)
        return false;

    itg_saves_globals *globals = itg_saves_of(world)->globals.items;
    globals->loading = itg_store_put(itg_world_store(world), text.data, text.size);
    globals->restarting = false;
    itg_world_touch(world);
    json_decref(contents);
    return true;
}

itg_load_result itg_load_game(itg_world *world, const char *slot, itg_error *error) {
    if (!itg_slot_name_check(slot, error))
        return ITG_NOT_LOADED;
    if (pass_to_game(world, "load", slot))
        return ITG_LOADED;

    itg_bytes text;
    itg_error why;
    bool found = ask_for(world, "slot", slot, &text) || find_own(world, slot, &text, &why);
    if (found && plan_load(world, slot, text, &why)) {
        itg_post(world, "loaded", slot, 0);
        return ITG_LOADED;
    }

    bool mended = ask_for(world, "backup", slot, &text) && plan_load(world, slot, text, NULL);
    itg_error_set(error, "%s%s", why.message, mended ? "; its backup is loaded instead" : "");
    if (found || mended)
        itg_log_once(itg_world_log(world), ITG_WARNING, "%s%s", why.message,
                     mended ? "; its backup is loaded instead" : "");
    itg_post(world, mended ? "loaded_backup" : "load_failed", slot, 0);
    return mended ? ITG_LOADED_BACKUP : ITG_NOT_LOADED;
}

void itg_new_game(itg_world *world) {
    if (pass_to_game(world, "new game", ""))
        return;

    itg_saves_globals *globals = itg_saves_of(world)->globals.items;
    globals->loading = 0;
    globals->restarting = true;
    itg_world_touch(world);
}

void itg_cancel_saving(itg_world *world) {
    itg_saves *saves = itg_saves_of(world);
    if (!saves || !(saves->wanted.count || saves->globals.items->loading || saves->globals.items->restarting))
        return;

    saves->wanted.count = 0;
    saves->globals.items->loading = 0;
    saves->globals.items->restarting = false;
    itg_world_touch(world);
}

/* ---- Listing ---- */

json_t *itg_known_slots(itg_world *world) {
    json_t *list = fact_as_json(world, "slots");
    if (json_is_array(list))
        return list;

    json_decref(list);
    list = json_array();
    itg_each (own, &itg_saves_of(world)->own)
        json_array_append_new(list, itg_slot_entry(itg_text(world, own->name),
                                                   itg_store_json(itg_world_store(world), own->contents), false));
    return list;
}

static const char *lasting_text(const itg_world *world, const json_t *object, const char *key) {
    return itg_text(world, itg_intern(world, itg_json_text(object, key, "")));
}

int itg_list_slots(itg_world *world, itg_slot *slots, int capacity) {
    json_t *list = itg_known_slots(world);
    int count = (int)json_array_size(list);
    for (int i = 0; i < count && i < capacity; i++) {
        const json_t *entry = json_array_get(list, (size_t)i);
        slots[i] = (itg_slot){
            lasting_text(world, entry, "name"),
            lasting_text(world, entry, "level"),
            lasting_text(world, entry, "summary"),
            lasting_text(world, entry, "date"),
            json_number_value(json_object_get(entry, "played")),
            json_is_true(json_object_get(entry, "damaged")),
        };
    }
    json_decref(list);
    return count;
}

/* ---- The system ---- */

static void follow_request(itg_world *world) {
    json_t *request = fact_as_json(world, "request");
    const char *verb = itg_json_text(request, "do", ""), *slot = itg_json_text(request, "slot", "");
    if (strcmp(verb, "save") == 0)
        itg_save_game(world, slot, NULL);
    else if (strcmp(verb, "load") == 0)
        itg_load_game(world, slot, NULL);
    else if (strcmp(verb, "erase") == 0)
        itg_erase_slot(world, slot, NULL);
    else if (strcmp(verb, "new game") == 0)
        itg_new_game(world);
    json_decref(request);
}

static void step(itg_world *world, void *state, float dt) {
    itg_saves_globals *globals = ((itg_saves *)state)->globals.items;
    (void)dt;
    if (globals->late_players)
        json_decref(itg_places_bring_players(world, itg_store_json(itg_world_store(world), globals->late_players)));
    globals->late_players = 0;

    if ((itg_world_input(world)->signals & ITG_REQUESTED) && !itg_service(world, ITG_MENUS_SERVICE))
        follow_request(world);
}

static void finish(itg_world *world, void *state) {
    if (((itg_saves *)state)->wanted.count > 0)
        itg_send(world, (itg_event){.name = itg_intern(world, "saving")});
}

static void *create(itg_world *world) {
    itg_saves *saves = itg_new(itg_saves);
    itg_set_count(&saves->globals, 1);
    itg_world_track(world, "saves", &saves->globals);
    itg_world_track(world, "saves wanted", &saves->wanted);
    itg_world_track(world, "slots in memory", &saves->own);
    return saves;
}

static void destroy(void *state) {
    itg_saves *saves = state;
    itg_array_free(&saves->globals);
    itg_array_free(&saves->wanted);
    itg_array_free(&saves->own);
    itg_free(saves);
}

const itg_system itg_saves_system = {
    .name = "saves", .create = create, .destroy = destroy, .step = step, .finish = finish};
