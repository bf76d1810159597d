#include "tools/editor/drawer/files.h"

#include "core/base/embedded.h"
#include "core/base/text.h"
#include "sim/document/files.h"
#include "tools/editor/commands.h"
#include "tools/editor/placing.h"
#include "tools/import/import.h"

/* ---- Kinds ---- */

enum { IMAGE, MODEL, SCRIPT, TILESET, FONT, SOUND, SHADER, PREFAB, LEVEL, TEXT, OTHER };

static const itg_asset_kind kinds[] = {
    [IMAGE] = {"image", ITG_ICON_IMAGE, "art", "sprite", "image"},
    [MODEL] = {"model", ITG_ICON_CUBE, NULL, "model", "file", .is_text = true},
    [SCRIPT] = {"script", ITG_ICON_CODE, "scripts", "script", "file", .is_text = true},
    [TILESET] = {"tileset", ITG_ICON_TILES, NULL, "tilemap", "tilesets", .is_text = true},
    [FONT] = {"font", ITG_ICON_TEXT, "fonts", "text", "font"},
    [SOUND] = {"sound", ITG_ICON_SOUND, "sounds", "sound", "file"},
    [SHADER] = {"shader", ITG_ICON_TINT, "shaders", .is_text = true},
    [PREFAB] = {"prefab", ITG_ICON_PREFAB, .is_text = true},
    [LEVEL] = {"level", ITG_ICON_LEVEL},
    [TEXT] = {"text", ITG_ICON_FILE, .is_text = true},
    [OTHER] = {"file", ITG_ICON_FILE},
};

const itg_asset_kind *itg_asset_kind_of(const char *path) {
    static const struct {
        const char *suffix;
        int kind;
    } suffixes[] = {
        {".png", IMAGE},        {".jpg", IMAGE},
        {".jpeg", IMAGE},       {".bmp", IMAGE},
        {".gif", IMAGE},        {".tga", IMAGE},
        {".lua", SCRIPT},       {".ttf", FONT},
        {".otf", FONT},         {".wav", SOUND},
        {".ogg", SOUND},        {".glsl", SHADER},
        {".model.json", MODEL}, {".tileset.json", TILESET},
        {"/level.json", LEVEL}, {".json", TEXT},
        {".md", TEXT},          {".txt", TEXT},
    };
    if (itg_kind_of_file(path) == ITG_PREFAB)
        return &kinds[PREFAB];
    for (int i = 0; i < ITG_COUNT(suffixes); i++)
        if (itg_has_suffix(path, suffixes[i].suffix))
            return &kinds[suffixes[i].kind];
    return &kinds[OTHER];
}

bool itg_asset_is(const char *path, const char *kind) {
    return strcmp(itg_asset_kind_of(path)->name, kind) == 0;
}

bool itg_is_asset_kind(const char *name) {
    for (int i = 0; i < OTHER; i++)
        if (strcmp(kinds[i].name, name) == 0)
            return true;
    return false;
}

itg_path itg_editor_locate(const itg_editor *editor, const char *path) {
    const char *folder = itg_library_folder(editor->engine->library);
    return folder ? itg_file_locate(folder, path) : (itg_path){""};
}

bool itg_editor_measure_image(const itg_editor *editor, const char *path, int *width, int *height) {
    itg_blob version =
        itg_asset_is(path, "image") ? itg_library_latest(editor->engine->library, path, NULL) : ITG_MISSING;
    return version != ITG_MISSING && itg_image_measure(itg_store_get(editor->store, version), width, height, NULL);
}

static bool write_file(itg_editor *editor, const char *path, const void *bytes, size_t size, itg_error *error) {
    itg_path place = itg_editor_locate(editor, path);
    if (!place.text[0])
        return itg_fail(error, "%s: this game has no folder to keep it in", path);
    if (!itg_folder_make(itg_path_folder(place.text).text, error) || !itg_file_write(place.text, bytes, size, error))
        return false;

    itg_engine_poll(editor->engine);
    return true;
}

/* ---- Into the level ---- */

static json_t *describe(const char *path) {
    const itg_asset_kind *kind = itg_asset_kind_of(path);
    itg_path name = itg_path_stem(path);
    if (kind == &kinds[PREFAB])
        return json_pack("{ss ss}", "name", name.text, "prefab", path);
    if (kind == &kinds[MODEL])
        name = itg_path_stem(name.text);
    if (kind == &kinds[TILESET])
        return json_pack("{ss s{s[s]}}", "name", itg_path_stem(name.text).text, kind->component, kind->field, path);
    if (kind == &kinds[FONT])
        return json_pack("{ss s{ss ss sf}}", "name", name.text, kind->component, kind->field, path, "text", name.text,
                         "size", 0.5);
    return kind->component ? json_pack("{ss s{ss}}", "name", name.text, kind->component, kind->field, path) : NULL;
}

itg_id itg_editor_place_asset(itg_editor *editor, const char *path, itg_vec2 pixel) {
    json_t *description = describe(path);
    if (!description) {
        itg_editor_say(editor, ITG_WARNING, "%s is nothing that a level can hold", path);
        return 0;
    }

    return itg_editor_place(editor, description, pixel);
}

/* ---- From outside ---- */

#define NARROWEST_LEVEL 10.0f

static bool holds(const char *place, const itg_buffer *bytes) {
    itg_buffer there = {0};
    bool same = itg_file_read(place, &there, NULL) && there.count == bytes->count &&
                memcmp(itg_buffer_text(&there), itg_buffer_text(bytes), (size_t)there.count) == 0;
    itg_array_free(&there);
    return same;
}

/* "art/sky.png", or else "art/sky-2.png" and so on: the first that is free, or has these very bytes. */
static itg_path choose_name(const itg_editor *editor, const char *source, const itg_buffer *bytes) {
    const char *home = itg_asset_kind_of(source)->home, *suffix = strrchr(source, '.');
    itg_path path = itg_path_join(home, itg_path_name(source));
    for (int number = 2;; number++) {
        itg_path place = itg_editor_locate(editor, path.text);
        if (!itg_file_stamp(place.text) || holds(place.text, bytes))
            return path;
        snprintf(path.text, sizeof path.text, "%s/%.255s-%d%s", home, itg_path_stem(source).text, number, suffix);
    }
}

static bool check_copy(const char *source, const itg_buffer *bytes, itg_error *error) {
    const char *name = itg_path_name(source);
    if (name[0] == '.' || !itg_is_utf8(name, strlen(name)))
        return itg_fail(error, "%s: a game's file needs a name in UTF-8 that does not begin with a dot", source);

    itg_image image = {0};
    bool sound = !itg_asset_is(source, "image") ||
                 itg_image_decode((itg_bytes){itg_buffer_text(bytes), (size_t)bytes->count}, &image, error);
    itg_image_free(&image);
    return sound || itg_fail_in(error, "%s", source);
}

static bool copy_in(itg_editor *editor, const char *source, itg_path *result, itg_error *error) {
    itg_buffer bytes = {0};
    bool copied = itg_file_read(source, &bytes, error) && check_copy(source, &bytes, error);
    if (copied) {
        *result = choose_name(editor, source, &bytes);
        copied = write_file(editor, result->text, bytes.items, (size_t)bytes.count, error);
    }
    itg_array_free(&bytes);
    return copied;
}

/* A prop goes under the pointer. Anything as wide as a room is a level, which belongs at the origin. */
static void place_model(itg_editor *editor, const itg_import_summary *summary) {
    itg_vec3 span = itg_sub(summary->extent.max, summary->extent.min);
    if (itg_max(span.x, span.z) >= NARROWEST_LEVEL)
        itg_editor_add(editor, itg_editor_home(editor), describe(summary->prefab.text), itg_v3(0, 0, 0));
    else
        itg_editor_place_asset(editor, summary->prefab.text, editor->pointer.position);
}

bool itg_editor_import(itg_editor *editor, const char *source, itg_path *result, itg_error *error) {
    const char *folder = itg_library_folder(editor->engine->library);
    if (!folder)
        return itg_fail(error, "%s: this game has no folder to keep it in", source);
    if (itg_asset_kind_of(source)->home)
        return copy_in(editor, source, result, error);

    itg_import_summary summary;
    if (!itg_import(source, folder, (itg_import_options){.prefab_only = true, .log = &editor->engine->log}, &summary,
                    error))
        return false;

    *result = summary.prefab.text[0] ? summary.prefab : itg_level_path(summary.level.text);
    if (!itg_is_file(itg_editor_locate(editor, result->text).text))
        *result = (itg_path){""};
    itg_engine_poll(editor->engine);
    if (summary.prefab.text[0] && !summary.again)
        place_model(editor, &summary);
    return true;
}

/* ---- Writing ---- */

bool itg_editor_set_sampling(itg_editor *editor, const char *image, itg_sampling sampling, itg_error *error) {
    itg_path path = itg_sampling_path(image), place = itg_editor_locate(editor, path.text);
    json_t *file = itg_is_file(place.text) ? itg_json_load(place.text, error) : json_pack("{si}", "format", 1);
    if (!file)
        return false;

    itg_buffer text = {0};
    json_object_set_new(file, "filter", json_string(itg_filter_names[sampling.filter]));
    json_object_set_new(file, "wrap", json_string(itg_wrap_names[sampling.wrap]));
    itg_json_print_file(&text, file, 0);
    bool written = write_file(editor, path.text, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    json_decref(file);
    return written;
}

bool itg_editor_create_script(itg_editor *editor, const char *name, bool tool, itg_path *result, itg_error *error) {
    if (!*name || *name == '.' || *name == ' ' || strpbrk(name, "/\\:*?\"'<>|"))
        return itg_fail(error, "A script's name cannot be empty, begin with a dot or a space, or hold any of "
                               "/ \\ : * ? \" ' < > |");

    snprintf(result->text, sizeof result->text, "%s/%s%s", tool ? "tools" : "scripts", name,
             itg_has_suffix(name, ".lua") ? "" : ".lua");
    if (itg_file_stamp(itg_editor_locate(editor, result->text).text))
        return itg_fail(error, "There is a %s already.", result->text);

    const itg_embedded *model = itg_embedded_find(itg_template_files, tool ? "new/tool.lua" : "new/behaviour.lua");
    return write_file(editor, result->text, model->bytes, itg_embedded_size(model), error);
}
