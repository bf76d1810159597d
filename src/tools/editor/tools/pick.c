/* Picking a node with the mouse, for a field that names one. */
#include "tools/editor/commands.h"
#include "tools/editor/tools/tools.h"

typedef struct {
    char path[256];
    itg_handle_hits hits;
    bool down;
} picking;

static void release(void *state) {
    itg_array_free(&((picking *)state)->hits);
}

static const itg_editor_part part = {sizeof(picking), release};

void itg_editor_pick(itg_editor *editor, itg_id id) {
    const picking *pick = itg_editor_state(editor, &part);
    json_t *link = itg_link_encode((itg_link){.id = id});
    itg_error error;
    bool done = true;

    itg_editor_set_tool(editor, &itg_move_tool);
    itg_document_begin(editor->document, "Link");
    for (int i = 0; done && i < editor->owners.count; i++)
        done = itg_document_set(editor->document, editor->owners.items[i], pick->path, link, &error);
    itg_editor_finish(editor, done, &error);
    json_decref(link);
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    picking *pick = itg_editor_state(editor, &part);
    bool released = pick->down && !pointer.down;
    pick->down = pointer.down && !pointer.away && !pointer.cancel;
    pick->hits.count = 0;
    if (!pointer.away)
        itg_handles_at(&editor->viewport.handles, pointer.position, editor->gesture.reach, &pick->hits);
    if (released && pick->hits.count > 0)
        itg_editor_pick(editor, pick->hits.items[0].key.owner);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const picking *pick = itg_editor_state(editor, &part);
    const itg_piece *piece = pick->hits.count ? itg_stage_piece(&editor->stage, pick->hits.items[0].key.owner) : NULL;
    if (!piece)
        return;

    itg_editor_outline(editor, canvas, piece, piece->strayed ? &piece->live : &piece->matrix, 2 * editor->scale,
                       editor->preferences.hover_color);
    itg_editor_draw_tag(editor, canvas, itg_editor_name(editor, piece->id));
}

static const itg_viewport_tool pick_tool = {
    "Pick a node",
    .hint = "Click the node to link to, here or in the outliner. Escape leaves the field as it is.",
    .pointer = on_pointer,
    .draw = draw,
};

void itg_editor_begin_pick(itg_editor *editor, const char *path) {
    picking *pick = itg_editor_state(editor, &part);
    snprintf(pick->path, sizeof pick->path, "%s", path);
    pick->down = false;
    itg_editor_set_tool(editor, &pick_tool);
}

const char *itg_editor_picking(itg_editor *editor) {
    return editor->tool == &pick_tool ? ((picking *)itg_editor_state(editor, &part))->path : NULL;
}
