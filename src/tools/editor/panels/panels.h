/* The panels round the viewport. They are made anew in each pass, of which a frame may have several. */
#pragma once

#include "tools/editor/commands.h"
#include "tools/editor/gui/widgets.h"

/* A tab of the drawer at the bottom. It keeps its own state through itg_editor_state. */
typedef struct {
    const char *name, *icon, *keys; /* for its tab, and for the command that shows it */
    /* Its widgets, in a region of their own that scrolls. The rest may be NULL. */
    void (*show)(itg_editor *editor);
    /* Once a frame, even while it or the editor is closed, when it must cost nothing. */
    void (*update)(itg_editor *editor, double seconds);
    /* Sees every event first, likewise. True keeps it from everything else. */
    bool (*event)(itg_editor *editor, const itg_device_event *event);
    const itg_editor_command *commands;

    /* For work of its own, which is saved and asked about along with the Document's. All three, or none. */
    bool (*unsaved)(itg_editor *editor);
    bool (*save)(itg_editor *editor, itg_error *error);
    void (*abandon)(itg_editor *editor);
} itg_drawer_panel;

/* In the order of their tabs, ending in NULL. */
extern const itg_drawer_panel *const itg_drawer_panels[];

void itg_editor_add_panel_commands(itg_editor *editor);
/* Opens the drawer at that tab. */
void itg_editor_show_panel(itg_editor *editor, const itg_drawer_panel *panel);
bool itg_editor_panel_showing(itg_editor *editor, const itg_drawer_panel *panel);

/* Every panel and dialog. `scale` is the pass's, in pixels to a point. */
void itg_show_panels(itg_editor *editor, float scale);

/* For itg_gui_image: one of the game's images. (gui_canvas.c) */
itg_gui_texture itg_editor_texture(itg_editor *editor, const char *path);

/* What is dragged from one panel to another: an itg_id, or a path inside the game with its NUL. */
#define ITG_DRAGGED_NODE "node"
#define ITG_DRAGGED_ASSET "asset"

/* ---- Commands as widgets (menus.c) ---- */

/* Its icon, lit while it is checked, with its name and keys in a tooltip. */
void itg_command_button(itg_editor *editor, const char *name);
void itg_command_item(itg_editor *editor, const char *name);
/* The items of one menu, inside a popup. */
void itg_show_menu(itg_editor *editor, const char *menu);
/* What a right click offers, inside a popup. */
void itg_show_context_menu(itg_editor *editor, bool in_viewport);

/* ---- Choosing by typing (palette.c) ---- */

typedef struct {
    const char *name, *doc; /* `doc` may be NULL */
    bool is_current;
} itg_option;

typedef ITG_ARRAY(itg_option) itg_options;

/* Fills a popup with a search field and the options that match. Returns the index of the one chosen, or -1. */
int itg_show_options(itg_editor *editor, const char *hint, const itg_options *options);

/* ---- The fixed panels ---- */

void itg_show_toolbar(itg_editor *editor);
void itg_show_tool_strip(itg_editor *editor);
void itg_show_status(itg_editor *editor);
void itg_show_outliner(itg_editor *editor);
void itg_show_inspector(itg_editor *editor);
