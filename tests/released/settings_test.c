#include "support/pads.h"

#include "runtime/app/state.h"
#include "support/replays.h"

TEST(a_players_settings_of_the_first_format_open) {
    itg_path copy = test_copy_game("tests/released/1");
    couch c = couch_open(itg_path_join(copy.text, "game").text, itg_path_join(copy.text, "data").text, 64, 36);
    assert_near(itg_setting_number(c.app->desk.settings, "volume.music", 1), 0.25, 0);
    assert_near(itg_setting_number(c.app->desk.settings, "shake", 1), 0.5, 0);
    assert_int_equal(c.engine->log.warnings + c.engine->log.problems, 0);
    couch_close(&c);
}
