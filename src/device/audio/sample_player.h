/* Plays one recording at any speed, at the mix's rate: its loop, its ends and the resampling. */
#pragma once

#include "device/audio/block.h"
#include "device/audio/recording.h"

enum { ITG_TAPS = 16, ITG_PHASES = 512, ITG_FILTERS = 4, ITG_FASTEST_READING = 32 };

/* What every player shares: windowed sincs for ever faster reading, and room to work in. */
typedef struct {
    _Alignas(16) float filters[ITG_FILTERS][ITG_PHASES][ITG_TAPS];
    float window[2][ITG_TAPS + ITG_BLOCK * ITG_FASTEST_READING + 1];
} itg_resampler;

void itg_resampler_prepare(itg_resampler *resampler);

/* Fill in the first four and zero the rest. */
typedef struct {
    const itg_recording *recording;
    itg_playhead *playhead;
    int64_t loop_start, loop_end; /* in frames; a zero end plays it once */

    int64_t cursor;    /* the next frame to read; it runs on past the end */
    uint32_t fraction; /* of a frame */
    bool jumped;       /* the next frame does not follow from the last */
    float patch[2];    /* what is added to hide the last jump */
    float history[2][ITG_TAPS];
} itg_sample_player;

/* Writes as many channels as the recording has. Returns false once it has died away. */
bool itg_sample_player_play(itg_sample_player *player, itg_resampler *resampler, float pitch, itg_block *out);
