#include "runtime/app/render_scale.h"

#include "support/test.h"

/* Frames that take `fixed` seconds, and `pixels` more at full scale. Returns how often the scale changed. */
static int play(itg_scaler *scaler, int frames, double fixed, double pixels) {
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        float scale = itg_scaler_scale(scaler);
        itg_scaler_observe(scaler, fixed + pixels * scale * scale);
        changes += itg_scaler_scale(scaler) != scale;
    }
    return changes;
}

TEST(it_settles_on_a_scale_that_holds_the_rate_and_comes_back_when_it_can) {
    itg_scaler scaler = {0};
    play(&scaler, 30, 0.008, 0.05);
    assert_near(itg_scaler_scale(&scaler), 0.625, 0);
    assert_int_equal(play(&scaler, 1000, 0.008, 0.05), 0);

    play(&scaler, 120, 0.008, 0.01);
    assert_near(itg_scaler_scale(&scaler), 1, 0);
}

TEST(it_never_goes_below_half) {
    itg_scaler scaler = {0};
    play(&scaler, 100, 0.5, 1);
    assert_near(itg_scaler_scale(&scaler), 0.5, 0);
}

TEST(a_hitch_changes_nothing) {
    itg_scaler scaler = {0};
    for (int i = 0; i < 20; i++)
        assert_int_equal(play(&scaler, 2, 0.4, 0) + play(&scaler, 7, 0.016, 0), 0);
}

TEST(it_does_not_pump_when_vsync_hides_how_near_the_limit_is) {
    itg_scaler scaler = {0};
    int changes = 0;
    for (int i = 0; i < 3600; i++)
        changes += play(&scaler, 1, itg_scaler_scale(&scaler) > 0.8f ? 1 / 30.0 : 1 / 60.0, 0);
    assert_in_range(changes, 1, 20);
}
