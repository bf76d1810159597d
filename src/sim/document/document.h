/* The Document: what has been authored. Only commands change it. Each appends patches to the journal, from which the
 * World follows, and each can be undone. Saving takes a Document and cannot see a World. */
#pragma once

#include "core/scene/world.h"
#include "sim/document/atlas.h"

typedef struct itg_document itg_document;

/* One node of a level, with prefabs expanded. A pointer to one is good until the next command. */
typedef struct {
    itg_id id, parent; /* the parent is 0 at the top */
    double order;
    itg_blob file;     /* the sector's path */
    json_t *data;      /* its description; never change it. An instance of a prefab has the key "prefab" */
    itg_id instance;   /* for an instance and each node that comes from its prefab, the instance; otherwise 0 */
    json_t *inherited; /* for those, the description that the prefab alone would give */
} itg_authored;

typedef ITG_ARRAY(itg_id) itg_ids;

/* Reads game.json, if the library has a folder. The registry and the library must outlive it. */
itg_document *itg_document_open(const itg_registry *registry, itg_library *library, itg_error *error);
void itg_document_free(itg_document *document);

const itg_registry *itg_document_registry(const itg_document *document);
itg_library *itg_document_library(const itg_document *document);

/* Makes a level the one that is read and edited. Edits to others stay, unsaved, and can still be undone. */
bool itg_document_open_level(itg_document *document, const char *name, itg_error *error);
/* The same, but of its sectors it opens only those that are always loaded. */
bool itg_document_enter_level(itg_document *document, const char *name, itg_error *error);
const char *itg_document_level(const itg_document *document);

/* ---- Sectors. The nodes that can be read and edited are those of the open ones. ---- */

/* NULL until a level is open. It is good until the next command. */
const itg_atlas *itg_document_atlas(const itg_document *document);
bool itg_document_open_sector(itg_document *document, const char *name, itg_error *error);
/* NULL for a node that is not in an open one. */
const itg_sector *itg_document_sector_of(const itg_document *document, itg_id id);
/* Opens these files, and closes the other sectors. One that has ever been edited stays open, for undo and saving. */
void itg_document_keep_open(itg_document *document, const itg_blob *files, int count);

/* These are commands. Empty bounds make a sector that is always loaded. A zone is made when it is first named. */
bool itg_document_add_sector(itg_document *document, const char *zone, const char *name, itg_aabb bounds,
                             itg_error *error);
bool itg_document_set_sector_bounds(itg_document *document, const char *name, itg_aabb bounds, itg_error *error);
/* With its nodes. */
bool itg_document_move_sector(itg_document *document, const char *name, itg_vec3 by, itg_error *error);
/* Its file stays, and comes back with a sector of the same name. */
bool itg_document_remove_sector(itg_document *document, const char *name, itg_error *error);
/* Stores a node, with all below it, at the top of another sector. It keeps its id and its place in the world. */
bool itg_document_set_sector(itg_document *document, itg_id id, const char *name, itg_error *error);
/* Makes a door lead to a node; and if that is a door too, makes it lead back. */
bool itg_document_link_doors(itg_document *document, itg_id door, itg_id destination, itg_error *error);

/* ---- Reading ---- */

const itg_authored *itg_document_node(const itg_document *document, itg_id id);
/* The children of `parent` (0 for the top nodes) in order, good until the next command. */
const itg_id *itg_document_children(const itg_document *document, itg_id parent, int *count);
/* Appends every node below `parent`, in tree order. */
void itg_document_descendants(const itg_document *document, itg_id parent, itg_ids *out);
/* The authored pose in world space. The identity for 0. */
itg_affine itg_document_matrix(const itg_document *document, itg_id id);
/* Fills `component` with the authored values of exactly that type, or of itg_node_type. False if the node has none. */
bool itg_document_component(const itg_document *document, itg_id id, const itg_component_type *type, void *component);
itg_settings itg_document_settings(const itg_document *document);
/* Grows with every change. */
int itg_document_revision(const itg_document *document);
/* Appends the nodes that came, went or changed since a revision, some perhaps twice. False if all may have. */
bool itg_document_changes(const itg_document *document, int since_revision, itg_ids *out);

/* ---- Commands. A refused one changes nothing. JSON arguments stay the caller's. ---- */

/* Adds the last child of `parent`; or for 0, a top node of the sector that it lies in. The description may name a
 * "prefab". Returns 0 if refused. */
itg_id itg_document_add(itg_document *document, itg_id parent, const json_t *description, itg_error *error);
/* `path` is a node's own field ("position", "angle"), a component's ("light.radius"), a key inside a data field
 * ("script.props.speed"), or a whole component ("light"). A NULL value restores the default, or removes the component.
 */
bool itg_document_set(itg_document *document, itg_id id, const char *path, const json_t *value, itg_error *error);
/* Several fields of one component at once, for values that are only valid together. */
bool itg_document_set_fields(itg_document *document, itg_id id, const char *component, const json_t *fields,
                             itg_error *error);
/* With everything below it. */
bool itg_document_remove(itg_document *document, itg_id id, itg_error *error);
/* Puts a node under `parent`, before the sibling `before` (0 for last), keeping its authored world pose. It
 * joins that parent's sector. */
bool itg_document_move(itg_document *document, itg_id id, itg_id parent, itg_id before, itg_error *error);
bool itg_document_set_setting(itg_document *document, const char *name, const json_t *value, itg_error *error);
/* Makes or replaces a whole tileset file, which is then the library's latest version. */
bool itg_document_set_tileset(itg_document *document, const char *path, const json_t *file, itg_error *error);
/* The same for a clip and for a state machine. Animators show the change at once. */
bool itg_document_set_clip(itg_document *document, const char *path, const json_t *file, itg_error *error);
bool itg_document_set_machine(itg_document *document, const char *path, const json_t *file, itg_error *error);

/* Some nodes and all below them, as JSON that can cross a clipboard. The top ones carry their world pose. */
json_t *itg_document_copy(const itg_document *document, const itg_id *ids, int count);
/* Adds a copy with new ids, in which links among the copied nodes lead to their copies. Appends the new top nodes to
 * `added`. */
bool itg_document_paste(itg_document *document, const json_t *copy, itg_id parent, itg_ids *added, itg_error *error);

/* ---- Prefabs. Setting a field of an instance, or of a node inside one, makes an override. ---- */

/* Moves a node and all below it into a new prefab file ("prefabs/NAME.json"), and leaves an instance in its place. */
bool itg_document_make_prefab(itg_document *document, itg_id id, const char *path, itg_error *error);
/* For the paths that itg_document_set takes, down to a field; NULL means any, or all, of the node's. */
bool itg_document_overridden(const itg_document *document, itg_id id, const char *path);
bool itg_document_revert(itg_document *document, itg_id id, const char *path, itg_error *error);
/* Edits the prefab: moves into it an instance's overrides (but its name and place) and the nodes added below the
 * instance. Every other instance follows. */
bool itg_document_apply_to_prefab(itg_document *document, itg_id instance, itg_error *error);
/* Turns an instance into ordinary nodes. */
bool itg_document_unpack(itg_document *document, itg_id instance, itg_error *error);

/* ---- Undo ---- */

/* The commands between begin and end are one step, even across frames, as in a drag. Steps nest, and the outermost
 * names it. A step that changes nothing is dropped. Cancelling takes back the commands since the matching begin. */
void itg_document_begin(itg_document *document, const char *label);
void itg_document_end(itg_document *document);
void itg_document_cancel(itg_document *document);

/* The selection, as bytes that only the editor understands. Each step keeps it as it was before and after. A change of
 * selection alone is a step too, but never reaches the journal or leaves the game unsaved. */
void itg_document_select(itg_document *document, const void *selection, size_t size);
itg_bytes itg_document_selection(const itg_document *document);
/* Grows whenever the selection may have changed. */
int itg_document_selection_revision(const itg_document *document);

/* False when there is nothing left, or a step is open. */
bool itg_document_undo(itg_document *document);
bool itg_document_redo(itg_document *document);
/* What they would do, or NULL. */
const char *itg_document_undo_label(const itg_document *document);
const char *itg_document_redo_label(const itg_document *document);

/* ---- Files ---- */

bool itg_document_unsaved(const itg_document *document);
/* Writes every changed file, all or none. */
bool itg_document_save(itg_document *document, itg_error *error);

/* Looks for files that another program changed. Scripts and assets reload. A level, prefab, tileset or game.json
 * reloads too, as one undo step, unless it has unsaved edits: then it waits in itg_document_conflict. Problems go to
 * the log. */
void itg_document_poll(itg_document *document);
/* The path of a file that has changed both here and on disk, or NULL. */
const char *itg_document_conflict(const itg_document *document);

typedef enum {
    ITG_KEEP_MINE,
    ITG_TAKE_DISK,
    ITG_KEEP_BOTH, /* field by field; mine where both changed the same one */
} itg_resolution;

void itg_document_resolve(itg_document *document, itg_resolution resolution);

/* Appends the path of every level, prefab and tileset that names the asset. */
void itg_document_users_of(itg_document *document, const char *path, itg_file_list *users);
/* Moves a file, rewrites every field that names it, and saves, all or none. Undo steps are rewritten to match. */
bool itg_document_rename_asset(itg_document *document, const char *from, const char *to, itg_error *error);

/* ---- Recovery ---- */

/* From now on, each step is also written to the game's .integral/recovery/. It stays there until it is saved or
 * abandoned, even if the Document is freed. */
void itg_document_keep_recovery(itg_document *document);
/* The user has chosen to drop the unsaved edits, so they need not be offered back. */
void itg_document_abandon(itg_document *document);
/* How many nodes' unsaved edits were left by a process that has ended. They stay until one of these two is called. */
int itg_document_recoverable(const itg_document *document);
/* The name of the level that those edits came to last, or an empty one if they are in none. */
itg_path itg_document_recoverable_level(const itg_document *document);
/* Applies them as one undo step. */
bool itg_document_recover(itg_document *document, itg_error *error);
void itg_document_discard_recovery(itg_document *document);
