#include "support/engine.h"

#include "runtime/api/standard.h"

itg_engine *test_engine(const char *folder) {
    itg_error error;
    itg_engine *engine =
        itg_engine_open((itg_engine_def){.folder = folder, .registry = itg_standard_registry()}, &error);
    assert_ok(engine, error);
    return engine;
}

itg_path test_game(void) {
    itg_path folder = test_folder();
    test_write(folder.text, "game.json", "{\"format\": 1}\n");
    test_write(folder.text, "levels/main/level.json",
               "{\"format\": 1, \"zones\": {\"main\": {\"sectors\": {\"main\": {}}}}}\n");
    test_write(folder.text, "levels/main/sectors/main.json",
               "{\"format\": 1, \"rooms\": {\"main\": {}}, \"nodes\": {}}\n");
    return folder;
}

static json_t *parse(const char *format, va_list arguments) {
    static char text[1 << 20];
    int size = vsnprintf(text, sizeof text, format, arguments);
    require(size < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';

    itg_error error;
    json_t *json = itg_json_parse(text, text, (size_t)size, &error);
    assert_ok(json, error);
    return json;
}

json_t *test_json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *json = parse(format, arguments);
    va_end(arguments);
    return json;
}

itg_node test_spawn(itg_engine *engine, itg_node parent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *description = parse(format, arguments);
    va_end(arguments);

    itg_error error;
    itg_node node = itg_spawn_described(engine->world, parent, description, &error);
    json_decref(description);
    assert_ok(node.slot, error);
    return node;
}

itg_id test_add(itg_engine *engine, itg_id parent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *description = parse(format, arguments);
    va_end(arguments);

    itg_error error;
    itg_id id = itg_document_add(engine->document, parent, description, &error);
    json_decref(description);
    assert_ok(id, error);
    itg_engine_sync(engine);
    return id;
}

void test_step(itg_engine *engine, int ticks) {
    itg_error error;
    for (int i = 0; i < ticks; i++)
        assert_ok(itg_game_tick(engine->game, NULL, &error), error);
}

uint64_t test_hash(itg_world *world) {
    itg_error error;
    uint64_t hash;
    assert_ok(itg_world_hash(world, &hash, &error), error);
    return hash;
}
