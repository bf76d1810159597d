/* Reading, listing and safely replacing files. Errors name the path. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/path.h"

enum { ITG_FILE_MAX = 512 << 20 };

/* Replaces what `out` holds. */
bool itg_file_read(const char *path, itg_buffer *out, itg_error *error);
/* The same for at most `most` bytes of a file on disk: fewer if it ends first. */
bool itg_file_read_part(const char *path, int64_t offset, int most, itg_buffer *out, itg_error *error);
/* Writes a temporary file, syncs it and renames it, so a failure or a crash leaves the old file whole. */
bool itg_file_write(const char *path, const void *bytes, size_t size, itg_error *error);
/* Adds to the end of a file, making it if need be. Survives a crash of the process, but is not synced. */
bool itg_file_append(const char *path, const void *bytes, size_t size, itg_error *error);
/* Replaces `to` in one step, and syncs its folder. */
bool itg_file_move(const char *from, const char *to, itg_error *error);
/* Removes a file, or a folder with all that is in it. What is already gone counts as removed. */
bool itg_file_remove(const char *path, itg_error *error);
bool itg_file_make_runnable(const char *path, itg_error *error);

bool itg_is_file(const char *path);
bool itg_is_folder(const char *path);
/* Changes whenever the file does. Zero when it is missing. */
uint64_t itg_file_stamp(const char *path);

/* The path as it is from any working folder. */
itg_path itg_file_absolute(const char *path);
/* Joins `name` to `folder`, correcting the letter case of any part that exists only in another case. */
itg_path itg_file_locate(const char *folder, const char *name);

/* Marks an existing file as in use by this process, until it is unlocked or the process ends. */
typedef struct {
    bool held;
    int descriptor;
} itg_file_lock;

itg_file_lock itg_file_try_lock(const char *path);
void itg_file_unlock(itg_file_lock *lock);

/* Makes the parents too. */
bool itg_folder_make(const char *path, itg_error *error);
/* The outermost folder that making this one would add, or an empty path. */
itg_path itg_first_missing_folder(const char *folder);
void itg_folder_remove_if_empty(const char *path);

typedef ITG_ARRAY(char *) itg_file_list;

/* Every file below `folder`, relative to it and sorted. Names that begin with a dot are passed over. */
itg_file_list itg_folder_list(const char *folder);
/* The same without those in its folders. */
itg_file_list itg_folder_own_files(const char *folder);
void itg_file_list_free(itg_file_list *list);
