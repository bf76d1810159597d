/* Animators and skins, tried on live nodes. */
#include "main/cli/check.h"
#include "sim/animation/animation.h"

static bool is_animated(const json_t *description) {
    return json_object_get(description, "animator") || json_object_get(description, "skin");
}

static void check_and_clear(itg_world *world, itg_log *log) {
    for (itg_node node = itg_first_child(world, ITG_NO_NODE); node.slot;
         node = itg_next_below(world, node, ITG_NO_NODE)) {
        itg_error error;
        const char *file = itg_text(world, itg_node_origin(world, node).file), *name = itg_node_name(world, node);
        if (itg_get(world, node, &itg_animator_type) && !itg_animator_check(world, node, &error))
            itg_log_once(log, ITG_PROBLEM, "%s: the animator of '%s': %s", file, name, error.message);
        if (!itg_skin_check(world, node, &error))
            itg_log_once(log, ITG_PROBLEM, "%s: the skin of '%s': %s", file, name, error.message);
    }
    while (itg_first_child(world, ITG_NO_NODE).slot)
        itg_destroy(world, itg_first_child(world, ITG_NO_NODE));
}

void itg_check_animated_sectors(const itg_document *document, itg_world *world, itg_log *log) {
    itg_ids ids = {0};
    itg_document_descendants(document, 0, &ids);
    bool animated = false;
    itg_each (id, &ids)
        animated = animated || is_animated(itg_document_node(document, *id)->data);

    for (int i = 0; animated && i < ids.count; i++) {
        const itg_authored *node = itg_document_node(document, ids.items[i]);
        itg_spawn_authored(world, itg_node_with_id(world, node->parent), node->data,
                           (itg_origin){ids.items[i], node->file, i});
    }
    itg_array_free(&ids);
    check_and_clear(world, log);
}

static void spawn_children(const char *path, const json_t *nodes, itg_id parent, itg_world *world, int depth) {
    const char *key;
    const json_t *node;
    json_object_foreach ((json_t *)nodes, key, node) {
        itg_id id = itg_id_parse(key);
        if (!id || itg_id_parse(json_string_value(json_object_get(node, "parent"))) != parent || depth >= ITG_MAX_DEPTH)
            continue;
        itg_spawn_authored(
            world, itg_node_with_id(world, parent), node,
            (itg_origin){id, itg_intern(world, path), json_number_value(json_object_get(node, "order"))});
        spawn_children(path, nodes, id, world, depth + 1);
    }
}

/* A node whose parents never lead to the top. */
static const char *node_in_a_cycle(const json_t *nodes) {
    const char *key;
    const json_t *node;
    json_object_foreach ((json_t *)nodes, key, node) {
        for (size_t steps = 0; node && steps <= json_object_size(nodes); steps++) {
            const char *parent = json_string_value(json_object_get(node, "parent"));
            node = parent ? json_object_get(nodes, parent) : NULL;
        }
        if (node)
            return json_is_string(json_object_get(node, "name")) ? json_string_value(json_object_get(node, "name"))
                                                                 : key;
    }
    return NULL;
}

void itg_check_animated_prefab(const char *path, const json_t *nodes, itg_world *world, itg_log *log) {
    bool animated = false, nested = false;
    const char *key;
    const json_t *node;
    json_object_foreach ((json_t *)nodes, key, node) {
        animated = animated || is_animated(node);
        nested = nested || json_object_get(node, "prefab");
    }
    if (!animated || nested)
        return;

    const char *looped = node_in_a_cycle(nodes);
    if (looped) {
        itg_log_once(log, ITG_PROBLEM, "%s: the bone '%s' is its own ancestor", path, looped);
        return;
    }
    spawn_children(path, nodes, 0, world, 0);
    check_and_clear(world, log);
}
