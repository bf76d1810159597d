#include "core/assets/store.h"

#include "core/base/hash.h"
#include "core/base/json.h"
#include "core/base/map.h"

enum { LEAST_GROWTH_TO_SWEEP = 1 << 20 };

typedef struct derived {
    const itg_derivation *how;
    void *value;
    char *failure;
    struct derived *next;
} derived;

typedef struct {
    size_t size;
    derived *derivations;
    bool kept, marked;
    _Alignas(16) char bytes[];
} entry;

struct itg_store {
    itg_map entries;
    itg_store_root *roots;
    size_t size, size_after_sweep;
};

static itg_blob name_of(const void *bytes, size_t size) {
    /* The top bit keeps names apart from zero, ITG_MISSING and most numbers. */
    return size == 0 ? 0 : itg_hash(bytes, size, 0) | 1ull << 63;
}

itg_blob itg_name(const char *text) {
    return name_of(text, strlen(text));
}

static entry *add_entry(itg_store *store, uint64_t key, const void *bytes, size_t size) {
    entry *added = itg_alloc(sizeof *added + size + 1);
    added->size = size;
    memcpy(added->bytes, bytes, size);
    store->size += sizeof *added + size;
    itg_map_put(&store->entries, key)->pointer = added;
    return added;
}

/* The empty blob has an entry too, under this key, to hold what is derived from it. */
enum { EMPTY_KEY = 2 };

itg_store *itg_store_new(void) {
    itg_store *store = itg_new(itg_store);
    add_entry(store, EMPTY_KEY, "", 0)->kept = true;
    return store;
}

static void free_entry(entry *doomed) {
    while (doomed->derivations) {
        derived *first = doomed->derivations;
        doomed->derivations = first->next;
        if (first->value)
            first->how->destroy(first->value);
        itg_free(first->failure);
        itg_free(first);
    }
    itg_free(doomed);
}

void itg_store_free(itg_store *store) {
    assert(!store->roots);
    for (int i = 0; i < store->entries.capacity; i++)
        if (store->entries.entries[i].key)
            free_entry(store->entries.entries[i].pointer);
    itg_map_free(&store->entries);
    itg_free(store);
}

static entry *entry_of(const itg_store *store, itg_blob blob) {
    entry *found = itg_map_pointer(&store->entries, blob);
    return found ? found : itg_map_pointer(&store->entries, EMPTY_KEY);
}

bool itg_store_has(const itg_store *store, itg_blob blob) {
    return blob == 0 || itg_map_find(&store->entries, blob);
}

itg_blob itg_store_put(itg_store *store, const void *bytes, size_t size) {
    itg_blob blob = name_of(bytes, size);
    if (!itg_store_has(store, blob))
        add_entry(store, blob, bytes, size);
    return blob;
}

itg_blob itg_store_put_text(itg_store *store, const char *text) {
    return itg_store_put(store, text, strlen(text));
}

itg_bytes itg_store_get(const itg_store *store, itg_blob blob) {
    const entry *found = entry_of(store, blob);
    return (itg_bytes){found->bytes, found->size};
}

const char *itg_store_text(const itg_store *store, itg_blob blob) {
    return entry_of(store, blob)->bytes;
}

itg_blob itg_store_keep(itg_store *store, itg_blob blob) {
    entry_of(store, blob)->kept = true;
    return blob;
}

void itg_store_drop(itg_store *store, itg_blob blob) {
    entry *doomed = entry_of(store, blob);
    if (doomed->kept)
        return;
    store->size -= sizeof *doomed + doomed->size;
    itg_map_remove(&store->entries, blob);
    free_entry(doomed);
}

const void *itg_store_derive(itg_store *store, itg_blob blob, const itg_derivation *how, itg_error *error) {
    entry *source = entry_of(store, blob);
    derived *found = source->derivations;
    while (found && found->how != how)
        found = found->next;

    if (!found) {
        itg_error failure = {""};
        void *value = how->make((itg_bytes){source->bytes, source->size}, &failure);
        found = itg_new(derived);
        *found = (derived){how, value, value ? NULL : itg_copy_text(failure.message), source->derivations};
        source->derivations = found;
    }
    if (found->failure)
        itg_error_set(error, "%s", found->failure);
    return found->value;
}

void itg_store_add_root(itg_store *store, itg_store_root *root) {
    root->previous = NULL;
    root->next = store->roots;
    if (root->next)
        root->next->previous = root;
    store->roots = root;
}

void itg_store_remove_root(itg_store *store, itg_store_root *root) {
    *(root->previous ? &root->previous->next : &store->roots) = root->next;
    if (root->next)
        root->next->previous = root->previous;
}

void itg_store_mark(itg_store *store, const void *memory, size_t size) {
    for (size_t at = 0; at + sizeof(itg_blob) <= size; at += sizeof(itg_blob)) {
        itg_blob word;
        memcpy(&word, (const char *)memory + at, sizeof word);
        entry *named = word >> 63 ? itg_map_pointer(&store->entries, word) : NULL;
        if (named)
            named->marked = true;
    }
}

bool itg_store_wants_sweep(const itg_store *store) {
    return store->size > store->size_after_sweep * 2 + LEAST_GROWTH_TO_SWEEP;
}

void itg_store_sweep(itg_store *store) {
    for (itg_store_root *root = store->roots; root; root = root->next)
        root->mark(root, store);

    /* Removing an entry may move another into its place. */
    for (int i = 0; i < store->entries.capacity; i++) {
        for (entry *each; (each = store->entries.entries[i].pointer) && !each->marked && !each->kept;) {
            store->size -= sizeof *each + each->size;
            itg_map_remove(&store->entries, store->entries.entries[i].key);
            free_entry(each);
        }
    }
    for (int i = 0; i < store->entries.capacity; i++)
        if (store->entries.entries[i].pointer)
            ((entry *)store->entries.entries[i].pointer)->marked = false;
    store->size_after_sweep = store->size;
}

static void *parse_json(itg_bytes bytes, itg_error *error) {
    return bytes.size > 0 ? itg_json_parse("JSON", bytes.data, bytes.size, error) : json_null();
}

static void free_json(void *value) {
    json_decref(value);
}

const itg_derivation itg_as_json = {parse_json, free_json};

const json_t *itg_store_json(itg_store *store, itg_blob blob) {
    return blob ? itg_store_derive(store, blob, &itg_as_json, NULL) : NULL;
}

itg_blob itg_store_put_json(itg_store *store, const json_t *json) {
    itg_buffer text = {0};
    itg_json_print(&text, json);
    itg_blob blob = itg_store_put_text(store, itg_buffer_text(&text));
    itg_array_free(&text);
    return blob;
}
