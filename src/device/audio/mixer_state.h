/* What mixer.c, which gives out voices, shares with mixing.c, which plays them. */
#pragma once

#include "device/audio/echoes.h"
#include "device/audio/mixer.h"
#include "device/audio/sample_player.h"

/* The shortest fade that is not heard as a click, in seconds. */
#define ITG_SHORTEST_FADE 0.01f

typedef struct {
    itg_voice id; /* zero in a free slot; they rise with time */
    itg_sample_player player;
    itg_voicing voicing;
    int priority;
    bool stopping, begun;
    float envelope, slope; /* from 0 to 1, and its change in a block */
    float presence;        /* 0 while it is held, and 1 otherwise */
    itg_vec2 smoothed;     /* its gain and its bus's, as they glide */
    itg_vec2 gain;         /* all told, at the end of the last block */
    float send;            /* likewise into the reverb */
} itg_voice_state;

typedef struct {
    itg_bus_setting setting;
    float ducked;    /* from 0 to 1 */
    float quiet_for; /* seconds */
} itg_bus_state;

struct itg_mixer {
    /* The spare ones are for those that are fading out. */
    itg_voice_state voices[ITG_MAX_VOICES * 2];
    itg_voice last_id;
    itg_bus_state buses[ITG_MAX_BUSES];
    bool held;
    int spared_bus;

    itg_reverb reverb;
    itg_echoes echoes;
    itg_resampler resampler;

    /* The limiter sees one block ahead of the one that is being handed out. */
    itg_block ahead, ready;
    float limit, limit_ahead;
    int handed_out;
};
