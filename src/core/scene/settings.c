#include "core/scene/settings.h"

#include "core/assets/store.h"

static const char standard_actions[] =
    "{\"move_x\": [\"key:right\", \"key:d\", \"-key:left\", \"-key:a\", \"pad:left_x\"], "
    "\"move_y\": [\"key:up\", \"key:w\", \"-key:down\", \"-key:s\", \"pad:left_y\"], "
    "\"jump\": [\"key:space\", \"pad:a\"], "
    "\"look_x\": [\"mouse:x\", \"pad:right_x\"], \"look_y\": [\"mouse:y\", \"pad:right_y\"]}";

/* Every game has these, after its own. It may bind any of them otherwise. */
static const char menu_actions[] =
    "{\"menu_x\": [\"key:right\", \"-key:left\", \"pad:right\", \"-pad:left\", \"pad:left_x\"], "
    "\"menu_y\": [\"key:up\", \"-key:down\", \"pad:up\", \"-pad:down\", \"pad:left_y\"], "
    "\"menu_accept\": [\"key:enter\", \"key:keypad_enter\", \"key:space\", \"pad:a\"], "
    "\"menu_back\": [\"key:escape\", \"pad:b\"], "
    "\"menu_erase\": [\"key:backspace\", \"pad:x\"], "
    "\"menu_click\": [\"mouse:left\"], "
    "\"menu_scroll\": [\"mouse:wheel_up\", \"-mouse:wheel_down\"], "
    "\"menu_pause\": [\"key:escape\", \"pad:start\"]}";

static const itg_field fields[] = {
    ITG_FIELD(itg_settings, name, ITG_TEXT, .doc = "The game's name, in the window's title."),
    ITG_FIELD(itg_settings, icon, ITG_ASSET, .asset = "image", .doc = "The picture on its window, program and page."),
    ITG_FIELD(itg_settings, start, ITG_TEXT, .doc = "The level that the game begins in."),
    ITG_FIELD(itg_settings, tick_rate, ITG_INT, .min = 1, .max = 1000, .doc = "Ticks a second."),
    ITG_FIELD(itg_settings, gravity, ITG_VEC3, .min = -1e4f, .max = 1e4f, .doc = "In metres a second, each second."),
    ITG_FIELD(itg_settings, seed, ITG_INT, .doc = "Where the World's random numbers start."),
    ITG_FIELD(itg_settings, window, ITG_VEC2, .min = 16, .max = 16384,
              .doc = "The window's size, and the screen's in screen units."),
    ITG_FIELD(itg_settings, background, ITG_COLOR, .doc = "The colour behind everything."),
    ITG_FIELD(itg_settings, fullscreen, ITG_BOOL, .doc = "Start on the whole screen."),
    ITG_FIELD(itg_settings, vsync, ITG_BOOL, .doc = "Wait for the display before showing each frame."),
    ITG_FIELD(itg_settings, frame_cap, ITG_INT, .min = 0, .max = 1000,
              .doc = "The most frames a second; 0 for no cap of the game's own."),
    ITG_FIELD(itg_settings, multisampling, ITG_INT, .min = 0, .max = 16,
              .doc = "Samples a pixel, or as many as the device has."),
    ITG_FIELD(itg_settings, idle_when_unfocused, ITG_BOOL, .doc = "Stop ticking while another window has the focus."),
    ITG_FIELD(itg_settings, input, ITG_DATA, .doc = "How many may play, the dead zones, and the controls for touch."),
    ITG_FIELD(itg_settings, always_export, ITG_DATA, .doc = "Files and folders to export though nothing names them."),
    ITG_FIELD(itg_settings, actions, ITG_DATA, .doc = "Each action's name, and its list of controls."),
    ITG_FIELD(itg_settings, collision_layers, ITG_DATA,
              .doc = "Each collision layer's name, and the list of layers that it passes through."),
    ITG_FIELD(itg_settings, menus, ITG_DATA,
              .doc = "The player's menus: their `script`, if not the ready one, and its props."),
    ITG_FIELD(itg_settings, saves, ITG_DATA,
              .doc = "The `version` of the game's saves, and the script to `migrate` older ones."),
};

static bool check_lists_of_names(itg_store *store, const char *field, itg_blob blob, int most, itg_error *error) {
    json_t *table = (json_t *)itg_store_json(store, blob);
    if (blob && !json_is_object(table))
        return itg_fail(error, "%s: expected an object of lists, but found %s", field, itg_json_kind(table));
    if (json_object_size(table) > (size_t)most)
        return itg_fail(error, "%s: there can be at most %d", field, most);

    const char *name;
    const json_t *list;
    json_object_foreach (table, name, list) {
        bool valid = json_is_array(list);
        for (size_t i = 0; i < json_array_size(list); i++)
            valid = valid && json_is_string(json_array_get(list, i));
        if (!valid)
            return itg_fail(error, "%s.%s: expected a list of names", field, name);
    }
    return true;
}

static bool check_menus(itg_store *store, itg_blob blob, itg_error *error) {
    const json_t *menus = itg_store_json(store, blob), *script = json_object_get(menus, "script");
    if (blob && !json_is_object(menus))
        return itg_fail(error, "menus: expected an object, such as {\"title\": true}, but found %s",
                        itg_json_kind(menus));
    return !script || json_is_string(script) || itg_fail(error, "menus.script: expected the path of a script");
}

static bool check_saves(itg_store *store, itg_blob blob, itg_error *error) {
    const json_t *saves = itg_store_json(store, blob);
    const json_t *version = json_object_get(saves, "version"), *migrate = json_object_get(saves, "migrate");
    if (blob && (!json_is_object(saves) || json_object_size(saves) > (size_t)(version != NULL) + (migrate != NULL)))
        return itg_fail(error, "saves: expected an object with just a `version` and a script to `migrate`");
    if (version && json_integer_value(version) < 1)
        return itg_fail(error, "saves.version: expected a whole number from 1");
    return !migrate || json_is_string(migrate) || itg_fail(error, "saves.migrate: expected the path of a script");
}

static bool check_always_export(itg_store *store, itg_blob blob, itg_error *error) {
    const json_t *list = itg_store_json(store, blob);
    bool valid = !blob || json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++)
        valid = valid && json_is_string(json_array_get(list, i));
    return valid || itg_fail(error, "always_export: expected a list of paths, such as [\"art/cards\", \"*.ogg\"]");
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_settings *settings = component;
    return check_lists_of_names(store, "actions", settings->actions, ITG_MAX_OWN_ACTIONS, error) &&
           check_lists_of_names(store, "collision_layers", settings->collision_layers, 32, error) &&
           check_always_export(store, settings->always_export, error) && check_menus(store, settings->menus, error) &&
           check_saves(store, settings->saves, error);
}

const itg_component_type itg_settings_type = {
    .name = "settings",
    .doc = "A game's settings, in game.json.",
    .size = sizeof(itg_settings),
    .defaults = &(const itg_settings){.gravity = {0, -9.81f, 0},
                                      .tick_rate = 60,
                                      .window = {1280, 720},
                                      .background = {0, 0, 0, 1},
                                      .vsync = true,
                                      .idle_when_unfocused = true},
    ITG_FIELDS(fields),
    .check = check,
};

static itg_blob with_menu_actions(itg_store *store, itg_blob own) {
    json_t *actions = json_loads(own ? itg_store_text(store, own) : standard_actions, 0, NULL);
    json_t *added = json_loads(menu_actions, 0, NULL);
    json_object_update_missing(actions, added);

    itg_blob all = itg_store_put_json(store, actions);
    json_decref(added);
    json_decref(actions);
    return all;
}

bool itg_settings_decode(itg_store *store, const json_t *file, itg_leniency leniency, itg_settings *settings,
                         itg_error *error) {
    json_t *given = file ? json_copy((json_t *)file) : json_object();
    json_object_del(given, "format");
    bool ok = itg_component_decode(store, &itg_settings_type, given, leniency, settings, error);
    json_decref(given);

    if (ok)
        settings->actions = with_menu_actions(store, settings->actions);
    return ok;
}
