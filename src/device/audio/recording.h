/* A WAV or Ogg Vorbis file, as 16-bit frames of one or two channels at the file's own rate. A long Ogg file stays
 * compressed, and each playhead decodes it as it goes. */
#pragma once

#include "core/assets/library.h"

enum { ITG_HIGHEST_SOUND_RATE = 384000, ITG_MAX_FRAMES_A_READ = 1024 };

typedef struct {
    int channels, rate;
    int64_t frames;
    int64_t loop_start, loop_end; /* in frames: those that the file declares, or else all of it */
    int16_t *samples;             /* interleaved; NULL if it is streamed */
    unsigned char *compressed;
    int compressed_size;
} itg_recording;

/* It keeps no pointer to `bytes`. An error begins with `path`. */
itg_recording *itg_recording_new(itg_bytes bytes, const char *path, itg_error *error);
void itg_recording_free(itg_recording *recording);

/* Whether a file of the game is there and can be played. */
bool itg_sound_file_check(itg_library *library, const char *path, itg_error *error);

/* One place in a recording, which must outlive it. Only opening and closing use the heap. */
typedef struct itg_playhead itg_playhead;

itg_playhead *itg_playhead_open(const itg_recording *recording);
void itg_playhead_close(itg_playhead *playhead);
/* Up to ITG_MAX_FRAMES_A_READ frames that lie inside the recording, good until the next call. */
const int16_t *itg_playhead_read(itg_playhead *playhead, int64_t first, int count);
