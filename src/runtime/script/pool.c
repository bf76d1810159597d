#include "runtime/script/pool.h"

/* Sizes rise in steps up to FINE_LIMIT, and then double up to LARGEST. */
enum { STEP = 8, FINE_SIZES = 64, FINE_LIMIT = STEP * FINE_SIZES, LARGEST = 64 << 10 };
enum { RUN = 4 << 10, SLAB = 256 << 10 };
_Static_assert(FINE_LIMIT << (ITG_POOL_SIZES - FINE_SIZES) == LARGEST, "there is a shelf for each size");

static int shelf_for(size_t size) {
    if (size <= FINE_LIMIT)
        return (int)((size - 1) / STEP);

    int shelf = FINE_SIZES;
    for (size_t room = 2 * FINE_LIMIT; room < size; room *= 2)
        shelf++;
    return shelf;
}

/* Blocks of a size are cut in runs, so that things made one after another, and then used so, lie side by side. */
static void stock(itg_pool *pool, int shelf) {
    size_t size = shelf < FINE_SIZES ? (size_t)(shelf + 1) * STEP : (size_t)FINE_LIMIT << (shelf - FINE_SIZES + 1);
    size_t run = size < RUN ? RUN / size * size : size;
    if (pool->unused < run) {
        itg_push(&pool->slabs, itg_resize(NULL, SLAB));
        pool->unused = SLAB;
    }

    for (; run > 0; run -= size) {
        pool->unused -= size;
        void **block = (void **)(itg_last(&pool->slabs) + pool->unused);
        *block = pool->spare[shelf];
        pool->spare[shelf] = block;
    }
}

static void *take(itg_pool *pool, size_t size) {
    if (size > LARGEST)
        return itg_resize(NULL, size);

    int shelf = shelf_for(size);
    if (!pool->spare[shelf])
        stock(pool, shelf);
    void **block = pool->spare[shelf];
    pool->spare[shelf] = *block;
    __builtin_prefetch(*block);
    return block;
}

static void give_back(itg_pool *pool, void *block, size_t size) {
    if (size > LARGEST) {
        itg_free(block);
        return;
    }
    int shelf = shelf_for(size);
    *(void **)block = pool->spare[shelf];
    pool->spare[shelf] = block;
}

void *itg_pool_resize(itg_pool *pool, void *block, size_t size, size_t new_size) {
    pool->held += new_size - size;
    if (size > LARGEST && new_size > LARGEST)
        return itg_resize(block, new_size);

    void *moved = new_size > 0 ? take(pool, new_size) : NULL;
    if (moved && block)
        memcpy(moved, block, size < new_size ? size : new_size);
    if (block)
        give_back(pool, block, size);
    return moved;
}

void itg_pool_free(itg_pool *pool) {
    assert(pool->held == 0);
    itg_each (slab, &pool->slabs)
        itg_free(*slab);
    itg_array_free(&pool->slabs);
}
