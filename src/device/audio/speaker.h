/* The sound card. */
#pragma once

#include "device/audio/mixer.h"

/* A zeroed one is closed. */
typedef struct {
    uint32_t device;
    uint32_t next_try; /* in milliseconds */
} itg_speaker;

/* Whether the system's default output is playing the mixer. If there is none, or it has been unplugged, a call looks
 * for another every few seconds. */
bool itg_speaker_keep_open(itg_speaker *speaker, itg_mixer *mixer);
void itg_speaker_close(itg_speaker *speaker);

/* Between these, the mixer is the caller's. */
void itg_speaker_lock(const itg_speaker *speaker);
void itg_speaker_unlock(const itg_speaker *speaker);
