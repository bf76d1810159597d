#include "fuzz/fuzz.h"

#include "core/base/hash.h"

#include <ctype.h>

static const char *const numbers[] = {"0",    "1",          "2",     "3",       "-1",         "0.5",
                                      "255",  "4096",       "65536", "1000000", "2147483647", "-2147483648",
                                      "1e9",  "4294967295", "-1e9",  "1e-30",   "3e38",       "1e-6",
                                      "null", "\"\"",       "[]",    "{}",      "true",       "9007199254740993"};

typedef struct {
    int start, end;
} span;

static bool is_numeric(char c) {
    return isdigit((unsigned char)c) || c == '.' || c == '-';
}

static span number_near(const itg_buffer *text, int at) {
    while (at < text->count && !isdigit((unsigned char)text->items[at]))
        at++;
    span found = {at, at};
    while (found.start > 0 && is_numeric(text->items[found.start - 1]))
        found.start--;
    while (found.end < text->count && is_numeric(text->items[found.end]))
        found.end++;
    return found;
}

static span between(const itg_buffer *text, int at, char mark) {
    span found = {at, at};
    while (found.start > 0 && text->items[found.start - 1] != mark)
        found.start--;
    while (found.end < text->count && text->items[found.end] != mark)
        found.end++;
    return found;
}

static span word_near(const itg_buffer *text, int at) {
    while (at < text->count && !isalpha((unsigned char)text->items[at]))
        at++;
    return between(text, at, '"');
}

static void replace(itg_buffer *text, span old, const char *bytes, int size) {
    itg_buffer result = {0};
    itg_append(&result, itg_buffer_text(text), (size_t)old.start);
    itg_append(&result, bytes, (size_t)size);
    itg_append(&result, itg_buffer_text(text) + old.end, (size_t)(text->count - old.end));
    itg_array_free(text);
    *text = result;
}

static void copy_over(itg_buffer *text, span old, span other) {
    replace(text, old, itg_buffer_text(text) + other.start, other.end - other.start);
}

void fuzz_mutate(itg_buffer *input, uint64_t seed) {
    itg_random random = {itg_scramble(seed)};
    if (input->count == 0)
        return;

    int at = itg_random_below(&random, input->count), other = itg_random_below(&random, input->count);
    const char *number = numbers[itg_random_below(&random, ITG_COUNT(numbers))];
    switch (itg_random_below(&random, 12)) {
    case 0:
        input->items[at] = (char)itg_random_bits(&random);
        break;
    case 1:
        replace(input, between(input, at, other % 2 ? '\n' : ','), "", 0);
        break;
    case 2:
        copy_over(input, between(input, at, '\n'), between(input, other, '\n'));
        break;
    case 3:
    case 4:
        copy_over(input, word_near(input, at), word_near(input, other));
        break;
    default:
        replace(input, number_near(input, at), number, (int)strlen(number));
    }
}
