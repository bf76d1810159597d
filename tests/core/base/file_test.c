#include "support/test.h"

#include "core/base/file.h"
#include "core/base/transaction.h"

static bool holds(const char *folder, const char *name, const char *text) {
    itg_buffer bytes = {0};
    bool same = itg_file_read(itg_path_join(folder, name).text, &bytes, NULL) && strcmp(bytes.items, text) == 0;
    itg_array_free(&bytes);
    return same;
}

TEST(paths_are_tidied) {
    assert_string_equal(itg_path_join("a/b", "..\\c/./d.png").text, "a/c/d.png");
    assert_string_equal(itg_path_join("a", "../../x").text, "../x");
    assert_string_equal(itg_path_join("a", "/b/../../c").text, "/c");
    assert_string_equal(itg_path_folder("c.png").text, ".");
    assert_string_equal(itg_path_folder("/c.png").text, "/");
    assert_string_equal(itg_path_stem("a.b/c.d.png").text, "c.d");
    require(itg_path_stays_inside("a/../b") && !itg_path_stays_inside("a/../../b") && !itg_path_stays_inside("\\b"));
}

TEST(a_file_is_found_in_another_letter_case) {
    itg_path folder = test_folder(), file = test_write(folder.text, "Art/größe 1/Hero.PNG", "x");
    assert_string_equal(itg_file_locate(folder.text, "art\\größe 1\\hero.png").text, file.text);
    assert_false(itg_is_file(itg_file_locate(folder.text, "art/none.png").text));
}

/* Returns whether the nth operation was reached. */
static bool save_with_failure(int nth, bool crash) {
    itg_path folder = test_folder();
    test_write(folder.text, "a", "old");
    test_write(folder.text, "gone", "old");
    itg_transaction save = {0};
    itg_transaction_write(&save, "a", "new", 3);
    itg_transaction_write(&save, "deep/b", "new", 3);
    itg_transaction_remove(&save, "gone");

    itg_error error;
    test_fail_disk(nth, crash);
    bool saved = itg_transaction_commit(&save, folder.text, &error), failed = test_disk_failed();
    test_fail_disk(0, false);
    itg_transaction_free(&save);
    assert_int_equal(saved, !failed);
    if (failed)
        assert_contains(error.message, "No space left");

    assert_ok(itg_transaction_recover(folder.text, &error), error);
    bool is_new = holds(folder.text, "a", "new");
    require(is_new || (!saved && holds(folder.text, "a", "old")));
    assert_int_equal(holds(folder.text, "deep/b", "new"), is_new);
    assert_int_equal(holds(folder.text, "gone", "old"), !is_new);
    return failed;
}

TEST(a_save_is_all_old_or_all_new_whichever_operation_fails) {
    int nth = 1;
    while (save_with_failure(nth, false) && save_with_failure(nth, true))
        nth++;
    require(nth > 12);
}
