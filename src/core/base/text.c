#include "core/base/text.h"

#include "integral/math.h"

#include <locale.h>
#include <stdlib.h>

enum { MOST_QUICK_DECIMALS = 9, REPLACEMENT_CHARACTER = 0xfffd };

static const double powers_of_ten[MOST_QUICK_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static void append_fixed_point(itg_buffer *buffer, double scaled, int decimals) {
    char digits[32], *end = digits + sizeof digits, *at = end;
    uint64_t rest = (uint64_t)fabs(scaled);
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (scaled < 0)
        *--at = '-';
    itg_append(buffer, at, (size_t)(end - at));
}

void itg_append_number(itg_buffer *buffer, double value) {
    /* Dividing two exact numbers rounds just as reading the decimal does, and is far quicker than printing. */
    for (int decimals = 0; decimals <= MOST_QUICK_DECIMALS; decimals++) {
        double scaled = rint(value * powers_of_ten[decimals]);
        if (fabs(scaled) < 0x1p53 && scaled / powers_of_ten[decimals] == value) {
            append_fixed_point(buffer, scaled, decimals);
            return;
        }
    }

    char text[40];
    for (int digits = 1; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    const char *point = localeconv()->decimal_point, *found = strstr(text, point);
    if (found)
        itg_append_format(buffer, "%.*s.%s", (int)(found - text), text, found + strlen(point));
    else
        itg_append_text(buffer, text);
}

double itg_shortest(float value) {
    for (int decimals = 0; decimals <= MOST_QUICK_DECIMALS && fabsf(value) < 1e7f; decimals++) {
        double rounded = rint(value * powers_of_ten[decimals]) / powers_of_ten[decimals];
        if ((float)rounded == value)
            return rounded + 0.0;
    }

    char text[40];
    for (int digits = 1; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value)
            return strtod(text, NULL);
    }
    return value;
}

const char *itg_parse_number(const char *text, double *value) {
    text += strspn(text, " \t\r\n");
    size_t length = strspn(text, "0123456789+-.eE");
    char local[80];
    if (length >= sizeof local)
        return NULL;

    memcpy(local, text, length);
    local[length] = '\0';
    char *point = strchr(local, '.'), *end;
    if (point)
        *point = localeconv()->decimal_point[0];
    *value = strtod(local, &end);
    return end > local && (is_digit(end[-1]) || end - 1 == point) && isfinite(*value) ? text + (end - local) : NULL;
}

void itg_append_code_point(itg_buffer *buffer, uint32_t code_point) {
    static const unsigned char lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    unsigned char bytes[4] = {(unsigned char)(lead[following] | code_point >> (6 * following))};
    for (int i = 1; i <= following; i++)
        bytes[i] = (unsigned char)(0x80 | (code_point >> (6 * (following - i)) & 0x3f));
    itg_append(buffer, bytes, (size_t)following + 1);
}

uint32_t itg_next_code_point(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return REPLACEMENT_CHARACTER;

    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & (0x3fu >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        code_point = code_point << 6 | (bytes[i] & 0x3fu);
    }
    if (code_point < smallest[following] || code_point > 0x10ffff || (code_point & 0x1ff800) == 0xd800)
        return REPLACEMENT_CHARACTER;
    *text += following;
    return code_point;
}

bool itg_is_utf8(const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        const char *start = text;
        if (itg_next_code_point(&text) == REPLACEMENT_CHARACTER && text == start + 1)
            return false;
    }
    return true;
}

size_t itg_utf8_fit(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

static void convert_utf16(itg_buffer *text, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)text->items;
    itg_buffer converted = {0};
    uint32_t high = 0;
    for (int i = 0; i + 1 < text->count; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if ((unit & 0xfc00) == 0xdc00)
            itg_append_code_point(&converted,
                                  high ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : REPLACEMENT_CHARACTER);
        else if ((unit & 0xfc00) != 0xd800)
            itg_append_code_point(&converted, unit);
        high = (unit & 0xfc00) == 0xd800 ? unit : 0;
    }
    itg_array_free(text);
    *text = converted;
}

void itg_text_to_utf8(itg_buffer *text) {
    if (text->count < 2)
        return;

    /* With no mark, UTF-16 shows in the zero half of its first character. */
    const unsigned char *bytes = (const unsigned char *)text->items;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0))
        convert_utf16(text, true);
    else if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        convert_utf16(text, false);

    if (text->count >= 3 && memcmp(text->items, "\xef\xbb\xbf", 3) == 0) {
        memmove(text->items, text->items + 3, (size_t)text->count - 3);
        itg_buffer_truncate(text, text->count - 3);
    }
}

bool itg_same_letters(const char *a, const char *b) {
    while (*a && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool itg_begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool itg_has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && itg_same_letters(text + length - suffix_length, suffix);
}

int itg_line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

/* Insertions, deletions, changes and swaps of neighbours, over the first letters of each. */
static int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 40 };
    int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {0};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int change = cost[i - 1][j - 1] + (lower_case(a[i - 1]) != lower_case(b[j - 1]));
            cost[i][j] = itg_mini(change, itg_mini(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = itg_mini(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void itg_suggest(itg_suggestion *suggestion, const char *candidate) {
    int length = (int)strlen(suggestion->wanted), distance = edit_distance(suggestion->wanted, candidate);
    bool close = distance <= 1 + length / 2 || (length >= 3 && strstr(candidate, suggestion->wanted));
    if (!close || (suggestion->nearest && distance >= suggestion->distance))
        return;

    suggestion->nearest = candidate;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", candidate);
}
