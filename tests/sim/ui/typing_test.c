#include "integral/interface.h"

#include "support/engine.h"

static void tick_with(itg_engine *engine, const char *action, float value, const char *typed) {
    itg_input input = {0};
    if (action)
        input.players[0].actions[itg_action_find(engine->world, action, NULL)] = value;
    snprintf(input.players[0].text, sizeof input.players[0].text, "%s", typed);
    require(itg_game_tick(engine->game, &input, NULL) && itg_game_tick(engine->game, &(itg_input){0}, NULL));
}

TEST(typing_erasing_and_the_limit_count_characters_rather_than_bytes) {
    itg_engine *engine = test_engine(NULL);
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'text_field': {'limit': 6}}");
    const itg_text_field *field = itg_get(engine->world, node, &itg_text_field_type);
    test_step(engine, 1);

    tick_with(engine, NULL, 0, "größ");
    tick_with(engine, "menu_erase", 1, "");
    assert_string_equal(itg_text(engine->world, field->value), "grö");
    tick_with(engine, "menu_accept", 1, " ");
    tick_with(engine, NULL, 0, "洞窟です");
    assert_string_equal(itg_text(engine->world, field->value), "grö 洞窟");

    require(field->editing);
    tick_with(engine, "menu_accept", 1, "");
    require(!field->editing);
    itg_engine_close(engine);
}
