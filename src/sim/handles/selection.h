/* The names of handles, and sets of them. */
#pragma once

#include "core/base/array.h"

#include <stdbool.h>

typedef enum { ITG_NODE_HANDLE, ITG_VERTEX_HANDLE, ITG_EDGE_HANDLE, ITG_TRIANGLE_HANDLE } itg_handle_kind;

/* It has no padding, so it may be stored as bytes. Make one with the functions below. */
typedef struct {
    uint64_t owner;       /* never zero. In the editor, a node's permanent id */
    uint32_t kind;        /* an itg_handle_kind, which is also how many vertices it names */
    uint32_t vertices[3]; /* their ids, ascending */
} itg_handle_key;

itg_handle_key itg_node_key(uint64_t owner);
itg_handle_key itg_vertex_key(uint64_t owner, uint32_t vertex);
itg_handle_key itg_edge_key(uint64_t owner, uint32_t a, uint32_t b);
itg_handle_key itg_triangle_key(uint64_t owner, uint32_t a, uint32_t b, uint32_t c);

static inline bool itg_same_key(itg_handle_key a, itg_handle_key b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Sorted by owner first, with no repeats. A zeroed one is empty; free it with itg_array_free. */
typedef ITG_ARRAY(itg_handle_key) itg_selection;

bool itg_selection_has(const itg_selection *selection, itg_handle_key key);
/* One owner's keys, as a view of the selection's own memory: neither change it nor free it. */
itg_selection itg_selection_of(const itg_selection *selection, uint64_t owner);

void itg_selection_add(itg_selection *selection, itg_handle_key key);
void itg_selection_toggle(itg_selection *selection, itg_handle_key key);
/* Restores the order after keys were pushed, which is the fast way to add many. */
void itg_selection_tidy(itg_selection *selection);

/* Replaces `vertices` with a key for each vertex that is selected or belongs to a selected edge or triangle. */
void itg_selection_vertices(const itg_selection *selection, itg_selection *vertices);
