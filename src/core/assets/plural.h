/* The `plural=` formula of a PO file: a C expression in n. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The formula ends at a semicolon or a NUL. False if it is malformed, or nested too deeply. Division by zero gives 0.
 */
bool itg_plural_form(const char *formula, uint64_t n, uint64_t *form);
