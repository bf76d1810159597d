#include "device/audio/audio.h"

#include "support/engine.h"
#include "support/listening.h"

#include <SDL.h>

enum { FRAMES_A_TICK = ITG_MIX_RATE / 60 };

typedef struct {
    itg_engine *engine;
    itg_audio *audio;
    test_mix mix;
    bool paused;
} stage;

/* Its game has a second of each tone, as "300.wav" and so on, and a camera that sees 20 by 11.25 metres. */
static stage open_stage(itg_audio_output output) {
    stage s = {test_engine(NULL), itg_audio_new(output)};
    for (int hertz = 300; hertz <= 900; hertz += 200) {
        char name[16];
        snprintf(name, sizeof name, "%d.wav", hertz);
        itg_buffer file = test_wav((test_tone){hertz, 0.25});
        itg_library_provide(s.engine->library, name, file.items, (size_t)file.count);
        itg_array_free(&file);
    }
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'eye', 'position': [0, 0, 50], 'camera': {'height': 11.25}}");
    return s;
}

static void close_stage(stage *s) {
    itg_audio_free(s->audio);
    itg_engine_close(s->engine);
    itg_array_free(&s->mix);
}

static void follow(stage *s) {
    itg_each (message, itg_world_outbox(s->engine->world))
        itg_audio_deliver(s->audio, s->engine->world, message);
    itg_world_outbox(s->engine->world)->count = 0;
    itg_audio_follow(s->audio, s->engine->world, s->paused);
}

/* Starts the mix afresh. */
static void play_for(stage *s, double seconds) {
    s->mix.count = 0;
    for (long tick = lround(seconds * 60); tick > 0; tick--) {
        test_step(s->engine, !s->paused);
        follow(s);
        itg_set_count(&s->mix, s->mix.count + FRAMES_A_TICK);
        itg_audio_render(s->audio, &s->mix.items[s->mix.count - FRAMES_A_TICK].x, FRAMES_A_TICK);
    }
}

/* The left and right gain of a tone, once it has settled. */
static itg_vec2 gain_of(stage *s, double hertz) {
    play_for(s, 0.3);
    double left = test_amplitude_at(&s->mix, hertz, 0.2, 0.3);
    test_swap_channels(&s->mix);
    return itg_v2((float)(left * 4), (float)(test_amplitude_at(&s->mix, hertz, 0.2, 0.3) * 4));
}

#define assert_gain(s, hertz, left, right)                                                                             \
    do {                                                                                                               \
        itg_vec2 gain_ = gain_of(s, hertz);                                                                            \
        assert_near(gain_.x, left, 0.01);                                                                              \
        assert_near(gain_.y, right, 0.01);                                                                             \
    } while (0)

TEST(a_flat_view_hears_by_place_on_the_screen_and_not_by_depth) {
    stage s = open_stage(ITG_TO_BUFFER);
    itg_node fire = test_spawn(s.engine, ITG_NO_NODE, "{'sound': {'file': '500.wav', 'loop': true}}");
    assert_gain(&s, 500, 1, 1);
    itg_set_position(s.engine->world, fire, itg_v3(5, 0, 0));
    assert_gain(&s, 500, sqrt(0.6), sqrt(1.4));
    itg_set_position(s.engine->world, fire, itg_v3(0, 10, 0));
    assert_gain(&s, 500, 0.48, 0.48);

    itg_set_position(s.engine->world, fire, itg_v3(-31, 0, 0));
    assert_gain(&s, 500, 0, 0);
    assert_int_equal(itg_audio_voice_count(s.audio), 0);
    test_spawn(s.engine, fire, "{'listener': {}}");
    assert_gain(&s, 500, 1, 1);
    itg_destroy(s.engine->world, fire);
    assert_gain(&s, 500, 0, 0);
    close_stage(&s);
}

TEST(a_perspective_view_hears_by_direction) {
    stage s = open_stage(ITG_TO_BUFFER);
    itg_node eye = test_spawn(s.engine, ITG_NO_NODE, "{'camera': {'fov': 60}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0, -4], 'sound': {'file': '500.wav', 'loop': true}}");
    assert_gain(&s, 500, 1, 1);
    itg_set_rotation(s.engine->world, eye, itg_quat_from_axis(itg_v3(0, 1, 0), 90));
    assert_gain(&s, 500, sqrt(0.2), sqrt(1.8));
    itg_set_rotation(s.engine->world, eye, itg_quat_from_axis(itg_v3(0, 1, 0), 180));
    assert_gain(&s, 500, 0.75, 0.75);
    close_stage(&s);
}

TEST(a_repeated_tick_is_silent_and_a_pause_keeps_its_place) {
    stage s = open_stage(ITG_TO_BUFFER);
    test_step(s.engine, 1);
    test_spawn(s.engine, ITG_NO_NODE, "{'sound': {'file': '300.wav', 'autoplay': true, 'pitch': 2}}");
    assert_gain(&s, 600, 1, 1);

    s.paused = true;
    require(itg_game_seek(s.engine->game, 1, NULL) && itg_game_seek(s.engine->game, 15, NULL));
    assert_gain(&s, 600, 0, 0);
    assert_int_equal(itg_audio_voice_count(s.audio), 1);

    s.paused = false;
    play_for(&s, 0.3);
    assert_near(test_amplitude_at(&s.mix, 600, 0.05, 0.15), 0.25, 0.01);
    assert_near(test_rms(&s.mix, 0.25, 0.3), 0, 1e-5);
    close_stage(&s);
}

TEST(a_room_brings_its_music_reverb_and_buses) {
    stage s = open_stage(ITG_TO_BUFFER);
    itg_world *world = s.engine->world;
    test_spawn(s.engine, ITG_NO_NODE, "{'music': {'file': '300.wav'}}");
    test_spawn(s.engine, ITG_NO_NODE,
               "{'sound': {'file': '900.wav', 'loop': true, 'bus': 'ambience', 'spatial': false}}");
    test_spawn(s.engine, ITG_NO_NODE,
               "{'position': [50, 0], 'room': {'size': [10, 10, 0], 'fade_time': 0}, 'reverb': {},"
               " 'music': {'file': '500.wav', 'fade': 1}, 'bus': {'name': 'ambience', 'volume': 0.25, 'reverb': 0}}");
    itg_node hero = test_spawn(s.engine, ITG_NO_NODE, "{'player': {}}");
    assert_gain(&s, 300, 1, 1);
    assert_gain(&s, 900, 1, 1);

    itg_set_position(world, hero, itg_v3(50, 0, 0));
    play_for(&s, 1.2);
    assert_near(test_amplitude_at(&s.mix, 300, 0.45, 0.55), 0.25 * sqrt(0.5), 0.01);
    assert_near(test_amplitude_at(&s.mix, 500, 0.45, 0.55), 0.25 * sqrt(0.5), 0.01);
    assert_gain(&s, 300, 0, 0);
    assert_gain(&s, 900, 0.25, 0.25);

    itg_sound clap = itg_sound_from(world, "700.wav");
    clap.pitch = 4;
    itg_play_sound(world, &clap);
    play_for(&s, 0.5);
    require(test_amplitude_at(&s.mix, 2800, 0.35, 0.5) > 0.001);

    test_spawn(s.engine, ITG_NO_NODE, "{'music': {'file': '700.wav', 'priority': 1, 'fade': 0}}");
    assert_gain(&s, 700, 1, 1);
    assert_gain(&s, 500, 0, 0);
    close_stage(&s);
}

TEST(speech_ducks_the_music_and_the_players_volumes_multiply) {
    stage s = open_stage(ITG_TO_BUFFER);
    test_spawn(s.engine, ITG_NO_NODE, "{'music': {'file': '300.wav'}}");
    itg_node speaker = test_spawn(s.engine, ITG_NO_NODE, "{'sound': {'file': '700.wav', 'bus': 'voice'}}");
    itg_sound_play(s.engine->world, speaker);
    assert_gain(&s, 300, 0.4, 0.4);
    itg_sound_stop(s.engine->world, speaker);
    assert_gain(&s, 700, 0, 0);
    play_for(&s, 0.6);
    assert_gain(&s, 300, 1, 1);

    itg_audio_set_volume(s.audio, "music", 0.5f);
    itg_audio_set_volume(s.audio, "master", 0.8f);
    assert_gain(&s, 300, 0.4, 0.4);
    close_stage(&s);
}

TEST(plays_vary_within_their_limits_and_leave_the_world_alone) {
    stage s = open_stage(ITG_TO_BUFFER);
    itg_sound step = itg_sound_from(s.engine->world, "500.wav");
    step.volume_variation = 0.5f;
    step.pitch_variation = 0.2f;
    step.limit = 1;

    double least = 1, most = 0;
    int on_pitch = 0;
    for (int i = 0; i < 12; i++) {
        uint64_t before = test_hash(s.engine->world);
        itg_play_sound(s.engine->world, &step);
        follow(&s);
        assert_int_equal(test_hash(s.engine->world), before);
        assert_int_equal(itg_audio_voice_count(s.audio), 1);

        play_for(&s, 0.2);
        double gain = test_rms(&s.mix, 0.05, 0.2) * sqrt(2) * 4;
        least = fmin(least, gain);
        most = fmax(most, gain);
        on_pitch += test_amplitude_at(&s.mix, 500, 0.05, 0.2) > 0.1;
    }
    require(least > 0.49 && least < 0.65 && most > 0.85 && most < 1.01 && on_pitch < 4);
    close_stage(&s);
}

TEST(a_missing_file_is_reported_once_and_a_changed_one_reloads) {
    stage s = open_stage(ITG_TO_BUFFER);
    test_spawn(s.engine, ITG_NO_NODE, "{'sound': {'file': 'hum.wav', 'loop': true}}");
    assert_gain(&s, 400, 0, 0);
    assert_int_equal(s.engine->log.problems, 1);
    assert_contains(itg_last(&s.engine->log.entries).text, "hum.wav");

    for (int hertz = 400; hertz <= 600; hertz += 200) {
        itg_buffer file = test_wav((test_tone){hertz, 0.25});
        itg_library_provide(s.engine->library, "hum.wav", file.items, (size_t)file.count);
        itg_array_free(&file);
        itg_engine_poll(s.engine);
        assert_gain(&s, hertz, 1, 1);
    }
    assert_gain(&s, 400, 0, 0);
    close_stage(&s);
}

TEST(a_sound_card_plays_sounds_to_their_end_and_none_is_no_fault) {
    static const char *const drivers[] = {"dummy", "none-such"};
    for (int i = 0; i < ITG_COUNT(drivers); i++) {
        setenv("SDL_AUDIODRIVER", drivers[i], true);
        stage s = open_stage(ITG_TO_SOUND_CARD);
        test_spawn(s.engine, ITG_NO_NODE, "{'sound': {'file': '300.wav', 'autoplay': true, 'pitch': 4}}");
        test_step(s.engine, 1);
        follow(&s);
        require(SDL_WasInit(SDL_INIT_AUDIO) ? i == 0 : i == 1);

        while (itg_audio_voice_count(s.audio) > 0)
            SDL_Delay(5);
        assert_int_equal(s.engine->log.problems, 0);
        close_stage(&s);
    }
    unsetenv("SDL_AUDIODRIVER");
    SDL_Quit();
}
