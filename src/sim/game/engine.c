#include "sim/game/engine.h"

#include "sim/document/foreign.h"
#include "sim/places/places.h"

/* Sectors that are dormant in the World need not be open in the Document either. */
static void follow_sectors(itg_engine *engine) {
    const itg_live_sectors *sectors = itg_sectors_of(engine->world);
    engine->loaded.count = 0;
    itg_each (live, sectors)
        if (live->loaded)
            itg_push(&engine->loaded, live->file);
    itg_document_keep_open(engine->document, engine->loaded.items, engine->loaded.count);
}

static bool provide_file(itg_library *library, const itg_replay_entry *base, itg_error *error) {
    if (!itg_may_be_foreign(base->data))
        return itg_fail(error, "%s: a replay cannot carry a font", base->name);
    if (base->number)
        itg_library_withhold(library, base->name);
    else
        itg_library_provide(library, base->name, base->data.data, base->data.size);
    return true;
}

static bool follow_replay(itg_engine *engine, itg_engine_def *def, json_t *parameters, itg_error *error) {
    def->game.level = NULL;
    def->game.parameters = parameters;
    for (itg_replay_cursor cursor = itg_replay_start(def->replay); itg_replay_next(&cursor) && !cursor.entry.tick;) {
        const itg_replay_entry *entry = &cursor.entry;
        if (entry->kind == ITG_REPLAY_LEVEL)
            def->game.level = entry->name;
        else if (entry->kind == ITG_REPLAY_PARAMETER)
            json_object_set_new(parameters, entry->name, json_string(entry->data.data));
        else if (entry->kind == ITG_REPLAY_BASE && !provide_file(engine->library, entry, error))
            return false;
    }
    return true;
}

static void open_game(itg_engine *engine, itg_engine_def def, itg_error *error) {
    json_t *parameters = json_object();
    engine->of_replay = def.replay != NULL;
    if (!def.replay || follow_replay(engine, &def, parameters, error))
        engine->document = itg_document_open(engine->registry, engine->library, error);
    if (engine->document && def.replay)
        itg_document_seal(engine->document);
    engine->game = engine->document ? itg_game_new(engine->document, def.game, error) : NULL;
    json_decref(parameters);
}

itg_engine *itg_engine_open(itg_engine_def def, itg_error *error) {
    itg_engine *engine = itg_new(itg_engine);
    engine->log.echo = def.echo;
    engine->registry = def.registry;
    engine->library = itg_library_new(def.folder, &engine->log);
    open_game(engine, def, error);
    engine->world = engine->game ? itg_game_world(engine->game) : NULL;
    if (engine->world && itg_document_enter_level(engine->document, itg_world_level(engine->world), error)) {
        follow_sectors(engine);
        return engine;
    }
    itg_engine_close(engine);
    return NULL;
}

void itg_engine_close(itg_engine *engine) {
    if (engine->game)
        itg_game_free(engine->game);
    if (engine->document)
        itg_document_free(engine->document);
    itg_library_free(engine->library);
    itg_registry_free(engine->registry);
    itg_log_clear(&engine->log);
    itg_array_free(&engine->loaded);
    itg_free(engine);
}

void itg_engine_sync(itg_engine *engine) {
    itg_error error;
    const char *level = itg_world_level(engine->world);
    if (level[0] && strcmp(level, itg_document_level(engine->document)) != 0 &&
        !itg_document_enter_level(engine->document, level, &error))
        itg_log_once(&engine->log, ITG_PROBLEM, "%s", error.message);
    itg_game_read_journal(engine->game);
    follow_sectors(engine);
}

void itg_engine_poll(itg_engine *engine) {
    itg_document_poll(engine->document);
    itg_engine_sync(engine);
}
