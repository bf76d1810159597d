#include "core/base/user_folder.h"

#include "core/base/buffer.h"

#include <stdlib.h>

static itg_path data_home(void) {
    const char *chosen = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        return itg_path_join(chosen, ".");
    return home && home[0] ? itg_path_join(home, ".local/share") : (itg_path){""};
}

/* What some file system would refuse or drop is written as %XX, so that names that differ stay apart. */
static void append_folder_name(itg_buffer *out, const char *name) {
    for (const char *at = name; *at; at++) {
        bool at_an_end = at == name || !at[1];
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|%", *at) || (at_an_end && strchr(". ", *at)))
            itg_append_format(out, "%%%02X", (unsigned)*at);
        else
            itg_append(out, at, 1);
    }
}

itg_path itg_user_folder(const char *game) {
    itg_path home = data_home();
    if (!home.text[0])
        return home;

    itg_buffer below = {0};
    itg_append_text(&below, "integral/games/");
    append_folder_name(&below, game[0] ? game : "unnamed");
    itg_path folder = itg_path_join(home.text, below.items);
    itg_array_free(&below);
    return folder;
}
