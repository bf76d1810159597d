/* Makes a World heard: its loops, its music and what it posts. It reads the World and never writes it. */
#pragma once

#include "device/audio/block.h"
#include "integral/sound.h"

typedef struct itg_audio itg_audio;

typedef enum {
    ITG_TO_SOUND_CARD, /* opened at the first sound. With none, everything is passed over */
    ITG_TO_BUFFER,     /* time passes only in itg_audio_render */
} itg_audio_output;

itg_audio *itg_audio_new(itg_audio_output output);
void itg_audio_free(itg_audio *audio);

/* Acts on a message from the outbox, if it is one of sound's. */
void itg_audio_deliver(itg_audio *audio, const itg_world *world, const itg_message *message);
/* Once a frame, after the ticks. While `paused`, all but the `interface` bus is silent and keeps its place. */
void itg_audio_follow(itg_audio *audio, const itg_world *world, bool paused);

/* The player's own volume for a bus, which multiplies the game's. */
void itg_audio_set_volume(itg_audio *audio, const char *bus, float volume);
int itg_audio_voice_count(const itg_audio *audio);

/* For ITG_TO_BUFFER: frames of left and right, at ITG_MIX_RATE. */
void itg_audio_render(itg_audio *audio, float *out, int frames);
