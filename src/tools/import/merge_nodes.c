/* The three-way merge of a level's nodes. */
#include "tools/import/install.h"

#include "sim/document/files.h"
#include "sim/document/merge.h"
#include "sim/document/rewrite.h"
#include "sim/document/sheet.h"

static const char *parent_of(const json_t *node) {
    return json_string_value(json_object_get(node, "parent"));
}

static const json_t *find(const json_t *nodes, const char *id) {
    return id ? json_object_get(nodes, id) : NULL;
}

static json_t *merge_node(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts) {
    const json_t *tiles[] = {find(last, "tilemap"), find(edited, "tilemap"), find(fresh, "tilemap")};
    if (!tiles[0] || !tiles[1] || !tiles[2])
        return itg_merge(last, fresh, edited, conflicts);

    json_t *rest[] = {itg_with(last, "tilemap", NULL), itg_with(edited, "tilemap", NULL),
                      itg_with(fresh, "tilemap", NULL)};
    json_t *merged = itg_merge(rest[0], rest[2], rest[1], conflicts);
    json_object_set_new(merged, "tilemap", itg_merge_tilemaps(tiles[0], tiles[1], tiles[2], conflicts));
    for (int i = 0; i < ITG_COUNT(rest); i++)
        json_decref(rest[i]);
    return merged;
}

static itg_affine pose_of(itg_store *store, const json_t *node) {
    return itg_affine_from(itg_description_fields(store, node).transform);
}

/* The node, hung from the nearest of its ancestors in `edited` that is still in `merged`, where it was in the world. */
static json_t *adopt(itg_store *store, const json_t *node, const json_t *edited, const json_t *merged) {
    itg_affine pose = pose_of(store, node);
    const char *parent = parent_of(node);
    for (int depth = 0; parent && !find(merged, parent); depth++) {
        const json_t *lost = depth < ITG_MAX_DEPTH ? find(edited, parent) : NULL;
        itg_affine above = lost ? pose_of(store, lost) : ITG_AFFINE_IDENTITY;
        pose = itg_affine_mul(&above, &pose);
        parent = parent_of(lost);
    }

    json_t *copy = json_copy((json_t *)node);
    json_object_del(copy, "parent");
    if (parent)
        itg_put_text(copy, "parent", parent);
    if (!itg_description_fields(store, node).screen) {
        itg_transform local = itg_affine_decompose(&pose);
        json_object_del(copy, "angle");
        itg_put_vec3(copy, "position", local.position);
        itg_put_quat(copy, "rotation", local.rotation);
        itg_put_vec3(copy, "scale", local.scale);
    }
    return copy;
}

/* Nodes that were added to something that the map has dropped stay in the level. */
static void adopt_orphans(const json_t *edited, json_t *merged) {
    itg_store *store = itg_store_new();
    const char *id;
    json_t *node;
    json_object_foreach (merged, id, node)
        if (parent_of(node) && find(edited, parent_of(node)) && !find(merged, parent_of(node)))
            json_object_set_new(merged, id, adopt(store, node, edited, merged));
    itg_store_free(store);
}

json_t *itg_merge_nodes(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts) {
    json_t *merged = json_object(), *node;
    const char *id;
    json_object_foreach ((json_t *)edited, id, node)
        if (!find(last, id) && !find(fresh, id))
            json_object_set(merged, id, node);

    /* Parents come first, so whatever the map puts under a node that was deleted in the editor goes with it. */
    json_object_foreach ((json_t *)fresh, id, node) {
        const json_t *own = find(edited, id);
        if (own)
            json_object_set_new(merged, id, merge_node(find(last, id), own, node, conflicts));
        else if (!find(last, id) && (!parent_of(node) || find(merged, parent_of(node))))
            json_object_set(merged, id, node);

        bool stranded = own && parent_of(node) && !find(merged, parent_of(node)) &&
                        itg_parent_in(find(merged, id)) == itg_parent_in(node);
        if (stranded)
            json_object_set(merged, id, (json_t *)own);
    }

    adopt_orphans(edited, merged);
    return merged;
}
