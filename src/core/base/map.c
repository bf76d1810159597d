#include "core/base/map.h"

#include "core/base/hash.h"

#include <assert.h>
#include <string.h>

static int home_of(const itg_map *map, uint64_t key) {
    return (int)(itg_scramble(key) & (uint64_t)(map->capacity - 1));
}

/* The key's entry, or the unused one where it belongs. */
static itg_map_entry *probe(const itg_map *map, uint64_t key) {
    int index = home_of(map, key);
    while (map->entries[index].key != key && map->entries[index].key != 0)
        index = (index + 1) & (map->capacity - 1);
    return &map->entries[index];
}

itg_map_entry *itg_map_find(const itg_map *map, uint64_t key) {
    if (map->count == 0)
        return NULL;
    itg_map_entry *entry = probe(map, key);
    return entry->key ? entry : NULL;
}

static void grow(itg_owner owner, itg_map *map) {
    itg_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = itg_alloc_for(owner, (size_t)map->capacity * sizeof *map->entries);
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *probe(map, old.entries[i].key) = old.entries[i];
    itg_free(old.entries);
}

itg_map_entry *itg_map_put_for(itg_owner owner, itg_map *map, uint64_t key) {
    assert(key != 0);
    if (map->count >= map->capacity / 2)
        grow(owner, map);

    itg_map_entry *entry = probe(map, key);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return entry;
}

void itg_map_remove(itg_map *map, uint64_t key) {
    itg_map_entry *entry = itg_map_find(map, key);
    if (!entry)
        return;

    /* Later entries that had to step over this one move back, so that no search stops early at the gap. */
    int mask = map->capacity - 1, gap = (int)(entry - map->entries);
    for (int i = (gap + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        if (((i - home_of(map, map->entries[i].key)) & mask) >= ((i - gap) & mask)) {
            map->entries[gap] = map->entries[i];
            gap = i;
        }
    }
    map->entries[gap] = (itg_map_entry){0};
    map->count--;
}

void itg_map_drop(itg_map *map, bool (*drop)(void *pointer, const void *context), const void *context) {
    /* A removal may move another entry into this place, so the place is then looked at again. */
    for (int i = 0; i < map->capacity; i++)
        while (map->entries[i].key && drop(map->entries[i].pointer, context))
            itg_map_remove(map, map->entries[i].key);
}

void itg_map_clear(itg_map *map) {
    if (map->count > 0)
        memset(map->entries, 0, (size_t)map->capacity * sizeof *map->entries);
    map->count = 0;
}

void itg_map_free(itg_map *map) {
    itg_free(map->entries);
    *map = (itg_map){0};
}
