/* What a run leaves of each tick, if asked: its hash, a numbered frame, a frame of a video, its sound. */
#pragma once

#include "runtime/app/app.h"
#include "runtime/app/soundtrack.h"

/* Set what is wanted, leave the rest zero, and give the app `watcher`. */
typedef struct {
    itg_tick_watcher watcher;
    const char *hashes; /* a file for a line a tick: "tick N hash HEX" */
    const char *frames; /* a folder for 000001.png and so on, numbered by tick */
    const char *video;  /* a file of any kind that ffmpeg writes */
    const char *sound;  /* a WAV file */
    int width, height;  /* zero for the size in the game's settings */

    itg_buffer lines;
    itg_soundtrack soundtrack;
    itg_path folder; /* where the frames go, or empty */
    int64_t first_frame;
    int frame_count, rate;
} itg_footage;

/* It fails at once if a video is wanted and ffmpeg is not installed. */
bool itg_footage_begin(itg_footage *footage, itg_error *error);
/* Writes what is left to write, and frees the rest. Call it even if the run failed. */
bool itg_footage_end(itg_footage *footage, itg_error *error);

/* The input by which ffmpeg reads 000001.png and so on from a folder of any name. */
void itg_append_frames_for_ffmpeg(itg_buffer *out, const char *folder);
