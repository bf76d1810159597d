#include "support/replays.h"

#include "runtime/api/standard.h"

itg_path test_copy_game(const char *folder) {
    itg_error error;
    itg_path copy = test_folder();
    itg_buffer bytes = {0};
    itg_file_list files = itg_folder_list(folder);
    itg_each (name, &files) {
        itg_path path = itg_path_join(copy.text, *name);
        assert_ok(itg_file_read(itg_path_join(folder, *name).text, &bytes, &error), error);
        assert_ok(itg_folder_make(itg_path_folder(path.text).text, &error), error);
        assert_ok(itg_file_append(path.text, bytes.items, (size_t)bytes.count, &error), error);
    }
    itg_file_list_free(&files);
    itg_array_free(&bytes);
    return copy;
}

itg_engine *test_recorded_engine(const char *folder, const itg_replay *replay) {
    itg_error error;
    itg_engine_def def = {folder, itg_standard_registry(), .game = {.census_interval = 1}, .replay = replay};
    itg_engine *engine = itg_engine_open(def, &error);
    assert_ok(engine, error);
    return engine;
}

itg_replay test_record(itg_engine *engine) {
    itg_error error;
    itg_replay replay;
    itg_buffer file = {0};
    assert_ok(itg_record_game(engine->game, (itg_recording_def){0}, &replay, &error), error);
    assert_ok(itg_replay_encode(&replay, &file, &error), error);
    itg_replay_free(&replay);
    assert_ok(itg_replay_decode(&replay, file.items, (size_t)file.count, &error), error);
    itg_array_free(&file);
    return replay;
}

void test_replays_alike(itg_engine *engine) {
    itg_error error;
    itg_replay replay = test_record(engine);
    itg_engine *other = test_recorded_engine(itg_library_folder(engine->library), &replay);
    itg_playback *playback = itg_playback_new(other, &replay, &error);
    assert_ok(playback && itg_playback_finish(playback, &error), error);
    assert_ok(itg_playback_agrees(playback, &error), error);
    assert_int_equal(itg_game_now(other->game), itg_game_now(engine->game));
    assert_int_equal(test_hash(other->world), test_hash(engine->world));

    itg_playback_free(playback);
    itg_engine_close(other);
    itg_replay_free(&replay);
}
