#include "core/base/mount.h"

static const itg_mount *mounted;

void itg_mount_folder(const itg_mount *mount) {
    mounted = mount;
}

/* The rest of the path below the mounted folder, or NULL. */
static const char *inside(const char *path) {
    size_t length = mounted ? strlen(mounted->folder.text) : 0;
    if (!mounted || strncmp(path, mounted->folder.text, length) != 0)
        return NULL;
    return path[length] == '/' ? path + length + 1 : path[length] ? NULL : path + length;
}

bool itg_is_mounted(const char *path) {
    return inside(path) != NULL;
}

static int first_not_before(const char *name) {
    int low = 0, high = mounted->files.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(mounted->files.items[middle], name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int find(const char *name) {
    int index = first_not_before(name);
    return index < mounted->files.count && strcmp(mounted->files.items[index], name) == 0 ? index : -1;
}

/* What the names of a folder's files begin with. */
static itg_path prefix_of(const char *folder) {
    itg_path prefix;
    snprintf(prefix.text, sizeof prefix.text, "%s%s", folder, *folder ? "/" : "");
    return prefix;
}

static bool begins_with(int index, const char *prefix) {
    return index < mounted->files.count && strncmp(mounted->files.items[index], prefix, strlen(prefix)) == 0;
}

itg_disk_entry itg_mounted_look(const char *path) {
    if (find(inside(path)) >= 0)
        return (itg_disk_entry){ITG_DISK_FILE, 1};

    itg_path prefix = prefix_of(inside(path));
    return begins_with(first_not_before(prefix.text), prefix.text) ? (itg_disk_entry){ITG_DISK_FOLDER, 1}
                                                                   : (itg_disk_entry){0};
}

bool itg_mounted_read(const char *path, itg_buffer *out, itg_error *error) {
    int index = find(inside(path));
    return index >= 0 ? mounted->read(mounted->context, index, out, error)
                      : itg_fail(error, "%s: cannot read: there is no such file", path);
}

void itg_mounted_list(const char *folder, itg_file_list *names) {
    itg_path prefix = prefix_of(inside(folder));
    for (int i = first_not_before(prefix.text); begins_with(i, prefix.text); i++) {
        const char *rest = mounted->files.items[i] + strlen(prefix.text);
        itg_path name;
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(rest, "/"), rest);
        if (names->count == 0 || strcmp(itg_last(names), name.text) != 0)
            itg_push(names, itg_copy_text(name.text));
    }
}
