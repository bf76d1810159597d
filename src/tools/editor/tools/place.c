/* A new node that follows the mouse. It is the real one, in an open undo step, so the preview is exact. */
#include "tools/editor/commands.h"
#include "tools/editor/placing.h"
#include "tools/editor/tools/tools.h"
#include "tools/editor/transform.h"

typedef struct {
    bool open, pressed;
} placing;

static const itg_editor_part part = {sizeof(placing)};

static void rest_at(itg_editor *editor, itg_vec2 pixel) {
    itg_change by = ITG_NO_CHANGE;
    by.move = itg_editor_way_to_rest(editor, pixel);
    if (itg_length(by.move) > 2e-4f)
        itg_editor_transform(editor, "Add", by);
}

/* Another command, such as Save, finds the level without it. */
static void interrupt(itg_editor *editor) {
    placing *state = itg_editor_state(editor, &part);
    if (state->open)
        itg_document_cancel(editor->document);
    state->open = false;
    editor->tool = &itg_move_tool;
}

void itg_editor_end_placing(itg_editor *editor, bool keep, itg_vec2 pixel) {
    placing *state = itg_editor_state(editor, &part);
    if (!state->open)
        return;

    if (keep) {
        rest_at(editor, pixel);
        itg_document_end(editor->document);
        state->open = false;
    }
    itg_editor_settle(editor);
    itg_editor_refresh(editor);
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    placing *state = itg_editor_state(editor, &part);
    state->pressed |= pointer.down && !pointer.away;
    if (state->pressed && !pointer.down)
        itg_editor_end_placing(editor, true, pointer.position);
    else if (itg_editor_sees_pixel(editor, pointer.position) && !editor->panning)
        rest_at(editor, pointer.position);
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    const itg_piece *piece = editor->owners.count ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    if (event->label == ITG_KEY_ESCAPE || event->label == ITG_KEY_ENTER) {
        itg_editor_end_placing(editor, event->label == ITG_KEY_ENTER, itg_editor_spot(editor));
        return true;
    }
    if (event->label != ITG_KEY_R || event->modifiers & ITG_CTRL || !piece)
        return false;

    itg_change by = ITG_NO_CHANGE;
    by.pivot = piece->matrix.origin;
    by.axis = itg_v3(0, 1, 0);
    by.degrees = event->modifiers & ITG_SHIFT ? 15 : 90;
    itg_editor_transform(editor, "Add", by);
    return true;
}

static const itg_viewport_tool place_tool = {
    "Place",
    .hint = "Click to put it down. R turns it a quarter, Shift+R a little. Escape takes it back.",
    .pointer = on_pointer,
    .key = on_key,
    .interrupt = interrupt,
};

itg_id itg_editor_place(itg_editor *editor, json_t *description, itg_vec2 pixel) {
    itg_id home = itg_editor_home(editor);
    if (!itg_editor_in_3d(editor))
        return itg_editor_add(editor, home, description, itg_editor_point(editor, home, pixel));

    itg_editor_settle(editor);
    itg_document_begin(editor->document, "Add");
    itg_id id = itg_editor_add(editor, home, description, itg_editor_surface_at(editor, pixel, false).point);
    if (!id) {
        itg_document_cancel(editor->document);
        return 0;
    }

    *(placing *)itg_editor_state(editor, &part) = (placing){.open = true};
    editor->tool = &place_tool;
    rest_at(editor, pixel);
    return id;
}
