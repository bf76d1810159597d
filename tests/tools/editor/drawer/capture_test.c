#include "support/editor.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

#include <sys/stat.h>

static itg_file_list captures(test_editor *t) {
    itg_editor_finish_captures(t->editor);
    return itg_folder_list(itg_editor_locate(t->editor, ".integral/captures").text);
}

static void pass(test_editor *t, double seconds) {
    itg_capture_panel.update(t->editor, seconds);
    test_frame(t);
}

/* Makes a video with only that folder on the PATH. */
static void film(test_editor *t, const char *programs) {
    const char *usual = getenv("PATH");
    char *kept = itg_copy_text(usual ? usual : "");
    setenv("PATH", programs, true);
    assert_true(itg_editor_run(t->editor, "Make the timelapse a video"));
    itg_editor_finish_captures(t->editor);
    setenv("PATH", kept, true);
    itg_free(kept);
}

TEST(screenshots_in_one_second_are_all_kept_even_with_the_editor_closed) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_F1);
    test_key(&t, 0, ITG_KEY_F12);
    test_key(&t, 0, ITG_KEY_F12);

    itg_file_list files = captures(&t);
    require(files.count == 2);
    itg_image image;
    itg_error error;
    itg_path folder = itg_editor_locate(t.editor, ".integral/captures");
    assert_ok(itg_image_load(itg_path_join(folder.text, files.items[1]).text, &image, &error), error);
    assert_true(image.width == 1280 && image.height == 720 && itg_image_at(&image, 9, 9)[3] == 255);
    itg_image_free(&image);
    itg_file_list_free(&files);
    test_editor_close(&t);
}

TEST(a_timelapse_is_a_padded_sequence_that_ffmpeg_is_given) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_F1);
    test_key(&t, ITG_SHIFT, ITG_KEY_F12);
    pass(&t, 60);

    itg_path programs = test_folder();
    film(&t, programs.text);
    assert_contains(t.editor->notice.text.message, "needs ffmpeg");
    pass(&t, 60);

    itg_path stand_in = test_write(programs.text, "ffmpeg",
                                   "#!/bin/sh\nfor last; do :; done\nprintf '%s\\n' \"$@\" >\"${last#file:}\"\n");
    chmod(stand_in.text, S_IRWXU);
    film(&t, programs.text);

    itg_file_list files = captures(&t);
    require(files.count >= 3);
    assert_contains(files.items[0], ".mp4");
    assert_contains(files.items[1], "/000001.png");
    assert_contains(files.items[2], "/000002.png");

    itg_buffer arguments = {0};
    itg_path folder = itg_editor_locate(t.editor, ".integral/captures");
    assert_true(itg_file_read(itg_path_join(folder.text, files.items[0]).text, &arguments, NULL));
    assert_contains(arguments.items, "/%06d.png\n");
    assert_contains(arguments.items, "scale=2560:1440:flags=neighbor");
    itg_array_free(&arguments);
    itg_file_list_free(&files);
    test_editor_close(&t);
}

TEST(a_timelapse_that_cannot_be_written_stops_and_says_so) {
    test_editor t = test_editor_open(NULL, false);
    test_write(t.folder.text, ".integral/captures", "a file is in the way");
    test_key(&t, ITG_SHIFT, ITG_KEY_F12);
    itg_editor_finish_captures(t.editor);
    assert_int_equal(t.editor->notice.severity, ITG_PROBLEM);
    assert_false(itg_editor_find(t.editor, "Record a timelapse")->checked(t.editor, 0));
    test_editor_close(&t);
}
