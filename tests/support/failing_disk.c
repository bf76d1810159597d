/* The linker sends the engine's write, fsync and rename calls here (see cmake/tests.cmake). */
#include "support/test.h"

#include <errno.h>
#include <sys/types.h>

static struct {
    int remaining;
    bool for_good, failed;
} disk;

void test_fail_disk(int nth, bool for_good) {
    disk.remaining = nth;
    disk.for_good = for_good;
    disk.failed = false;
}

bool test_disk_failed(void) {
    return disk.failed;
}

static bool fails_now(void) {
    bool fails = disk.remaining == 1 || (disk.failed && disk.for_good);
    disk.remaining -= disk.remaining > 0;
    if (fails) {
        disk.failed = true;
        errno = ENOSPC;
    }
    return fails;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_fsync(int file);
int __wrap_fsync(int file);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return fails_now() ? -1 : __real_write(file, bytes, size);
}
int __wrap_fsync(int file) {
    return fails_now() ? -1 : __real_fsync(file);
}
int __wrap_rename(const char *from, const char *to) {
    return fails_now() ? -1 : __real_rename(from, to);
}
/* NOLINTEND(bugprone-reserved-identifier) */
