#include "sim/document/sheet.h"

#include "sim/document/files.h"

typedef struct {
    itg_authored authored;
    itg_id wanted_parent;
} expanded_node;

/* Changes only append or set `untidy`, so that a command on many nodes costs no more than their number. */
typedef struct {
    itg_ids ids;
    bool untidy;
} child_list;

typedef struct {
    double order;
    itg_id id;
} sibling;

itg_id itg_parent_in(const json_t *description) {
    return itg_id_parse(json_string_value(json_object_get(description, "parent")));
}

static int compare_ids(const void *a, const void *b) {
    return ITG_COMPARE(*(const itg_id *)a, *(const itg_id *)b);
}

itg_ids itg_sorted_keys(const itg_map *map) {
    itg_ids ids = {0};
    for (int i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            itg_push(&ids, map->entries[i].key);
    itg_sort_array(&ids, compare_ids);
    return ids;
}

itg_sheet *itg_sheet_new(itg_blob path, const json_t *file) {
    itg_sheet *sheet = itg_new(itg_sheet);
    sheet->path = path;
    sheet->head = itg_file_head(file);

    const char *id;
    json_t *node;
    json_object_foreach (json_object_get(file, "nodes"), id, node)
        itg_sheet_store(sheet, itg_id_parse(id), node);
    return sheet;
}

static void free_node(void *node) {
    json_decref(((expanded_node *)node)->authored.data);
    json_decref(((expanded_node *)node)->authored.inherited);
    itg_free(node);
}

static void free_json(void *value) {
    json_decref(value);
}

/* For a child_list too, which begins with its ids. */
static void free_ids(void *ids) {
    itg_array_free((itg_ids *)ids);
    itg_free(ids);
}

static void free_map(itg_map *map, void (*free_value)(void *)) {
    for (int i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            free_value(map->entries[i].pointer);
    itg_map_free(map);
}

void itg_sheet_free(itg_sheet *sheet) {
    free_map(&sheet->stored, free_json);
    free_map(&sheet->nodes, free_node);
    free_map(&sheet->children, free_ids);
    free_map(&sheet->expansions, free_ids);
    json_decref(sheet->head);
    itg_free(sheet);
}

json_t *itg_sheet_file(const itg_sheet *sheet) {
    json_t *file = sheet->head ? json_copy(sheet->head) : NULL;
    if (!json_object_get(file, "nodes"))
        return file;

    json_t *nodes = json_object();
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    itg_each (id, &ids)
        json_object_set_nocheck(nodes, itg_id_print(*id).text, itg_sheet_stored(sheet, *id));
    itg_array_free(&ids);
    json_object_set_new(file, "nodes", nodes);
    return file;
}

json_t *itg_sheet_stored(const itg_sheet *sheet, itg_id id) {
    return id ? itg_map_pointer(&sheet->stored, id) : sheet->head;
}

void itg_sheet_store(itg_sheet *sheet, itg_id id, json_t *value) {
    json_t *old = itg_sheet_stored(sheet, id);
    if (id == 0)
        sheet->head = json_incref(value);
    else if (value)
        itg_map_put(&sheet->stored, id)->pointer = json_incref(value);
    else
        itg_map_remove(&sheet->stored, id);
    json_decref(old);
}

static expanded_node *node_of(const itg_sheet *sheet, itg_id id) {
    return itg_map_pointer(&sheet->nodes, id);
}

const itg_authored *itg_sheet_node(const itg_sheet *sheet, itg_id id) {
    return (const itg_authored *)node_of(sheet, id);
}

/* The top's list needs a key other than zero. */
static uint64_t list_key(itg_id parent) {
    return parent ? parent : UINT64_MAX;
}

static child_list *list_of(const itg_sheet *sheet, itg_id parent) {
    return itg_map_pointer(&sheet->children, list_key(parent));
}

static int compare_siblings(const void *a, const void *b) {
    const sibling *first = a, *second = b;
    return first->order != second->order ? ITG_COMPARE(first->order, second->order)
                                         : ITG_COMPARE(first->id, second->id);
}

static void list_child(itg_sheet *sheet, itg_id parent, const itg_authored *node) {
    itg_map_entry *entry = itg_map_put(&sheet->children, list_key(parent));
    if (!entry->pointer)
        entry->pointer = itg_new(child_list);

    child_list *list = entry->pointer;
    const itg_authored *last =
        list->ids.count > 0 && !list->untidy ? itg_sheet_node(sheet, itg_last(&list->ids)) : NULL;
    if (last && compare_siblings(&(sibling){last->order, last->id}, &(sibling){node->order, node->id}) >= 0)
        list->untidy = true;
    itg_push(&list->ids, node->id);
}

static void tidy_list(const itg_sheet *sheet, itg_id parent, child_list *list) {
    ITG_ARRAY(sibling) siblings = {0};
    itg_each (id, &list->ids) {
        const expanded_node *node = node_of(sheet, *id);
        if (node && (node->authored.parent == parent || node->wanted_parent == parent))
            itg_push(&siblings, (sibling){node->authored.order, *id});
    }
    itg_sort_array(&siblings, compare_siblings);

    list->ids.count = 0;
    itg_each (each, &siblings)
        if (list->ids.count == 0 || itg_last(&list->ids) != each->id)
            itg_push(&list->ids, each->id);
    list->untidy = false;
    itg_array_free(&siblings);
}

const itg_id *itg_sheet_children(const itg_sheet *sheet, itg_id parent, int *count) {
    child_list *list = list_of(sheet, parent);
    if (list && list->untidy)
        tidy_list(sheet, parent, list);
    *count = list ? list->ids.count : 0;
    return list ? list->ids.items : NULL;
}

static void push_children_reversed(const itg_sheet *sheet, itg_id parent, itg_ids *stack) {
    int count;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    while (count > 0)
        itg_push(stack, children[--count]);
}

void itg_sheet_descendants(const itg_sheet *sheet, itg_id parent, itg_ids *out) {
    itg_ids stack = {0};
    push_children_reversed(sheet, parent, &stack);
    while (stack.count > 0) {
        itg_id id = stack.items[--stack.count];
        itg_push(out, id);
        push_children_reversed(sheet, id, &stack);
    }
    itg_array_free(&stack);
}

int itg_sheet_generations(const itg_sheet *sheet, itg_id parent) {
    int count, most = 0;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    for (int i = 0; i < count; i++)
        most = itg_maxi(most, 1 + itg_sheet_generations(sheet, children[i]));
    return most;
}

static void unlist(const itg_sheet *sheet, const expanded_node *node) {
    list_of(sheet, node->authored.parent)->untidy = true;
    list_of(sheet, node->wanted_parent)->untidy = true;
}

static void hang(itg_sheet *sheet, expanded_node *node) {
    node->authored.parent = node_of(sheet, node->wanted_parent) ? node->wanted_parent : 0;
    list_child(sheet, node->wanted_parent, &node->authored);
    if (node->authored.parent != node->wanted_parent)
        list_child(sheet, 0, &node->authored);
}

/* After a parent has come or gone. */
static void hang_children(itg_sheet *sheet, itg_id parent) {
    itg_ids children = {0};
    push_children_reversed(sheet, parent, &children);
    itg_each (id, &children) {
        unlist(sheet, node_of(sheet, *id));
        hang(sheet, node_of(sheet, *id));
    }
    itg_array_free(&children);
}

static void hide(itg_sheet *sheet, expanded_node *node) {
    itg_id id = node->authored.id;
    unlist(sheet, node);
    itg_map_remove(&sheet->nodes, id);
    free_node(node);
    hang_children(sheet, id);
}

void itg_sheet_show(itg_sheet *sheet, itg_id id, json_t *data, itg_id instance, json_t *inherited,
                    itg_patches *changes) {
    expanded_node *old = node_of(sheet, id);
    json_t *before = old ? old->authored.data : NULL;
    if (changes && !itg_json_equal(before, data))
        itg_patches_add(changes, (itg_patch){sheet->path, id, before, data});
    if (!data) {
        if (old)
            hide(sheet, old);
        return;
    }

    expanded_node *node = itg_new(expanded_node);
    double order = json_number_value(json_object_get(data, "order"));
    *node = (expanded_node){
        {id, old ? old->authored.parent : 0, order, sheet->path, json_incref(data), instance, json_incref(inherited)},
        itg_parent_in(data)};
    itg_map_put(&sheet->nodes, id)->pointer = node;

    bool moved = !old || old->wanted_parent != node->wanted_parent || old->authored.order != order;
    if (old && moved)
        unlist(sheet, old);
    if (moved)
        hang(sheet, node);
    if (old)
        free_node(old);
    else
        hang_children(sheet, id);
}
