/* Widgets for the fields of a table: a component of some nodes, the game's settings, or the preferences. */
#pragma once

#include "tools/editor/panels/panels.h"

typedef struct {
    itg_editor *editor;
    const itg_component_type *type; /* may be itg_node_type, itg_settings_type or itg_preferences_type */
    const itg_id *ids;              /* for a component, the nodes, which all have one */
    int count;
} itg_form;

void itg_show_form(const itg_form *form);
/* Just the widget of one of them, with no label. */
void itg_show_bare_field(const itg_form *form, const char *name);

/* ---- Between form.c and form_data.c ---- */

/* A field, or with `key` a member of the object in a data field. */
typedef struct {
    const itg_form *form;
    const itg_field *field;
    const char *key;
    const json_t *otherwise; /* the member's value where a node has none, or NULL */
} itg_slot;

typedef struct {
    char text[256];
} itg_field_path;

itg_field_path itg_slot_path(const itg_slot *slot);
/* A new reference to the value of one of the form's subjects, or NULL for none. */
json_t *itg_slot_get(const itg_slot *slot, int index);
/* Whether the subjects' values differ. In a great many, it only looks at some. */
bool itg_slot_mixed(const itg_slot *slot, const json_t *first);
/* Gives them all a value, which it takes; NULL is the default. */
void itg_slot_set(const itg_slot *slot, json_t *value);

/* The label, with its tooltip and its menu. */
void itg_show_slot_label(const itg_slot *slot, const char *doc);
/* For a value that is one number or a list of up to four. Each subject keeps those that are not edited. */
void itg_show_slot_numbers(const itg_slot *slot, const json_t *value, itg_gui_range range);
void itg_show_slot_flag(const itg_slot *slot, const json_t *value);
void itg_show_slot_text(const itg_slot *slot, const json_t *value);
void itg_show_slot_color(const itg_slot *slot, const json_t *value);
void itg_show_slot_link(const itg_slot *slot, const json_t *value);

/* For the field types that have no fixed size. Each shows its own label. (form_data.c) */
void itg_show_data(const itg_slot *slot, json_t *value);
void itg_show_points(const itg_slot *slot, json_t *value);
void itg_show_as_json(const itg_slot *slot, const json_t *value);
void itg_show_asset(const itg_slot *slot, const json_t *value);
