#include "tools/editor/tools/tools.h"

#include "tools/editor/commands.h"
#include "tools/editor/rigging/rig.h"

const itg_viewport_tool *const itg_viewport_tools[] = {
    &itg_move_tool,      &itg_rotate_tool, &itg_scale_tool,    &itg_box_tool,
    &itg_block_out_tool, &itg_brush_tool,  &itg_triangle_tool, &itg_vertex_tool,
    &itg_hole_tool,      &itg_color_tool,  &itg_texture_tool,  &itg_tile_tool,
    &itg_plant_tool,     &itg_world_tool,  &itg_rig_tool,      NULL,
};

void itg_editor_set_tool(itg_editor *editor, const itg_viewport_tool *tool) {
    itg_editor_settle(editor);
    editor->tool = tool;
    if (tool->take_up)
        tool->take_up(editor);
}

static void take_tool(itg_editor *editor, int index) {
    itg_editor_set_tool(editor, itg_viewport_tools[index]);
}

static bool in_hand(const itg_editor *editor, int index) {
    return editor->tool == itg_viewport_tools[index];
}

void itg_editor_add_tool_commands(itg_editor *editor) {
    for (int i = 0; itg_viewport_tools[i]; i++) {
        const itg_viewport_tool *tool = itg_viewport_tools[i];
        itg_push(&editor->commands,
                 (itg_editor_command){tool->name, "Tools", tool->icon, tool->keys, take_tool, i, .checked = in_hand});
    }
    for (int i = 0; itg_viewport_tools[i]; i++)
        itg_editor_add_commands(editor, itg_viewport_tools[i]->commands);
}
