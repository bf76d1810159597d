/* A browser has no importers. This is all that the editor asks of them. */
#include "tools/import/sources.h"

bool itg_import(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                itg_error *error) {
    (void)folder;
    (void)options;
    (void)summary;
    return itg_fail(error, "%s: the editor cannot import in a browser; download the game, and use `integral import`",
                    itg_path_name(path));
}

itg_source_news itg_sources_look(itg_source_watch *watch, const char *folder, itg_log *log, itg_import_summary *summary,
                                 itg_error *error) {
    (void)watch;
    (void)folder;
    (void)log;
    (void)summary;
    (void)error;
    return ITG_SOURCES_SAME;
}
