/* A run's sound, mixed tick by tick for a file rather than for the sound card. A zeroed one is empty. */
#pragma once

#include "core/base/buffer.h"
#include "device/audio/audio.h"

typedef struct {
    itg_audio *audio;
    itg_buffer file;
    int64_t ticks, frames;
} itg_soundtrack;

/* Call after each tick, while its messages are still in the outbox. Fails once it is too long for a file. */
bool itg_soundtrack_add(itg_soundtrack *soundtrack, itg_world *world, itg_error *error);
/* As 16-bit stereo WAV. */
bool itg_soundtrack_save(itg_soundtrack *soundtrack, const char *path, itg_error *error);
void itg_soundtrack_free(itg_soundtrack *soundtrack);
