#include "core/base/path.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* An absolute path begins with a slash, or on Windows with a drive or a network name's two slashes. */
static size_t root_length(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':' && is_slash(path[2]))
        return 3;
    if (is_slash(path[0]) && is_slash(path[1]))
        return 2;
#endif
    return is_slash(path[0]);
}

/* Adds each part of `parts` to the tidy `path`. False when it does not fit. */
static bool append_parts(itg_path *path, const char *parts) {
    for (size_t size; *parts; parts += size + (parts[size] != '\0')) {
        size = strcspn(parts, "/\\");
        if (size == 0 || (size == 1 && parts[0] == '.'))
            continue;

        size_t length = strlen(path->text), last = (size_t)(itg_path_name(path->text) - path->text);
        if (size == 2 && strncmp(parts, "..", 2) == 0 && length > 0 && strcmp(path->text + last, "..") != 0) {
            path->text[last > root_length(path->text) ? last - 1 : last] = '\0';
            continue;
        }
        if (length + size + 2 > sizeof path->text)
            return false;
        snprintf(path->text + length, sizeof path->text - length, "%s%.*s", length > last ? "/" : "", (int)size, parts);
    }
    return true;
}

itg_path itg_path_join(const char *folder, const char *name) {
    if (root_length(name)) {
        folder = name;
        name = "";
    }

    itg_path path = {""};
    size_t root = root_length(folder);
    for (size_t i = 0; i < root; i++)
        path.text[i] = (char)(is_slash(folder[i]) ? '/' : folder[i]);
    if (!append_parts(&path, folder + root) || !append_parts(&path, name))
        return (itg_path){""};
    return path.text[0] ? path : (itg_path){"."};
}

itg_path itg_path_folder(const char *path) {
    return itg_path_join(path, "..");
}

const char *itg_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_slash(*path))
            name = path + 1;
    return name;
}

itg_path itg_path_stem(const char *path) {
    itg_path stem;
    snprintf(stem.text, sizeof stem.text, "%s", itg_path_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot > stem.text)
        *dot = '\0';
    return stem;
}

bool itg_path_stays_inside(const char *path) {
    itg_path tidy = itg_path_join("", path);
    bool climbs = strcmp(tidy.text, "..") == 0 || strncmp(tidy.text, "../", 3) == 0;
    return tidy.text[0] && tidy.text[1] != ':' && !root_length(tidy.text) && !climbs;
}
