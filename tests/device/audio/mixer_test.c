#include "device/audio/mixer.h"

#include "core/base/hash.h"
#include "support/listening.h"

typedef struct {
    itg_mixer *mixer;
    ITG_ARRAY(itg_recording *) recordings;
    test_mix mix;
} rig;

static rig open_rig(void) {
    return (rig){itg_mixer_new()};
}

static void close_rig(rig *r) {
    itg_mixer_free(r->mixer);
    itg_each (recording, &r->recordings)
        itg_recording_free(*recording);
    itg_array_free(&r->recordings);
    itg_array_free(&r->mix);
}

static itg_voice_def def_from(rig *r, itg_buffer file) {
    itg_error error;
    itg_recording *recording = itg_recording_new((itg_bytes){file.items, (size_t)file.count}, "tone", &error);
    assert_ok(recording, error);
    itg_array_free(&file);
    itg_push(&r->recordings, recording);
    return (itg_voice_def){recording, {{1, 1}, 1, 1}};
}

static itg_voice_def once(rig *r, test_tone tone) {
    return def_from(r, test_wav(tone));
}

static itg_voice_def looped(itg_voice_def def) {
    def.loop_start = def.recording->loop_start;
    def.loop_end = def.recording->loop_end;
    return def;
}

static itg_voice play(rig *r, itg_voice_def def) {
    return itg_mixer_play(r->mixer, &def);
}

static void listen_for(rig *r, double seconds) {
    int first = r->mix.count;
    itg_set_count(&r->mix, first + (int)lround(seconds * ITG_MIX_RATE));
    itg_mixer_render(r->mixer, &r->mix.items[first].x, r->mix.count - first);
}

static itg_buffer fixture(const char *name) {
    itg_buffer file = {0};
    require(itg_file_read(itg_path_join("tests/device/audio/files", name).text, &file, NULL));
    return file;
}

TEST(every_rate_and_depth_keeps_its_pitch_loudness_and_length) {
    static const int rates[] = {8000, 11025, 22050, 44100, 48000, 96000, 192000}, depths[] = {16, 8, 24, 32};
    for (int i = 0; i < ITG_COUNT(rates); i++) {
        rig r = open_rig();
        play(&r,
             once(&r, (test_tone){1000, 0.5, 0.25, .rate = rates[i], .bits = depths[i % 4], .channels = 1 + i % 2}));
        listen_for(&r, 0.35);

        double amplitude = test_amplitude_at(&r.mix, 1000, 0.05, 0.25);
        assert_near(amplitude, 0.5, 0.01);
        assert_near(test_rms(&r.mix, 0.05, 0.25), amplitude / sqrt(2), 1e-4);
        assert_near(test_rms(&r.mix, 0.3, 0.35), 0, 1e-5);
        assert_int_equal(itg_mixer_voice_count(r.mixer), 0);
        close_rig(&r);
    }
}

TEST(resampling_leaves_no_images_and_no_aliases) {
    rig r = open_rig();
    play(&r, once(&r, (test_tone){3000, .rate = 22050}));
    play(&r, once(&r, (test_tone){40000, .rate = 96000}));
    listen_for(&r, 0.2);

    assert_near(test_amplitude_at(&r.mix, 3000, 0.1, 0.2), 0.5, 0.005);
    assert_near(test_amplitude_at(&r.mix, 22050 - 3000, 0.1, 0.2), 0, 5e-4);
    assert_near(test_amplitude_at(&r.mix, 48000 - 40000, 0.1, 0.2), 0, 5e-4);
    close_rig(&r);
}

TEST(nothing_clicks_at_a_rough_start_seam_change_hold_or_end) {
    rig r = open_rig();
    itg_voice_def rough = once(&r, (test_tone){50, 0.5, 0.0501, .phase = 0.25, .rate = 44100});
    play(&r, rough);
    listen_for(&r, 0.1);

    itg_voice voice = play(&r, looped(rough));
    listen_for(&r, 0.3);
    itg_mixer_adjust(r.mixer, voice, (itg_voicing){{0, 1}, 1.5f, 2});
    listen_for(&r, 0.1);
    itg_mixer_set_bus(r.mixer, 2, (itg_bus_setting){.volume = 0.2f});
    listen_for(&r, 0.1);
    itg_mixer_set_bus(r.mixer, 2, (itg_bus_setting){.volume = 1});
    itg_mixer_hold(r.mixer, true, -1);
    listen_for(&r, 0.1);
    itg_mixer_hold(r.mixer, false, -1);
    listen_for(&r, 0.1);
    itg_mixer_stop(r.mixer, voice, 0);
    listen_for(&r, 0.1);

    require(test_peak(&r.mix) > 0.4);
    assert_near(test_steepest(&r.mix), 0, 0.02); /* a bare jump would be 0.5, or 1 at the seam */
    assert_near(test_rms(&r.mix, 0.85, 0.9), 0, 0);
    close_rig(&r);
}

TEST(a_loop_between_a_files_own_points_is_seamless) {
    rig r = open_rig();
    play(&r,
         looped(once(&r, (test_tone){441, .rate = 44100, .seconds = 0.2013, .loop_start = 1000, .loop_end = 3000})));
    listen_for(&r, 1);

    assert_near(test_amplitude_at(&r.mix, 441, 0.1, 1), 0.5, 0.001);
    assert_near(test_steepest(&r.mix), test_slope_of(441, 0.5), 0.004);
    close_rig(&r);
}

/* The file is 200 Hz for a second, 400 Hz for four and 800 Hz for one. Its comments make the middle a loop. */
TEST(a_streamed_ogg_plays_its_introduction_and_then_its_loop) {
    rig r = open_rig();
    itg_voice_def music = looped(def_from(&r, fixture("three-tones.ogg")));
    assert_null(music.recording->samples);
    play(&r, music);
    listen_for(&r, 9.5);

    assert_near(test_amplitude_at(&r.mix, 200, 0.1, 0.9), 0.5, 0.02);
    assert_near(test_amplitude_at(&r.mix, 400, 4.5, 5.5), 0.5, 0.02);
    assert_near(test_amplitude_at(&r.mix, 400, 8.5, 9.5), 0.5, 0.02);
    assert_near(test_steepest(&r.mix), test_slope_of(400, 0.5), 0.02); /* the codec rings where tones meet */
    close_rig(&r);
}

TEST(a_short_ogg_keeps_its_channels_apart) {
    rig r = open_rig();
    play(&r, def_from(&r, fixture("left-and-right.ogg")));
    listen_for(&r, 0.5);

    assert_near(test_amplitude_at(&r.mix, 300, 0.1, 0.4), 0.5, 0.02);
    assert_near(test_amplitude_at(&r.mix, 900, 0.1, 0.4), 0, 0.02);
    test_swap_channels(&r.mix);
    assert_near(test_amplitude_at(&r.mix, 900, 0.1, 0.4), 0.5, 0.02);
    close_rig(&r);
}

TEST(sixty_four_loud_voices_neither_clip_nor_distort) {
    rig r = open_rig();
    itg_voice_def loud = once(&r, (test_tone){440, 1, 0.3});
    listen_for(&r, 0.0123);
    for (int i = 0; i < ITG_MAX_VOICES; i++)
        play(&r, loud);
    listen_for(&r, 1.6);
    play(&r, once(&r, (test_tone){440}));
    listen_for(&r, 0.2);

    assert_near(test_peak(&r.mix), ITG_MIX_CEILING, 1e-4);
    assert_near(test_amplitude_at(&r.mix, 3 * 440, 0.1, 0.3), 0, 0.001);
    assert_near(test_amplitude_at(&r.mix, 440, 1.7, 1.8), 0.5, 0.001);
    close_rig(&r);
}

TEST(when_voices_run_out_the_least_gives_way) {
    rig r = open_rig();
    itg_voice_def def = once(&r, (test_tone){440, 0.01}), quiet = def, lowly = def, vital = def;
    quiet.voicing.gain = vital.voicing.gain = itg_v2(0.1f, 0.1f);
    lowly.priority = -1;
    vital.priority = 1;

    itg_voice oldest = play(&r, def), quietest = play(&r, quiet);
    while (itg_mixer_voice_count(r.mixer) < ITG_MAX_VOICES)
        play(&r, def);
    assert_int_equal(play(&r, lowly), 0);
    require(play(&r, vital));
    require(!itg_mixer_adjust(r.mixer, quietest, def.voicing) && itg_mixer_adjust(r.mixer, oldest, def.voicing));
    assert_int_equal(play(&r, quiet), 0);
    require(play(&r, def) && !itg_mixer_adjust(r.mixer, oldest, def.voicing));
    assert_int_equal(itg_mixer_voice_count(r.mixer), ITG_MAX_VOICES);
    close_rig(&r);
}

TEST(reverb_dies_by_sixty_decibels_in_its_time) {
    for (int seconds = 1; seconds <= 3; seconds += 2) {
        rig r = open_rig();
        itg_mixer_set_reverb(r.mixer, (itg_reverb){0.5f, (float)seconds, 0});
        play(&r, once(&r, (test_tone){700, 0.5, 0.002}));
        listen_for(&r, 1.5);
        double fall = 20 * log10(test_rms(&r.mix, 0.5, 1) / test_rms(&r.mix, 1, 1.5));
        assert_near(fall, 30.0 / seconds, 2);
        close_rig(&r);
    }
}

TEST(bad_files_are_refused_by_name_and_damaged_ones_do_no_harm) {
    itg_error error;
    assert_null(itg_recording_new((itg_bytes){"ID3 an MP3", 10}, "song.ogg", &error));
    assert_contains(error.message, "song.ogg: this is neither a WAV nor an Ogg Vorbis file");

    itg_buffer whole = test_wav((test_tone){440, .seconds = 0.01, .loop_start = 10, .loop_end = 90});
    int played = 0, refused = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        char bytes[2048];
        memcpy(bytes, whole.items, (size_t)whole.count);
        bytes[itg_scramble(seed) % 112] = (char)itg_scramble(seed + 1000);
        itg_bytes damaged = {bytes, seed % 4 ? (size_t)whole.count : seed / 2};
        itg_recording *recording = itg_recording_new(damaged, "x.wav", &error);
        refused += !recording;
        if (!recording)
            continue;

        require(recording->loop_start < recording->loop_end && recording->loop_end <= recording->frames);
        itg_recording_free(recording);
        played++;
    }
    require(played > 50 && refused > 50);
    itg_array_free(&whole);
}
