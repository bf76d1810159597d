/* For `integral check`: doors that lead nowhere or into a wall. */
#pragma once

#include "sim/document/document.h"

/* Goes through a level a sector at a time, and logs a problem for each such door. It runs no script. */
void itg_check_doors(const itg_document *document, const char *level, itg_log *log);
