#include "tools/export/mentions.h"

#include "core/assets/model.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "sim/document/files.h"

typedef struct {
    itg_mention_visitor *visit;
    void *context;
    itg_buffer text;
} listener;

/* What follows a place-holder, as in "art/%s.png" or "art/{name}.png", is of no help. */
static void offer(listener *to, const char *start, size_t size, itg_mention kind) {
    if (size == 0 || size >= ITG_PATH_MAX)
        return;

    itg_buffer_truncate(&to->text, 0);
    itg_append(&to->text, start, size);
    to->visit(to->context, to->text.items, kind);

    size_t fixed = strcspn(to->text.items, "%{$*");
    if (kind != ITG_IN_FIELD && fixed > 0 && fixed < size) {
        to->text.items[fixed] = '\0';
        to->visit(to->context, to->text.items, ITG_IN_PART);
    }
}

/* ---- JSON ---- */

static void read_json(listener *to, json_t *value, itg_mention kind) {
    const char *key;
    size_t index;
    json_t *member;
    if (json_is_string(value))
        offer(to, json_string_value(value), json_string_length(value), kind);
    json_array_foreach (value, index, member)
        read_json(to, member, kind);
    json_object_foreach (value, key, member) {
        if (kind != ITG_IN_FIELD)
            offer(to, key, strlen(key), kind);
        read_json(to, member, strcmp(key, "props") == 0 || strcmp(key, "properties") == 0 ? ITG_IN_SCRIPT : kind);
    }
}

/* ---- Lua ---- */

/* Given "[==[", returns how many signs there are. -1 for anything else. */
static int bracket_level(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    return *at == '[' && at[level + 1] == '[' ? (int)level : -1;
}

static const char *end_of_brackets(const char *at, int level) {
    while (*at && !(*at == ']' && (int)strspn(at + 1, "=") == level && at[level + 1] == ']'))
        at++;
    return at;
}

static const char *read_quoted(listener *to, const char *at) {
    itg_buffer text = {0};
    char quote = *at++;
    for (; *at && *at != quote; at++) {
        at += *at == '\\' && at[1];
        itg_append(&text, at, 1);
    }
    at += *at != '\0';

    bool joined = strncmp(at + strspn(at, " \t\r\n)"), "..", 2) == 0;
    offer(to, text.items, (size_t)text.count, joined ? ITG_IN_PART : ITG_IN_SCRIPT);
    itg_array_free(&text);
    return at;
}

static void read_lua(listener *to, const char *at) {
    while (*at) {
        bool comment = at[0] == '-' && at[1] == '-';
        int level = bracket_level(comment ? at + 2 : at);
        if (level >= 0) {
            const char *start = at + (comment ? 4 : 2) + level;
            at = end_of_brackets(start, level);
            for (size_t size; !comment && start < at; start += size + 1) {
                size = strcspn(start, "\r\n]");
                offer(to, start, size, ITG_IN_SCRIPT);
            }
        } else if (comment) {
            at += strcspn(at, "\r\n");
        } else {
            at = *at == '"' || *at == '\'' ? read_quoted(to, at) : at + 1;
        }
    }
}

/* ---- Anything else ---- */

static void read_runs(listener *to, const itg_buffer *bytes, itg_mention kind) {
    enum { SHORTEST = 5 };
    int start = 0;
    for (int i = 0; i <= bytes->count; i++) {
        if (i < bytes->count && (unsigned char)bytes->items[i] >= ' ' && !strchr("\",;", bytes->items[i]))
            continue;
        if (i - start >= SHORTEST)
            offer(to, bytes->items + start, (size_t)(i - start), kind);
        start = i + 1;
    }
}

bool itg_may_mention(const char *path) {
    static const char *const mute[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga",
                                       ".wav", ".ogg", ".ttf",  ".otf", ".glsl"};
    for (int i = 0; i < ITG_COUNT(mute); i++)
        if (itg_has_suffix(path, mute[i]))
            return false;
    return true;
}

void itg_visit_mentions(const char *path, itg_buffer *bytes, itg_mention_visitor *visit, void *context) {
    listener to = {visit, context};
    bool of_engine = itg_kind_of_file(path) != ITG_OTHER_FILE || itg_has_suffix(path, ITG_MODEL_SUFFIX);
    itg_mention kind = of_engine ? ITG_IN_FIELD : ITG_IN_SCRIPT;
    json_t *json =
        itg_has_suffix(path, ".json") ? itg_json_parse(path, bytes->items, (size_t)bytes->count, NULL) : NULL;
    if (!of_engine)
        itg_text_to_utf8(bytes);

    if (json)
        read_json(&to, json, kind);
    else if (itg_has_suffix(path, ".lua"))
        read_lua(&to, itg_buffer_text(bytes));
    else
        read_runs(&to, bytes, kind);
    json_decref(json);
    itg_array_free(&to.text);
}
