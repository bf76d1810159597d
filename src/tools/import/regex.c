/* The pattern is rewritten in POSIX's syntax, for the C library to match. */
#include "tools/import/regex.h"

#include <regex.h>

enum { LONGEST_PATTERN = 256 };

#define WORD "A-Za-z0-9_"

struct itg_regex {
    regex_t compiled;
    int groups[ITG_MOST_CAPTURES]; /* POSIX's number for each group that captures, since all of its groups do */
    int group_count, capture_count;
};

/* What an escape such as \d stands for inside brackets, or NULL. */
static const char *members_of(char letter) {
    return letter == 'd' ? "0-9" : letter == 'w' ? WORD : letter == 's' ? "[:space:]" : NULL;
}

static bool is_punctuation(char letter) {
    return letter && strchr(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", letter);
}

/* Each of these rewrites what begins at `at`, and returns what follows it, or NULL if it cannot. */

static const char *rewrite_escape(const char *at, itg_buffer *out) {
    bool negated = at[1] >= 'A' && at[1] <= 'Z';
    const char *members = members_of((char)(negated ? at[1] - 'A' + 'a' : at[1]));
    if (members)
        itg_append_format(out, "[%s%s]", negated ? "^" : "", members);
    else if (is_punctuation(at[1]))
        itg_append_format(out, at[1] == '^' ? "\\%c" : "[%c]", at[1]);
    else
        return NULL;
    return at + 2;
}

static const char *rewrite_brackets(const char *at, itg_buffer *out) {
    size_t opening = at[1] == '^' ? 2 : 1;
    itg_append(out, at, opening);
    for (at += opening; *at && *at != ']'; at += *at == '\\' ? 2 : 1) {
        if (*at != '\\')
            itg_append(out, at, 1);
        else if (members_of(at[1]))
            itg_append_text(out, members_of(at[1]));
        else if (is_punctuation(at[1]))
            itg_append_format(out, "[.%c.]", at[1]);
        else
            return NULL;
    }
    itg_append(out, "]", 1);
    return *at ? at + 1 : NULL;
}

static const char *rewrite_group(itg_regex *regex, const char *at, itg_buffer *out) {
    itg_append(out, "(", 1);
    if (++regex->group_count > ITG_MOST_CAPTURES)
        return NULL;
    if (strncmp(at, "(?:", 3) == 0)
        return at + 3;

    regex->groups[regex->capture_count++] = regex->group_count;
    if (at[1] != '?')
        return at + 1;
    const char *name = at + 2 + (at[2] == 'P'), *end = strchr(name, '>');
    return name[0] == '<' && !is_punctuation(name[1]) && end ? end + 1 : NULL;
}

/* A count is expanded into copies, so it is kept small and off whole groups. */
static const char *rewrite_repeat(const char *at, itg_buffer *out) {
    const char *end = *at == '{' ? strchr(at, '}') : at;
    bool too_many = *at == '{' && (!end || end - at > 6 || (out->count > 0 && itg_last(out) == ')'));
    if (too_many || (end[1] && strchr("?*+{", end[1])))
        return NULL;
    itg_append(out, at, (size_t)(end + 1 - at));
    return end + 1;
}

static const char *rewrite_next(itg_regex *regex, const char *at, itg_buffer *out) {
    if (*at == '\\')
        return rewrite_escape(at, out);
    if (*at == '[')
        return rewrite_brackets(at, out);
    if (*at == '(')
        return rewrite_group(regex, at, out);
    if (strchr("?*+{", *at))
        return rewrite_repeat(at, out);
    itg_append(out, at, 1);
    return at + 1;
}

static bool compile(itg_regex *regex, const char *pattern, itg_buffer *posix, itg_error *error) {
    if (strlen(pattern) > LONGEST_PATTERN)
        return itg_fail(error, "it is longer than %d bytes", LONGEST_PATTERN);
    for (const char *at = pattern; *at;) {
        const char *next = rewrite_next(regex, at, posix);
        if (!next)
            return itg_fail(error, "cannot read what begins at '%.12s'", at);
        at = next;
    }

    int failure = regcomp(&regex->compiled, itg_buffer_text(posix), REG_EXTENDED);
    char cause[128];
    if (failure)
        regerror(failure, &regex->compiled, cause, sizeof cause);
    return !failure || itg_fail(error, "it is malformed: %s", cause);
}

itg_regex *itg_regex_new(const char *pattern, itg_error *error) {
    itg_regex *regex = itg_new(itg_regex);
    itg_buffer posix = {0};
    bool ok = compile(regex, pattern, &posix, error);
    itg_array_free(&posix);
    if (ok)
        return regex;
    itg_free(regex);
    return NULL;
}

void itg_regex_free(itg_regex *regex) {
    if (regex)
        regfree(&regex->compiled);
    itg_free(regex);
}

int itg_regex_capture_count(const itg_regex *regex) {
    return regex->capture_count;
}

bool itg_regex_search(const itg_regex *regex, const char *text, itg_bytes captures[ITG_MOST_CAPTURES]) {
    regmatch_t found[ITG_MOST_CAPTURES + 1];
    if (regexec(&regex->compiled, text, ITG_COUNT(found), found, 0) != 0)
        return false;

    for (int i = 0; i < regex->capture_count; i++) {
        regmatch_t part = found[regex->groups[i]];
        captures[i] = (itg_bytes){part.rm_so < 0 ? text : text + part.rm_so, (size_t)(part.rm_eo - part.rm_so)};
    }
    return true;
}
