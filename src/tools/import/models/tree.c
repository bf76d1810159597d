/* Names, ids and solidity. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "tools/import/models/convert.h"

/* Blender numbers a copy after the suffix: "wall-col.001". */
static const char *suffix_in(const char *name, const char *suffix) {
    size_t length = strlen(name), size = strlen(suffix);
    const char *dot = strrchr(name, '.');
    if (dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")])
        length = (size_t)(dot - name);

    itg_path end;
    snprintf(end.text, sizeof end.text, "%.*s", (int)size, name + (length > size ? length - size : 0));
    return length >= size && itg_same_letters(end.text, suffix) ? name + length - size : NULL;
}

/* From the name alone where that is unique, so that a node stays itself when it is given another parent or made solid.
 */
static itg_id choose_id(itg_tree *tree, const itg_scene_node *node, const char *name, itg_map *taken) {
    const char *suffix = suffix_in(name, "-col"), *rest = suffix ? suffix + strlen("-col") : "";
    itg_id id =
        itg_hash(name, suffix ? (size_t)(suffix - name) : strlen(name), itg_hash(rest, strlen(rest), tree->top)) | 1;
    if (itg_map_find(taken, id))
        id = itg_hash(name, strlen(name), node->parent == ITG_NONE ? 0 : tree->nodes[node->parent].id) | 1;
    while (itg_map_find(taken, id))
        id = itg_scramble(id) | 1;
    itg_map_put(taken, id);
    return id;
}

static bool name_node(itg_tree *tree, int index, itg_map *taken, itg_error *error) {
    itg_scene *scene = tree->scene;
    const itg_scene_node *node = &scene->nodes.items[index];
    itg_tree_node *own = &tree->nodes[index], above = {.path = "", .id = tree->top};
    if (node->parent != ITG_NONE)
        above = tree->nodes[node->parent];

    own->name = itg_scene_name(scene, above.id, node->name,
                               node->mesh == ITG_NONE ? "node" : scene->meshes.items[node->mesh].name);
    own->id = choose_id(tree, node, own->name, taken);
    own->depth = above.depth + 1;
    size_t size = strlen(above.path) + strlen(own->name) + 2;
    if (!itg_scene_afford(scene, size, error))
        return false;

    char *path = itg_scene_block(scene, size, 1);
    snprintf(path, size, "%s%s%s", above.path, *above.path ? "/" : "", own->name);
    own->path = path;
    tree->order[tree->count++] = index;
    return true;
}

static bool name_nodes(itg_tree *tree, itg_error *error) {
    const itg_scene *scene = tree->scene;
    itg_map taken = {0};
    ITG_ARRAY(int) waiting = {0};
    bool ok = true;
    for (int i = 0; ok && i < scene->nodes.count; i++) {
        for (int up = i; up != ITG_NONE && scene->nodes.items[i].shown && !tree->nodes[up].name;
             up = scene->nodes.items[up].parent)
            itg_push(&waiting, up);
        while (ok && waiting.count > 0)
            ok = name_node(tree, waiting.items[--waiting.count], &taken, error);
    }
    itg_array_free(&waiting);
    itg_map_free(&taken);
    return ok;
}

static bool mark_named(itg_tree *tree, const char *wanted, itg_error *error) {
    itg_suggestion suggestion = {.wanted = wanted};
    bool all = strcmp(wanted, "all") == 0, found = all;
    for (int i = 0; i < tree->count; i++) {
        const itg_scene_node *node = &tree->scene->nodes.items[tree->order[i]];
        itg_tree_node *own = &tree->nodes[tree->order[i]];
        itg_suggest(&suggestion, own->name);
        if (all || itg_same_letters(wanted, node->name) || itg_same_letters(wanted, own->name) ||
            itg_same_letters(wanted, own->path))
            own->solid = found = true;
    }
    return found || tree->scene->how->solid_may_be_stale ||
           itg_fail(error, "--solid takes 'all' or a node's name, and no node is called '%s'%s", wanted,
                    suggestion.hint);
}

static bool mark_solids(itg_tree *tree, itg_error *error) {
    const itg_scene *scene = tree->scene;
    bool presumed = scene->how->solid_unless_told && scene->how->solid_count == 0 && scene->clips.count == 0;
    itg_each (node, &scene->nodes)
        presumed = presumed && !suffix_in(node->name, "-col") && !suffix_in(node->name, "-colonly");
    if (presumed)
        mark_named(tree, "all", error);
    for (int i = 0; i < scene->how->solid_count; i++)
        if (!mark_named(tree, scene->how->solid[i], error))
            return false;

    /* A name given to --solid takes in what is below it. A suffix speaks for its own node. */
    for (int i = 0; i < tree->count; i++) {
        int parent = scene->nodes.items[tree->order[i]].parent;
        tree->nodes[tree->order[i]].solid |= parent != ITG_NONE && tree->nodes[parent].solid;
    }
    for (int i = 0; i < tree->count; i++) {
        const itg_scene_node *node = &scene->nodes.items[tree->order[i]];
        itg_tree_node *own = &tree->nodes[tree->order[i]];
        bool rigid =
            node->mesh != ITG_NONE && node->skin == ITG_NONE && scene->meshes.items[node->mesh].index_count > 0;
        own->unseen = suffix_in(node->name, "-colonly");
        own->solid = rigid && (own->solid || own->unseen || suffix_in(node->name, "-col"));
    }
    return true;
}

bool itg_tree_build(itg_tree *tree, itg_scene *scene, itg_error *error) {
    size_t count = (size_t)scene->nodes.count;
    *tree = (itg_tree){scene, itg_hash("prefab", strlen("prefab"), itg_name(scene->how->level)) | 1,
                       itg_scene_block(scene, count, sizeof *tree->nodes), itg_scene_block(scene, count, sizeof(int))};
    return name_nodes(tree, error) && mark_solids(tree, error);
}
