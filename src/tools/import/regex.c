/* A pattern becomes a tree of parts, which is matched by backtracking. Not every C library has a matcher. */
#include "tools/import/regex.h"

#include <limits.h>

enum { LONGEST_PATTERN = 256, MOST_REPEATS = 99, MOST_STEPS = 200000, DEEPEST = 2000, NONE = -1 };

typedef enum { BYTE, GROUP, START, END } part_kind;

typedef struct {
    part_kind kind;
    bool bytes[256];
    int least, most;
    int next;
    int first, capture; /* of a group: its first choice, and its number or NONE */
    int otherwise;      /* of a choice's first part, which is an empty group: the next choice */
} part;

struct itg_regex {
    ITG_ARRAY(part) parts; /* the first is a group that holds it all */
    int capture_count;
};

/* ---- Reading. Each function reads what begins at `at`, and returns what follows it, or NULL if it cannot. ---- */

static int add_part(itg_regex *regex, part_kind kind) {
    itg_push(&regex->parts, (part){kind, .least = 1, .most = 1, NONE, NONE, NONE, NONE});
    return regex->parts.count - 1;
}

static bool is_punctuation(char letter) {
    return letter && strchr(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", letter);
}

static bool is_in_class(char name, int byte) {
    bool digit = byte >= '0' && byte <= '9', letter = (byte | ' ') >= 'a' && (byte | ' ') <= 'z';
    return name == 'd' ? digit : name == 'w' ? digit || letter || byte == '_' : byte && strchr(" \t\n\v\f\r", byte);
}

static const char *read_member(const char *at, bool bytes[256]) {
    if (*at != '\\' || is_punctuation(at[1])) {
        at += *at == '\\';
        bytes[(unsigned char)*at] = true;
        return *at ? at + 1 : NULL;
    }
    if (!at[1] || !strchr("dwsDWS", at[1]))
        return NULL;

    for (int byte = 0; byte < 256; byte++)
        bytes[byte] |= is_in_class((char)(at[1] | ' '), byte) == (at[1] >= 'a');
    return at + 2;
}

static const char *read_brackets(const char *at, bool bytes[256]) {
    bool negated = at[1] == '^';
    for (at += 1 + negated; at && *at != ']';) {
        bool range = *at && *at != '\\' && at[1] == '-' && at[2] && !strchr("]\\", at[2]);
        for (int byte = (unsigned char)*at; range && byte <= (unsigned char)at[2]; byte++)
            bytes[byte] = true;
        at = range ? at + 3 : read_member(at, bytes);
    }
    for (int byte = 0; negated && byte < 256; byte++)
        bytes[byte] = !bytes[byte];
    return at ? at + 1 : NULL;
}

static const char *read_count(const char *at, int *count) {
    const char *start = at;
    for (*count = 0; *at >= '0' && *at <= '9' && *count <= MOST_REPEATS; at++)
        *count = *count * 10 + *at - '0';
    return at > start && *count <= MOST_REPEATS ? at : NULL;
}

static const char *read_repeat(const char *at, part *repeated) {
    if (*at == '?' || *at == '*' || *at == '+') {
        repeated->least = *at == '+';
        repeated->most = *at == '?' ? 1 : INT_MAX;
        return at + 1;
    }
    if (*at != '{')
        return at;

    at = read_count(at + 1, &repeated->least);
    repeated->most = at && *at == ',' ? INT_MAX : repeated->least;
    if (at && *at == ',')
        at = at[1] == '}' ? at + 1 : read_count(at + 1, &repeated->most);
    return at && *at == '}' && repeated->least <= repeated->most && repeated->kind == BYTE ? at + 1 : NULL;
}

static const char *read_choices(itg_regex *regex, const char *at, int group, const char **reached);

static const char *read_group(itg_regex *regex, const char *at, int group, const char **reached) {
    const char *name = at[1] == '?' ? at + 2 + (at[2] == 'P') : NULL, *name_end = name ? strchr(name, '>') : NULL;
    bool captures = strncmp(at, "(?:", 3) != 0;
    if (captures &&
        ((name && (*name != '<' || is_punctuation(name[1]) || !name_end)) || regex->capture_count == ITG_MAX_CAPTURES))
        return NULL;

    if (captures)
        regex->parts.items[group].capture = regex->capture_count++;
    at = read_choices(regex, !captures ? at + 3 : name ? name_end + 1 : at + 1, group, reached);
    return at && *at == ')' ? at + 1 : NULL;
}

static const char *read_part(itg_regex *regex, const char *at, const char **reached) {
    int index = add_part(regex, *at == '(' ? GROUP : *at == '^' ? START : *at == '$' ? END : BYTE);
    bool *bytes = regex->parts.items[index].bytes;
    *reached = at;
    if (strchr("?*+{", *at))
        return NULL;

    if (*at == '.')
        memset(bytes, true, sizeof regex->parts.items[index].bytes);
    at = *at == '(' ? read_group(regex, at, index, reached) : (*at == '[' ? read_brackets : read_member)(at, bytes);
    return at ? read_repeat(at, &regex->parts.items[index]) : NULL;
}

static const char *read_choices(itg_regex *regex, const char *at, int group, const char **reached) {
    int choice = add_part(regex, GROUP);
    regex->parts.items[group].first = choice;
    for (int last = choice; at && *at && *at != ')';) {
        int added = regex->parts.count;
        if (*at == '|') {
            add_part(regex, GROUP);
            regex->parts.items[choice].otherwise = added;
            choice = added;
            at++;
        } else {
            regex->parts.items[last].next = added;
            at = read_part(regex, at, reached);
        }
        last = added;
    }
    return at;
}

itg_regex *itg_regex_new(const char *pattern, itg_error *error) {
    if (strlen(pattern) > LONGEST_PATTERN) {
        itg_error_set(error, "it is longer than %d bytes", LONGEST_PATTERN);
        return NULL;
    }

    itg_regex *regex = itg_new(itg_regex);
    const char *reached = pattern, *end = read_choices(regex, pattern, add_part(regex, GROUP), &reached);
    if (end && !*end)
        return regex;

    itg_error_set(error, "cannot read what begins at '%.12s'", end ? end : reached);
    itg_regex_free(regex);
    return NULL;
}

void itg_regex_free(itg_regex *regex) {
    if (regex)
        itg_array_free(&regex->parts);
    itg_free(regex);
}

int itg_regex_capture_count(const itg_regex *regex) {
    return regex->capture_count;
}

/* ---- Matching ---- */

typedef struct {
    const part *parts;
    const char *text;
    itg_bytes *captures;
    int steps, depth;
} matcher;

/* A group that is being matched, to go on from when its choice ends. */
typedef struct open_group {
    int index, count;
    const char *start;
    const struct open_group *outer;
} open_group;

static bool match(matcher *m, int index, int count, const char *at, const open_group *open);

static bool close_group(matcher *m, const char *at, const open_group *open) {
    const part *group = &m->parts[open->index];
    itg_bytes unused = {0}, *capture = group->capture == NONE ? &unused : &m->captures[group->capture];
    itg_bytes before = *capture;
    *capture = (itg_bytes){open->start, (size_t)(at - open->start)};

    /* One that took nothing would take nothing for ever. */
    bool matched = at == open->start ? match(m, group->next, 0, at, open->outer)
                                     : match(m, open->index, open->count + 1, at, open->outer);
    if (!matched)
        *capture = before;
    return matched;
}

static bool match_once_more(matcher *m, int index, int count, const char *at, const open_group *open) {
    const part *p = &m->parts[index];
    if (p->kind == BYTE)
        return *at && p->bytes[(unsigned char)*at] && match(m, index, count + 1, at + 1, open);
    if (p->kind != GROUP)
        return (p->kind == START ? at == m->text : !*at) && match(m, p->next, 0, at, open);

    for (int choice = p->first; choice != NONE; choice = m->parts[choice].otherwise)
        if (match(m, m->parts[choice].next, 0, at, &(open_group){index, count, at, open}))
            return true;
    return false;
}

/* From a part that has matched `count` times so far, to the end of the pattern. */
static bool match(matcher *m, int index, int count, const char *at, const open_group *open) {
    if (++m->steps > MOST_STEPS || m->depth > DEEPEST)
        return false;
    if (index == NONE)
        return !open || close_group(m, at, open);

    const part *p = &m->parts[index];
    m->depth++;
    bool matched = (count < p->most && match_once_more(m, index, count, at, open)) ||
                   (count >= p->least && match(m, p->next, 0, at, open));
    m->depth--;
    return matched;
}

bool itg_regex_search(const itg_regex *regex, const char *text, itg_bytes captures[ITG_MAX_CAPTURES]) {
    matcher m = {regex->parts.items, text, captures};
    for (int i = 0; i < regex->capture_count; i++)
        captures[i] = (itg_bytes){text, 0};
    for (const char *at = text;; at++) {
        if (match(&m, 0, 0, at, NULL))
            return true;
        if (!*at)
            return false;
    }
}
