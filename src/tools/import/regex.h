/* Regular expressions as other programs write them, in the common part of Perl's syntax. */
#pragma once

#include "core/base/buffer.h"
#include "integral/store.h"

enum { ITG_MAX_CAPTURES = 16 };

typedef struct itg_regex itg_regex;

/* NULL, with the cause, for one that is malformed or has lazy repeats, look-arounds, options or back references. */
itg_regex *itg_regex_new(const char *pattern, itg_error *error);
void itg_regex_free(itg_regex *regex);

int itg_regex_capture_count(const itg_regex *regex);
/* Looks for a match anywhere in the text, and gives the part of it that each group captured. */
bool itg_regex_search(const itg_regex *regex, const char *text, itg_bytes captures[ITG_MAX_CAPTURES]);
