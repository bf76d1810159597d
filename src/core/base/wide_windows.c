#include "core/base/wide.h"

#include <wchar.h>

wchar_t *itg_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = itg_alloc((size_t)(count + 1) * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

void itg_append_wide(itg_buffer *out, const wchar_t *text, int count) {
    count = count < 0 ? (int)wcslen(text) : count;
    int size = WideCharToMultiByte(CP_UTF8, 0, text, count, NULL, 0, NULL, NULL);
    char *narrow = itg_alloc((size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, count, narrow, size, NULL, NULL);
    itg_append(out, narrow, (size_t)size);
    itg_free(narrow);
}

itg_wide_path itg_widen_path(const char *path) {
    enum { PLAIN_LIMIT = MAX_PATH - 12, LONGEST_PREFIX = 8 };
    itg_wide_path full, prefixed;
    wchar_t *given = itg_widen(path);
    DWORD length = GetFullPathNameW(given, ITG_COUNT(full.text) - LONGEST_PREFIX, full.text, NULL);
    itg_free(given);
    if (length == 0 || length >= ITG_COUNT(full.text) - LONGEST_PREFIX)
        return (itg_wide_path){L""};
    if (length < PLAIN_LIMIT)
        return full;

    bool shared = full.text[0] == L'\\';
    const wchar_t *prefix = shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemcpy(prefixed.text, prefix, wcslen(prefix));
    wmemcpy(prefixed.text + wcslen(prefix), full.text + shared, length + 1 - shared);
    return prefixed;
}

itg_path itg_narrow_path(const wchar_t *path) {
    itg_buffer text = {0};
    itg_append_wide(&text, path, -1);
    itg_path tidy = text.count > 0 ? itg_path_join("", text.items) : (itg_path){""};
    itg_array_free(&text);
    return tidy;
}
