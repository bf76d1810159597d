/* Errors in a game's data are returned, never fatal. A function that can fail takes an itg_error last and returns
 * false or NULL after filling it in. Pass NULL to ignore the message. */
#pragma once

#include <stdbool.h>

#define ITG_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char message[1024]; /* "file: place: cause" */
} itg_error;

void itg_error_set(itg_error *error, const char *format, ...) ITG_PRINTF(2);

/* Puts "PLACE: " before the message, for a caller that knows where the failure happened. */
void itg_error_prefix(itg_error *error, const char *format, ...) ITG_PRINTF(2);

/* Both are false, for `return itg_fail(error, ...)`. */
#define itg_fail(error, ...) (itg_error_set(error, __VA_ARGS__), false)
#define itg_fail_in(error, ...) (itg_error_prefix(error, __VA_ARGS__), false)
