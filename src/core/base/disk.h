/* What file.c needs of the operating system: disk_posix.c or disk_windows.c. Paths are UTF-8, and a failure sets errno.
 */
#pragma once

#include "core/base/file.h"

typedef enum { ITG_DISK_NOTHING, ITG_DISK_FILE, ITG_DISK_FOLDER, ITG_DISK_DEVICE } itg_disk_kind;

typedef struct {
    itg_disk_kind kind; /* of what a link leads to */
    uint64_t stamp;     /* zero for nothing */
} itg_disk_entry;

itg_disk_entry itg_disk_look(const char *path);
bool itg_disk_is_link(const char *path);

typedef enum { ITG_DISK_READ, ITG_DISK_OVERWRITE, ITG_DISK_APPEND } itg_disk_purpose;

/* A descriptor for read, write and close, or -1. Opening to write makes the file if need be. */
int itg_disk_open(const char *path, itg_disk_purpose purpose);
bool itg_disk_seek(int file, int64_t offset);
bool itg_disk_sync(int file);
bool itg_disk_sync_folder(const char *path);
/* Lasts until the file is closed, and stops nobody from reading, writing or removing it. */
bool itg_disk_try_lock(int file);

bool itg_disk_move(const char *from, const char *to);
/* A file, a link or an empty folder. */
bool itg_disk_remove(const char *path);
bool itg_disk_make_folder(const char *path);
bool itg_disk_make_runnable(const char *path);
bool itg_disk_can_write_in(const char *folder);

/* Appends the names in a folder, in no order, "." and ".." among them. */
void itg_disk_list(const char *folder, itg_file_list *names);
itg_path itg_disk_working_folder(void);
