#include "core/input/mapper.h"
#include "runtime/app/pacing.h"
#include "support/test.h"

/* Runs frames of one length. Returns the last frame's pace, with the ticks of them all. */
static itg_pace run_frames(itg_pacer *pacer, double *now, int frames, double length, int tick_rate) {
    itg_pace pace = {0};
    for (int i = 0; i < frames; i++) {
        int before = pace.ticks;
        pace = itg_pacer_advance(pacer, *now += length, tick_rate);
        pace.ticks += before;
    }
    return pace;
}

TEST(the_rate_of_ticks_does_not_depend_on_the_rate_of_frames) {
    const int frame_rates[] = {5, 20, 59, 60, 144, 1000}, tick_rates[] = {2, 30, 60, 120};
    for (int f = 0; f < ITG_COUNT(frame_rates); f++)
        for (int t = 0; t < ITG_COUNT(tick_rates); t++) {
            itg_pacer pacer = {0};
            double now = 1e6;
            itg_pacer_advance(&pacer, now, tick_rates[t]);

            itg_pace pace = run_frames(&pacer, &now, 10 * frame_rates[f], 1.0 / frame_rates[f], tick_rates[t]);
            assert_int_equal(pace.ticks, 10 * tick_rates[t]);
        }
}

TEST(what_is_drawn_moves_evenly_through_time) {
    itg_pacer pacer = {0};
    double start = itg_pacer_advance(&pacer, 0, 60).alpha;

    for (int frame = 1, ticks = 0; frame < 500; frame++) {
        itg_pace pace = itg_pacer_advance(&pacer, frame / 144.0, 60);
        ticks += pace.ticks;
        assert_near((double)ticks + pace.alpha - start, frame * 60 / 144.0, 1e-4);
    }
}

TEST(a_jittery_display_of_the_same_rate_gets_one_tick_a_frame) {
    itg_pacer pacer = {0};
    for (int frame = 0; frame < 600; frame++)
        assert_int_equal(itg_pacer_advance(&pacer, frame / 60.0 + (frame % 3 - 1) * 0.002, 60).ticks, 1);
}

TEST(a_stall_is_caught_up_only_so_far_and_a_load_not_at_all) {
    itg_pacer pacer = {0};
    itg_pacer_advance(&pacer, 0, 60);
    assert_int_equal(itg_pacer_advance(&pacer, 10, 60).ticks, 15);

    itg_pacer_rest(&pacer);
    itg_pace after_load = itg_pacer_advance(&pacer, 20, 60);
    assert_int_equal(after_load.ticks, 1);
    assert_false(after_load.running_slowly);
}

TEST(running_slowly_rises_with_lasting_lag_and_falls_after_it) {
    itg_pacer pacer = {0};
    double now = 0;
    assert_false(run_frames(&pacer, &now, 100, 1 / 30.0, 60).running_slowly);
    assert_false(run_frames(&pacer, &now, 1, 0.08, 60).running_slowly);
    assert_true(run_frames(&pacer, &now, 10, 1 / 15.0, 60).running_slowly);
    assert_true(run_frames(&pacer, &now, 2, 1 / 60.0, 60).running_slowly);
    assert_false(run_frames(&pacer, &now, 30, 1 / 60.0, 60).running_slowly);
}

TEST(a_frame_cap_holds_even_when_sleeps_run_over) {
    itg_pacer pacer = {0};
    double now = 50;
    for (int frame = 0; frame <= 300; frame++)
        now += 0.004 + itg_pacer_wait(&pacer, now + 0.004, 30) + 0.001;

    assert_near(now - 50, 10, 0.01);
    assert_near(itg_pacer_wait(&pacer, now, 0), 0, 0);
}

static int jumps_from_a_tap(double pressed_at, int frame_rate) {
    itg_mapper *mapper = itg_mapper_new();
    itg_mapper_bind(mapper,
                    &(itg_bindings){.actions = {{"jump", {{{ITG_KEYBOARD, ITG_KEY_SPACE}, 1}}, 1}}, .count = 1});

    itg_pacer pacer = {0};
    int sent = 0, jumps = 0;
    float before = 0;
    for (int frame = 0; frame < frame_rate; frame++) {
        double now = (double)frame / frame_rate;
        for (; sent < 2 && pressed_at + sent * 0.005 <= now; sent++)
            itg_mapper_handle(mapper, &(itg_device_event){.kind = ITG_KEY_EVENT, .key = ITG_KEY_SPACE, .down = !sent});

        for (int ticks = itg_pacer_advance(&pacer, now, 60).ticks; ticks > 0; ticks--) {
            float value = itg_mapper_next(mapper).players[0].actions[0];
            jumps += value > before;
            before = value;
        }
    }
    itg_mapper_free(mapper);
    return jumps;
}

TEST(a_five_millisecond_tap_is_one_jump_at_any_frame_rate) {
    for (int millisecond = 100; millisecond < 160; millisecond++) {
        assert_int_equal(jumps_from_a_tap(millisecond / 1000.0, 20), 1);
        assert_int_equal(jumps_from_a_tap(millisecond / 1000.0, 60), 1);
        assert_int_equal(jumps_from_a_tap(millisecond / 1000.0, 240), 1);
    }
}
