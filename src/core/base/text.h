/* Text that reads and prints the same under every locale. */
#pragma once

#include "core/base/buffer.h"

/* The shortest decimal that reads back as exactly `value`, which must be finite. Whole numbers have no point. */
void itg_append_number(itg_buffer *buffer, double value);
/* The double with the fewest digits that rounds to `value`: 0.1f gives 0.1. */
double itg_shortest(float value);
/* Reads a finite decimal number after any spaces. Returns what follows it, or NULL if there is none. */
const char *itg_parse_number(const char *text, double *value);

/* Turns a text file's bytes into UTF-8 in place: drops a byte order mark and converts UTF-16. */
void itg_text_to_utf8(itg_buffer *text);
bool itg_is_utf8(const char *text, size_t size);
/* How many bytes the whole characters take that fit in the first `most`. */
size_t itg_utf8_fit(const char *text, size_t most);
/* The number, from 1, of the line of `text` that `at` points into. */
int itg_line_at(const char *text, const char *at);
/* Returns the code point at *text and steps over it. A bad byte reads as U+FFFD. */
uint32_t itg_next_code_point(const char **text);
void itg_append_code_point(itg_buffer *buffer, uint32_t code_point);

bool itg_begins_with(const char *text, const char *start);
/* Both ignore the case of ASCII letters. */
bool itg_same_letters(const char *a, const char *b);
bool itg_has_suffix(const char *text, const char *suffix);

/* Finds the name that a misspelt one was meant to be. Start from {.wanted = name} and offer each candidate. */
typedef struct {
    const char *wanted, *nearest;
    int distance;
    char hint[96]; /* "; did you mean 'NEAREST'?", or empty when nothing was close */
} itg_suggestion;

void itg_suggest(itg_suggestion *suggestion, const char *candidate);
