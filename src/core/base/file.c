#include "core/base/file.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_FOLDER = 32 };

static bool fail_with_errno(itg_error *error, const char *path, const char *action) {
    return itg_fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool read_all(int file, const char *path, itg_buffer *out, itg_error *error) {
    char chunk[65536];
    for (ssize_t size; (size = read(file, chunk, sizeof chunk)) != 0;) {
        if (size < 0 && errno != EINTR)
            return fail_with_errno(error, path, "read");
        if (out->count + size > ITG_FILE_MAX)
            return itg_fail(error, "%s: the file is larger than the limit of %d MiB", path, ITG_FILE_MAX >> 20);
        if (size > 0)
            itg_append(out, chunk, (size_t)size);
    }
    return true;
}

bool itg_file_read(const char *path, itg_buffer *out, itg_error *error) {
    out->count = 0;
    itg_append(out, NULL, 0);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_with_errno(error, path, "read");

    bool ok = read_all(file, path, out, error);
    close(file);
    return ok;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

/* Closes the file. On failure errno holds the first cause. */
static bool write_and_close(int file, const void *bytes, size_t size, bool sync) {
    if (file < 0)
        return false;
    if (write_all(file, bytes, size) && (!sync || fsync(file) == 0))
        return close(file) == 0;

    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

bool itg_file_move(const char *from, const char *to, itg_error *error) {
    if (rename(from, to) != 0)
        return fail_with_errno(error, to, "write");

    /* Some file systems cannot sync a folder, and say so with EINVAL. */
    int folder = open(itg_path_folder(to).text, O_RDONLY | O_CLOEXEC);
    return folder < 0 || write_and_close(folder, NULL, 0, true) || errno == EINVAL ||
           fail_with_errno(error, to, "sync");
}

bool itg_file_write(const char *path, const void *bytes, size_t size, itg_error *error) {
    /* Renaming over a device or a pipe would replace it. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, false) ||
               fail_with_errno(error, path, "write");

    char temporary[ITG_PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid());
    int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool ok = write_and_close(file, bytes, size, true) ? itg_file_move(temporary, path, error)
                                                       : fail_with_errno(error, path, "write");
    if (!ok)
        unlink(temporary);
    return ok;
}

bool itg_file_append(const char *path, const void *bytes, size_t size, itg_error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return write_and_close(file, bytes, size, false) || fail_with_errno(error, path, "write");
}

/* The names in one folder, in no order. */
static itg_file_list names_in(const char *folder) {
    itg_file_list names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;

    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            itg_push(&names, itg_copy_text(entry->d_name));
    closedir(listing);
    return names;
}

bool itg_file_remove(const char *path, itg_error *error) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;

    bool ok = true;
    if (S_ISDIR(status.st_mode)) {
        itg_file_list names = names_in(path);
        itg_each (name, &names)
            ok = ok && itg_file_remove(itg_path_join(path, *name).text, error);
        itg_file_list_free(&names);
    }
    return ok && (remove(path) == 0 || fail_with_errno(error, path, "remove"));
}

bool itg_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool itg_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t itg_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    int64_t facts[] = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, (int64_t)status.st_ino};
    return itg_hash(facts, sizeof facts, 0) | 1;
}

itg_path itg_file_absolute(const char *path) {
    itg_path here;
    return itg_path_join(getcwd(here.text, sizeof here.text) ? here.text : "", path);
}

itg_file_lock itg_file_try_lock(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    itg_file_lock lock = {file >= 0, file};
    if (lock.held && flock(file, LOCK_EX | LOCK_NB) != 0)
        itg_file_unlock(&lock);
    return lock;
}

void itg_file_unlock(itg_file_lock *lock) {
    if (lock->held)
        close(lock->descriptor);
    lock->held = false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

itg_path itg_file_locate(const char *folder, const char *name) {
    itg_path path = itg_path_join(folder, name);
    const char *last = itg_path_name(path.text);
    if (access(path.text, F_OK) == 0 || !last[0] || last[0] == '.')
        return path;

    itg_path parent = itg_file_locate(itg_path_folder(path.text).text, "");
    itg_path found = itg_path_join(parent.text, last);
    itg_file_list names = access(found.text, F_OK) == 0 ? (itg_file_list){0} : names_in(parent.text);
    itg_sort_array(&names, compare_names);
    itg_each (candidate, &names)
        if (itg_same_letters(*candidate, last))
            found = itg_path_join(parent.text, *candidate);
    itg_file_list_free(&names);
    return found;
}

bool itg_folder_make(const char *path, itg_error *error) {
    if (itg_is_folder(path))
        return true;

    itg_path parent = itg_path_folder(path);
    if (strlen(parent.text) < strlen(path) && !itg_folder_make(parent.text, error))
        return false;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && itg_is_folder(path)) ||
           fail_with_errno(error, path, "make the folder");
}

static void list_below(const char *root, const char *relative, int levels, itg_file_list *files) {
    itg_file_list names = names_in(itg_path_join(root, relative).text);
    itg_each (name, &names) {
        if ((*name)[0] == '.')
            continue;
        itg_path child = itg_path_join(relative, *name), full = itg_path_join(root, child.text);
        if (itg_is_file(full.text))
            itg_push(files, itg_copy_text(child.text));
        else if (levels > 0 && child.text[0])
            list_below(root, child.text, levels - 1, files);
    }
    itg_file_list_free(&names);
}

static itg_file_list sorted_files(const char *folder, int levels) {
    itg_file_list files = {0};
    list_below(folder, "", levels, &files);
    itg_sort_array(&files, compare_names);
    return files;
}

itg_file_list itg_folder_list(const char *folder) {
    return sorted_files(folder, DEEPEST_FOLDER);
}

itg_file_list itg_folder_own_files(const char *folder) {
    return sorted_files(folder, 0);
}

void itg_file_list_free(itg_file_list *list) {
    itg_each (name, list)
        itg_free(*name);
    itg_array_free(list);
}
