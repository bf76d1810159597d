#include "integral/error.h"

#include <stdarg.h>
#include <stdio.h>

void itg_error_set(itg_error *error, const char *format, ...) {
    if (!error)
        return;

    /* An argument may be the message that is being replaced. */
    itg_error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void itg_error_prefix(itg_error *error, const char *format, ...) {
    if (!error)
        return;

    char place[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    itg_error_set(error, "%s: %s", place, error->message);
}
