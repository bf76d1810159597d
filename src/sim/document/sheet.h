/* A sheet is one authored file in memory: a sector, a prefab, game.json or any other of itg_file_kind. It holds the
 * nodes as they are stored, and the tree that they make once prefabs are expanded. */
#pragma once

#include "sim/document/journal.h"

typedef struct {
    itg_blob path;
    json_t *head;       /* the file without its nodes; NULL when there is no such file */
    itg_map stored;     /* id -> json_t */
    itg_map nodes;      /* id -> expanded node */
    itg_map children;   /* parent -> list */
    itg_map expansions; /* each instance -> itg_ids of the nodes that its prefab gave */
    bool opening, is_sector;
} itg_sheet;

enum { ITG_MAX_SHEET_NODES = 4000000 };

/* Holds the file's nodes, not yet expanded. `file` may be NULL. */
itg_sheet *itg_sheet_new(itg_blob path, const json_t *file);
void itg_sheet_free(itg_sheet *sheet);
/* The whole file, or NULL if it has no head. */
json_t *itg_sheet_file(const itg_sheet *sheet);

/* A node as it is stored; for id 0, the head. */
json_t *itg_sheet_stored(const itg_sheet *sheet, itg_id id);
void itg_sheet_store(itg_sheet *sheet, itg_id id, json_t *value);

/* Sets one expanded node, or with NULL `data` removes it. What that changes is appended to `changes`, if given. */
void itg_sheet_show(itg_sheet *sheet, itg_id id, json_t *data, itg_id instance, json_t *inherited,
                    itg_patches *changes);

/* A node whose parent is missing stands at the top. */
const itg_authored *itg_sheet_node(const itg_sheet *sheet, itg_id id);
const itg_id *itg_sheet_children(const itg_sheet *sheet, itg_id parent, int *count);
/* Appends those below `parent`, in tree order. */
void itg_sheet_descendants(const itg_sheet *sheet, itg_id parent, itg_ids *out);
/* How many levels of nodes there are below it. */
int itg_sheet_generations(const itg_sheet *sheet, itg_id parent);

/* The map's keys, in order. */
itg_ids itg_sorted_keys(const itg_map *map);
itg_id itg_parent_in(const json_t *description);
