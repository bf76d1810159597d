#include "fuzz/fuzz.h"

#include "runtime/api/standard.h"
#include "sim/content/content.h"
#include "sim/game/engine.h"

#include <stdlib.h>

#define FILES "tests/fuzz/files"

const fuzz_target *const fuzz_targets[] = {
    &fuzz_level,    &fuzz_mesh, &fuzz_tmx,    &fuzz_tmj,  &fuzz_ldtk, &fuzz_gltf,    &fuzz_obj,
    &fuzz_aseprite, &fuzz_po,   &fuzz_replay, &fuzz_pack, &fuzz_save, &fuzz_packets, NULL,
};

void fuzz_write(const char *folder, const char *name, itg_bytes bytes) {
    itg_path path = itg_path_join(folder, name);
    itg_folder_make(itg_path_folder(path.text).text, NULL);
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
        abort();
}

static void write_text(const char *folder, const char *name, const char *text) {
    fuzz_write(folder, name, (itg_bytes){text, strlen(text)});
}

void fuzz_new_game(const char *folder) {
    write_text(folder, "game.json", "{\"format\": 1}");
    write_text(folder, "levels/main/level.json",
               "{\"format\": 1, \"zones\": {\"main\": {\"sectors\": {\"main\": {}}}}}");
    write_text(folder, "levels/main/sectors/main.json", "{\"format\": 1, \"rooms\": {\"main\": {}}, \"nodes\": {}}");
}

void fuzz_add_file(fuzz_inputs *seeds, const char *folder, const char *name) {
    itg_buffer bytes = {0};
    if (!itg_file_read(itg_path_join(folder, name).text, &bytes, NULL))
        abort();
    itg_push(seeds, bytes);
}

void fuzz_inputs_free(fuzz_inputs *inputs) {
    itg_each (input, inputs)
        itg_array_free(input);
    itg_array_free(inputs);
}

void fuzz_furnish(const char *folder) {
    fuzz_inputs contents = {0};
    itg_file_list names = itg_folder_list(FILES);
    itg_each (name, &names) {
        fuzz_add_file(&contents, FILES, *name);
        fuzz_write(folder, *name, fuzz_bytes(&itg_last(&contents)));
    }
    itg_file_list_free(&names);
    fuzz_inputs_free(&contents);
    fuzz_new_game(folder);
}

bool fuzz_play(const char *folder, itg_error *error) {
    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry()}, error);
    if (!engine)
        return false;

    for (int tick = 0; tick < 2; tick++)
        itg_game_tick(engine->game, NULL, error);
    itg_canvas *canvas = itg_canvas_new(engine->library);
    itg_canvas_begin_frame(canvas, 64, 36);
    itg_draw_world(canvas, engine->world, (itg_draw_options){.alpha = 0.5f});
    itg_canvas_free(canvas);
    itg_engine_close(engine);
    return true;
}
