#include "device/audio/shelf.h"

enum { FRAMES_KEPT = 7200 };

typedef struct {
    itg_recording *recording; /* NULL for a bad file */
    int64_t used_frame;
} shelved;

const itg_recording *itg_shelf_take(itg_shelf *shelf, itg_library *library, const char *path) {
    itg_error error;
    itg_blob version = itg_library_latest(library, path, &error);
    if (version == ITG_MISSING) {
        itg_log_once(itg_library_log(library), ITG_PROBLEM, "%s", error.message);
        return NULL;
    }

    itg_map_entry *entry = itg_map_put(&shelf->by_version, version | 1);
    shelved *item = entry->pointer;
    if (!item) {
        item = entry->pointer = itg_new(shelved);
        item->recording = itg_recording_new(itg_store_get(itg_library_store(library), version), path, &error);
        if (!item->recording)
            itg_log_once(itg_library_log(library), ITG_PROBLEM, "%s", error.message);
    }
    item->used_frame = shelf->frame;
    return item->recording;
}

typedef struct {
    int64_t used_before;
    const itg_mixer *mixer; /* or NULL */
} staleness;

static bool drop_if_stale(void *pointer, const void *context) {
    shelved *item = pointer;
    const staleness *stale = context;
    if (item->used_frame >= stale->used_before || (stale->mixer && itg_mixer_uses(stale->mixer, item->recording)))
        return false;

    itg_recording_free(item->recording);
    itg_free(item);
    return true;
}

void itg_shelf_tidy(itg_shelf *shelf, const itg_mixer *mixer) {
    if (++shelf->frame % FRAMES_KEPT == 0)
        itg_map_drop(&shelf->by_version, drop_if_stale, &(staleness){shelf->frame - FRAMES_KEPT, mixer});
}

void itg_shelf_free(itg_shelf *shelf) {
    itg_map_drop(&shelf->by_version, drop_if_stale, &(staleness){INT64_MAX, NULL});
    itg_map_free(&shelf->by_version);
}
