/* The outliner's rows: the level's tree with some branches folded, or what a search finds. */
#pragma once

#include "tools/editor/stage.h"

typedef struct {
    int piece; /* an index into the stage */
    int depth;
} itg_tree_row;

/* A zeroed one is ready. */
typedef struct {
    ITG_ARRAY(itg_tree_row) rows;
    char search[128];
    itg_map opened; /* by id: 1 or 0, where the user has chosen */
    int layout, revision;
    bool stale; /* set it after changing `search` */
} itg_tree;

/* Does work only when the rows may have changed. A search finds names that hold its text, and nodes that have a
 * component of that name. */
void itg_tree_refresh(itg_tree *tree, const itg_stage *stage);
void itg_tree_free(itg_tree *tree);

/* A branch starts folded, unless it is a short one at the top that only gathers other nodes. */
bool itg_tree_is_open(const itg_tree *tree, const itg_stage *stage, const itg_piece *piece);
void itg_tree_set_open(itg_tree *tree, itg_id id, bool open);

/* The row that shows a node, or -1. */
int itg_tree_row_of(const itg_tree *tree, const itg_stage *stage, itg_id id);
/* Unfolds the branches above a node, and returns its row. */
int itg_tree_reveal(itg_tree *tree, const itg_stage *stage, itg_id id);
