#include "core/base/disk.h"

#include "core/base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

itg_disk_entry itg_disk_look(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (itg_disk_entry){0};

    int64_t facts[] = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, (int64_t)status.st_ino};
    itg_disk_kind kind = S_ISREG(status.st_mode)   ? ITG_DISK_FILE
                         : S_ISDIR(status.st_mode) ? ITG_DISK_FOLDER
                                                   : ITG_DISK_DEVICE;
    return (itg_disk_entry){kind, itg_hash(facts, sizeof facts, 0) | 1};
}

bool itg_disk_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

int itg_disk_open(const char *path, itg_disk_purpose purpose) {
    static const int flags[] = {
        [ITG_DISK_READ] = O_RDONLY,
        [ITG_DISK_OVERWRITE] = O_WRONLY | O_CREAT | O_TRUNC,
        [ITG_DISK_APPEND] = O_WRONLY | O_CREAT | O_APPEND,
    };
    return open(path, flags[purpose] | O_CLOEXEC, 0666);
}

bool itg_disk_seek(int file, int64_t offset) {
    return lseek(file, (off_t)offset, SEEK_SET) >= 0;
}

bool itg_disk_sync(int file) {
    return fsync(file) == 0;
}

bool itg_disk_sync_folder(const char *path) {
    int folder = itg_disk_open(path, ITG_DISK_READ);
    if (folder < 0)
        return true;

    /* Some file systems cannot sync a folder, and say so with EINVAL. */
    bool synced = itg_disk_sync(folder) || errno == EINVAL;
    int cause = errno;
    close(folder);
    errno = cause;
    return synced;
}

bool itg_disk_try_lock(int file) {
    return flock(file, LOCK_EX | LOCK_NB) == 0;
}

bool itg_disk_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool itg_disk_remove(const char *path) {
    return remove(path) == 0;
}

bool itg_disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

/* Whoever may read it may run it. */
bool itg_disk_make_runnable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0;
}

bool itg_disk_can_write_in(const char *folder) {
    return access(folder, W_OK) == 0;
}

void itg_disk_list(const char *folder, itg_file_list *names) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;

    for (const struct dirent *entry; (entry = readdir(listing));)
        itg_push(names, itg_copy_text(entry->d_name));
    closedir(listing);
}

itg_path itg_disk_working_folder(void) {
    itg_path here;
    return getcwd(here.text, sizeof here.text) ? here : (itg_path){""};
}
