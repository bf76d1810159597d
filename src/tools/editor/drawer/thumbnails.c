#include "tools/editor/drawer/thumbnails.h"

#include "core/draw/canvas.h"
#include "tools/editor/drawer/files.h"

typedef struct {
    itg_blob path, version; /* only compared */
    bool shows;
    itg_image unsent;
    char name[40];
} thumbnail;

typedef ITG_ARRAY(thumbnail) thumbnails;

static void release(void *state) {
    itg_each (picture, (thumbnails *)state)
        itg_image_free(&picture->unsent);
    itg_array_free((thumbnails *)state);
}

static const itg_editor_part part = {sizeof(thumbnails), release};

static thumbnail *entry_for(thumbnails *all, itg_blob path) {
    itg_each (picture, all)
        if (picture->path == path)
            return picture;

    itg_push(all, (thumbnail){path});
    snprintf(itg_last(all).name, sizeof itg_last(all).name, "editor:thumbnail:%d", all->count);
    return &itg_last(all);
}

const char *itg_editor_thumbnail(itg_editor *editor, const char *path) {
    bool is_model = itg_asset_is(path, "model");
    if (!is_model && !itg_asset_is(path, "prefab"))
        return NULL;

    thumbnail *picture = entry_for(itg_editor_state(editor, &part), itg_name(path));
    itg_blob version = itg_library_latest(editor->engine->library, path, NULL);
    if (version != picture->version && version != ITG_MISSING) {
        json_t *file = is_model ? json_pack("{s{s{s{ss}}}}", "nodes", "", "model", "file", path)
                                : json_incref((json_t *)itg_store_derive(editor->store, version, &itg_as_json, NULL));
        itg_image_free(&picture->unsent);
        picture->unsent = itg_paint_thumbnail(editor->world, json_object_get(file, "nodes"));
        picture->shows = picture->unsent.pixels != NULL;
        picture->version = version;
        json_decref(file);
    }
    return picture->shows ? picture->name : NULL;
}

void itg_editor_send_thumbnails(itg_editor *editor, itg_canvas *canvas) {
    thumbnails *all = itg_editor_state(editor, &part);
    itg_each (picture, all) {
        if (picture->unsent.pixels)
            itg_canvas_set_image(canvas, picture->name, &picture->unsent);
        itg_image_free(&picture->unsent);
    }
}
