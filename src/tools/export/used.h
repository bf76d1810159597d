/* Which of a game's files it may use when it is played. Where there is doubt, a file is kept. */
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/base/log.h"

typedef struct {
    itg_file_list used, unused; /* both sorted; neither has tests, tools or earlier exports */
} itg_sorted_files;

/* Follows names from the settings and the levels. With `everything`, all assets count as used, named or not.
 * Free both lists, even after a failure. */
bool itg_sort_game_files(const char *folder, const json_t *settings, bool everything, itg_log *log,
                         itg_sorted_files *out, itg_error *error);
