/* The files that nodes name, and those that only a script might. */
#include "core/assets/model.h"
#include "core/base/text.h"
#include "device/audio/recording.h"
#include "main/cli/check.h"
#include "runtime/script/script.h"
#include "sim/content/content.h"
#include "sim/content/tilemap.h"

static bool behaviour_loads(itg_checker *check, const char *path, itg_error *error) {
    json_t *props = itg_script_props(check->world, path, error);
    json_decref(props);
    return props != NULL;
}

static void check_asset(itg_checker *check, const char *place, const char *kind, const char *path) {
    itg_error error;
    bool usable = strcmp(kind, "script") == 0  ? behaviour_loads(check, path, &error)
                  : strcmp(kind, "sound") == 0 ? itg_sound_file_check(check->library, path, &error)
                                               : itg_asset_check(check->library, kind, path, &error);
    if (!usable)
        itg_check_report_once(check, place, &error);
}

static void draw_with_shader(itg_renderer *renderer, const char *name) {
    itg_canvas *canvas = itg_renderer_begin(renderer, (itg_frame){.width = 1, .height = 1});
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_canvas_pen(canvas)->shader = name;
    itg_draw_rect(canvas, (itg_rect){0, 0, 1, 1}, 0, ITG_WHITE);

    itg_image image;
    if (itg_renderer_capture(renderer, &image, NULL))
        itg_image_free(&image);
}

/* Only a driver can judge a shader. The renderer tells its library's log of one that will not compile. */
static void check_shader(itg_checker *check, const char *path) {
    itg_error error;
    if (!check->renderer && itg_platform_need_graphics(check->platform, &error))
        check->renderer = itg_renderer_new(itg_platform_gl_function, check->library, &error);
    if (!check->renderer) {
        itg_log_add(&check->log, ITG_WARNING, "%s: not checked: %s", path, error.message);
        return;
    }

    char name[ITG_PATH_MAX];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(path) - strlen("shaders/.glsl")), path + strlen("shaders/"));
    itg_log *complaints = itg_library_log(check->library);
    itg_log_clear(complaints);
    draw_with_shader(check->renderer, name);
    itg_each (entry, &complaints->entries)
        itg_log_add(&check->log, ITG_PROBLEM, "%s", entry->text);
}

void itg_check_tiles(itg_checker *check, const char *place, const json_t *fields) {
    itg_error error;
    itg_node node = itg_spawn(check->world, ITG_NO_NODE, "");
    if (!itg_attach_described(check->world, node, &itg_tilemap_type, fields, &error) ||
        !itg_tilemap_check_files(check->world, node, &error))
        itg_check_report_once(check, place, &error);
    itg_destroy(check->world, node);
}

/* A model that cannot be read has been reported already. */
static void check_mesh_name(itg_checker *check, const char *place, const char *path, const json_t *fields) {
    const itg_model *model = itg_model_latest(check->library, path, NULL);
    const char *name = json_string_value(json_object_get(fields, "mesh"));
    itg_error error;
    if (model && !itg_model_find_mesh(model, name ? name : "", &error)) {
        itg_error_prefix(&error, "%s", path);
        itg_check_report_once(check, place, &error);
    }
}

void itg_check_assets_of(itg_checker *check, const char *place, const itg_component_type *type, const json_t *fields) {
    for (int i = 0; i < itg_field_count(type); i++) {
        const itg_field *field = itg_field_at(type, i);
        const char *path = json_string_value(json_object_get(fields, field->name));
        if (field->type == ITG_ASSET && path && *path)
            check_asset(check, place, field->asset ? field->asset : "file", path);
        if (field->asset && strcmp(field->asset, "model") == 0 && path && *path)
            check_mesh_name(check, place, path, fields);
    }
}

void itg_check_loose_file(itg_checker *check, const char *path) {
    static const struct {
        const char *suffix, *kind;
    } kinds[] = {
        {ITG_MODEL_SUFFIX, "model"}, {".png", "image"}, {".jpg", "image"}, {".jpeg", "image"},
        {".bmp", "image"},           {".gif", "image"}, {".tga", "image"}, {".wav", "sound"},
        {".ogg", "sound"},           {".ttf", "font"},  {".otf", "font"},  {".tileset.json", "tileset"},
    };
    for (int i = 0; i < ITG_COUNT(kinds); i++)
        if (itg_has_suffix(path, kinds[i].suffix))
            check_asset(check, "", kinds[i].kind, path);

    itg_error error;
    if (itg_is_edited_asset(path) && itg_kind_of_file(path) != ITG_TILESET &&
        !itg_asset_is_valid(check->store, path, itg_library_latest(check->library, path, NULL), &error))
        itg_check_report_once(check, "", &error);
    if (itg_has_suffix(path, ".lua") && !itg_script_compiles(check->world, path, &error))
        itg_check_report_once(check, "", &error);
    if (itg_begins_with(path, "shaders/") && itg_has_suffix(path, ".glsl"))
        check_shader(check, path);
}
