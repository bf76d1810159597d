/* Making sound files, and measuring a mix. */
#pragma once

#include "core/base/buffer.h"
#include "device/audio/block.h"
#include "support/test.h"

typedef struct {
    double hertz, amplitude, seconds;
    double phase; /* in turns */
    int rate, channels;
    int bits;                 /* 8, 16 or 24; 32 and 64 are floating point */
    int loop_start, loop_end; /* in frames, for a "smpl" chunk */
} test_tone;

/* A sine as a WAV file. Zeroed fields are 0.5, a second, 48 kHz, mono and 16 bits. */
itg_buffer test_wav(test_tone tone);

/* Frames of left and right. */
typedef ITG_ARRAY(itg_vec2) test_mix;

/* These look at the left channel, from one second to another. */
double test_amplitude_at(const test_mix *mix, double hertz, double from, double to);
double test_rms(const test_mix *mix, double from, double to);
/* The largest change from one sample to the next, in either channel. A click is far above the tones' own. */
double test_steepest(const test_mix *mix);
double test_peak(const test_mix *mix);
void test_swap_channels(test_mix *mix);

static inline double test_slope_of(double hertz, double amplitude) {
    return amplitude * 2 * ITG_PI * hertz / ITG_MIX_RATE;
}
