/* The insides of the Document, for this folder alone. */
#pragma once

#include "core/base/hash.h"
#include "core/base/transaction.h"
#include "sim/document/rewrite.h"
#include "sim/document/source.h"

typedef struct {
    char label[64];
    itg_patches patches;
    json_t *selection_before, *selection_after; /* bytes, as strings for the sake of sharing */
} itg_step;

typedef struct {
    int first_patch;
    json_t *selection;
} itg_step_mark;

/* How an open file stands against the disk. */
typedef struct {
    itg_blob path;
    itg_blob on_disk;  /* the version last loaded or saved */
    itg_blob incoming; /* a later one, not yet taken in; or zero */
    itg_blob outgoing; /* the one that the last save tried to write */
    itg_map saved;     /* id + 1 -> json_t, or JSON null for none: what is on disk, for each that has changed since */
    int differing;     /* how many of those differ now */
    bool refused;      /* `incoming` is not valid, and that has been said */
} itg_file_state;

typedef struct itg_recovery itg_recovery;

struct itg_document {
    itg_store_root root;
    itg_source source;
    itg_patches journal;
    itg_random random;

    char *level;
    itg_blob atlas;
    ITG_ARRAY(itg_sheet *) sectors; /* those of the level that are open */
    itg_ids top;                    /* scratch, for a level of several sectors */

    itg_ids changed; /* one a revision, from `first_revision` on */
    int first_revision;

    ITG_ARRAY(itg_step) steps;
    int steps_done;
    itg_step open;
    ITG_ARRAY(itg_step_mark) marks;
    json_t *selection;
    int selection_revision;

    ITG_ARRAY(itg_file_state) files;
    itg_recovery *recovery;
    bool sealed; /* see foreign.h */
};

static inline itg_store *itg_document_store(const itg_document *document) {
    return itg_source_store(&document->source);
}

/* document.c */
/* Appends a patch to the journal and applies it. */
void itg_publish(itg_document *document, itg_patch patch);
/* The node and its sheet, or NULL with an error. */
const itg_authored *itg_need_node(const itg_document *document, itg_id id, itg_sheet **sheet, itg_error *error);
itg_id itg_fresh_id(itg_document *document);
/* After a change that concerns every node. */
void itg_forget_changes(itg_document *document);

/* sectors.c */
/* After level.json has changed. */
void itg_follow_atlas(itg_document *document);
/* The sector that a new top node belongs in. Some sector must be open. */
itg_sheet *itg_sheet_at(itg_document *document, const json_t *description);

/* undo.c */
/* Within a step: stores a node, or with id 0 the head, as `value`. Takes the reference; NULL removes. */
void itg_put(itg_document *document, itg_sheet *sheet, itg_id id, json_t *value);
/* Ends the step, or cancels it if not `ok`. Returns `ok`. */
bool itg_conclude(itg_document *document, bool ok);
/* Ends the outermost step so that it cannot be undone. */
void itg_end_for_good(itg_document *document);
void itg_free_steps(itg_document *document);

/* commands.c */
/* Within a step: makes an expanded node's description `wanted`, as an override where it comes from a prefab. */
bool itg_put_description(itg_document *document, itg_sheet *sheet, itg_id id, const json_t *wanted, itg_error *error);
/* With that parent and order. */
json_t *itg_placed(const json_t *description, itg_id parent, double order);
/* With the transform that gives `pose` under a parent whose own pose is `frame`. */
json_t *itg_posed(const itg_document *document, const json_t *description, const itg_affine *pose,
                  const itg_affine *frame);
json_t *itg_tidied(const itg_document *document, const json_t *description);
double itg_order_after_last(const itg_sheet *sheet, itg_id parent);
/* As itg_need_node, but it refuses a node that a prefab gives. */
const itg_authored *itg_need_own_node(const itg_document *document, itg_id id, itg_sheet **sheet, itg_error *error);
/* The sheet that a child of `parent` belongs in, if it may have `generations` more below it. */
itg_sheet *itg_sheet_for_child(const itg_document *document, itg_id parent, int generations, itg_error *error);

/* moving.c */
/* Within a step: stores a node and all below it in another sheet, as the last child of `parent` there. */
void itg_transplant(itg_document *document, itg_id id, itg_sheet *from, itg_sheet *to, itg_id parent);

/* disk.c */
void itg_track_patch(itg_document *document, itg_patch patch);
/* Whether the file has ever been edited, or seen to change. Its sheet must then stay open. */
bool itg_has_history(const itg_document *document, itg_blob path);
void itg_mark_files(itg_store_root *root, itg_store *store);
void itg_free_files(itg_document *document);
/* Saves, with the other files in `transaction`. */
bool itg_save_with(itg_document *document, itg_transaction *transaction, itg_error *error);
/* Within a step: patches a sheet into a valid `file`, or into nothing for NULL. */
void itg_adopt(itg_document *document, itg_sheet *sheet, const json_t *file);
/* Appends a patch from the saved to the present value of everything unsaved. */
void itg_unsaved_patches(const itg_document *document, itg_patches *patches);

/* recovery.c */
void itg_recovery_append(itg_document *document, const itg_patch *patches, int count);
/* After what is on disk has changed: starts again from what is unsaved now. */
void itg_recovery_restart(itg_document *document);
void itg_recovery_close(itg_document *document);
