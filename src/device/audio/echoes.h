/* Reverb: two diffusers into eight delay lines that feed each other. The delays never change, so settings may. */
#pragma once

#include "device/audio/block.h"
#include "integral/sound.h"

enum { ITG_ECHO_LINES = 8, ITG_LONGEST_ECHO = 4096, ITG_DIFFUSERS = 2, ITG_LONGEST_DIFFUSER = 512 };

/* A zeroed one is silent. */
typedef struct {
    float lines[ITG_ECHO_LINES][ITG_LONGEST_ECHO];
    float diffusers[ITG_DIFFUSERS][ITG_LONGEST_DIFFUSER];
    float lows[ITG_ECHO_LINES]; /* each line's damping filter */
    unsigned time;
    float amount; /* as last used */
} itg_echoes;

/* Adds to `out` the echoes of one block of mono sound, and of those before it. */
void itg_echoes_add(itg_echoes *echoes, itg_reverb settings, const float *in, itg_block *out);
