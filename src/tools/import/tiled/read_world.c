/* A world's list of maps, and its patterns that place maps by their file names. */
#include "tools/import/tiled/world.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "tools/import/regex.h"
#include "tools/import/tiled/reader.h"

static void add_member(itg_tiled_world *world, const itg_entry *entry, const char *name, itg_vec2 position) {
    itg_path path = itg_file_locate(itg_path_folder(entry->file).text, name);
    if (!itg_is_file(path.text))
        itg_entry_fail(entry, "fileName: the file '%s' is missing (looked for %s)", name, path.text);
    itg_push(world, (itg_tiled_member){path, itg_path_join("", name), position});
}

static bool is_named_as_a_map(const char *name) {
    static const char *const suffixes[] = {ITG_TILED_MAP_SUFFIXES};
    for (int i = 0; i < ITG_COUNT(suffixes); i++)
        if (itg_has_suffix(name, suffixes[i]))
            return true;
    return false;
}

static bool has_member(const itg_tiled_world *world, const char *name) {
    itg_each (member, world)
        if (strcmp(member->name.text, name) == 0)
            return true;
    return false;
}

static float place_by_name(const itg_entry *pattern, const char *name, itg_bytes capture, float step, float offset) {
    char text[32];
    snprintf(text, sizeof text, "%.*s", (int)capture.size, (const char *)capture.data);
    double number = 0;
    const char *rest = itg_parse_number(text + (text[0] == '+'), &number);
    if (!rest || *rest)
        itg_entry_fail(pattern, "regexp: in '%s' it captures '%s', which is not a number", name, text);

    double place = number * step + offset;
    if (fabs(place) <= ITG_TILED_FARTHEST)
        return (float)place;
    itg_entry_fail(pattern, "it puts '%s' more than %d pixels from the origin", name, ITG_TILED_FARTHEST);
    return 0;
}

static void add_matches(itg_tiled_world *world, const itg_entry *pattern, const itg_regex *regex) {
    itg_vec2 step = itg_tiled_read_pair(pattern, "multiplierX", "multiplierY", itg_v2(1, 1));
    itg_vec2 offset = itg_tiled_read_pair(pattern, "offsetX", "offsetY", itg_v2(0, 0));
    itg_file_list names = itg_folder_own_files(itg_path_folder(pattern->file).text);
    itg_each (name, &names) {
        itg_bytes captures[ITG_MAX_CAPTURES];
        if (!is_named_as_a_map(*name) || !itg_regex_search(regex, *name, captures) || has_member(world, *name))
            continue;
        float x = place_by_name(pattern, *name, captures[0], step.x, offset.x);
        float y = place_by_name(pattern, *name, captures[1], step.y, offset.y);
        add_member(world, pattern, *name, itg_v2(x, y));
    }
    itg_file_list_free(&names);
}

static void read_pattern(itg_tiled_world *world, const itg_entry *pattern) {
    itg_error cause;
    itg_entry_require(pattern, "regexp");
    itg_regex *regex = itg_regex_new(itg_entry_text(pattern, "regexp", ""), &cause);
    if (!regex)
        itg_entry_fail(pattern, "regexp: %s", cause.message);
    else if (itg_regex_capture_count(regex) != 2)
        itg_entry_fail(pattern, "regexp: expected 2 groups, for x and y, but found %d", itg_regex_capture_count(regex));
    else
        add_matches(world, pattern, regex);
    itg_regex_free(regex);
}

static void read_members(itg_tiled_world *world, const itg_entry *file) {
    const char *type = itg_entry_text(file, "type", "world");
    if (strcmp(type, "world") != 0)
        itg_entry_fail(file, "expected a Tiled world, but this is a '%.40s' file", type);

    for (int i = 0; i < itg_entry_count(file, "maps"); i++) {
        itg_entry map = itg_entry_item(file, "maps", i);
        itg_entry_require(&map, "fileName");
        itg_vec2 position = itg_tiled_read_pair(&map, "x", "y", itg_v2(0, 0));
        add_member(world, &map, itg_entry_text(&map, "fileName", ""), position);
    }
    for (int i = 0; i < itg_entry_count(file, "patterns"); i++) {
        itg_entry pattern = itg_entry_item(file, "patterns", i);
        read_pattern(world, &pattern);
    }
    if (world->count == 0)
        itg_entry_fail(file, "the world has no maps: 'maps' lists none, and 'patterns' match no map in its folder");
}

bool itg_tiled_read_world(const char *path, itg_tiled_world *world, itg_error *error) {
    if (!itg_has_suffix(path, ITG_TILED_WORLD_SUFFIX)) {
        itg_push(world, (itg_tiled_member){0});
        snprintf(world->items[0].path.text, sizeof(itg_path), "%s", path);
        return true;
    }

    json_t *json = itg_json_load(path, error);
    if (!json)
        return false;

    itg_reading reading = {error};
    itg_entry file = itg_entry_root(&reading, path, json);
    read_members(world, &file);
    json_decref(json);
    return !reading.failed;
}
