/* A read-only folder that is not on disk. Once it is mounted, all of file.h sees it, so nothing else need know.
 * Like the disk, it belongs to the whole process. There is one at a time; change it only while no other thread runs. */
#pragma once

#include "core/base/disk.h"

typedef struct {
    itg_path folder;
    itg_file_list files; /* relative to it, and sorted */
    /* Replaces what `out` holds with a file, by its place in that list. Any thread may call it. */
    bool (*read)(const void *context, int index, itg_buffer *out, itg_error *error);
    const void *context;
} itg_mount;

/* The mount must last until the next call. NULL unmounts. */
void itg_mount_folder(const itg_mount *mount);
/* Whether a path is the mounted folder or leads into it. */
bool itg_is_mounted(const char *path);

/* For file.c, on such paths. */
itg_disk_entry itg_mounted_look(const char *path);
bool itg_mounted_read(const char *path, itg_buffer *out, itg_error *error);
void itg_mounted_list(const char *folder, itg_file_list *names);
