/* The settings, and each sector and prefab alone: node by node, and field by field. */
#include "core/base/text.h"
#include "core/input/setup.h"
#include "core/scene/settings.h"
#include "main/cli/check.h"
#include "sim/content/content.h"
#include "sim/content/tilemap.h"

/* ---- Nodes ---- */

static bool field_is_sound(itg_checker *check, const itg_component_type *type, const char *name, const json_t *json,
                           itg_error *error) {
    const itg_field *field = itg_field_find(type, name, error);
    if (!field)
        return false;

    itg_value value = itg_field_default(type, field);
    return itg_field_decode(check->store, field, json, &value, error) || itg_fail_in(error, "%s.%s", type->name, name);
}

/* Each field alone, and then all of them together. */
static bool check_fields(itg_checker *check, const char *place, const itg_component_type *type, json_t *fields) {
    int before = check->log.problems;
    itg_error error;
    const char *name;
    const json_t *value;
    json_object_foreach (fields, name, value)
        if (!field_is_sound(check, type, name, value, &error))
            itg_check_report(check, place, &error);

    itg_any_component component;
    if (check->log.problems == before &&
        !itg_component_decode(check->store, type, fields, ITG_STRICT, &component, &error))
        itg_check_report(check, place, &error);
    return check->log.problems == before;
}

static void check_component(itg_checker *check, const char *place, const itg_component_type *type, json_t *fields,
                            bool whole) {
    if (whole && !check_fields(check, place, type, fields))
        check->unloadable = true;
    else if (whole && type == &itg_tilemap_type)
        itg_check_tiles(check, place, fields);
    itg_check_assets_of(check, place, type, fields);
}

static void check_part(itg_checker *check, const char *place, json_t *part) {
    itg_error error;
    if (!itg_description_check(check->registry, check->store, part, ITG_STRICT, &error)) {
        itg_check_report(check, place, &error);
        check->unloadable = true;
    }
}

static void check_node(itg_checker *check, const char *file, int line, const char *id, json_t *description) {
    char place[ITG_PATH_MAX + 128];
    const char *name = json_string_value(json_object_get(description, "name"));
    snprintf(place, sizeof place, "%s:%d: node %s ('%s')", file, line, id, name ? name : "");
    if (!json_is_object(description))
        check_part(check, place, description);

    itg_error error;
    const char *prefab = json_string_value(json_object_get(description, "prefab"));
    if (prefab && !itg_asset_check(check->library, "prefab", prefab, &error)) {
        itg_check_report(check, place, &error);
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

static json_t *read_json(itg_checker *check, const char *path, int newest) {
    itg_error error;
    itg_blob version = itg_library_latest(check->library, path, &error);
    itg_bytes bytes = itg_store_get(check->store, version);
    json_t *json = version == ITG_MISSING ? NULL : itg_json_parse_format(path, bytes.data, bytes.size, newest, &error);
    if (!json) {
        itg_check_report_once(check, "", &error);
        check->unloadable = true;
    }
    return json;
}

void itg_check_settings(itg_checker *check) {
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
    itg_check_assets_of(check, ITG_SETTINGS_FILE, &itg_settings_type, settings);
    json_decref(settings);
}

/* Where a node begins, or else `text`. */
static const char *find_key(const char *text, const char *id) {
    char key[32];
    snprintf(key, sizeof key, "\"%s\":", id);
    const char *found = strstr(text, key);
    return found ? found : text;
}

static void check_nodes(itg_checker *check, const char *path) {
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

void itg_check_level_file(itg_checker *check, const char *path) {
    check->unloadable = false;
    itg_file_kind kind = itg_kind_of_file(path);
    if (kind == ITG_LEVEL)
        json_decref(read_json(check, path, ITG_LEVEL_FORMAT));
    else if (kind == ITG_SECTOR || kind == ITG_PREFAB)
        check_nodes(check, path);

    if (check->unloadable)
        itg_push(&check->unloadable_files, path);
}
