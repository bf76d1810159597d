/* The editor's selection and its mode. The Document keeps both, so that they are undone with everything else; the
 * editor's `selection` and `owners` are a copy, less whatever no longer exists. */
#pragma once

#include "tools/editor/editor.h"

/* After changing the editor's `selection`, and with it sorted: makes that an undo step, or part of the open one. */
void itg_editor_commit_selection(itg_editor *editor);
/* Part of itg_editor_refresh. */
void itg_editor_read_selection(itg_editor *editor);

/* Each of these commits. Selecting nodes goes back to node mode. */
void itg_editor_select_nodes(itg_editor *editor, const itg_id *ids, int count);
void itg_editor_toggle_node(itg_editor *editor, itg_id id);
void itg_editor_select_nothing(itg_editor *editor);
void itg_editor_select_all(itg_editor *editor);
/* Parts of the new kind whose vertices were all selected stay so; going back to nodes selects their owners. */
void itg_editor_set_mode(itg_editor *editor, itg_handle_kind mode);

/* Whether the node itself is selected. */
bool itg_editor_has_node(const itg_editor *editor, itg_id id);
/* Whether a node above it is selected. */
bool itg_editor_has_ancestor(const itg_editor *editor, itg_id id);
/* A new list of the selected nodes that are below no other, in tree order. */
itg_ids itg_editor_top_nodes(const itg_editor *editor);
