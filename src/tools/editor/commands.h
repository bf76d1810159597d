/* Everything that the user can ask for by name. One table gives the menus, the keys, the tooltips and the palette. */
#pragma once

#include "tools/editor/editor.h"
#include "tools/editor/gui/icons.h"

struct itg_editor_command {
    const char *name;
    const char *menu; /* "File", or "View/Wireframe" for a submenu; NULL for the palette alone */
    const char *icon;
    const char *keys; /* "Ctrl+Shift+Z": modifiers in the order Ctrl, Alt, Shift. A space parts alternatives */
    void (*run)(itg_editor *editor, int argument);
    int argument;
    bool (*enabled)(const itg_editor *editor);               /* NULL for always */
    bool (*checked)(const itg_editor *editor, int argument); /* for one that is on or off */

    bool starts_group; /* a line comes before it in its menu */
    bool repeats;      /* while its key is held */
    bool passive;      /* it only changes how things are shown, so a drag goes on */
    bool while_typing; /* its key works in a text field and in a dialog */
    bool while_closed; /* its key works with the editor closed */
};

/* Each table ends in a command with no name. */
extern const itg_editor_command itg_file_commands[], itg_edit_commands[], itg_add_commands[], itg_node_commands[],
    itg_select_commands[], itg_view_commands[], itg_3d_commands[], itg_play_commands[];

/* Listed only in a browser. */
extern const itg_editor_command itg_browser_commands[];

/* Fills the editor's list from the tables, and with a command for each tool. */
void itg_editor_list_commands(itg_editor *editor);
/* For commands that come and go, such as a tool script's. Their texts must last for as long as they do. */
void itg_editor_add_commands(itg_editor *editor, const itg_editor_command *table);
void itg_editor_remove_commands(itg_editor *editor, void (*run)(itg_editor *editor, int argument));

/* The command must exist. Good until commands are added or removed. */
const itg_editor_command *itg_editor_find(const itg_editor *editor, const char *name);
bool itg_command_enabled(const itg_editor *editor, const itg_editor_command *command);
/* Does nothing, and returns false, if it is not enabled. */
bool itg_editor_do(itg_editor *editor, const itg_editor_command *command);
bool itg_editor_run(itg_editor *editor, const char *name);

/* The first enabled command that a key press stands for, or NULL. */
const itg_editor_command *itg_editor_command_for(const itg_editor *editor, const itg_device_event *event);
/* Runs that command. Returns whether there was one. */
bool itg_editor_press(itg_editor *editor, const itg_device_event *event);

typedef struct {
    char text[32];
} itg_shortcut;

/* The first of its keys, for showing. */
itg_shortcut itg_command_shortcut(const itg_editor_command *command);

enum { ITG_NO_MATCH = 4 };

/* From 0, the best: the name begins with the query, a word of it does, it holds the query, or only its letters. */
int itg_match_rank(const char *name, const char *query);
/* Replaces `found` with the indices of the commands that have the query's letters in order, the best first. */
void itg_editor_search_commands(const itg_editor *editor, const char *query, itg_indices *found);
/* Where `part` begins in `text`, whatever the case of ASCII letters, or NULL. */
const char *itg_find_letters(const char *text, const char *part);

/* ---- For `enabled` ---- */

bool itg_any_selected(const itg_editor *editor);
bool itg_any_node_selected(const itg_editor *editor);
bool itg_one_selected(const itg_editor *editor); /* one node, or parts of just one */

/* ---- What commands, tools and panels share ---- */

/* These three cover the Document and the work that panels hold. */
bool itg_editor_unsaved(itg_editor *editor);
void itg_editor_abandon(itg_editor *editor);
/* Reports a failure. If a file has changed on disk too, it asks about that instead. */
bool itg_editor_save(itg_editor *editor);
bool itg_editor_open_level(itg_editor *editor, const char *name);
/* Writes a new level's files and opens it. With `furnished`, it gets a floor and this level's player and camera. */
bool itg_editor_create_level(itg_editor *editor, const char *name, bool furnished, itg_error *error);

/* Adds a node whose origin is at a point in world space, and selects it, as one undo step. Takes the description. */
itg_id itg_editor_add(itg_editor *editor, itg_id parent, json_t *description, itg_vec3 point);
/* A new description of a brush that has no shape yet, but the look and the script of the selected brush, or else of the
 * first solid one: so a new ledge matches the ground. */
json_t *itg_editor_new_brush(const itg_editor *editor, const char *name);
/* Where new nodes go: the layer that the filter keeps to, or else the top. */
itg_id itg_editor_home(const itg_editor *editor);
/* Moves the selected nodes below `parent`, before `before` (0 for last), as one undo step. */
void itg_editor_reparent(itg_editor *editor, itg_id parent, itg_id before);
/* Deletes the selected vertices, edges and triangles, within an open step. (commands/delete_parts.c) */
bool itg_editor_delete_parts(itg_editor *editor, itg_error *error);
