#include "tools/editor/drawer/reimport.h"

#include "tools/import/sources.h"

#define LOOK_SECONDS 0.5

typedef struct {
    itg_source_watch watch;
    double waited;
} watcher;

static void release(void *state) {
    itg_map_free(&((watcher *)state)->watch.seen);
}

static const itg_editor_part part = {sizeof(watcher), release};

void itg_editor_watch_sources(itg_editor *editor, double seconds) {
    watcher *self = itg_editor_state(editor, &part);
    const char *folder = itg_library_folder(editor->engine->library);
    self->waited += seconds;
    if (!folder || self->waited < LOOK_SECONDS)
        return;

    self->waited = 0;
    itg_import_summary summary;
    itg_error error;
    itg_source_news news = itg_sources_look(&self->watch, folder, &editor->engine->log, &summary, &error);
    if (news == ITG_SOURCE_FAILED)
        itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
    if (news == ITG_SOURCE_IMPORTED) {
        itg_engine_poll(editor->engine);
        itg_editor_say(editor, ITG_NOTE, "Updated %s", summary.prefab.text);
    }
}
