/* The States view: the puppet's state machine as a graph, and a sidebar for what is chosen in it. A state's `place`
 * in the file is where its box is. */
#pragma once

#include "tools/editor/animating/session.h"

/* Each choice is an index, or -1. */
typedef struct {
    int layer, state, transition;
} itg_machine_choice;

enum { ITG_ANY_STATE = -2 };

/* ---- machine.c ---- */

/* The rest of the panel's bar, and all below it. */
void itg_show_machine(itg_editor *editor);
/* A copy of the open machine's file to change. `layer` gets that layer of it, and may be NULL. */
json_t *itg_machine_draft(itg_editor *editor, int index, json_t **layer);
/* As one undo step, or part of the open one. It takes the file. */
bool itg_machine_write(itg_editor *editor, const char *label, json_t *file);
/* `from` may be ITG_ANY_STATE. It becomes the choice. */
void itg_add_transition(itg_editor *editor, itg_machine_choice *choice, int from, int to);
/* In the layer of that index. With NULL for `to`, it goes, and so do the transitions that have no use without it. */
void itg_rename_state(itg_editor *editor, int index, const char *from, const char *to);

void itg_show_machine_graph(itg_editor *editor, itg_machine_choice *choice);   /* machine_graph.c */
void itg_show_machine_sidebar(itg_editor *editor, itg_machine_choice *choice); /* machine_sidebar.c */
