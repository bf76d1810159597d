/* What a player has chosen: volumes, display, language, comfort and controls. It is View state, kept in one file in the
 * user's data folder. A game's World never sees it, as that must be the same for everyone; its menus do.
 *
 *     "volume.BUS"                              0 to 1
 *     "shake", "flash", "rumble"                0 to 1
 *     "stick_dead_zone", "trigger_dead_zone"    0 to 0.9
 *     "fullscreen", "vsync"                     booleans
 *     "language"                                text; "" leaves it to the game
 *     "game.NAME"                               the game's own: a boolean, a number or text
 *
 * A change takes effect in the same frame, and is written soon after. */
#pragma once

#include "integral/error.h"

typedef struct itg_player_settings itg_player_settings;

/* The service of a menu World. NULL in a game's. */
#define ITG_PLAYER_SETTINGS "player settings"

/* These give the default of what has not been chosen, which for a game's own is `otherwise`. */
bool itg_setting_flag(const itg_player_settings *settings, const char *name, bool otherwise);
double itg_setting_number(const itg_player_settings *settings, const char *name, double otherwise);
/* Good until the next change. */
const char *itg_setting_text(const itg_player_settings *settings, const char *name, const char *otherwise);

/* These refuse an unknown name, a value of the wrong kind and one out of range. */
bool itg_set_setting_flag(itg_player_settings *settings, const char *name, bool value, itg_error *error);
bool itg_set_setting_number(itg_player_settings *settings, const char *name, double value, itg_error *error);
bool itg_set_setting_text(itg_player_settings *settings, const char *name, const char *value, itg_error *error);
/* One setting, or for NULL all of them but the controls. */
void itg_reset_setting(itg_player_settings *settings, const char *name);

/* ---- Controls. An action is named "jump", or "+move_x" and "-move_x" for the two ways of an axis. ---- */

/* Each is bound on its own. The mouse goes with the keyboard. */
typedef enum { ITG_ON_KEYBOARD, ITG_ON_PAD, ITG_ON_SECOND_KEYS, ITG_CONTROL_SETS } itg_control_set;
/* What to do when another action has the control: give that one ours, change nothing, or just take it. */
typedef enum { ITG_SWAP, ITG_REFUSE, ITG_CLEAR } itg_conflict_rule;
/* Both end in NULL. */
extern const char *const itg_control_set_names[], *const itg_conflict_rule_names[];

typedef struct {
    char text[80];
} itg_input_name;

typedef struct {
    bool bound;              /* false if a conflict was refused */
    itg_input_name conflict; /* the action that had the control, or "" */
} itg_rebinding;

/* Makes a control, such as "key:e" or "pad:left_x-", the action's only one in its set. False for a wrong name. */
bool itg_rebind(itg_player_settings *settings, const char *action, const char *control, itg_conflict_rule rule,
                itg_rebinding *result, itg_error *error);
/* The action's control number `index`, from 0, in a set; "" past the last. */
itg_input_name itg_bound_control(const itg_player_settings *settings, const char *action, itg_control_set set,
                                 int index);
void itg_reset_controls(itg_player_settings *settings, itg_control_set set);

typedef enum { ITG_NOT_LISTENING, ITG_LISTENING, ITG_HEARD } itg_hearing;

/* Keeps the next press on a set from the game and its menus. Escape, or a press on another device, gives up. */
void itg_listen_for_control(itg_player_settings *settings, itg_control_set set);
void itg_stop_listening(itg_player_settings *settings);
/* ITG_HEARD comes once, with the control. */
itg_hearing itg_heard_control(itg_player_settings *settings, itg_input_name *control);
