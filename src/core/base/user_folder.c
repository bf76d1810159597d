#include "core/base/user_folder.h"

#include "core/base/buffer.h"
#include "core/base/process.h"

static itg_path data_home(void) {
#ifdef _WIN32
    return itg_path_variable("APPDATA");
#else
    itg_path chosen = itg_path_variable("XDG_DATA_HOME"), home = itg_path_variable("HOME");
    if (chosen.text[0] == '/')
        return chosen;
    return home.text[0] ? itg_path_join(home.text, ".local/share") : home;
#endif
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
