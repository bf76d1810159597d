/* Lua's memory. Small blocks are recycled by size, so a warmed-up tick does not reach the system's heap. */
#pragma once

#include "core/base/array.h"

enum { ITG_POOL_SIZES = 71 };

/* A zeroed one is empty. */
typedef struct {
    void *spare[ITG_POOL_SIZES]; /* each block begins with a pointer to the next */
    ITG_ARRAY(char *) slabs;
    size_t unused; /* at the start of the last slab */
    size_t held;   /* by the pool's user */
} itg_pool;

/* Like realloc, for a caller that knows the size that it has. A NULL block has size 0, and size 0 gives NULL.
 * Blocks are aligned to 8 bytes. */
void *itg_pool_resize(itg_pool *pool, void *block, size_t size, size_t new_size);
/* Every block must have been given back. */
void itg_pool_free(itg_pool *pool);
