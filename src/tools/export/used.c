#include "tools/export/used.h"

#include "core/base/embedded.h"
#include "core/base/text.h"
#include "sim/document/files.h"
#include "tools/export/destination.h"
#include "tools/export/mentions.h"

#include <ctype.h>

typedef enum {
    ASSET,
    SOURCE, /* what assets are made from: kept only if it is named in full */
    BARRED,
} file_role;

typedef struct {
    const char *path;
    char *folded;
    file_role role;
    bool used, warned_of;
} game_file;

/* A file's path, or what follows any slash in it. A script may hold the two ends of a path apart. */
typedef struct {
    const char *text;
    int file;
} ending;

typedef struct {
    ITG_ARRAY(game_file) files;
    ITG_ARRAY(ending) endings; /* sorted */
    ITG_ARRAY(int) unread;
    const char *reading;
    itg_log *log;
} search;

/* The engine finds a file whatever the case of its letters. */
static void fold(char *text) {
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z')
            *text += 'a' - 'A';
}

/* ---- The files ---- */

static bool lies_in_export(const char *folder, const char *path) {
    for (itg_path above = itg_path_folder(path); above.text[0] && above.text[0] != '.';
         above = itg_path_folder(above.text))
        if (itg_is_file(itg_path_join(itg_path_join(folder, above.text).text, ITG_EXPORT_LIST).text))
            return true;
    return false;
}

static file_role role_of(const char *folded) {
    static const char *const sources[] = {".ase",  ".aseprite", ".blend", ".blend1", ".fbx", ".glb", ".gltf",  ".kra",
                                          ".ldtk", ".md",       ".mtl",   ".obj",    ".psd", ".svg", ".tmj",   ".tmx",
                                          ".tsj",  ".tsx",      ".tx",    ".xcf",    ".c",   ".h",   ".replay"};
    if (itg_begins_with(folded, "tests/") || itg_begins_with(folded, "tools/") ||
        strcmp(itg_path_name(folded), "import.json") == 0)
        return BARRED;
    for (int i = 0; i < ITG_COUNT(sources); i++)
        if (itg_has_suffix(folded, sources[i]))
            return SOURCE;
    return strstr(folded, "/source/") ? SOURCE : ASSET;
}

static int compare_endings(const void *a, const void *b) {
    return strcmp(((const ending *)a)->text, ((const ending *)b)->text);
}

static void index_files(search *s, const char *folder, const itg_file_list *paths) {
    itg_each (path, paths) {
        if (lies_in_export(folder, *path))
            continue;

        char *folded = itg_copy_text(*path);
        fold(folded);
        for (const char *at = folded; *at; at++)
            if (at == folded || at[-1] == '/')
                itg_push(&s->endings, (ending){at, s->files.count});
        itg_push(&s->files, (game_file){*path, folded, role_of(folded)});
    }
    itg_sort_array(&s->endings, compare_endings);
}

static void use(search *s, game_file *file) {
    if (!file->used)
        itg_push(&s->unread, (int)(file - s->files.items));
    file->used = true;
}

/* ---- Names ---- */

static int first_ending_from(const search *s, const char *text) {
    int low = 0, high = s->endings.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(s->endings.items[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether a name could come to mean a file whose path goes on with `rest`. */
static bool could_grow(const char *name, const char *rest, itg_mention kind) {
    if (*rest == '\0' || *rest == '.')
        return true;
    if (kind == ITG_IN_FIELD)
        return false;
    return kind == ITG_IN_PART || strchr(name, '/') || !isalpha((unsigned char)*rest);
}

static void use_named(search *s, const char *name, itg_mention kind) {
    size_t length = strlen(name);
    for (int i = first_ending_from(s, name); i < s->endings.count && itg_begins_with(s->endings.items[i].text, name);
         i++) {
        game_file *file = &s->files.items[s->endings.items[i].file];
        const char *rest = s->endings.items[i].text + length;
        bool in_full = s->endings.items[i].text == file->folded && (!*rest || strcmp(rest, ".lua") == 0);
        if (file->role == ASSET ? could_grow(name, rest, kind) : file->role == SOURCE && in_full)
            use(s, file);

        if (file->role == BARRED && in_full && !file->warned_of) {
            itg_log_add(s->log, ITG_WARNING, "%s names %s, which is never exported", s->reading, file->path);
            file->warned_of = true;
        }
    }
}

static void follow(void *context, const char *text, itg_mention kind) {
    itg_path tidy = itg_path_join("", text);
    char *name = tidy.text;
    while (itg_begins_with(name, "../") || *name == '/')
        name = strchr(name, '/') + 1;
    if (!*name || *name == '.')
        return;

    fold(name);
    size_t length = strlen(name);
    if (itg_has_suffix(text, "/") && length + 1 < sizeof tidy.text - (size_t)(name - tidy.text))
        memcpy(name + length, "/", 2);
    use_named(context, name, kind);

    /* A module's name has dots for slashes. */
    if (kind == ITG_IN_FIELD || strchr(name, '/') || !strchr(name, '.'))
        return;
    for (char *dot; (dot = strchr(name, '.'));)
        *dot = '/';
    use_named(context, name, kind);
}

/* ---- Where the search starts ---- */

/* What the engine opens without being told to. */
static bool is_conventional(const game_file *file) {
    return strcmp(file->folded, ITG_SETTINGS_FILE) == 0 || strcmp(file->folded, "fonts/fallbacks.json") == 0 ||
           (itg_begins_with(file->folded, "levels/") && itg_has_suffix(file->folded, ".json")) ||
           (itg_begins_with(file->folded, "translations/") && itg_has_suffix(file->folded, ".po")) ||
           itg_embedded_find(itg_engine_files, file->folded);
}

/* A star stands for any text, and a folder's name for all that is in it. */
static bool matches(const char *pattern, const char *path) {
    for (; *pattern && *pattern != '*'; pattern++, path++)
        if (*pattern != *path)
            return false;
    if (!*pattern)
        return !*path || *path == '/';

    pattern += strspn(pattern, "*");
    while (*path && !matches(pattern, path))
        path++;
    return matches(pattern, path);
}

static bool use_wanted(search *s, const json_t *patterns, itg_error *error) {
    size_t index;
    const json_t *given;
    json_array_foreach (patterns, index, given) {
        itg_path pattern = itg_path_join("", json_is_string(given) ? json_string_value(given) : "");
        fold(pattern.text);
        bool found = false;
        itg_each (file, &s->files) {
            if (file->role != BARRED && matches(pattern.text, file->folded)) {
                use(s, file);
                found = true;
            }
        }
        if (!found)
            return itg_fail(error, ITG_SETTINGS_FILE ": always_export: '%s' matches no file that can be exported",
                            pattern.text);
    }
    return true;
}

static bool read_used_files(search *s, const char *folder, itg_error *error) {
    itg_buffer bytes = {0};
    bool ok = true;
    while (ok && s->unread.count > 0) {
        const game_file *file = &s->files.items[s->unread.items[--s->unread.count]];
        s->reading = file->path;
        use_named(s, file->folded, ITG_IN_FIELD); /* the files that go with it, such as an image's sampling */
        if (!itg_may_mention(file->path))
            continue;

        ok = itg_file_read(itg_path_join(folder, file->path).text, &bytes, error);
        if (ok)
            itg_visit_mentions(file->path, &bytes, follow, s);
    }
    itg_array_free(&bytes);
    return ok;
}

bool itg_sort_game_files(const char *folder, const json_t *settings, bool everything, itg_log *log,
                         itg_sorted_files *out, itg_error *error) {
    search s = {.log = log};
    itg_file_list paths = itg_folder_list(folder);
    index_files(&s, folder, &paths);
    itg_each (file, &s.files)
        if (file->role != BARRED && (is_conventional(file) || (everything && file->role == ASSET)))
            use(&s, file);
    bool ok = use_wanted(&s, json_object_get(settings, "always_export"), error) && read_used_files(&s, folder, error);

    *out = (itg_sorted_files){0};
    itg_each (file, &s.files) {
        if (file->role != BARRED)
            itg_push(file->used ? &out->used : &out->unused, itg_copy_text(file->path));
        itg_free(file->folded);
    }
    itg_array_free(&s.files);
    itg_array_free(&s.endings);
    itg_array_free(&s.unread);
    itg_file_list_free(&paths);
    return ok;
}
