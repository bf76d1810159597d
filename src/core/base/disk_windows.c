#include "core/base/disk.h"

#include "core/base/hash.h"
#include "core/base/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static int errno_for(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
        return EBUSY;
    default:
        return EIO;
    }
}

static bool went_well(BOOL result) {
    if (!result)
        errno = errno_for(GetLastError());
    return result;
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

static bool follow_link(const wchar_t *path, WIN32_FILE_ATTRIBUTE_DATA *about) {
    HANDLE file = CreateFileW(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;

    BY_HANDLE_FILE_INFORMATION target = {0};
    bool found = GetFileInformationByHandle(file, &target);
    CloseHandle(file);
    *about =
        (WIN32_FILE_ATTRIBUTE_DATA){target.dwFileAttributes, target.ftCreationTime,
                                    .ftLastWriteTime = target.ftLastWriteTime, .nFileSizeLow = target.nFileSizeLow};
    return found;
}

/* Every file of a game is looked at again and again, and opening one is slow. */
itg_disk_entry itg_disk_look(const char *path) {
    itg_wide_path wide = itg_widen_path(path);
    if (wcsncmp(wide.text, L"\\\\.\\", 4) == 0)
        return (itg_disk_entry){ITG_DISK_DEVICE, 1};

    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!GetFileAttributesExW(wide.text, GetFileExInfoStandard, &about) ||
        (about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && !follow_link(wide.text, &about)))
        return (itg_disk_entry){0};

    FILETIME facts[] = {about.ftCreationTime, about.ftLastWriteTime, {about.nFileSizeLow}};
    return (itg_disk_entry){about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ITG_DISK_FOLDER : ITG_DISK_FILE,
                            itg_hash(facts, sizeof facts, 0) | 1};
}

static bool has_attribute(const wchar_t *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

bool itg_disk_is_link(const char *path) {
    return has_attribute(itg_widen_path(path).text, FILE_ATTRIBUTE_REPARSE_POINT);
}

int itg_disk_open(const char *path, itg_disk_purpose purpose) {
    static const struct {
        DWORD access, creation;
        int flags;
    } ways[] = {
        [ITG_DISK_READ] = {GENERIC_READ, OPEN_EXISTING, _O_RDONLY},
        [ITG_DISK_OVERWRITE] = {GENERIC_WRITE, CREATE_ALWAYS, 0},
        [ITG_DISK_APPEND] = {GENERIC_WRITE, OPEN_ALWAYS, _O_APPEND},
    };
    HANDLE file = CreateFileW(itg_widen_path(path).text, ways[purpose].access, SHARE_ALL, NULL, ways[purpose].creation,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    return went_well(file != INVALID_HANDLE_VALUE) ? _open_osfhandle((intptr_t)file, ways[purpose].flags) : -1;
}

bool itg_disk_seek(int file, int64_t offset) {
    return _lseeki64(file, offset, SEEK_SET) >= 0;
}

bool itg_disk_sync(int file) {
    return went_well(FlushFileBuffers(handle_of(file)));
}

/* A move is written through, so there is nothing left to do. */
bool itg_disk_sync_folder(const char *path) {
    (void)path;
    return true;
}

/* A lock bars reading and writing, so it is put on a byte that no file has. */
bool itg_disk_try_lock(int file) {
    OVERLAPPED far_off = {.OffsetHigh = 1 << 30};
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &far_off);
}

/* Virus scanners and indexers hold a new file for a moment, and it cannot be moved meanwhile. */
bool itg_disk_move(const char *from, const char *to) {
    enum { TRIES = 20, PAUSE_MILLISECONDS = 25 };
    itg_wide_path source = itg_widen_path(from), target = itg_widen_path(to);
    for (int i = 0; i < TRIES; i++) {
        if (went_well(MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
            return true;
        if (errno != EACCES && errno != EBUSY)
            break;
        Sleep(PAUSE_MILLISECONDS);
    }
    return false;
}

bool itg_disk_remove(const char *path) {
    itg_wide_path wide = itg_widen_path(path);
    return went_well(has_attribute(wide.text, FILE_ATTRIBUTE_DIRECTORY) ? RemoveDirectoryW(wide.text)
                                                                        : DeleteFileW(wide.text));
}

bool itg_disk_make_folder(const char *path) {
    return went_well(CreateDirectoryW(itg_widen_path(path).text, NULL));
}

bool itg_disk_make_runnable(const char *path) {
    (void)path;
    return true;
}

bool itg_disk_can_write_in(const char *folder) {
    HANDLE handle = CreateFileW(itg_widen_path(folder).text, FILE_ADD_FILE, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return went_well(handle != INVALID_HANDLE_VALUE) && CloseHandle(handle);
}

void itg_disk_list(const char *folder, itg_file_list *names) {
    WIN32_FIND_DATAW found;
    HANDLE search =
        *folder ? FindFirstFileW(itg_widen_path(itg_path_join(folder, "*").text).text, &found) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return;

    do {
        itg_buffer name = {0};
        itg_append_wide(&name, found.cFileName, -1);
        itg_push(names, name.items);
    } while (FindNextFileW(search, &found));
    FindClose(search);
}

itg_path itg_disk_working_folder(void) {
    wchar_t here[ITG_PATH_MAX];
    DWORD length = GetCurrentDirectoryW(ITG_COUNT(here), here);
    return length > 0 && length < ITG_COUNT(here) ? itg_narrow_path(here) : (itg_path){""};
}
