#include "device/audio/recording.h"

#include "core/base/hash.h"
#include "support/listening.h"

enum { FRAMES = 480, FORMAT_CHUNK = 12, DATA_CHUNK = 36, SAMPLES = 44 };

static itg_buffer tone_of(int bits) {
    return test_wav((test_tone){440, .seconds = 0.01, .channels = 2, .bits = bits});
}

static void append_numbers(itg_buffer *file, const char *name, const uint32_t *numbers, int count) {
    itg_append_text(file, name);
    for (int i = 0; i < 4 * count; i++)
        itg_append(file, &(uint8_t){(uint8_t)(numbers[i / 4] >> 8 * (i % 4))}, 1);
}

/* The same samples under a long header, with a loop from 10 to 90 after them. */
static itg_buffer as_rf64(itg_buffer plain, const char *magic) {
    uint32_t size = (uint32_t)plain.count - SAMPLES;
    itg_buffer file = {0};
    append_numbers(&file, magic, (uint32_t[]){UINT32_MAX}, 1);
    append_numbers(&file, "WAVEds64", (uint32_t[]){28, size + 140, 0, size, 0, FRAMES, 0, 0}, 8);
    itg_append(&file, plain.items + FORMAT_CHUNK, DATA_CHUNK - FORMAT_CHUNK);
    append_numbers(&file, "data", (uint32_t[]){UINT32_MAX}, 1);
    itg_append(&file, plain.items + SAMPLES, size);
    append_numbers(&file, "smpl", (uint32_t[16]){60, [8] = 1, [12] = 10, 89}, 16);
    itg_array_free(&plain);
    return file;
}

/* Frees the file. */
static void expect_tone(itg_buffer file, int loop_start, int loop_end) {
    itg_error error;
    itg_recording *recording = itg_recording_new((itg_bytes){file.items, (size_t)file.count}, "tone.wav", &error);
    assert_ok(recording, error);
    require(recording->frames == FRAMES && recording->channels == 2 && recording->rate == ITG_MIX_RATE);
    require(recording->loop_start == loop_start && recording->loop_end == loop_end);
    for (int frame = 0; frame < FRAMES; frame++)
        for (int side = 0; side < 2; side++)
            assert_near(recording->samples[2 * frame + side], 16384 * sin(2 * ITG_PI * 440 * frame / ITG_MIX_RATE), 2);
    itg_recording_free(recording);
    itg_array_free(&file);
}

TEST(every_depth_gives_the_same_samples_under_every_header) {
    static const int depths[] = {16, 24, 32, 64};
    for (int i = 0; i < ITG_COUNT(depths); i++) {
        expect_tone(tone_of(depths[i]), 0, FRAMES);
        expect_tone(as_rf64(tone_of(depths[i]), "RF64"), 10, 90);
        expect_tone(as_rf64(tone_of(depths[i]), "BW64"), 10, 90);
    }
}

TEST(doubles_out_of_range_are_clipped_and_what_is_no_number_is_silent) {
    itg_buffer file = tone_of(64);
    memcpy(file.items + SAMPLES, (double[]){1e300, -INFINITY, NAN}, 3 * sizeof(double));
    itg_recording *recording = itg_recording_new((itg_bytes){file.items, (size_t)file.count}, "tone.wav", NULL);
    require(recording && recording->samples[0] > 32700 && recording->samples[1] < -32700 && !recording->samples[2]);
    itg_recording_free(recording);
    itg_array_free(&file);
}

TEST(a_damaged_long_header_does_no_harm) {
    itg_buffer whole = as_rf64(tone_of(64), "RF64");
    int played = 0, refused = 0;
    for (uint64_t seed = 1; seed <= 600; seed++) {
        size_t size = seed % 4 ? (size_t)whole.count : seed / 4;
        char *bytes = memcpy(itg_alloc(size), whole.items, size);
        bytes[itg_scramble(seed) % 80 % size] = (char)itg_scramble(seed + 1000);
        itg_recording *recording = itg_recording_new((itg_bytes){bytes, size}, "x.wav", NULL);
        require(!recording ||
                (recording->loop_start < recording->loop_end && recording->loop_end <= recording->frames));
        played += recording != NULL;
        refused += recording == NULL;
        itg_recording_free(recording);
        itg_free(bytes);
    }
    require(played > 100 && refused > 100);
    itg_array_free(&whole);
}
