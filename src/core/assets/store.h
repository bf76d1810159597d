/* The store's lifetime and its sweeping. integral/store.h has the everyday calls. */
#pragma once

#include "core/base/json.h"
#include "integral/store.h"

itg_store *itg_store_new(void);
void itg_store_free(itg_store *store);

/* Spares a blob from every sweep, for holders outside the World. Returns it. */
itg_blob itg_store_keep(itg_store *store, itg_blob blob);
/* Frees a blob at once, with what was derived from it, unless it is kept. The caller knows that nothing names it. */
void itg_store_drop(itg_store *store, itg_blob blob);
bool itg_store_has(const itg_store *store, itg_blob blob);

/* Something that holds blobs: a World or a snapshot. `mark` calls itg_store_mark on its memory. */
typedef struct itg_store_root {
    void (*mark)(struct itg_store_root *root, itg_store *store);
    struct itg_store_root *previous, *next;
} itg_store_root;

void itg_store_add_root(itg_store *store, itg_store_root *root);
void itg_store_remove_root(itg_store *store, itg_store_root *root);
/* Spares, in this sweep, each blob whose name stands in `memory` at a multiple of 8 bytes. */
void itg_store_mark(itg_store *store, const void *memory, size_t size);

/* True once the store has grown enough for a sweep to be worth its time. */
bool itg_store_wants_sweep(const itg_store *store);
void itg_store_sweep(itg_store *store);

/* JSON as text on one line, and back. Reading gives NULL for the empty blob and for what is not JSON, and otherwise
 * a value that lasts as long as the blob. */
itg_blob itg_store_put_json(itg_store *store, const json_t *json);
const json_t *itg_store_json(itg_store *store, itg_blob blob);
/* The derivation behind that, for a caller who wants the error. */
extern const itg_derivation itg_as_json;
