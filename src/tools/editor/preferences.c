#include "tools/editor/preferences.h"

#include "core/base/file.h"
#include "core/base/process.h"

#include <stdlib.h>

enum { FORMAT = 1 };

static const char *const wireframes[] = {"off", "silhouette", "interior", "both", NULL};
static const char *const shadings[] = {"off", "flat", "lit", NULL};

#define PREFERENCE(...) ITG_FIELD(itg_preferences, __VA_ARGS__)

static const itg_field fields[] = {
    PREFERENCE(interface_scale, ITG_FLOAT, .min = 0.5f, .max = 3, .doc = "The size of the panels and their text."),
    PREFERENCE(handle_size, ITG_FLOAT, .min = 3, .max = 32, .doc = "The width of a vertex's handle, in points."),
    PREFERENCE(handle_color, ITG_COLOR, .doc = "A handle that is neither hovered nor selected."),
    PREFERENCE(hover_color, ITG_COLOR, .doc = "What a click or a box would take."),
    PREFERENCE(selected_color, ITG_COLOR, .doc = "What is selected."),
    PREFERENCE(grid, ITG_BOOL, .doc = "Whether the grid shows."),
    PREFERENCE(grid_spacing, ITG_FLOAT, .min = 0.001f, .max = 1000, .doc = "Between its finest lines, in metres."),
    PREFERENCE(grid_color, ITG_COLOR, .doc = "The colour of its strongest lines."),
    PREFERENCE(local_axes, ITG_BOOL, .doc = "Whether the gizmo has the selected node's axes, or the world's."),
    PREFERENCE(snap, ITG_BOOL, .doc = "Whether drags keep to the grid. Holding Ctrl does the opposite."),
    PREFERENCE(wireframe, ITG_CHOICE, .choices = wireframes, .doc = "Which edges of brushes are drawn."),
    PREFERENCE(shading, ITG_CHOICE, .choices = shadings,
               .doc = "Whether brushes are filled, and whether the level is lit."),
    PREFERENCE(colliders, ITG_BOOL, .doc = "Whether the physics debug view shows."),
    PREFERENCE(outliner, ITG_BOOL, .doc = "Whether the outliner shows."),
    PREFERENCE(outliner_width, ITG_FLOAT, .min = 120, .max = 2000, .doc = "In points."),
    PREFERENCE(inspector, ITG_BOOL, .doc = "Whether the inspector shows."),
    PREFERENCE(inspector_width, ITG_FLOAT, .min = 160, .max = 2000, .doc = "In points."),
    PREFERENCE(drawer, ITG_BOOL, .doc = "Whether the drawer at the bottom is open."),
    PREFERENCE(drawer_height, ITG_FLOAT, .min = 80, .max = 2000, .doc = "In points."),
};

static const itg_preferences defaults = {
    .interface_scale = 1,
    .handle_size = 8,
    .handle_color = {0.45f, 0.75f, 1, 1},
    .hover_color = {1, 1, 1, 1},
    .selected_color = {1, 0.69f, 0.33f, 1},
    .grid = true,
    .grid_spacing = 0.5f,
    .grid_color = {0.85f, 0.9f, 1, 0.22f},
    .snap = true,
    .shading = ITG_LIT_SHADING,
    .outliner = true,
    .outliner_width = 210,
    .inspector = true,
    .inspector_width = 290,
    .drawer_height = 220,
};

const itg_component_type itg_preferences_type = {
    .name = "preferences",
    .doc = "The editor's preferences.",
    .size = sizeof(itg_preferences),
    .defaults = &defaults,
    ITG_FIELDS(fields),
};

itg_path itg_preferences_path(void) {
    static const char *const places[][2] = {
        {"XDG_CONFIG_HOME", "integral/editor.json"},
        {"APPDATA", "integral/editor.json"},
        {"HOME", ".config/integral/editor.json"},
    };
    for (int i = 0; i < ITG_COUNT(places); i++) {
        itg_path folder = itg_path_variable(places[i][0]);
        if (folder.text[0])
            return itg_path_join(folder.text, places[i][1]);
    }
    return (itg_path){0};
}

static bool read_file(const char *path, itg_store *store, itg_log *log, itg_preferences *preferences,
                      itg_error *error) {
    itg_buffer bytes = {0};
    json_t *file = itg_file_read(path, &bytes, error)
                       ? itg_json_parse_format(path, bytes.items, (size_t)bytes.count, FORMAT, error)
                       : NULL;
    itg_array_free(&bytes);
    if (!file)
        return false;

    json_object_del(file, "format");
    bool read = itg_component_decode(store, &itg_preferences_type, file, (itg_leniency){log, path}, preferences, error);
    json_decref(file);
    return read || itg_fail_in(error, "%s", path);
}

itg_preferences itg_preferences_load(const char *path, itg_store *store, itg_log *log) {
    itg_preferences preferences = defaults;
    itg_error error;
    if (!itg_is_file(path) || read_file(path, store, log, &preferences, &error))
        return preferences;

    itg_log_add(log, ITG_WARNING, "%s; using the default preferences", error.message);
    return defaults;
}

bool itg_preferences_save(const itg_preferences *preferences, const char *path, itg_store *store, itg_error *error) {
    json_t *file = json_pack("{si}", "format", FORMAT);
    json_object_update_new(file, itg_component_encode(store, &itg_preferences_type, preferences));

    itg_buffer text = {0};
    itg_json_print_file(&text, file, 1);
    bool saved = itg_folder_make(itg_path_folder(path).text, error) &&
                 itg_file_write(path, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    json_decref(file);
    return saved;
}
