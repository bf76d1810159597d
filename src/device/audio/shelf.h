/* The recordings that have been played of late, so that each is decoded once. A zeroed shelf is empty. */
#pragma once

#include "device/audio/mixer.h"

typedef struct {
    itg_map by_version;
    int64_t frame;
} itg_shelf;

/* The latest version of a file, or NULL with a problem in the library's log. */
const itg_recording *itg_shelf_take(itg_shelf *shelf, itg_library *library, const char *path);
/* Call once a frame. It frees those that have been neither asked for nor played for a long while. */
void itg_shelf_tidy(itg_shelf *shelf, const itg_mixer *mixer);
void itg_shelf_free(itg_shelf *shelf);
