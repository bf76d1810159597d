/* Immutable bytes, named by their hash. The World holds no pointers, so whatever has no fixed size (a name, an outline,
 * a tile grid, a file) lives in the store, and the World and its snapshots hold only the name. */
#pragma once

#include "integral/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct itg_store itg_store;

/* Equal bytes have equal blobs. Zero is the empty blob, and so the empty text. */
typedef uint64_t itg_blob;

typedef struct {
    const void *data; /* aligned to 16 bytes, and followed by a NUL */
    size_t size;
} itg_bytes;

/* The blob that a text has or would have. It stores nothing, so use it to compare. */
itg_blob itg_name(const char *text);

/* A blob lasts while the World or a snapshot holds its name; the rest are swept between ticks. So keep the name, in a
 * component, rather than the pointer that these return. An unknown blob reads as empty. */
itg_blob itg_store_put(itg_store *store, const void *bytes, size_t size);
itg_blob itg_store_put_text(itg_store *store, const char *text);
itg_bytes itg_store_get(const itg_store *store, itg_blob blob);
const char *itg_store_text(const itg_store *store, itg_blob blob);

/* Something worked out from a blob's bytes alone: a decoded image, a triangulation, a tree. */
typedef struct {
    void *(*make)(itg_bytes bytes, itg_error *error); /* NULL on failure */
    void (*destroy)(void *derived);
} itg_derivation;

/* Makes it on first use and keeps it, or the failure, for as long as the blob lasts. */
const void *itg_store_derive(itg_store *store, itg_blob blob, const itg_derivation *how, itg_error *error);
