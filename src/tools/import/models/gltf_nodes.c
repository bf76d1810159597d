/* The tree, and what hangs on it. */
#include "tools/import/models/gltf.h"

/* Leaves room for the levels that hold an instance. */
enum { DEEPEST = ITG_MAX_DEPTH / 2 };

#define LARGEST_SCALE 1e6f

static itg_quat quat_of(const float q[4]) {
    return itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]});
}

static itg_transform transform_of(const itg_entry *entry) {
    float matrix[16], position[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    bool apart = itg_gltf_floats(entry, "translation", 3, position);
    apart = itg_gltf_floats(entry, "rotation", 4, rotation) || apart;
    apart = itg_gltf_floats(entry, "scale", 3, scale) || apart;
    itg_transform transform = {
        {position[0], position[1], position[2]}, quat_of(rotation), {scale[0], scale[1], scale[2]}};
    if (itg_gltf_floats(entry, "matrix", 16, matrix) && !apart) {
        itg_affine whole = itg_gltf_matrix(matrix);
        transform = itg_affine_decompose(&whole);
    }

    itg_vec3 size = itg_abs(transform.scale);
    if (!(size.x <= LARGEST_SCALE && size.y <= LARGEST_SCALE && size.z <= LARGEST_SCALE))
        itg_entry_fail(entry, "its scale is beyond a million");
    return transform;
}

static void read_node(itg_gltf *gltf, int index) {
    itg_entry entry = itg_gltf_item(gltf, "nodes", index);
    itg_scene_add_node(gltf->scene, itg_entry_text(&entry, "name", ""), ITG_NONE);
    itg_scene_node *node = &itg_last(&gltf->scene->nodes);
    node->transform = transform_of(&entry);
    node->mesh = itg_gltf_index(gltf, &entry, "mesh", "meshes");
    node->skin = itg_gltf_index(gltf, &entry, "skin", "skins");
}

static void adopt_children(itg_gltf *gltf, int index) {
    itg_entry entry = itg_gltf_item(gltf, "nodes", index);
    for (int i = 0; i < itg_entry_count(&entry, "children"); i++) {
        int child = itg_gltf_index_at(gltf, &entry, "children", i, "nodes");
        itg_scene_node *node = child == ITG_NONE ? NULL : &gltf->scene->nodes.items[child];
        if (node && node->parent != ITG_NONE)
            itg_entry_fail(&entry, "children: nodes[%d] ('%s') has a parent already, so this is a cycle or no tree",
                           child, node->name);
        else if (node)
            node->parent = index;
    }
}

static void check_ancestry(itg_gltf *gltf, int index) {
    const itg_scene_node *nodes = gltf->scene->nodes.items;
    int above = nodes[index].parent, depth = 0;
    for (; above != ITG_NONE && above != index && depth < DEEPEST; depth++)
        above = nodes[above].parent;
    if (above == ITG_NONE)
        return;

    /* Having climbed so far, it is within the cycle, if there is one. */
    int again = nodes[above].parent;
    for (depth = 0; again != ITG_NONE && again != above && depth < gltf->scene->nodes.count; depth++)
        again = nodes[again].parent;
    itg_entry entry = itg_gltf_item(gltf, "nodes", again == above ? above : index);
    if (again == above)
        itg_entry_fail(&entry, "it is its own ancestor, through a cycle of nodes or bones");
    else
        itg_entry_fail(&entry, "it lies more than %d nodes deep", DEEPEST);
}

/* With no scene, a file is a library, and all of it is shown. */
static void choose_scene(itg_gltf *gltf) {
    itg_scene_node *nodes = gltf->scene->nodes.items;
    int count = gltf->scene->nodes.count, scenes = itg_entry_count(&gltf->root, "scenes");
    int chosen = scenes > 0 ? itg_maxi(itg_gltf_index(gltf, &gltf->root, "scene", "scenes"), 0) : 0;
    itg_entry scene = itg_gltf_item(gltf, "scenes", chosen);
    for (int i = 0; i < itg_entry_count(&scene, "nodes"); i++) {
        int top = itg_gltf_index_at(gltf, &scene, "nodes", i, "nodes");
        if (top != ITG_NONE)
            nodes[top].shown = true;
    }

    for (int i = 0; i < count; i++) {
        int top = i;
        while (!nodes[top].shown && nodes[top].parent != ITG_NONE)
            top = nodes[top].parent;
        nodes[i].shown = scenes == 0 || nodes[top].shown;
    }
    for (int i = 0; i < count; i++)
        if (nodes[i].shown && nodes[i].parent != ITG_NONE && !nodes[nodes[i].parent].shown)
            nodes[i].parent = ITG_NONE;
}

void itg_gltf_read_tree(itg_gltf *gltf) {
    const itg_entry *root = &gltf->root;
    if (itg_entry_count(root, "nodes") > ITG_MAX_SCENE_NODES)
        itg_entry_fail(root, "it has more than %d nodes", ITG_MAX_SCENE_NODES);
    for (int i = 0; i < itg_entry_count(root, "nodes"); i++)
        read_node(gltf, i);
    for (int i = 0; i < itg_entry_count(root, "nodes"); i++)
        adopt_children(gltf, i);
    for (int i = 0; i < itg_entry_count(root, "nodes"); i++)
        check_ancestry(gltf, i);
    if (itg_entry_ok(root))
        choose_scene(gltf);
}

/* The node's mesh goes to a child for each instance. */
static void add_instances(itg_gltf *gltf, const itg_entry *instancing, int index) {
    itg_scene *scene = gltf->scene;
    itg_entry attributes = itg_entry_member(instancing, "attributes");
    itg_gltf_numbers at = itg_gltf_read_floats(gltf, &attributes, "TRANSLATION", 3, 3);
    itg_gltf_numbers turns = itg_gltf_read_floats(gltf, &attributes, "ROTATION", 4, 4);
    itg_gltf_numbers sizes = itg_gltf_read_floats(gltf, &attributes, "SCALE", 3, 3);
    int count = itg_maxi(at.count, itg_maxi(turns.count, sizes.count));
    if ((at.floats && at.count < count) || (turns.floats && turns.count < count) ||
        (sizes.floats && sizes.count < count))
        itg_entry_fail(&attributes, "they differ in their counts");
    if (count > ITG_MAX_SCENE_NODES - scene->nodes.count)
        itg_entry_fail(&attributes, "they would make more than %d nodes", ITG_MAX_SCENE_NODES);

    for (int i = 0; i < count && itg_entry_ok(instancing); i++) {
        itg_scene_add_node(scene, "instance", index);
        itg_scene_node *node = &itg_last(&scene->nodes);
        node->shown = true;
        node->mesh = scene->nodes.items[index].mesh;
        if (at.floats)
            node->transform.position = ((const itg_vec3 *)at.floats)[i];
        if (turns.floats)
            node->transform.rotation = quat_of(turns.floats + 4 * (size_t)i);
        if (sizes.floats)
            node->transform.scale = ((const itg_vec3 *)sizes.floats)[i];
    }
    if (count > 0)
        scene->nodes.items[index].mesh = ITG_NONE;
}

static json_t *components_of(const itg_gltf *gltf, const itg_entry *entry) {
    int camera = itg_gltf_index(gltf, entry, "camera", "cameras");
    itg_entry light = itg_gltf_extension(entry, "KHR_lights_punctual");
    json_t *components = json_pack("{so* so*}", "camera", camera == ITG_NONE ? NULL : itg_gltf_camera(gltf, camera),
                                   "light", light.json ? itg_gltf_light(gltf, &light) : NULL);

    json_t *extras = (json_t *)itg_entry_get(entry, "extras");
    if (extras && !json_is_object(extras))
        json_object_set_new(components, "properties", json_pack("{s{sO}}", "values", "extras", extras));
    else if (json_object_size(extras) > 0)
        json_object_set_new(components, "properties", json_pack("{sO}", "values", extras));
    return components;
}

static void furnish_node(itg_gltf *gltf, int index) {
    itg_entry entry = itg_gltf_item(gltf, "nodes", index);
    itg_scene_node *node = &gltf->scene->nodes.items[index];
    node->components = components_of(gltf, &entry);
    if (node->mesh == ITG_NONE || !node->shown)
        return;

    const itg_model_mesh *mesh = &gltf->scene->meshes.items[node->mesh];
    if (!mesh->joints)
        node->skin = ITG_NONE;
    if (mesh->target_count > 0 && itg_entry_get(&entry, "weights")) {
        float *weights = itg_gltf_block(gltf, &entry, (uint64_t)mesh->target_count, sizeof *weights);
        if (weights && itg_gltf_floats(&entry, "weights", mesh->target_count, weights))
            node->weights = weights;
    }

    itg_entry instancing = itg_gltf_extension(&entry, "EXT_mesh_gpu_instancing");
    if (instancing.json)
        add_instances(gltf, &instancing, index);
}

void itg_gltf_furnish_nodes(itg_gltf *gltf) {
    itg_scene *scene = gltf->scene;
    for (int i = 0; i < itg_entry_count(&gltf->root, "nodes"); i++)
        furnish_node(gltf, i);

    bool only_meshes = scene->nodes.count == 0 && itg_entry_count(&gltf->root, "scenes") == 0;
    for (int i = 0; only_meshes && i < scene->meshes.count; i++) {
        itg_scene_add_node(scene, "", ITG_NONE);
        itg_last(&scene->nodes).mesh = i;
        itg_last(&scene->nodes).shown = true;
    }
}
