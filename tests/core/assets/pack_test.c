#include "core/assets/pack.h"
#include "core/base/hash.h"
#include "support/test.h"

static const char *const contents[][2] = {
    {"art-notes.txt", "before the folder, though its slash sorts later"},
    {"art/Hero.txt", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"},
    {"art/deep/é.txt", "short"},
    {"empty", ""},
};

static itg_path write_pack(itg_buffer *bytes) {
    itg_path folder = test_folder(), path = itg_path_join(test_folder().text, ITG_PACK_NAME);
    for (int i = 0; i < ITG_COUNT(contents); i++)
        test_write(folder.text, contents[i][0], contents[i][1]);

    itg_error error;
    itg_file_list files = itg_folder_list(folder.text);
    assert_ok(itg_pack_write(folder.text, &files, bytes, &error), error);
    assert_ok(itg_file_write(path.text, bytes->items, (size_t)bytes->count, &error), error);
    itg_file_list_free(&files);
    return path;
}

static bool holds_the_files(const char *folder) {
    itg_file_list files = itg_folder_list(folder);
    itg_buffer text = {0};
    bool same = files.count == ITG_COUNT(contents);
    for (int i = 0; same && i < files.count; i++) {
        assert_string_equal(files.items[i], contents[i][0]);
        same = itg_file_read(itg_path_join(folder, files.items[i]).text, &text, NULL);
        if (same)
            assert_string_equal(text.items, contents[i][1]);
    }
    itg_array_free(&text);
    itg_file_list_free(&files);
    return same;
}

TEST(a_mounted_pack_reads_as_its_folder_did) {
    itg_buffer bytes = {0};
    itg_path path = write_pack(&bytes), copy = itg_path_join(test_folder().text, "a/copy");
    itg_error error;
    itg_pack *pack = itg_pack_open(path.text, &error);
    assert_ok(pack, error);

    const char *folder = itg_pack_mount(pack);
    assert_true(holds_the_files(folder));
    assert_true(itg_is_folder(itg_path_join(folder, "art/deep").text));
    assert_int_equal(itg_file_stamp(itg_path_join(folder, "ar").text), 0);
    assert_true(itg_is_file(itg_file_locate(folder, "ART/hero.TXT").text));
    assert_false(itg_file_write(itg_path_join(folder, "empty").text, "x", 1, NULL));

    assert_ok(itg_pack_unpack(pack, copy.text, &error), error);
    itg_pack_close(pack);
    assert_true(holds_the_files(copy.text));
    assert_true(itg_is_file(path.text));
    itg_array_free(&bytes);
}

static bool is_accepted(const char *path, const char *bytes, int size) {
    require(itg_file_remove(path, NULL) && itg_file_append(path, bytes, (size_t)size, NULL));
    itg_pack *pack = itg_pack_open(path, NULL);
    bool accepted = pack && holds_the_files(itg_pack_mount(pack));
    itg_pack_close(pack);
    return accepted;
}

/* A few bits of a compressed frame mean nothing, and the file then reads as it should. */
TEST(damage_never_reads_as_other_contents) {
    itg_buffer bytes = {0};
    itg_path path = write_pack(&bytes);
    assert_true(is_accepted(path.text, bytes.items, bytes.count));
    assert_false(is_accepted(path.text, bytes.items, bytes.count + 1));
    int harmless = 0;
    for (int i = 0; i < bytes.count; i++) {
        assert_false(is_accepted(path.text, bytes.items, i));
        bytes.items[i] ^= 1;
        harmless += is_accepted(path.text, bytes.items, bytes.count);
        bytes.items[i] ^= 1;
    }
    assert_in_range(harmless, 0, 4);
    itg_array_free(&bytes);
}

TEST(a_newer_format_and_a_path_that_climbs_out_are_refused) {
    enum { FORMAT = 8, INDEX_SIZE = 12, INDEX_HASH = 16, INDEX = 24, FIRST_PATH = 40 };
    itg_buffer bytes = {0};
    itg_path path = write_pack(&bytes);
    itg_error error;

    bytes.items[FORMAT]++;
    require(itg_file_write(path.text, bytes.items, (size_t)bytes.count, NULL));
    assert_null(itg_pack_open(path.text, &error));
    assert_contains(error.message, "of format 2");
    bytes.items[FORMAT]--;

    memmove(bytes.items + FIRST_PATH, (char[]){'.', '.', '/'}, 3);
    uint64_t hash = itg_hash(bytes.items + INDEX, (uint8_t)bytes.items[INDEX_SIZE], 0);
    memcpy(bytes.items + INDEX_HASH, &hash, sizeof hash);
    require(itg_file_write(path.text, bytes.items, (size_t)bytes.count, NULL));
    assert_null(itg_pack_open(path.text, &error));
    assert_contains(error.message, "its index");
    itg_array_free(&bytes);
}
