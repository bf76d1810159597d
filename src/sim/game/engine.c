#include "sim/game/engine.h"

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

itg_engine *itg_engine_open(itg_engine_def def, itg_error *error) {
    itg_engine *engine = itg_new(itg_engine);
    engine->log.echo = def.echo;
    engine->registry = def.registry;
    engine->library = itg_library_new(def.folder, &engine->log);
    engine->document = itg_document_open(engine->registry, engine->library, error);
    engine->game = engine->document ? itg_game_new(engine->document, def.game, error) : NULL;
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
