/* What the left mouse button does in the viewport. A tool keeps its own state through itg_editor_state. */
#pragma once

#include "tools/editor/editor.h"

struct itg_viewport_tool {
    const char *name, *icon, *keys; /* for its button and its command */
    const char *hint;               /* for the status bar */
    bool shows_handles;             /* it picks with the editor's gesture, so the mode's handles are drawn */

    /* At each press and release, for Escape while the button is down, and once a frame. The rest may be NULL. */
    void (*pointer)(itg_editor *editor, itg_pointer pointer);
    /* Sees presses before the commands do. True keeps it from them and from the game. */
    bool (*key)(itg_editor *editor, const itg_device_event *event);
    /* When it comes into the hand. */
    void (*take_up)(itg_editor *editor);
    /* Ends what is under way, and any undo step that it has open: a command is about to run, or another tool is. */
    void (*interrupt)(itg_editor *editor);
    /* Over the handles, with a pen in pixel space. */
    void (*draw)(itg_editor *editor, itg_canvas *canvas);
    /* Widgets, in a strip that floats below the toolbar. */
    void (*options)(itg_editor *editor);
    /* Its own commands, listed whichever tool is in hand. */
    const itg_editor_command *commands;
};

extern const itg_viewport_tool itg_move_tool, itg_rotate_tool, itg_scale_tool, itg_box_tool, itg_block_out_tool,
    itg_brush_tool, itg_plant_tool, itg_triangle_tool, itg_vertex_tool, itg_hole_tool, itg_color_tool, itg_texture_tool,
    itg_tile_tool, itg_world_tool;

/* In the toolbar's order, ending in NULL. */
extern const itg_viewport_tool *const itg_viewport_tools[];

void itg_editor_set_tool(itg_editor *editor, const itg_viewport_tool *tool);
void itg_editor_add_tool_commands(itg_editor *editor);

/* Makes the next node that is clicked, in the viewport or the outliner, the value of a field of the selected nodes. */
void itg_editor_begin_pick(itg_editor *editor, const char *path);
/* The path of that field, or NULL. */
const char *itg_editor_picking(itg_editor *editor);
void itg_editor_pick(itg_editor *editor, itg_id id);
