#include "tools/editor/panels/panels.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/tools.h"
#include "tools/editor/tree.h"

enum { INDENT = 12, DEEPEST_INDENT = 8, TWISTY = 14, MARK = 20 };

typedef struct {
    itg_tree tree;
    itg_id anchor; /* where a Shift+click's range begins */
    int selection_version;
} outliner;

static void release(void *state) {
    itg_tree_free(&((outliner *)state)->tree);
}

static const itg_editor_part part = {sizeof(outliner), release};

/* What a row asks for. It waits until all are shown, as a command may list the stage anew under them. */
typedef struct {
    enum { NOTHING, CLICK, FRAME, MENU, DROP } kind;
    itg_id id, parent, before;
    int row;
} request;

static void select_range(itg_editor *editor, const outliner *panel, int row) {
    int anchor = itg_tree_row_of(&panel->tree, &editor->stage, panel->anchor);
    anchor = anchor < 0 ? row : anchor;

    itg_ids ids = {0};
    for (int i = itg_mini(anchor, row); i <= itg_maxi(anchor, row); i++)
        itg_push(&ids, editor->stage.pieces.items[panel->tree.rows.items[i].piece].id);
    itg_editor_select_nodes(editor, ids.items, ids.count);
    itg_array_free(&ids);
}

static void click(itg_editor *editor, outliner *panel, request asked) {
    if (itg_editor_picking(editor)) {
        itg_editor_pick(editor, asked.id);
    } else if (editor->modifiers & ITG_SHIFT) {
        select_range(editor, panel, asked.row);
    } else {
        panel->anchor = asked.id;
        if (editor->modifiers & ITG_CTRL)
            itg_editor_toggle_node(editor, asked.id);
        else
            itg_editor_select_nodes(editor, &asked.id, 1);
    }
}

static void carry_out(itg_editor *editor, outliner *panel, request asked) {
    if (asked.kind == NOTHING)
        return;

    itg_editor_end_tweak(editor);
    itg_document_begin(editor->document, asked.kind == DROP ? "Rearrange" : "Select");
    if (asked.kind == CLICK)
        click(editor, panel, asked);
    else if (asked.id && !itg_editor_has_node(editor, asked.id))
        itg_editor_select_nodes(editor, &asked.id, 1);
    if (asked.kind == DROP)
        itg_editor_reparent(editor, asked.parent, asked.before);
    itg_document_end(editor->document);

    if (asked.kind == FRAME)
        itg_editor_run(editor, "Frame the selection");
    panel->selection_version = editor->selection_version;
}

static itg_id next_sibling(const itg_editor *editor, const itg_piece *piece) {
    int count;
    const itg_id *siblings = itg_document_children(editor->document, piece->parent, &count);
    for (int i = 0; i + 1 < count; i++)
        if (siblings[i] == piece->id)
            return siblings[i + 1];
    return 0;
}

/* The top of a row drops before it, the bottom after it, and the middle into it. */
static void accept_drop(const itg_editor *editor, const itg_piece *piece, itg_rect area, float indent, request *asked) {
    bool dropped;
    const itg_id *dragged = itg_gui_drop_target(ITG_DRAGGED_NODE, &dropped);
    if (!dragged || *dragged == piece->id)
        return;

    float share = (itg_gui_mouse().y - area.y) / area.height;
    bool into = share > 0.27f && share < 0.73f, after = share >= 0.73f;
    if (into)
        itg_gui_paint_frame(area, itg_gui_tone(ITG_TONE_ACCENT), 4);
    else
        itg_gui_paint_box((itg_rect){area.x + indent, area.y + (after ? area.height - 2 : 0), area.width - indent, 2},
                          itg_gui_tone(ITG_TONE_ACCENT), 0);

    if (dropped)
        *asked = (request){DROP, *dragged, into ? piece->id : piece->parent,
                           into    ? 0
                           : after ? next_sibling(editor, piece)
                                   : piece->id};
}

static bool small_button(const char *name, itg_rect area, const char *icon, itg_tone tone) {
    itg_gui_place(itg_v2(area.x, area.y));
    bool clicked = itg_gui_area(name, itg_v2(area.width, area.height));
    area.width += 4;
    itg_gui_paint_fitted(area, itg_gui_last_item().hovered ? ITG_TONE_PLAIN : tone, icon);
    return clicked;
}

static void show_marks(itg_editor *editor, const itg_piece *piece, itg_rect row, bool hovered) {
    static const struct {
        unsigned mark;
        const char *on, *off, *tooltip, *keys;
    } marks[] = {
        {ITG_HIDDEN, ITG_ICON_HIDDEN, ITG_ICON_EYE, "Hide in the editor", "H"},
        {ITG_LOCKED, ITG_ICON_LOCKED, ITG_ICON_UNLOCKED, "Lock against the mouse", "L"},
    };
    for (int i = 0; i < ITG_COUNT(marks); i++) {
        bool on = itg_stage_marked(&editor->stage, piece->id, marks[i].mark);
        if (!on && !hovered)
            continue;

        itg_rect area = {row.x + row.width - (float)(MARK * (i + 1)), row.y, MARK, row.height};
        if (small_button(marks[i].keys, area, on ? marks[i].on : marks[i].off, on ? ITG_TONE_DIM : ITG_TONE_FAINT))
            itg_stage_mark(&editor->stage, piece->id, marks[i].mark, !on);
        itg_gui_tooltip(marks[i].tooltip, marks[i].keys);
    }
}

static itg_gui_row look_of(const itg_editor *editor, const itg_piece *piece, int depth) {
    itg_rect room = itg_gui_room();
    itg_vec2 mouse = itg_gui_mouse();
    bool hovered = mouse.x < room.x + room.width && mouse.y >= room.y && mouse.y < room.y + ITG_GUI_ROW;
    bool is_instance = json_object_get(piece->data, "prefab") != NULL;
    bool from_prefab = itg_document_node(editor->document, piece->id)->instance != 0;
    return (itg_gui_row){
        .icon = is_instance ? ITG_ICON_PREFAB : itg_piece_icon(piece),
        .text = itg_editor_name(editor, piece->id),
        .tone = piece->flags & (ITG_HIDDEN | ITG_DISABLED) ? ITG_TONE_FAINT
                : from_prefab                              ? ITG_TONE_PREFAB
                                                           : ITG_TONE_PLAIN,
        .indent = (float)(itg_mini(depth, DEEPEST_INDENT) * INDENT + TWISTY - 3),
        .spare = hovered || piece->flags & ITG_LOCKED ? 2 * MARK
                 : piece->flags & ITG_HIDDEN          ? MARK
                                                      : 0,
        .selected = itg_selection_of(&editor->selection, piece->id).count > 0,
    };
}

static void show_row(itg_editor *editor, outliner *panel, int index, request *asked) {
    itg_tree_row row = panel->tree.rows.items[index];
    const itg_piece *piece = &editor->stage.pieces.items[row.piece];
    itg_gui_row look = look_of(editor, piece, row.depth);

    itg_gui_push_id(piece->id);
    if (itg_gui_show_row("row", look))
        *asked = (request){CLICK, piece->id, .row = index};
    itg_gui_item item = itg_gui_last_item();
    if (item.double_clicked)
        *asked = (request){FRAME, piece->id};
    if (item.right_clicked)
        *asked = (request){MENU, piece->id};
    itg_gui_drag_source(ITG_DRAGGED_NODE, &piece->id, sizeof piece->id, look.text);
    accept_drop(editor, piece, item.area, look.indent, asked);

    if (piece->has_children && !panel->tree.search[0]) {
        bool open = itg_tree_is_open(&panel->tree, &editor->stage, piece);
        itg_rect area = {item.area.x + look.indent - TWISTY + 3, item.area.y, TWISTY + 2, item.area.height};
        if (small_button("fold", area, open ? ITG_ICON_EXPANDED : ITG_ICON_COLLAPSED, ITG_TONE_DIM))
            itg_tree_set_open(&panel->tree, piece->id, !open);
    }
    show_marks(editor, piece, item.area, item.hovered);
    itg_gui_place(itg_v2(item.area.x, item.area.y + item.area.height));
    itg_gui_pop_id();
}

/* The space under the last row stands for the end of the top level. */
static void show_the_rest(request *asked) {
    bool dropped;
    itg_gui_area("rest", itg_v2(0, itg_max(itg_gui_room().height, ITG_GUI_ROW)));
    itg_gui_item item = itg_gui_last_item();
    const itg_id *dragged = itg_gui_drop_target(ITG_DRAGGED_NODE, &dropped);
    if (dragged)
        itg_gui_paint_box((itg_rect){item.area.x, item.area.y, item.area.width, 2}, itg_gui_tone(ITG_TONE_ACCENT), 0);
    if (dragged && dropped)
        *asked = (request){DROP, *dragged};
    if (item.right_clicked)
        *asked = (request){MENU};
}

static void follow_selection(const itg_editor *editor, outliner *panel) {
    if (panel->selection_version != editor->selection_version && editor->owners.count == 1) {
        int row = itg_tree_reveal(&panel->tree, &editor->stage, editor->owners.items[0]);
        if (row >= 0)
            itg_gui_scroll_to((float)(row * ITG_GUI_ROW), (float)((row + 1) * ITG_GUI_ROW));
    }
    panel->selection_version = editor->selection_version;
}

static void show_heading(itg_editor *editor, outliner *panel) {
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    if (itg_gui_input("search", ITG_ICON_SEARCH " Search", panel->tree.search, sizeof panel->tree.search))
        panel->tree.stale = true;

    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_ADD, false, "Add a node"))
        itg_gui_open_popup("add");
    if (itg_gui_popup_below_begin("add")) {
        itg_show_menu(editor, "Add");
        itg_gui_popup_end();
    }
}

void itg_show_outliner(itg_editor *editor) {
    outliner *panel = itg_editor_state(editor, &part);
    show_heading(editor, panel);
    itg_tree_refresh(&panel->tree, &editor->stage);

    request asked = {NOTHING};
    itg_gui_scroll_begin("rows", itg_v2(0, 0));
    follow_selection(editor, panel);
    itg_gui_list list = itg_gui_list_begin(panel->tree.rows.count, ITG_GUI_ROW);
    for (int index = list.first; index < list.end; index++)
        show_row(editor, panel, index, &asked);
    itg_gui_list_end(list);
    if (list.count == 0)
        itg_gui_paragraph(ITG_TONE_FAINT,
                          panel->tree.search[0] ? "No node matches." : "This level is empty. Press B to draw a brush.");
    show_the_rest(&asked);
    itg_gui_scroll_end();

    carry_out(editor, panel, asked);
    if (asked.kind == MENU)
        itg_gui_open_popup("menu");
    if (itg_gui_popup_begin("menu")) {
        itg_show_context_menu(editor, false);
        itg_gui_popup_end();
    }
}
