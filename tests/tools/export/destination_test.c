#include "core/base/file.h"
#include "support/test.h"
#include "tools/export/destination.h"

static bool export_files(const char *folder, const char *text, const char *extra, itg_error *error) {
    itg_transaction files = {0};
    itg_transaction_write(&files, "game", text, strlen(text));
    itg_transaction_write(&files, "game.pack", text, strlen(text));
    itg_transaction_write(&files, extra, text, strlen(text));
    bool written = itg_destination_usable(folder, error) && itg_destination_write(folder, &files, error);
    itg_transaction_free(&files);
    return written;
}

static void expect_folder(const char *folder, const char *expected) {
    itg_buffer all = {0}, text = {0};
    itg_file_list files = itg_folder_list(folder);
    itg_each (file, &files) {
        require(itg_file_read(itg_path_join(folder, *file).text, &text, NULL));
        itg_append_format(&all, "%s=%s ", *file, text.items);
    }
    assert_string_equal(itg_buffer_text(&all), expected);
    itg_file_list_free(&files);
    itg_array_free(&all);
    itg_array_free(&text);
}

TEST(whichever_write_fails_the_folder_is_all_old_or_all_new) {
    for (int nth = 1, failed = true; failed; nth++) {
        itg_path folder = test_folder();
        require(export_files(folder.text, "old", "lib/old", NULL));
        test_fail_disk(nth, false);
        bool written = export_files(folder.text, "new", "new", NULL);
        failed = test_disk_failed();
        test_fail_disk(0, false);

        expect_folder(folder.text, written ? "game=new game.pack=new new=new " : "game=old game.pack=old lib/old=old ");
        assert_int_equal(itg_is_folder(itg_path_join(folder.text, "lib").text), !written);
    }
}

TEST(a_file_that_no_export_wrote_is_not_replaced) {
    itg_path folder = test_folder();
    require(export_files(folder.text, "old", "icon.png", NULL));
    test_write(folder.text, "index.html", "mine");

    itg_error error;
    assert_false(export_files(folder.text, "new", "index.html", &error));
    assert_contains(error.message, "index.html: no export wrote this");
    expect_folder(folder.text, "game=old game.pack=old icon.png=old index.html=mine ");
}
