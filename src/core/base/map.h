/* A hash table from non-zero 64-bit keys to a number or a pointer. A zeroed one is empty. */
#pragma once

#include "core/base/memory.h"

#include <stdbool.h>

typedef struct {
    uint64_t key; /* zero in an unused entry */
    union {
        int64_t number;
        void *pointer;
    };
} itg_map_entry;

typedef struct {
    itg_map_entry *entries; /* `capacity` of them, in no useful order */
    int count, capacity;
} itg_map;

/* Entries move when a key is added or removed. */
itg_map_entry *itg_map_find(const itg_map *map, uint64_t key);
/* Finds the entry, or adds one that holds zero. */
#define itg_map_put(map, key) itg_map_put_for(ITG_OWNER, map, key)
itg_map_entry *itg_map_put_for(itg_owner owner, itg_map *map, uint64_t key) __attribute__((returns_nonnull));
void itg_map_remove(itg_map *map, uint64_t key);
/* Removes each entry for whose pointer `drop`, which may free it, returns true. It may be asked twice about one that
 * stays. */
void itg_map_drop(itg_map *map, bool (*drop)(void *pointer, const void *context), const void *context);
void itg_map_clear(itg_map *map);
void itg_map_free(itg_map *map);

static inline void *itg_map_pointer(const itg_map *map, uint64_t key) {
    const itg_map_entry *entry = itg_map_find(map, key);
    return entry ? entry->pointer : NULL;
}

static inline int itg_map_number(const itg_map *map, uint64_t key, int otherwise) {
    const itg_map_entry *entry = itg_map_find(map, key);
    return entry ? (int)entry->number : otherwise;
}
