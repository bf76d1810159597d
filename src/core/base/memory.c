#include "core/base/memory.h"

#include <jansson.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    alignas(16) size_t size;
    itg_owner owner;
} header;

static struct {
    _Atomic int64_t bytes, blocks, calls;
} counters[ITG_OWNER_COUNT];

static void count(_Atomic int64_t *counter, int64_t change) {
    atomic_fetch_add_explicit(counter, change, memory_order_relaxed);
}

static void *adopt(header *block, itg_owner owner, size_t size) {
    if (!block) {
        fprintf(stderr, "integral: out of memory: %s asked for %zu bytes\n", itg_owner_name(owner), size);
        abort();
    }
    *block = (header){size, owner};
    count(&counters[owner].bytes, (int64_t)size);
    count(&counters[owner].blocks, 1);
    count(&counters[owner].calls, 1);
    return block + 1;
}

static header *disown(void *block) {
    header *start = (header *)block - 1;
    count(&counters[start->owner].bytes, -(int64_t)start->size);
    count(&counters[start->owner].blocks, -1);
    return start;
}

void *itg_alloc_for(itg_owner owner, size_t size) {
    return adopt(size < SIZE_MAX / 2 ? calloc(1, sizeof(header) + size) : NULL, owner, size);
}

void *itg_resize_for(itg_owner owner, void *block, size_t size) {
    header *start = block ? disown(block) : NULL;
    if (start)
        owner = start->owner;
    return adopt(size < SIZE_MAX / 2 ? realloc(start, sizeof(header) + size) : NULL, owner, size);
}

char *itg_copy_text_for(itg_owner owner, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(itg_resize_for(owner, NULL, size), text, size);
}

void itg_free(void *block) {
    if (block)
        free(disown(block));
}

static void *allocate_json(size_t size) {
    return itg_resize_for(ITG_OWNER_JSON, NULL, size);
}

/* Jansson's allocator can only be chosen before its first value exists. */
__attribute__((constructor)) static void count_json_too(void) {
    json_set_alloc_funcs(allocate_json, itg_free);
}

itg_memory_use itg_memory_of(itg_owner owner) {
    return (itg_memory_use){counters[owner].bytes, counters[owner].blocks, counters[owner].calls};
}

itg_memory_use itg_memory_total(void) {
    itg_memory_use total = {0};
    for (itg_owner owner = 0; owner < ITG_OWNER_COUNT; owner++) {
        itg_memory_use use = itg_memory_of(owner);
        total.bytes += use.bytes;
        total.blocks += use.blocks;
        total.calls += use.calls;
    }
    return total;
}

const char *itg_owner_name(itg_owner owner) {
#define OWNER_NAME(name) #name,
    static const char *const names[] = {ITG_OWNERS(OWNER_NAME)};
    return names[owner];
}

int itg_report_leaks(FILE *out) {
    int leaking = 0;
    for (itg_owner owner = 0; owner < ITG_OWNER_COUNT; owner++) {
        itg_memory_use use = itg_memory_of(owner);
        if (use.blocks == 0)
            continue;
        fprintf(out, "leak: %s still holds %lld bytes in %lld blocks\n", itg_owner_name(owner), (long long)use.bytes,
                (long long)use.blocks);
        leaking++;
    }
    return leaking;
}
