/* Loading a game stops at its first problem. This takes each file apart first, so that one cannot hide another. */
#include "core/assets/model.h"
#include "core/base/text.h"
#include "core/input/setup.h"
#include "core/scene/settings.h"
#include "device/audio/recording.h"
#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "main/cli/check_animation.h"
#include "main/cli/check_doors.h"
#include "main/cli/commands.h"
#include "main/cli/phrases.h"
#include "runtime/api/standard.h"
#include "runtime/script/script.h"
#include "sim/content/content.h"
#include "sim/content/tilemap.h"
#include "sim/document/document.h"
#include "sim/document/files.h"
#include "sim/document/source.h"

typedef struct {
    const char *folder;
    itg_log log;
    itg_registry *registry;
    itg_library *library;
    itg_store *store;
    itg_world *world; /* empty, for what can only be tried live */
    itg_platform *platform;
    itg_renderer *renderer; /* only once there is a shader to compile */
    itg_map told;           /* what has been said of files, which many nodes may share */
    bool unloadable;        /* the file in hand has a problem that would stop a level from loading */
    ITG_ARRAY(const char *) unloadable_files;
} checker;

static void report(checker *check, const char *place, const itg_error *error) {
    itg_log_add(&check->log, ITG_PROBLEM, "%s%s%s", place, *place ? ": " : "", error->message);
}

static void report_once(checker *check, const char *place, const itg_error *error) {
    if (itg_map_put(&check->told, itg_name(error->message))->number++ == 0)
        report(check, place, error);
}

/* ---- Assets ---- */

static bool behaviour_loads(checker *check, const char *path, itg_error *error) {
    json_t *props = itg_script_props(check->world, path, error);
    json_decref(props);
    return props != NULL;
}

static void check_asset(checker *check, const char *place, const char *kind, const char *path) {
    itg_error error;
    bool usable = strcmp(kind, "script") == 0  ? behaviour_loads(check, path, &error)
                  : strcmp(kind, "sound") == 0 ? itg_sound_file_check(check->library, path, &error)
                                               : itg_asset_check(check->library, kind, path, &error);
    if (!usable)
        report_once(check, place, &error);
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
static void check_shader(checker *check, const char *path) {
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

static void check_tiles(checker *check, const char *place, const json_t *fields) {
    itg_error error;
    itg_node node = itg_spawn(check->world, ITG_NO_NODE, "");
    if (!itg_attach_described(check->world, node, &itg_tilemap_type, fields, &error) ||
        !itg_tilemap_check_files(check->world, node, &error))
        report_once(check, place, &error);
    itg_destroy(check->world, node);
}

/* A model that cannot be read has been reported already. */
static void check_mesh_name(checker *check, const char *place, const char *path, const json_t *fields) {
    const itg_model *model = itg_model_latest(check->library, path, NULL);
    const char *name = json_string_value(json_object_get(fields, "mesh"));
    itg_error error;
    if (model && !itg_model_find_mesh(model, name ? name : "", &error)) {
        itg_error_prefix(&error, "%s", path);
        report_once(check, place, &error);
    }
}

static void check_assets_of(checker *check, const char *place, const itg_component_type *type, const json_t *fields) {
    for (int i = 0; i < itg_field_count(type); i++) {
        const itg_field *field = itg_field_at(type, i);
        const char *path = json_string_value(json_object_get(fields, field->name));
        if (field->type == ITG_ASSET && path && *path)
            check_asset(check, place, field->asset ? field->asset : "file", path);
        if (field->asset && strcmp(field->asset, "model") == 0 && path && *path)
            check_mesh_name(check, place, path, fields);
    }
}

/* ---- Nodes ---- */

static bool field_is_sound(checker *check, const itg_component_type *type, const char *name, const json_t *json,
                           itg_error *error) {
    const itg_field *field = itg_field_find(type, name, error);
    if (!field)
        return false;

    itg_value value = itg_field_default(type, field);
    return itg_field_decode(check->store, field, json, &value, error) || itg_fail_in(error, "%s.%s", type->name, name);
}

/* Each field alone, and then all of them together. */
static bool check_fields(checker *check, const char *place, const itg_component_type *type, json_t *fields) {
    int before = check->log.problems;
    itg_error error;
    const char *name;
    const json_t *value;
    json_object_foreach (fields, name, value)
        if (!field_is_sound(check, type, name, value, &error))
            report(check, place, &error);

    itg_any_component component;
    if (check->log.problems == before &&
        !itg_component_decode(check->store, type, fields, ITG_STRICT, &component, &error))
        report(check, place, &error);
    return check->log.problems == before;
}

static void check_component(checker *check, const char *place, const itg_component_type *type, json_t *fields,
                            bool whole) {
    if (whole && !check_fields(check, place, type, fields))
        check->unloadable = true;
    else if (whole && type == &itg_tilemap_type)
        check_tiles(check, place, fields);
    check_assets_of(check, place, type, fields);
}

static void check_part(checker *check, const char *place, json_t *part) {
    itg_error error;
    if (!itg_description_check(check->registry, check->store, part, ITG_STRICT, &error)) {
        report(check, place, &error);
        check->unloadable = true;
    }
}

static void check_node(checker *check, const char *file, int line, const char *id, json_t *description) {
    char place[ITG_PATH_MAX + 128];
    const char *name = json_string_value(json_object_get(description, "name"));
    snprintf(place, sizeof place, "%s:%d: node %s ('%s')", file, line, id, name ? name : "");
    if (!json_is_object(description))
        check_part(check, place, description);

    itg_error error;
    const char *prefab = json_string_value(json_object_get(description, "prefab"));
    if (prefab && !itg_asset_check(check->library, "prefab", prefab, &error)) {
        report(check, place, &error);
        check->unloadable = true;
    }

    /* An instance's components are only changes to its prefab's, and are whole once its level has loaded. */
    const char *key;
    json_t *value;
    json_object_foreach (description, key, value) {
        const itg_component_type *type = itg_type_find(check->registry, key, NULL);
        if (type) {
            check_component(check, place, type, value, !prefab);
            continue;
        }

        json_t *part = json_pack("{sO}", key, value);
        check_part(check, place, part);
        json_decref(part);
    }
}

/* ---- Files ---- */

static json_t *read_json(checker *check, const char *path, int newest) {
    itg_error error;
    itg_blob version = itg_library_latest(check->library, path, &error);
    itg_bytes bytes = itg_store_get(check->store, version);
    json_t *json = version == ITG_MISSING ? NULL : itg_json_parse_format(path, bytes.data, bytes.size, newest, &error);
    if (!json) {
        report_once(check, "", &error);
        check->unloadable = true;
    }
    return json;
}

static void check_settings(checker *check) {
    json_t *settings = read_json(check, ITG_SETTINGS_FILE, ITG_SETTINGS_FORMAT);
    if (!settings)
        return;

    itg_bindings bindings;
    itg_bindings_read(&bindings, json_object_get(settings, "actions"), &check->log, ITG_SETTINGS_FILE);
    itg_settings decoded;
    if (itg_settings_decode(check->store, settings, ITG_QUIET, &decoded, NULL))
        itg_bindings_read(&bindings, itg_store_derive(check->store, decoded.actions, &itg_as_json, NULL), NULL, "");
    itg_input_setup_read(json_object_get(settings, "input"), &bindings, &(itg_touch){0}, &check->log);
    json_object_del(settings, "actions");
    json_object_del(settings, "format");
    check_fields(check, ITG_SETTINGS_FILE, &itg_settings_type, settings);
    check_assets_of(check, ITG_SETTINGS_FILE, &itg_settings_type, settings);
    json_decref(settings);
}

/* Where a node begins, or else `text`. */
static const char *find_key(const char *text, const char *id) {
    char key[32];
    snprintf(key, sizeof key, "\"%s\":", id);
    const char *found = strstr(text, key);
    return found ? found : text;
}

static void check_nodes(checker *check, const char *path) {
    json_t *file = read_json(check, path, ITG_NODES_FORMAT), *description;
    if (!file)
        return;

    itg_bytes bytes = itg_store_get(check->store, itg_library_latest(check->library, path, NULL));
    itg_buffer text = {0};
    itg_append(&text, bytes.data, bytes.size);
    itg_text_to_utf8(&text);

    /* The nodes come in the file's order, so each search goes on from the last. */
    const char *at = itg_buffer_text(&text), *id;
    int line = 1;
    json_object_foreach (json_object_get(file, "nodes"), id, description) {
        const char *key = find_key(at, id);
        line += itg_line_at(at, key) - 1;
        at = key;
        check_node(check, path, line, id, description);
    }
    if (!check->unloadable && itg_kind_of_file(path) == ITG_PREFAB)
        itg_check_animated_prefab(path, json_object_get(file, "nodes"), check->world, &check->log);
    itg_array_free(&text);
    json_decref(file);
}

static void check_level_file(checker *check, const char *path) {
    check->unloadable = false;
    if (itg_begins_with(path, "levels/") && itg_has_suffix(path, "/level.json"))
        json_decref(read_json(check, path, ITG_LEVEL_FORMAT));
    else if (itg_has_suffix(path, ".json") && !itg_is_edited_asset(path) &&
             (itg_begins_with(path, "prefabs/") || (itg_begins_with(path, "levels/") && strstr(path, "/sectors/"))))
        check_nodes(check, path);

    if (check->unloadable)
        itg_push(&check->unloadable_files, path);
}

/* What no node names may still be drawn or required by a script. */
static void check_loose_file(checker *check, const char *path) {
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
        !itg_asset_is_sound(check->store, path, itg_library_latest(check->library, path, NULL), &error))
        report_once(check, "", &error);
    if (itg_has_suffix(path, ".lua") && !itg_script_compiles(check->world, path, &error))
        report_once(check, "", &error);
    if (itg_begins_with(path, "shaders/") && itg_has_suffix(path, ".glsl"))
        check_shader(check, path);
}

/* ---- Levels, put together ---- */

static void check_instances(checker *check, const itg_document *document) {
    itg_ids ids = {0};
    itg_document_descendants(document, 0, &ids);
    itg_each (id, &ids) {
        const itg_authored *node = itg_document_node(document, *id);
        for (int i = 0; node->instance && i < itg_type_count(check->registry); i++) {
            const itg_component_type *type = itg_type_at(check->registry, i);
            check_assets_of(check, itg_store_text(check->store, node->file), type,
                            json_object_get(node->data, type->name));
        }
    }
    itg_array_free(&ids);
}

static bool is_explained(const checker *check, const itg_error *error) {
    itg_each (path, &check->unloadable_files)
        if (strstr(error->message, *path))
            return true;
    return false;
}

static void report_unless_explained(checker *check, const char *place, const itg_error *error) {
    if (!is_explained(check, error))
        report_once(check, place, error);
}

/* A sector at a time, as a large world would not fit in memory. */
static void check_level(checker *check, itg_document *document, const char *name) {
    itg_error error;
    if (!itg_document_enter_level(document, name, &error)) {
        report_unless_explained(check, "", &error);
        return;
    }

    const itg_atlas *atlas = itg_document_atlas(document);
    bool whole = true;
    itg_each (sector, &atlas->sectors) {
        itg_document_keep_open(document, NULL, 0);
        if (itg_document_open_sector(document, itg_sector_name(atlas, sector), &error)) {
            check_instances(check, document);
            itg_check_animated_sectors(document, check->world, &check->log);
        } else {
            report_unless_explained(check, "", &error);
            whole = false;
        }
    }
    if (whole)
        itg_check_doors(document, name, &check->log);
}

static bool was_told_within(const checker *check, const itg_error *error) {
    itg_each (entry, &check->log.entries)
        if (strstr(entry->text, error->message))
            return true;
    return false;
}

/* A prefab that no level uses may still be spawned by a script. */
static void check_prefabs(checker *check, const itg_file_list *files) {
    itg_source source = {check->registry, check->library, &(itg_patches){0}};
    itg_each (path, files) {
        itg_error error;
        if (itg_kind_of_file(*path) == ITG_PREFAB && !itg_source_open(&source, *path, true, &error) &&
            !was_told_within(check, &error))
            report_unless_explained(check, "", &error);
    }
    itg_source_close(&source);
}

static void check_levels(checker *check) {
    itg_document *document = itg_document_open(check->registry, check->library, NULL);
    if (!document)
        return;

    itg_file_list names = itg_level_names(check->folder);
    itg_each (name, &names)
        check_level(check, document, *name);
    itg_file_list_free(&names);

    const char *start = itg_store_text(check->store, itg_document_settings(document).start);
    itg_error error;
    if (!itg_document_enter_level(document, *start ? start : ITG_FIRST_LEVEL, &error))
        report_unless_explained(check, ITG_SETTINGS_FILE ": start", &error);
    itg_document_free(document);
}

/* ---- The command ---- */

/* Returns how many files there are. */
static int check_game(checker *check) {
    itg_file_list files = itg_folder_list(check->folder);
    check_settings(check);
    itg_each (path, &files)
        check_level_file(check, *path);
    check_levels(check);
    check_prefabs(check, &files);
    itg_each (path, &files)
        check_loose_file(check, *path);
    itg_check_words(check->library, &check->log);

    int count = files.count;
    itg_array_free(&check->unloadable_files);
    itg_file_list_free(&files);
    return count;
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    checker check = {.folder = itg_operand(arguments, 0), .log.echo = stderr};
    if (!itg_prepare_game_folder(check.folder, &error))
        return itg_bad_content(&error);

    /* The engine's own warnings would only repeat what is reported here. */
    itg_log unheard = {0};
    check.registry = itg_standard_registry();
    check.library = itg_library_new(check.folder, &unheard);
    check.store = itg_library_store(check.library);
    check.world = itg_world_new(check.registry, check.library);
    check.platform = itg_platform_open((itg_platform_def){.headless = true}, NULL);

    int files = check_game(&check), problems = check.log.problems;
    if (problems == 0)
        printf("%s: no problems in %d files\n", check.folder, files);
    else
        fprintf(stderr, "%s: %d problem%s\n", check.folder, problems, problems == 1 ? "" : "s");

    if (check.renderer)
        itg_renderer_free(check.renderer);
    itg_platform_close(check.platform);
    itg_world_free(check.world);
    itg_library_free(check.library);
    itg_registry_free(check.registry);
    itg_map_free(&check.told);
    itg_log_clear(&check.log);
    itg_log_clear(&unheard);
    return problems == 0 ? ITG_SUCCESS : ITG_BAD_CONTENT;
}

const itg_command itg_check_command = {
    .name = "check",
    .operands = "DIR",
    .summary = "Load everything in a game and list every problem",
    .details =
        "It reads the settings and every level, prefab, script, image, tileset, model, font and shader, and plays\n"
        "nothing. Any problem makes it exit with 1.",
    .run = run,
};
