/* Parsing in which equal texts give one value. Levels repeat their numbers, parents and whole components, so this is
 * several times smaller and quicker than a value for each. Only the brackets are read here; Jansson reads the rest. */
#include "core/base/hash.h"
#include "core/base/json.h"
#include "core/base/map.h"

enum { LONGEST_SHARED = 200, DEEPEST = 64 };

typedef struct {
    const char *at; /* the text ends in a NUL */
    itg_map value_by_text;
} parser;

static json_t *parse_value(parser *p, int depth);

static char next_letter(parser *p) {
    while (*p->at == ' ' || *p->at == '\n' || *p->at == '\r' || *p->at == '\t')
        p->at++;
    return *p->at;
}

static bool take(parser *p, char letter) {
    bool found = next_letter(p) == letter;
    p->at += found;
    return found;
}

size_t itg_json_member_length(const char *text, size_t most) {
    bool quoted = false;
    size_t at = 0;
    for (int depth = 0; at < most && text[at]; at++) {
        char letter = text[at];
        if (quoted && letter == '\\' && text[at + 1])
            at++;
        else if (letter == '"')
            quoted = !quoted;
        else if (!quoted && (letter == '{' || letter == '['))
            depth++;
        else if (!quoted && (letter == '}' || letter == ']') ? depth-- == 0 : !quoted && letter == ',' && depth == 0)
            break;
    }
    return at;
}

static bool parse_member(parser *p, json_t *object, int depth) {
    if (!take(p, '"'))
        return false;
    const char *key = p->at;
    while ((unsigned char)*p->at >= ' ' && *p->at != '"' && *p->at != '\\')
        p->at++;

    size_t length = (size_t)(p->at - key), size = json_object_size(object);
    if (*p->at != '"')
        return false;
    p->at++;
    return take(p, ':') && json_object_setn_new(object, key, length, parse_value(p, depth)) == 0 &&
           json_object_size(object) > size;
}

static json_t *parse_container(parser *p, int depth) {
    bool object = *p->at++ == '{', ok = depth < DEEPEST;
    char closer = object ? '}' : ']';
    json_t *container = object ? json_object() : json_array();
    for (bool more = !take(p, closer); ok && more;) {
        ok = object ? parse_member(p, container, depth + 1)
                    : json_array_append_new(container, parse_value(p, depth + 1)) == 0;
        more = !take(p, closer);
        ok = ok && (!more || take(p, ','));
    }
    if (ok)
        return container;
    json_decref(container);
    return NULL;
}

static json_t *parse_scalar(parser *p) {
    size_t length = itg_json_member_length(p->at, SIZE_MAX);
    p->at += length;
    return json_loadb(p->at - length, length, JSON_DECODE_ANY, NULL);
}

static json_t *parse_value(parser *p, int depth) {
    char first = next_letter(p);
    const char *start = p->at;
    size_t length = itg_json_member_length(start, LONGEST_SHARED);
    uint64_t key = length < LONGEST_SHARED ? itg_hash(start, length, 0) | 1 : 0;
    json_t *value = itg_map_pointer(&p->value_by_text, key);
    if (value) {
        p->at += length;
        return json_incref(value);
    }

    value = first == '{' || first == '[' ? parse_container(p, depth) : parse_scalar(p);
    next_letter(p);
    if (value && key && p->at == start + length)
        itg_map_put(&p->value_by_text, key)->pointer = value;
    return value;
}

json_t *itg_json_parse_shared(const char *text, size_t size) {
    parser p = {text};
    json_t *value = parse_value(&p, 0);
    itg_map_free(&p.value_by_text);
    if (p.at == text + size)
        return value;
    json_decref(value);
    return NULL;
}
