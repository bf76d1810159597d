#include "support/test.h"
#include "tools/export/used.h"

static const char *const files[] = {
    "art/hero.png",     "art/hero.png.json", "art/heron.png",  "art/source/hero.png", "art/walk/1.png",
    "art/walk/2.png",   "art/walk.aseprite", "lib/maths.lua",  "shaders/wave.glsl",   "sounds/step1.wav",
    "sounds/step2.wav", "sounds/win.ogg",    "tests/hero.lua", "tools/hero.lua",      "maps/import.json",
};

/* The files that a game keeps, besides its own level and script, if these are all that they hold. */
static void expect_kept(const char *node, const char *script, const char *settings_text, const char *expected) {
    itg_path folder = test_folder();
    for (int i = 0; i < ITG_COUNT(files); i++)
        test_write(folder.text, files[i], "");
    char level[512];
    snprintf(level, sizeof level, "{\"a\": {\"file\": \"z.lua\"}, \"b\": {%s}}", node);
    test_write(folder.text, "levels/main/sectors/main.json", level);
    test_write(folder.text, "z.lua", script);

    itg_error error;
    itg_sorted_files sorted;
    itg_buffer kept = {0};
    json_t *settings = json_loads(settings_text, 0, NULL);
    if (!itg_sort_game_files(folder.text, settings, false, NULL, &sorted, &error))
        itg_append_text(&kept, error.message);
    else
        itg_each (path, &sorted.used)
            if (strncmp(*path, "levels/", strlen("levels/")) != 0 && strcmp(*path, "z.lua") != 0)
                itg_append_format(&kept, "%s%s", kept.count > 0 ? " " : "", *path);
    assert_string_equal(itg_buffer_text(&kept), expected);

    json_decref(settings);
    itg_array_free(&kept);
    itg_file_list_free(&sorted.used);
    itg_file_list_free(&sorted.unused);
}

#define STEPS "sounds/step1.wav sounds/step2.wav"
#define HERO "art/hero.png art/hero.png.json"

TEST(a_level_keeps_what_its_fields_name) {
    static const char *const cases[][2] = {
        {"", ""},
        {"\"image\": \"art/hero.png\"", HERO},
        {"\"image\": \"./ART\\\\Hero.png\"", HERO},
        {"\"image\": \"art/source/hero.png\"", "art/source/hero.png"},
        {"\"shader\": \"wave\"", "shaders/wave.glsl"},
        {"\"name\": \"sounds\"", ""},
        {"\"props\": {\"voice\": \"sounds/step\"}", STEPS},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++)
        expect_kept(cases[i][0], "", "{}", cases[i][1]);
}

TEST(a_script_keeps_whatever_its_strings_could_come_to_name) {
    static const char *const cases[][2] = {
        {"play('sounds/win.ogg')", "sounds/win.ogg"},
        {"play([==[sounds/win.ogg]==])", "sounds/win.ogg"},
        {"-- it's not 'sounds/win.ogg'\n--[[ 'art/hero.png' ]] x = \"\\\"\" y = 'wave'", "shaders/wave.glsl"},
        {"play('sounds/step' .. n .. '.wav')", STEPS},
        {"play(('sounds/step%d.wav'):format(n))", STEPS},
        {"play(folder .. 'step' .. n)", STEPS},
        {"play('sounds/' .. name)", STEPS " sounds/win.ogg"},
        {"local folder = 'art/walk'", "art/walk/1.png art/walk/2.png"},
        {"draw(folder .. '/hero.png')", HERO},
        {"draw('art/' .. name)", HERO " art/heron.png art/walk/1.png art/walk/2.png"},
        {"require('lib.maths')", "lib/maths.lua"},
        {"require('tools.hero') load('tests/hero.lua', 'maps/import.json')", ""},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++)
        expect_kept("", cases[i][0], "{}", cases[i][1]);
}

TEST(the_settings_may_ask_for_more) {
    expect_kept("", "", "{\"always_export\": [\"*.ogg\", \"art/walk\"]}",
                "art/walk/1.png art/walk/2.png sounds/win.ogg");
    expect_kept("", "", "{\"always_export\": [\"tests\"]}",
                "game.json: always_export: 'tests' matches no file that can be exported");
}
