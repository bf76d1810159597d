/* Between the engine's UTF-8 and Windows' UTF-16. For the files that end in _windows.c. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[2 * ITG_PATH_MAX];
} itg_wide_path;

/* In a form that Windows takes however long it is. Empty if it does not fit. */
itg_wide_path itg_widen_path(const char *path);
/* Tidied, with forward slashes. */
itg_path itg_narrow_path(const wchar_t *path);

/* For itg_free. */
wchar_t *itg_widen(const char *text);
/* `count` is in UTF-16 units, or -1 for all before the NUL. */
void itg_append_wide(itg_buffer *out, const wchar_t *text, int count);
