#include "core/input/player_settings.h"

#include "core/base/file.h"
#include "core/base/text.h"

enum { FORMAT = 1, LONGEST_NAME = 64, LONGEST_TEXT = 1024, MOST_SETTINGS = 512 };

itg_player_settings *itg_player_settings_new(void) {
    itg_player_settings *settings = itg_new(itg_player_settings);
    settings->file = json_pack("{s:i}", "format", FORMAT);
    settings->defaults =
        json_pack("{s:f, s:f, s:f, s:f, s:f, s:f, s:b, s:b, s:s}", "volume.master", 1.0, "shake", 1.0, "flash", 1.0,
                  "rumble", 1.0, "stick_dead_zone", itg_shortest(ITG_USUAL_TUNING.stick_dead_zone), "trigger_dead_zone",
                  itg_shortest(ITG_USUAL_TUNING.trigger_dead_zone), "fullscreen", 0, "vsync", 1, "language", "");
    return settings;
}

void itg_player_settings_free(itg_player_settings *settings) {
    if (!settings)
        return;

    json_decref(settings->file);
    json_decref(settings->defaults);
    itg_free(settings);
}

json_t *itg_settings_section(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

void itg_note_settings_change(itg_player_settings *settings) {
    settings->revision++;
    settings->unsaved = true;
}

/* ---- Names and values ---- */

static bool is_in_group(const char *name, const char *group) {
    return strncmp(name, group, strlen(group)) == 0 && name[strlen(group)];
}

static const json_t *default_of(const itg_player_settings *settings, const char *name) {
    return json_object_get(settings->defaults, is_in_group(name, "volume.") ? "volume.master" : name);
}

bool itg_setting_exists(const itg_player_settings *settings, const char *name, itg_error *error) {
    if (strlen(name) > LONGEST_NAME || !itg_is_utf8(name, strlen(name)))
        return itg_fail(error, "a setting's name is up to %d bytes of UTF-8", LONGEST_NAME);
    if (default_of(settings, name) || is_in_group(name, "game."))
        return true;

    itg_suggestion suggestion = {.wanted = name};
    for (void *each = json_object_iter(settings->defaults); each;
         each = json_object_iter_next(settings->defaults, each))
        itg_suggest(&suggestion, json_object_iter_key(each));
    return itg_fail(error, "there is no setting '%s'%s", name,
                    *suggestion.hint ? suggestion.hint : "; a game's own begin with 'game.'");
}

static bool suits(const itg_player_settings *settings, const char *name, const json_t *value, itg_error *error) {
    const json_t *usual = default_of(settings, name);
    double most = itg_has_suffix(name, "_dead_zone") && !is_in_group(name, "volume.") ? ITG_MAX_DEAD_ZONE : 1,
           number = json_number_value(value);
    bool is_text = json_is_string(value) && json_string_length(value) <= LONGEST_TEXT;

    if (json_is_number(usual))
        return (json_is_number(value) && number >= 0 && (float)number <= (float)most) ||
               itg_fail(error, "%s: expected a number from 0 to %g", name, most);
    if (json_is_boolean(usual))
        return json_is_boolean(value) || itg_fail(error, "%s: expected true or false", name);
    if (usual)
        return is_text || itg_fail(error, "%s: expected text", name);
    return is_text || json_is_number(value) || json_is_boolean(value) ||
           itg_fail(error, "%s: expected a boolean, a number, or up to %d bytes of UTF-8", name, LONGEST_TEXT);
}

json_t *itg_chosen_settings(const itg_player_settings *settings) {
    return json_object_get(settings->file, "settings");
}

const json_t *itg_setting(const itg_player_settings *settings, const char *name) {
    const json_t *chosen = json_object_get(itg_chosen_settings(settings), name);
    return chosen && suits(settings, name, chosen, NULL) ? chosen : default_of(settings, name);
}

void itg_set_setting_default(itg_player_settings *settings, const char *name, json_t *value) {
    settings->revision += !itg_json_equal(json_object_get(settings->defaults, name), value);
    json_object_set_new(settings->defaults, name, value);
}

bool itg_set_setting(itg_player_settings *settings, const char *name, json_t *value, itg_error *error) {
    json_t *chosen = itg_settings_section(settings->file, "settings"), *before = json_object_get(chosen, name);
    bool valid = itg_setting_exists(settings, name, error) && suits(settings, name, value, error) &&
                 (before || json_object_size(chosen) < MOST_SETTINGS ||
                  itg_fail(error, "%s: there can be at most %d settings", name, MOST_SETTINGS));
    if (valid && !itg_json_equal(before, value)) {
        json_object_set(chosen, name, value);
        itg_note_settings_change(settings);
    }
    json_decref(value);
    return valid;
}

void itg_reset_setting(itg_player_settings *settings, const char *name) {
    if ((name ? json_object_del(itg_chosen_settings(settings), name) : json_object_del(settings->file, "settings")) ==
        0)
        itg_note_settings_change(settings);
}

bool itg_setting_flag(const itg_player_settings *settings, const char *name, bool otherwise) {
    const json_t *value = itg_setting(settings, name);
    return json_is_boolean(value) ? json_is_true(value) : otherwise;
}

double itg_setting_number(const itg_player_settings *settings, const char *name, double otherwise) {
    const json_t *value = itg_setting(settings, name);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const char *itg_setting_text(const itg_player_settings *settings, const char *name, const char *otherwise) {
    const json_t *value = itg_setting(settings, name);
    return json_is_string(value) ? json_string_value(value) : otherwise;
}

bool itg_set_setting_flag(itg_player_settings *settings, const char *name, bool value, itg_error *error) {
    return itg_set_setting(settings, name, json_boolean(value), error);
}

bool itg_set_setting_number(itg_player_settings *settings, const char *name, double value, itg_error *error) {
    return itg_set_setting(settings, name, json_real(value), error);
}

bool itg_set_setting_text(itg_player_settings *settings, const char *name, const char *value, itg_error *error) {
    return itg_set_setting(settings, name, json_string(value), error);
}

/* ---- The file ---- */

/* A later format is read as far as it is understood, so that going back a version loses nothing. */
void itg_player_settings_load(itg_player_settings *settings, const char *path, itg_log *log) {
    if (!itg_is_file(path))
        return;

    itg_error error;
    itg_buffer bytes = {0};
    bool read = itg_file_read(path, &bytes, &error);
    json_t *file =
        read ? itg_json_parse_format(path, itg_buffer_text(&bytes), (size_t)bytes.count, INT32_MAX, &error) : NULL;
    itg_array_free(&bytes);
    if (file) {
        json_decref(settings->file);
        settings->file = file;
        itg_apply_chosen_controls(settings);
        return;
    }

    char aside[ITG_PATH_MAX + 16];
    snprintf(aside, sizeof aside, "%s.damaged", path);
    bool kept = read && itg_file_move(path, aside, NULL);
    itg_log_add(log, ITG_WARNING, "%s; the usual settings stand in%s%s", error.message,
                kept ? ", and the file is kept as " : "", kept ? itg_path_name(aside) : "");
}

bool itg_player_settings_save(itg_player_settings *settings, const char *path, itg_error *error) {
    itg_buffer text = {0};
    itg_json_print_file(&text, settings->file, 3);
    bool saved = itg_folder_make(itg_path_folder(path).text, error) &&
                 itg_file_write(path, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    settings->unsaved &= !saved;
    return saved;
}
