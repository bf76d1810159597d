/* Files that may come from a stranger: replays and packs. */
#include "fuzz/fuzz.h"

#include "core/assets/pack.h"
#include "core/base/hash.h"
#include "runtime/api/standard.h"
#include "sim/game/playback.h"
#include "sim/game/recording.h"

#include <stdlib.h>

enum { TICKS = 12 };

/* The input is the entries, before they are compressed. */
static void seed_replay(const char *folder, fuzz_inputs *seeds) {
    itg_error error;
    itg_engine *engine =
        itg_engine_open((itg_engine_def){folder, itg_standard_registry(), .game = {.census_interval = 4}}, &error);
    json_t *node = json_pack("{s[ii] s{si} s{}}", "position", 1, 2, "sphere_collider", "radius", 1, "body");
    for (int tick = 0; engine && tick < TICKS; tick++) {
        if (tick == 2)
            itg_document_add(engine->document, 0, node, &error);
        if (tick == 8)
            itg_document_undo(engine->document);
        itg_game_tick(engine->game, &(itg_input){{{{(float)(tick % 2)}, {3, (float)tick}, "a"}}, .joined = 2}, &error);
    }

    itg_replay replay = {0};
    if (!engine || !itg_record_game(engine->game, (itg_recording_def){0}, &replay, &error))
        abort();
    itg_push(seeds, replay.entries);
    json_decref(node);
    itg_engine_close(engine);
}

static bool play(const char *folder, const itg_replay *replay) {
    itg_error error;
    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry(), .replay = replay}, &error);
    if (!engine)
        return false;

    itg_playback *playback = itg_playback_new(engine, replay, &error);
    bool played = playback != NULL;
    for (int tick = 0; played && tick < 2 * TICKS && !itg_playback_done(playback); tick++)
        played = itg_playback_tick(playback, &error);
    if (played)
        itg_playback_agrees(playback, &error);
    itg_playback_free(playback);
    itg_engine_close(engine);
    return played;
}

static bool run_replay(const char *folder, itg_bytes input) {
    itg_error error;
    itg_replay given = {0}, read = {0};
    itg_buffer file = {0};
    itg_append(&given.entries, input.data, input.size);
    bool played = itg_replay_encode(&given, &file, &error) &&
                  itg_replay_decode(&read, file.items, (size_t)file.count, &error) && play(folder, &read);

    itg_replay_free(&given);
    itg_replay_free(&read);
    itg_array_free(&file);
    return played;
}

const fuzz_target fuzz_replay = {"replay", seed_replay, run_replay};

static void seed_pack(const char *folder, fuzz_inputs *seeds) {
    char *names[] = {"game.json", "levels/main/level.json", "words.po"};
    itg_buffer pack = {0};
    if (!itg_pack_write(folder, &(itg_file_list){names, ITG_COUNT(names)}, &pack, NULL))
        abort();
    itg_push(seeds, pack);
}

static void mend_index_hash(itg_buffer *pack) {
    enum { SIZE_AT = 12, HASH_AT = 16, HEADER = 24 };
    uint32_t size = 0;
    if (pack->count >= HEADER)
        memcpy(&size, pack->items + SIZE_AT, sizeof size);
    if (pack->count >= HEADER && size <= (uint32_t)(pack->count - HEADER))
        memcpy(pack->items + HASH_AT, &(uint64_t){itg_hash(pack->items + HEADER, size, 0)}, sizeof(uint64_t));
}

static bool run_pack(const char *folder, itg_bytes input) {
    itg_error error;
    itg_buffer bytes = {0};
    itg_append(&bytes, input.data, input.size);
    mend_index_hash(&bytes);
    fuzz_write(folder, ITG_PACK_NAME, fuzz_bytes(&bytes));

    itg_pack *pack = itg_pack_open(itg_path_join(folder, ITG_PACK_NAME).text, &error);
    bool whole = pack != NULL;
    if (pack) {
        const char *mounted = itg_pack_mount(pack);
        itg_file_list files = itg_folder_list(mounted);
        itg_each (name, &files) {
            if (!itg_path_stays_inside(*name))
                abort();
            whole &= itg_file_read(itg_path_join(mounted, *name).text, &bytes, &error);
        }
        itg_file_list_free(&files);
        itg_pack_close(pack);
    }
    itg_array_free(&bytes);
    return whole;
}

const fuzz_target fuzz_pack = {"pack", seed_pack, run_pack};
