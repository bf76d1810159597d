/* The player's settings as the loop keeps them. integral/player_settings.h has what menus may do. The file:
 *
 *     {"format": 1, "settings": {"volume.music": 0.5}, "controls": {"keyboard": {"jump": ["key:e"]}}}
 *
 * It holds only what the player has changed, so the rest follows a patch of the game. What means nothing to this
 * version of the game is kept, and passed over. */
#pragma once

#include "core/input/mapper.h"

struct itg_player_settings {
    json_t *file;
    json_t *defaults;      /* by name */
    itg_bindings usual;    /* the game's */
    itg_bindings bindings; /* with the player's changes */
    int revision;          /* goes up with every change, of the defaults too */
    bool unsaved;

    itg_hearing hearing;
    itg_control_set wanted;
    itg_control heard;
    bool heard_is_held;
    int heard_pad;
    itg_pad_control heard_pad_control;
};

itg_player_settings *itg_player_settings_new(void);
void itg_player_settings_free(itg_player_settings *settings);

/* A file that is missing is no error. One that cannot be read is put aside as PATH.damaged, with a warning. */
void itg_player_settings_load(itg_player_settings *settings, const char *path, itg_log *log);
/* Replaces the file in one step, making its folder. */
bool itg_player_settings_save(itg_player_settings *settings, const char *path, itg_error *error);

/* Takes the value. */
void itg_set_setting_default(itg_player_settings *settings, const char *name, json_t *value);
/* The choice, or else the default, or else NULL. */
const json_t *itg_setting(const itg_player_settings *settings, const char *name);
/* Takes the value, even if it refuses it. */
bool itg_set_setting(itg_player_settings *settings, const char *name, json_t *value, itg_error *error);
/* Whether there is such a setting. */
bool itg_setting_exists(const itg_player_settings *settings, const char *name, itg_error *error);
/* What the player has chosen, by name. */
json_t *itg_chosen_settings(const itg_player_settings *settings);

/* Works `bindings` out again, from `usual` and the file. */
void itg_apply_chosen_controls(itg_player_settings *settings);
/* Returns whether the event is used up, as it was listened for. */
bool itg_hear_control(itg_player_settings *settings, const itg_device_event *event);

/* The object under a key, which replaces whatever else is there. */
json_t *itg_settings_section(json_t *parent, const char *key);
void itg_note_settings_change(itg_player_settings *settings);
