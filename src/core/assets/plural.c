#include "core/assets/plural.h"

#include "core/base/memory.h"

#include <string.h>

enum { DEEPEST = 64 };

typedef struct {
    const char *at;
    uint64_t n;
    int depth;
    bool failed;
} parser;

/* Of two that begin alike, the longer comes first. */
static const struct {
    const char *text;
    int strength;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static bool take(parser *p, const char *text) {
    p->at += strspn(p->at, " \t\r\n");
    bool there = strncmp(p->at, text, strlen(text)) == 0;
    p->at += there ? strlen(text) : 0;
    return there;
}

static uint64_t apply(int operation, uint64_t a, uint64_t b) {
    const uint64_t results[ITG_COUNT(operators)] = {a || b, a && b,        a == b,       a != b, a <= b,
                                                    a >= b, (a < b),       (a > b),      a + b,  a - b,
                                                    a * b,  b ? a / b : 0, b ? a % b : 0};
    return results[operation];
}

static uint64_t read_choice(parser *p);

static uint64_t read_operand(parser *p) {
    int negations = 0;
    while (take(p, "!"))
        negations++;

    uint64_t value = 0;
    if (take(p, "n")) {
        value = p->n;
    } else if (take(p, "(")) {
        value = read_choice(p);
        p->failed |= !take(p, ")");
    } else {
        p->failed |= *p->at < '0' || *p->at > '9';
        for (; *p->at >= '0' && *p->at <= '9'; p->at++)
            value = value * 10 + (uint64_t)(*p->at - '0');
    }
    return negations == 0 ? value : (value == 0) == negations % 2;
}

static uint64_t read_operations(parser *p, int weakest) {
    uint64_t value = read_operand(p);
    for (int i = 0; i < ITG_COUNT(operators) && !p->failed; i++) {
        if (operators[i].strength >= weakest && take(p, operators[i].text)) {
            value = apply(i, value, read_operations(p, operators[i].strength + 1));
            i = -1;
        }
    }
    return value;
}

static uint64_t read_choice(parser *p) {
    p->failed |= p->depth >= DEEPEST;
    if (p->failed)
        return 0;

    p->depth++;
    uint64_t value = read_operations(p, 1);
    if (take(p, "?")) {
        uint64_t if_true = read_choice(p);
        p->failed |= !take(p, ":");
        uint64_t if_false = read_choice(p);
        value = value ? if_true : if_false;
    }
    p->depth--;
    return value;
}

bool itg_plural_form(const char *formula, uint64_t n, uint64_t *form) {
    parser p = {formula, n};
    *form = read_choice(&p);
    return !p.failed && (take(&p, ";") || !*p.at);
}
