#include "sim/handles/selection.h"

#include "integral/math.h"

itg_handle_key itg_node_key(uint64_t owner) {
    return (itg_handle_key){owner, ITG_NODE_HANDLE};
}

itg_handle_key itg_vertex_key(uint64_t owner, uint32_t vertex) {
    return (itg_handle_key){owner, ITG_VERTEX_HANDLE, {vertex}};
}

itg_handle_key itg_edge_key(uint64_t owner, uint32_t a, uint32_t b) {
    return (itg_handle_key){owner, ITG_EDGE_HANDLE, {a < b ? a : b, a < b ? b : a}};
}

itg_handle_key itg_triangle_key(uint64_t owner, uint32_t a, uint32_t b, uint32_t c) {
    itg_handle_key key = itg_edge_key(owner, a, b);
    key.kind = ITG_TRIANGLE_HANDLE;

    int place = 2;
    for (; place > 0 && key.vertices[place - 1] > c; place--)
        key.vertices[place] = key.vertices[place - 1];
    key.vertices[place] = c;
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const itg_handle_key *a = first, *b = second;
    if (a->owner != b->owner)
        return ITG_COMPARE(a->owner, b->owner);
    if (a->kind != b->kind)
        return ITG_COMPARE(a->kind, b->kind);
    for (int i = 0; i < 3; i++)
        if (a->vertices[i] != b->vertices[i])
            return ITG_COMPARE(a->vertices[i], b->vertices[i]);
    return 0;
}

/* Where the key is, or would go. */
static int place_of(const itg_selection *selection, itg_handle_key key) {
    int low = 0, high = selection->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_keys(&selection->items[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool itg_selection_has(const itg_selection *selection, itg_handle_key key) {
    int place = place_of(selection, key);
    return place < selection->count && itg_same_key(selection->items[place], key);
}

/* Of the keys from `low` to before `high`, the first whose owner is beyond that one. */
static int end_of_owner(const itg_selection *selection, int low, int high, uint64_t owner) {
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (selection->items[middle].owner <= owner)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

itg_selection itg_selection_of(const itg_selection *selection, uint64_t owner) {
    int first = end_of_owner(selection, 0, selection->count, owner - 1);
    if (first == selection->count || selection->items[first].owner != owner)
        return (itg_selection){0};

    /* The end is near, so it is found by strides that double. */
    int stride = 1;
    while (first + stride < selection->count && selection->items[first + stride].owner == owner)
        stride *= 2;
    int end = end_of_owner(selection, first + stride / 2, itg_mini(first + stride, selection->count), owner);
    return (itg_selection){selection->items + first, end - first};
}

void itg_selection_add(itg_selection *selection, itg_handle_key key) {
    if (!itg_selection_has(selection, key))
        itg_insert(selection, place_of(selection, key), key);
}

void itg_selection_toggle(itg_selection *selection, itg_handle_key key) {
    if (itg_selection_has(selection, key))
        itg_remove(selection, place_of(selection, key));
    else
        itg_selection_add(selection, key);
}

void itg_selection_tidy(itg_selection *selection) {
    itg_sort_array(selection, compare_keys);

    int kept = 0;
    itg_each (key, selection)
        if (kept == 0 || !itg_same_key(selection->items[kept - 1], *key))
            selection->items[kept++] = *key;
    selection->count = kept;
}

void itg_selection_vertices(const itg_selection *selection, itg_selection *vertices) {
    vertices->count = 0;
    itg_each (key, selection)
        for (uint32_t i = 0; i < key->kind; i++)
            itg_push(vertices, itg_vertex_key(key->owner, key->vertices[i]));
    itg_selection_tidy(vertices);
}
