/* A game's files, as immutable versions in the store.
 *
 * A file's first version is whatever it held when it was first asked for. The tick reads that version until a journal
 * entry names another (see itg_world_file), so a change on disk never alters the past. The View reads the latest.
 * A path that the game lacks is looked for among the engine's own files (data/), so a game overrides one by having it.
 */
#pragma once

#include "core/assets/store.h"
#include "core/base/file.h"
#include "core/base/log.h"

typedef struct itg_library itg_library;

/* The version of a file that is not there. */
#define ITG_MISSING ((itg_blob)1)

/* `folder` is NULL for a game with no files. The log is the caller's. */
itg_library *itg_library_new(const char *folder, itg_log *log);
void itg_library_free(itg_library *library);

const char *itg_library_folder(const itg_library *library);
itg_store *itg_library_store(const itg_library *library);
itg_log *itg_library_log(const itg_library *library);
/* What text that is drawn from this library asks for its button prompts. NULL at first. */
struct itg_prompter;
const struct itg_prompter *itg_library_prompter(const itg_library *library);
void itg_library_set_prompter(itg_library *library, const struct itg_prompter *prompter);

/* Paths are relative to the game and cannot leave it. With ITG_MISSING comes an error that begins with the path. */
itg_blob itg_library_first(itg_library *library, const char *path, itg_error *error);
itg_blob itg_library_latest(itg_library *library, const char *path, itg_error *error);

/* For files too many to keep. When the last holder lets go, the library forgets the file and frees its bytes, so its
 * first version is whatever it holds when it is next asked for. */
void itg_library_hold(itg_library *library, const char *path);
void itg_library_release(itg_library *library, const char *path);

/* Gives a file new contents in memory, as if it had changed on disk. */
void itg_library_provide(itg_library *library, const char *path, const void *bytes, size_t size);
/* The same, as if it had gone. */
void itg_library_withhold(itg_library *library, const char *path);

/* From now on the latest version is this one, which has been edited and may not be saved. Polls still tell of the disk.
 */
void itg_library_edit(itg_library *library, const char *path, itg_blob version);

typedef struct {
    itg_blob path, version;
} itg_file_version;

typedef ITG_ARRAY(itg_file_version) itg_file_versions;

/* Looks again at every file that has been asked for, and appends those that changed since the last look. */
void itg_library_poll(itg_library *library, itg_file_versions *changed);
/* Appends every file that has ever been read, in no order, with its first version, whose bytes may have been freed. */
void itg_library_list_read(const itg_library *library, itg_file_versions *files);
