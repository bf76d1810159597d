/* Opens a generated level, edits one node and saves it. Wall-clock time, as a save waits for the disk. */
#include "bench.h"

#include "core/base/hash.h"
#include "core/base/transaction.h"
#include "device/platform/platform.h"
#include "runtime/api/standard.h"
#include "sim/document/files.h"
#include "sim/game/engine.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NODES = 100000, NODES_PER_GROUP = 100, NODES_PER_ROW = 400 };

/* Groups of brushes, sprites and colliders, in equal numbers. */
static json_t *make_node(int index, itg_id group) {
    json_t *node = json_pack("{s:o}", "name", json_sprintf("node %d", index));
    if (index % NODES_PER_GROUP == 0)
        return node;

    json_object_set_new(node, "parent", json_string(itg_id_print(group).text));
    json_object_set_new(node, "order", json_integer(index % NODES_PER_GROUP));
    json_object_set_new(node, "position",
                        json_pack("[fii]", index % NODES_PER_ROW * 2.25, index / NODES_PER_ROW * 2, 0));
    if (index % 3 == 0)
        json_object_set_new(
            node, "brush", json_pack("{s:[[ii][ii][if][ii]]}", "points", 0, 0, 2, 0, 2, 0.5 + index % 64 / 64.0, 0, 1));
    else if (index % 3 == 1)
        json_object_set_new(node, "sprite", json_pack("{s:[fff]}", "tint", 0.25, 0.5, 0.75));
    else
        json_object_set_new(node, "box_collider", json_pack("{s:[fii]}", "size", 1.5, 1, 1));
    return node;
}

static void stage_file(itg_transaction *files, const char *path, json_t *file,
                       void (*print)(itg_buffer *, const json_t *)) {
    itg_buffer text = {0};
    print(&text, file);
    itg_transaction_write(files, path, text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(file);
}

static bool write_game(const char *folder, int count, itg_error *error) {
    json_t *sector = itg_new_sector();
    for (int i = 0; i < count; i++) {
        itg_id group = itg_scramble(1 + (uint64_t)(i - i % NODES_PER_GROUP));
        json_object_set_new(json_object_get(sector, "nodes"), itg_id_print(itg_scramble(1 + (uint64_t)i)).text,
                            make_node(i, group));
    }

    itg_transaction files = {0};
    stage_file(&files, ITG_SETTINGS_FILE, json_pack("{s:i}", "format", ITG_SETTINGS_FORMAT), itg_print_settings);
    stage_file(&files, itg_level_path(ITG_FIRST_LEVEL).text, itg_new_level(), itg_print_level);
    stage_file(&files, itg_sector_path(ITG_FIRST_LEVEL, ITG_FIRST_SECTOR).text, sector, itg_print_nodes);
    bool ok = itg_transaction_commit(&files, folder, error);
    itg_transaction_free(&files);
    return ok;
}

static bool open_and_save(const char *folder, itg_error *error) {
    double start = itg_clock();
    itg_engine *engine =
        itg_engine_open((itg_engine_def){.folder = folder, .registry = itg_standard_registry()}, error);
    if (!engine)
        return false;

    bool ok = itg_game_tick(engine->game, NULL, error);
    double opened = itg_clock();
    ok = ok && itg_document_set(engine->document, itg_scramble(2), "enabled", json_false(), error) &&
         itg_document_save(engine->document, error);
    if (ok)
        printf("{\"workload\":\"level\",\"peer\":\"%s\",\"ms\":%.0f,\"save_ms\":%.0f,\"check\":%d}\n", BENCH_PEER,
               (opened - start) * 1e3, (itg_clock() - opened) * 1e3, itg_node_count(engine->world));
    itg_engine_close(engine);
    return ok;
}

/* In a process of its own, so that the level opens on a fresh heap, as it does for a user. */
static bool write_game_apart(const char *folder, int count, itg_error *error) {
    pid_t writer = fork();
    if (writer == 0)
        _exit(write_game(folder, count, NULL) ? 0 : 1);

    int status;
    return (writer > 0 && waitpid(writer, &status, 0) == writer && status == 0) ||
           itg_fail(error, "%s: cannot write the level", folder);
}

bool bench_level(itg_error *error) {
    const char *temporary = getenv("TMPDIR"), *scale = getenv("SCALE");
    itg_path folder = itg_path_join(temporary ? temporary : "/tmp", "integral-level-XXXXXX");
    if (!mkdtemp(folder.text))
        return itg_fail(error, "%s: cannot make the folder", folder.text);

    bool ok = write_game_apart(folder.text, NODES * (scale ? (int)strtol(scale, NULL, 10) : 1), error) &&
              open_and_save(folder.text, error);
    itg_file_remove(folder.text, NULL);
    return ok;
}
