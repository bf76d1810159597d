/* Paths as UTF-8 text with forward slashes. Nothing here touches the disk. */
#pragma once

#include <stdbool.h>

enum { ITG_PATH_MAX = 1024 };

/* Returned by value. A path that does not fit comes out empty, which names no file. */
typedef struct {
    char text[ITG_PATH_MAX];
} itg_path;

/* Joins and tidies: backslashes become slashes; "." and resolvable ".." go. An absolute `name` stands alone. */
itg_path itg_path_join(const char *folder, const char *name);
/* "a/b/c.png" has the folder "a/b", the name "c.png" and the stem "c". "c.png" has the folder ".". */
itg_path itg_path_folder(const char *path);
const char *itg_path_name(const char *path);
itg_path itg_path_stem(const char *path);

/* True when `path` is relative and cannot climb out of the folder that it is joined to. */
bool itg_path_stays_inside(const char *path);
