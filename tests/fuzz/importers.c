/* Other programs' files. Whatever imports must then open. */
#include "fuzz/fuzz.h"

#include "tools/import/import.h"

#include <stdlib.h>

static bool import(const char *folder, const char *name, itg_bytes input) {
    itg_error error;
    itg_path path = itg_path_join(folder, name), game = itg_path_join(folder, "game");
    fuzz_write(folder, name, input);
    json_decref(itg_inspect_with(path.text, (itg_inspection){.posed = true, .time = 0.5f}, &error));
    json_t *facts = itg_inspect(path.text, &error);
    if (!facts)
        return false;

    json_decref(facts);
    itg_file_remove(game.text, NULL);
    fuzz_new_game(game.text);
    bool imported = itg_import(path.text, game.text, (itg_import_options){.start = true}, NULL, &error);
    if (!fuzz_play(game.text, &error)) {
        fprintf(stderr, "after %s the game does not open: %s\n", imported ? "an import" : "a refusal", error.message);
        abort();
    }
    return imported;
}

#define IMPORTER(kind, file)                                                                                           \
    static void seed_##kind(const char *folder, fuzz_inputs *seeds) {                                                  \
        fuzz_add_file(seeds, folder, file);                                                                            \
    }                                                                                                                  \
    static bool run_##kind(const char *folder, itg_bytes input) {                                                      \
        return import(folder, file, input);                                                                            \
    }                                                                                                                  \
    const fuzz_target fuzz_##kind = {#kind, seed_##kind, run_##kind}

IMPORTER(tmx, "map.tmx");
IMPORTER(tmj, "map.tmj");
IMPORTER(ldtk, "project.ldtk");
IMPORTER(gltf, "model.gltf");
IMPORTER(obj, "model.obj");
IMPORTER(aseprite, "sheet.json");
