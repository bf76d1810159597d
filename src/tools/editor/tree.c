#include "tools/editor/tree.h"

#include "tools/editor/commands.h"

void itg_tree_free(itg_tree *tree) {
    itg_array_free(&tree->rows);
    itg_map_free(&tree->opened);
}

bool itg_tree_is_open(const itg_tree *tree, const itg_stage *stage, const itg_piece *piece) {
    enum { SHORT = 8 };
    int chosen = itg_map_number(&tree->opened, piece->id, -1), count;
    if (chosen >= 0)
        return chosen;

    itg_document_children(stage->engine->document, piece->id, &count);
    return !piece->parent && count <= SHORT && piece->kind == ITG_OTHER_PIECE &&
           !json_object_get(piece->data, "prefab");
}

void itg_tree_set_open(itg_tree *tree, itg_id id, bool open) {
    itg_map_put(&tree->opened, id)->number = open;
    tree->stale = true;
}

static void list_matches(itg_tree *tree, const itg_stage *stage) {
    for (int index = 0; index < stage->pieces.count; index++) {
        const json_t *data = stage->pieces.items[index].data;
        const char *name = json_string_value(json_object_get(data, "name"));
        if ((name && itg_find_letters(name, tree->search)) || json_is_object(json_object_get(data, tree->search)))
            itg_push(&tree->rows, (itg_tree_row){index, 0});
    }
}

static void list_branches(itg_tree *tree, const itg_stage *stage) {
    itg_ids above = {0};
    int shown_depth = 0; /* rows deeper than this are in a folded branch */
    for (int index = 0; index < stage->pieces.count; index++) {
        const itg_piece *piece = &stage->pieces.items[index];
        while (above.count > 0 && itg_last(&above) != piece->parent)
            above.count--;

        if (above.count <= shown_depth) {
            itg_push(&tree->rows, (itg_tree_row){index, above.count});
            shown_depth = above.count + (piece->has_children && itg_tree_is_open(tree, stage, piece));
        }
        itg_push(&above, piece->id);
    }
    itg_array_free(&above);
}

void itg_tree_refresh(itg_tree *tree, const itg_stage *stage) {
    bool searching = tree->search[0] != 0;
    if (!tree->stale && tree->layout == stage->layout && !(searching && tree->revision != stage->revision))
        return;

    tree->stale = false;
    tree->layout = stage->layout;
    tree->revision = stage->revision;
    tree->rows.count = 0;
    if (searching)
        list_matches(tree, stage);
    else
        list_branches(tree, stage);
}

int itg_tree_row_of(const itg_tree *tree, const itg_stage *stage, itg_id id) {
    for (int row = 0; row < tree->rows.count; row++)
        if (stage->pieces.items[tree->rows.items[row].piece].id == id)
            return row;
    return -1;
}

int itg_tree_reveal(itg_tree *tree, const itg_stage *stage, itg_id id) {
    const itg_piece *piece = itg_stage_piece(stage, id);
    while (piece && (piece = itg_stage_piece(stage, piece->parent)))
        if (!itg_tree_is_open(tree, stage, piece))
            itg_tree_set_open(tree, piece->id, true);
    itg_tree_refresh(tree, stage);
    return itg_tree_row_of(tree, stage, id);
}
