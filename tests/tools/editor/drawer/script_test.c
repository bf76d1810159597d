/* The script pane, the log that leads to it, and the console. */
#include "support/editor.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"
#include "tools/editor/panels/dialogs.h"

#define SCRIPT "scripts/a door.lua"

static const char door[] = "local door = {}\nfunction door:update()\n    self.node.name = 'shut'\nend\nreturn door\n";

static void assert_file(const test_editor *t, const char *path, const char *expected) {
    itg_buffer text = {0};
    itg_error error;
    assert_ok(itg_file_read(itg_editor_locate(t->editor, path).text, &text, &error), error);
    assert_string_equal(itg_buffer_text(&text), expected);
    itg_array_free(&text);
}

static void settle(test_editor *t) {
    for (int i = 0; i < 3; i++)
        test_frame(t);
}

static test_editor type_into(const char *text, int line, const char *typed) {
    test_editor t = test_editor_open(NULL, true);
    test_write(t.folder.text, SCRIPT, text);
    assert_true(itg_editor_edit_text(t.editor, SCRIPT, line));
    settle(&t);
    test_type(&t, typed);
    return t;
}

/* As if a second had passed. */
static void wait_a_while(test_editor *t) {
    t->editor->time += 1;
    itg_script_panel.update(t->editor, 1);
    settle(t);
}

TEST(an_error_in_the_log_leads_to_its_line_and_saving_mends_the_game) {
    test_editor t = test_editor_open(NULL, true);
    test_write(t.folder.text, SCRIPT,
               "local door = {}\nfunction door:update()\n    error('stuck')\n    self.node.name = 'open'\nend\n"
               "return door\n");
    test_add(t.engine, 0, "{'script': {'file': '" SCRIPT "'}}");

    /* A headless loop would end at the error, where one with a window logs it. */
    itg_error error;
    assert_false(itg_game_tick(t.engine->game, NULL, &error));
    itg_log_add(&t.engine->log, ITG_PROBLEM, "%s", error.message);

    test_key(&t, ITG_CTRL, ITG_KEY_3);
    test_click(&t, itg_v2(300, 550));
    settle(&t);
    test_type(&t, "--");
    test_key(&t, ITG_CTRL, ITG_KEY_S);
    test_step(t.engine, 1);
    assert_true(itg_find(t.engine->world, ITG_NO_NODE, "open").slot);

    test_type(&t, " the text still has the keyboard");
    assert_true(itg_editor_unsaved(t.editor));
    test_editor_close(&t);
}

TEST(line_endings_and_indents_are_kept_and_a_line_can_be_asked_for) {
    test_editor t = type_into("a\r\n  b\r\nc\r\n", 2, "\u00e9");
    test_key(&t, 0, ITG_KEY_ENTER);
    test_key(&t, ITG_CTRL, ITG_KEY_G);
    test_type(&t, "4");
    test_key(&t, 0, ITG_KEY_ENTER);
    settle(&t);
    test_type(&t, "x");
    test_key(&t, ITG_CTRL, ITG_KEY_S);
    assert_file(&t, SCRIPT, "a\r\n  \u00e9\r\n  b\r\nxc\r\n");
    test_editor_close(&t);
}

TEST(typed_text_outlasts_escape_and_is_asked_about_before_closing) {
    test_editor t = type_into("return {}\n", 1, "-- mine\n");
    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_key(&t, 0, ITG_KEY_F1);
    test_send(&t, (itg_device_event){ITG_CLOSE_REQUESTED});
    settle(&t);
    assert_ptr_equal(t.editor->dialog, itg_unsaved_dialog);

    test_key(&t, 0, ITG_KEY_ENTER);
    assert_file(&t, SCRIPT, "-- mine\nreturn {}\n");
    test_editor_close(&t);
}

TEST(unsaved_text_comes_back_next_time_but_not_into_the_game) {
    test_editor first = type_into("return {}\n", 1, "-- mine\n");
    wait_a_while(&first);

    /* The first has not closed, as after a kill. */
    test_editor second = test_editor_open(first.folder.text, true);
    assert_true(itg_editor_unsaved(second.editor) && itg_editor_panel_showing(second.editor, &itg_script_panel));
    assert_file(&second, SCRIPT, "return {}\n");
    assert_true(itg_editor_save(second.editor));
    assert_file(&second, SCRIPT, "-- mine\nreturn {}\n");
    test_editor_close(&second);
    test_editor_close(&first);
}

TEST(abandoned_text_does_not_come_back) {
    test_editor t = type_into(door, 1, "--");
    wait_a_while(&t);
    itg_editor_abandon(t.editor);
    test_editor_close(&t);

    t = test_editor_open(t.folder.text, true);
    assert_false(itg_editor_unsaved(t.editor));
    test_editor_close(&t);
}

TEST(another_programs_change_is_followed_and_never_overwritten_unasked) {
    test_editor t = type_into("one\n", 1, "");
    test_write(t.folder.text, SCRIPT, "two, theirs\n");
    wait_a_while(&t);
    itg_editor_edit_text(t.editor, SCRIPT, 1);
    settle(&t);
    test_type(&t, "mine, ");
    test_write(t.folder.text, SCRIPT, "three\n");
    assert_false(itg_editor_save(t.editor));
    assert_file(&t, SCRIPT, "three\n");

    test_write(t.folder.text, SCRIPT, "two, theirs\n");
    assert_true(itg_editor_save(t.editor));
    assert_file(&t, SCRIPT, "mine, two, theirs\n");
    test_editor_close(&t);
}

TEST(a_full_disk_leaves_the_old_script_and_the_new_text) {
    test_editor t = type_into(door, 1, "--");
    test_fail_disk(1, true);
    assert_false(itg_editor_save(t.editor));
    test_fail_disk(0, false);
    assert_file(&t, SCRIPT, door);
    assert_true(itg_editor_unsaved(t.editor));
    test_editor_close(&t);
}

TEST(text_that_the_box_would_spoil_is_not_edited) {
    test_editor t = type_into("-- \U0001F525\n", 1, "x");
    assert_false(itg_editor_unsaved(t.editor));
    test_write(t.folder.text, "latin.lua", "-- \xe9\n");
    assert_false(itg_editor_edit_text(t.editor, "latin.lua", 1));
    test_editor_close(&t);
}

/* ---- The console ---- */

static const char *last_line(const test_editor *t) {
    return itg_last(itg_editor_console_lines(t->editor)).text;
}

static void enter(test_editor *t, const char *line) {
    test_type(t, line);
    test_key(t, 0, ITG_KEY_ENTER);
}

TEST(the_console_shows_results_and_errors_and_recalls_lines) {
    test_editor t = test_editor_open(NULL, true);
    test_key(&t, 0, ITG_KEY_GRAVE);
    test_type(&t, "`");
    enter(&t, "n = (n or 20) + 1 print(n)");
    assert_string_equal(last_line(&t), "21");
    enter(&t, "itg.fnd()");
    assert_contains(last_line(&t), "find");

    test_key(&t, 0, ITG_KEY_UP);
    test_key(&t, 0, ITG_KEY_UP);
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(last_line(&t), "22");
    test_key(&t, 0, ITG_KEY_GRAVE);
    assert_false(t.editor->preferences.drawer);
    test_editor_close(&t);
}

static int commands_like(const test_editor *t, const char *name) {
    int count = 0;
    itg_each (command, &t->editor->commands)
        count += itg_find_letters(command->name, name) != NULL;
    return count;
}

TEST(tool_scripts_add_commands_that_follow_their_files) {
    test_editor t = test_editor_open(NULL, true);
    itg_path path;
    itg_error error;
    itg_id block = test_block(&t, 1.25f, 2.75f, 1, 1);
    assert_ok(itg_editor_create_script(t.editor, "tidy", true, &path, &error), error);
    wait_a_while(&t);

    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_key(&t, ITG_CTRL, ITG_KEY_P);
    enter(&t, "round the sel");
    assert_vec3_near(test_origin(&t, block), itg_v3(1, 3, 0), 0);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_vec3_near(test_origin(&t, block), itg_v3(1.25f, 2.75f, 0), 0);

    test_write(t.folder.text, "tools/broken.lua", "\nerror('no')");
    test_write(t.folder.text, path.text, "itg.edit.command('Scatter', function() end)");
    wait_a_while(&t);
    assert_int_equal(commands_like(&t, "round the sel"), 0);
    assert_int_equal(commands_like(&t, "Scatter"), 1);

    test_key(&t, 0, ITG_KEY_F8);
    test_type(&t, "--");
    test_key(&t, ITG_CTRL, ITG_KEY_S);
    assert_file(&t, "tools/broken.lua", "\n--error('no')");
    test_editor_close(&t);
}
