#include "integral/interface.h"

#include "sim/content/language.h"
#include "sim/ui/layout.h"
#include "support/studio.h"

static itg_rect rect_of(const itg_engine *engine, itg_node node) {
    itg_rect rect;
    require(itg_widget_rect(engine->world, node, &rect));
    return rect;
}

TEST(anchors_hold_on_a_screen_of_any_shape) {
    itg_engine *engine = test_engine(NULL);
    itg_node corner =
        test_spawn(engine, ITG_NO_NODE, "{'widget': {'anchor': [1, 1], 'size': [100, 40], 'margin': 10}}");
    itg_node band = test_spawn(engine, ITG_NO_NODE, "{'widget': {'fill': [0.5, 0], 'size': [0, 60], 'padding': 5}}");
    itg_node inner = test_spawn(engine, band, "{'position': [3, 0], 'widget': {'anchor': [0, 1], 'size': 20}}");

    for (int i = 0; i < 3; i++) {
        itg_vec2 screen = (itg_vec2[]){{1280, 720}, {2000, 720}, {1280, 2400}}[i];
        require(itg_game_tick(engine->game, &(itg_input){.view_size = screen}, NULL));
        assert_rect_near(rect_of(engine, corner), 1e-3, screen.x - 110, screen.y - 50, 100, 40);
        assert_rect_near(rect_of(engine, band), 1e-3, screen.x / 4, screen.y / 2 - 30, screen.x / 2, 60);
        assert_rect_near(rect_of(engine, inner), 1e-3, screen.x / 4 + 8, screen.y / 2 + 5, 20, 20);
    }
    itg_engine_close(engine);
}

TEST(a_row_shares_what_is_left_and_closes_up_behind_a_disabled_child) {
    itg_engine *engine = test_engine(NULL);
    itg_node row =
        test_spawn(engine, ITG_NO_NODE, "{'row': {'anchor': 0, 'size': [440, 0], 'gap': 10, 'padding': 10}}");
    itg_node fixed = test_spawn(engine, row, "{'widget': {'size': [100, 50]}}");
    itg_node third = test_spawn(engine, row, "{'widget': {'fill': [1, 0]}}");
    itg_node rest = test_spawn(engine, row, "{'widget': {'fill': [2, 0], 'size': [0, 20], 'anchor': 1}}");

    assert_rect_near(rect_of(engine, row), 1e-3, 0, 0, 440, 70);
    assert_rect_near(rect_of(engine, third), 1e-3, 120, 10, 100, 50);
    assert_rect_near(rect_of(engine, rest), 1e-3, 230, 40, 200, 20);
    itg_set_enabled(engine->world, fixed, false);
    assert_rect_near(rect_of(engine, third), 1e-3, 10, 10, 410.0f / 3, 20);
    require(!itg_widget_rect(engine->world, fixed, &(itg_rect){0}));
    itg_engine_close(engine);
}

TEST(words_wrap_and_a_list_gives_way_so_that_all_stays_on_the_screen) {
    itg_engine *engine = test_engine(NULL);
    itg_node column = test_spawn(engine, ITG_NO_NODE, "{'column': {'size': [120, 0], 'gap': 0}}");
    itg_node one = test_spawn(engine, column, "{'label': {'text': 'several'}}");
    itg_node three = test_spawn(engine, column, "{'label': {'text': 'several several several'}}");
    itg_node list = test_spawn(engine, column, "{'list': {}}");
    for (int i = 0; i < 50; i++)
        test_spawn(engine, list, "{'button': {'text': 'x'}}");

    float line = rect_of(engine, one).height;
    assert_near(rect_of(engine, three).height, 3 * line, 1e-3);
    assert_rect_near(rect_of(engine, list), 0.01, 580, 4 * line, 120, 720 - 4 * line);
    itg_engine_close(engine);
}

TEST(a_list_that_fits_does_not_scroll_however_its_sizes_round) {
    itg_engine *engine = test_engine(NULL);
    itg_node list = test_spawn(engine, ITG_NO_NODE, "{'list': {}}");
    for (int i = 0; i < 3; i++)
        test_spawn(engine, list, "{'widget': {'size': 17.9}}");

    itg_layout layout = {0};
    for (int i = 0; i < 100; i++) {
        ((itg_widget *)itg_get(engine->world, list, &itg_list_type))->padding.y = 0.37f * (float)i;
        itg_lay_out(&layout, engine->world, (itg_wording){0}, (itg_vec2){1280, 720});
        require(itg_box_of(&layout, list)->overflow == 0);
    }
    itg_layout_free(&layout);
    itg_engine_close(engine);
}

TEST(a_nine_slice_keeps_its_corners_and_a_child_follows_its_widget) {
    studio s = studio_open(NULL);
    itg_world_set_settings(s.engine->world, &(itg_settings){.window = {6, 4}, .tick_rate = 60});
    provide_image(s.engine, "frame.png", "RGB/CWM/YKR");
    itg_node panel =
        test_spawn(s.engine, ITG_NO_NODE,
                   "{'widget': {'anchor': 1, 'size': [5, 4], 'image': 'frame.png', 'slice': [1, 1, 1, 1]}}");
    studio_shoot(&s, 6, 4);
    assert_picture(&s, ".RGGGB/.CWWWM/.CWWWM/.YKKKR");

    test_spawn(s.engine, panel, "{'sprite': {'size': [1, 2], 'tint': [0, 0, 1]}}");
    studio_shoot(&s, 8, 4);
    assert_picture(&s, "...RGGGB/...CWBWM/...CWBWM/...YKKKR");
    studio_close(&s);
}

TEST(the_players_language_changes_the_picture_and_not_the_world) {
    studio s = studio_open(NULL);
    provide_text(s.engine, "translations/de.po", "msgid 'I'\nmsgstr 'IIIIIIII'");
    itg_node label = test_spawn(s.engine, ITG_NO_NODE, "{'label': {'text': 'I', 'text_size': 200}}");
    studio_shoot(&s, 320, 180);
    float width = drawn_area(&s).width, in_tick = rect_of(s.engine, label).width;
    uint64_t hash = test_hash(s.engine->world);

    itg_show_language(s.engine->world, "de_AT.UTF-8");
    studio_shoot(&s, 320, 180);
    require(drawn_area(&s).width > 8 * width);
    assert_near(drawn_area(&s).x + drawn_area(&s).width / 2, 160, 1);
    assert_near(rect_of(s.engine, label).width, in_tick, 0);
    assert_int_equal(test_hash(s.engine->world), hash);
    studio_close(&s);
}
