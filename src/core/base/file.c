#include "core/base/file.h"

#include "core/base/mount.h"
#include "core/base/text.h"

#include <errno.h>
#include <unistd.h>

enum { DEEPEST_FOLDER = 32 };

static bool fail_with_errno(itg_error *error, const char *path, const char *action) {
    return itg_fail(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

static itg_disk_entry look(const char *path) {
    return itg_is_mounted(path) ? itg_mounted_look(path) : itg_disk_look(path);
}

/* Reads until the file ends or `out` holds `most`. On failure errno holds the cause. */
static bool read_up_to(int file, int most, itg_buffer *out) {
    char chunk[16384];
    while (out->count < most) {
        ssize_t size = read(file, chunk, most - out->count < (int)sizeof chunk ? most - out->count : (int)sizeof chunk);
        if (size == 0 || (size < 0 && errno != EINTR))
            return size == 0;
        if (size > 0)
            itg_append(out, chunk, (size_t)size);
    }
    return true;
}

bool itg_file_read_part(const char *path, int64_t offset, int most, itg_buffer *out, itg_error *error) {
    out->count = 0;
    itg_append(out, NULL, 0);
    int file = itg_disk_open(path, ITG_DISK_READ);
    if (file < 0)
        return fail_with_errno(error, path, "read");

    bool ok = ((offset == 0 || itg_disk_seek(file, offset)) && read_up_to(file, most, out)) ||
              fail_with_errno(error, path, "read");
    close(file);
    return ok;
}

bool itg_file_read(const char *path, itg_buffer *out, itg_error *error) {
    out->count = 0;
    itg_append(out, NULL, 0);
    if (itg_is_mounted(path))
        return itg_mounted_read(path, out, error);
    return itg_file_read_part(path, 0, ITG_FILE_MAX + 1, out, error) &&
           (out->count <= ITG_FILE_MAX ||
            itg_fail(error, "%s: the file is larger than the limit of %d MiB", path, ITG_FILE_MAX >> 20));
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
    if (write_all(file, bytes, size) && (!sync || itg_disk_sync(file)))
        return close(file) == 0;

    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

bool itg_file_move(const char *from, const char *to, itg_error *error) {
    if (!itg_disk_move(from, to))
        return fail_with_errno(error, to, "write");
    return itg_disk_sync_folder(itg_path_folder(to).text) || fail_with_errno(error, to, "sync");
}

bool itg_file_write(const char *path, const void *bytes, size_t size, itg_error *error) {
    /* Renaming over a device or a pipe would replace it. */
    if (itg_file_stamp(path) && !itg_is_file(path))
        return write_and_close(itg_disk_open(path, ITG_DISK_OVERWRITE), bytes, size, false) ||
               fail_with_errno(error, path, "write");

    char temporary[ITG_PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid());
    int file = itg_disk_open(temporary, ITG_DISK_OVERWRITE);
    bool ok = write_and_close(file, bytes, size, true) ? itg_file_move(temporary, path, error)
                                                       : fail_with_errno(error, path, "write");
    if (!ok)
        itg_disk_remove(temporary);
    return ok;
}

bool itg_file_append(const char *path, const void *bytes, size_t size, itg_error *error) {
    return write_and_close(itg_disk_open(path, ITG_DISK_APPEND), bytes, size, false) ||
           fail_with_errno(error, path, "write");
}

bool itg_file_make_runnable(const char *path, itg_error *error) {
    return itg_disk_make_runnable(path) || fail_with_errno(error, path, "be made a program");
}

/* The names in one folder, in no order. */
static itg_file_list names_in(const char *folder) {
    itg_file_list names = {0};
    (itg_is_mounted(folder) ? itg_mounted_list : itg_disk_list)(folder, &names);
    for (int i = names.count - 1; i >= 0; i--) {
        if (strcmp(names.items[i], ".") == 0 || strcmp(names.items[i], "..") == 0) {
            itg_free(names.items[i]);
            itg_remove(&names, i);
        }
    }
    return names;
}

bool itg_file_remove(const char *path, itg_error *error) {
    bool link = itg_disk_is_link(path), ok = true;
    if (!link && !itg_file_stamp(path))
        return true;

    if (!link && itg_is_folder(path)) {
        itg_file_list names = names_in(path);
        itg_each (name, &names)
            ok = ok && itg_file_remove(itg_path_join(path, *name).text, error);
        itg_file_list_free(&names);
    }
    return ok && (itg_disk_remove(path) || fail_with_errno(error, path, "remove"));
}

void itg_folder_remove_if_empty(const char *path) {
    if (itg_is_folder(path) && !itg_disk_is_link(path))
        itg_disk_remove(path);
}

bool itg_is_file(const char *path) {
    return look(path).kind == ITG_DISK_FILE;
}

bool itg_is_folder(const char *path) {
    return look(path).kind == ITG_DISK_FOLDER;
}

uint64_t itg_file_stamp(const char *path) {
    return look(path).stamp;
}

itg_path itg_file_absolute(const char *path) {
    return itg_path_join(itg_disk_working_folder().text, path);
}

itg_file_lock itg_file_try_lock(const char *path) {
    int file = itg_disk_open(path, ITG_DISK_READ);
    itg_file_lock lock = {file >= 0, file};
    if (lock.held && !itg_disk_try_lock(file))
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
    if (itg_file_stamp(path.text) || !last[0] || last[0] == '.')
        return path;

    itg_path parent = itg_file_locate(itg_path_folder(path.text).text, "");
    itg_path found = itg_path_join(parent.text, last);
    itg_file_list names = itg_file_stamp(found.text) ? (itg_file_list){0} : names_in(parent.text);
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
    return itg_disk_make_folder(path) || (errno == EEXIST && itg_is_folder(path)) ||
           fail_with_errno(error, path, "make the folder");
}

itg_path itg_first_missing_folder(const char *folder) {
    itg_path missing = {""};
    for (itg_path path = itg_path_join(".", folder); *path.text && !itg_file_stamp(path.text);
         path = itg_path_folder(path.text)) {
        if (strcmp(path.text, missing.text) == 0)
            break;
        missing = path;
    }
    return missing;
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
