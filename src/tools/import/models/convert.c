#include "tools/import/models/convert.h"

#include "core/base/hash.h"
#include "core/base/text.h"

enum { CLIP_NAMES = 5 };

bool itg_read_scene(itg_scene *scene, const char *path, const itg_conversion *how, itg_bundle *bundle,
                    itg_error *error) {
    *scene = (itg_scene){path, how, bundle};
    if (itg_has_suffix(path, ".obj"))
        return itg_read_obj(scene, path, error);
    if (itg_has_suffix(path, ".gltf") || itg_has_suffix(path, ".glb"))
        return itg_read_gltf(scene, path, error);
    return itg_read_foreign(scene, path, error);
}

/* ---- Files ---- */

static const itg_model_skin *name_joints(const itg_tree *tree) {
    itg_scene *scene = tree->scene;
    itg_model_skin *skins = itg_scene_block(scene, (size_t)scene->skins.count, sizeof *skins);
    for (int i = 0; i < scene->skins.count; i++) {
        const itg_scene_skin *skin = &scene->skins.items[i];
        const char **paths = (const char **)itg_scene_block(scene, (size_t)skin->joint_count, sizeof *paths);
        for (int k = 0; k < skin->joint_count; k++)
            paths[k] = tree->nodes[skin->joints[k]].path ? tree->nodes[skin->joints[k]].path : "";
        skins[i] = (itg_model_skin){skin->name, skin->joint_count, paths, skin->inverse_binds};
    }
    return skins;
}

/* The data's name changes with its contents, so a running game never pairs one version's text with another's data. */
static bool add_model(const itg_tree *tree, itg_path *path, itg_error *error) {
    const itg_scene *scene = tree->scene;
    itg_model model = {scene->meshes.items, scene->materials.items, name_joints(tree),
                       scene->meshes.count, scene->materials.count, scene->skins.count};
    itg_buffer data = {0}, text = {0};
    itg_model_write_data(&model, &data);

    char suffix[32];
    snprintf(suffix, sizeof suffix, ".%.8s.bin",
             itg_id_print(itg_hash(itg_buffer_text(&data), (size_t)data.count, 0)).text);
    itg_path data_path = itg_bundle_free_path(scene->bundle, scene->how->folder, scene->how->level, suffix);
    *path = itg_bundle_free_path(scene->bundle, scene->how->folder, scene->how->level, ITG_MODEL_SUFFIX);
    itg_model_write(&model, data_path.text, &data, &text);

    bool fits = data.count <= ITG_FILE_MAX;
    itg_transaction_write(&scene->bundle->files, data_path.text, itg_buffer_text(&data), (size_t)data.count);
    itg_transaction_write(&scene->bundle->files, path->text, text.items, (size_t)text.count);
    itg_array_free(&data);
    itg_array_free(&text);
    return fits || itg_fail(error, "its meshes take more than %d MiB", ITG_FILE_MAX >> 20);
}

static bool add_clip(const itg_tree *tree, const itg_scene_clip *source, json_t *animator, itg_error *error) {
    itg_scene *scene = tree->scene;
    json_t *file = itg_convert_clip(tree, source);
    itg_clip *clip = itg_clip_new(file, error);
    if (clip) {
        const char *name = itg_scene_name(scene, CLIP_NAMES, source->name, "clip");
        itg_path path = itg_bundle_free_path(scene->bundle, scene->how->folder, name, ITG_CLIP_SUFFIX);
        itg_buffer text = {0};
        itg_print_clip(&text, file);
        itg_transaction_write(&scene->bundle->files, path.text, text.items, (size_t)text.count);
        itg_put_text(json_object_get(animator, "clips"), name, path.text);
        if (itg_same_letters(name, "idle") || scene->clips.count == 1)
            itg_put_text(animator, "clip", name);
        itg_array_free(&text);
        itg_clip_free(clip);
    }
    json_decref(file);
    return clip || itg_fail_in(error, "the clip '%s'", source->name);
}

/* ---- The prefab ---- */

static json_t *add_node(itg_bundle *bundle, itg_id id, itg_id parent, int order, const char *name) {
    json_t *node =
        json_pack("{ss si ss*}", "name", name, "order", order, "parent", parent ? itg_id_print(parent).text : NULL);
    json_object_set_new(bundle->prefab, itg_id_print(id).text, node);
    return node;
}

static void add_skin(json_t *description, const char *name, int depth) {
    itg_buffer way_up = {0};
    for (int i = 0; i < depth; i++)
        itg_append_text(&way_up, i > 0 ? "/.." : "..");
    json_object_set_new(description, "skin", json_pack("{ss ss}", "name", name, "skeleton", way_up.items));
    itg_array_free(&way_up);
}

static void add_mesh(const itg_tree *tree, int index, const char *model, json_t *description) {
    const itg_scene_node *node = &tree->scene->nodes.items[index];
    const itg_model_mesh *mesh = &tree->scene->meshes.items[node->mesh];
    if (mesh->index_count == 0)
        return;
    if (tree->nodes[index].solid)
        json_object_set_new(description, "mesh_collider", json_pack("{ss ss}", "model", model, "mesh", mesh->name));
    if (tree->nodes[index].unseen)
        return;

    json_object_set_new(description, "model",
                        json_pack("{ss ss so*}", "file", model, "mesh", mesh->name, "weights",
                                  node->weights ? itg_json_floats(node->weights, mesh->target_count) : NULL));
    if (node->skin != ITG_NONE)
        add_skin(description, tree->scene->skins.items[node->skin].name, tree->nodes[index].depth);
}

static void describe_node(const itg_tree *tree, int index, const char *model) {
    const itg_scene_node *node = &tree->scene->nodes.items[index];
    const itg_tree_node *own = &tree->nodes[index];
    itg_bundle *bundle = tree->scene->bundle;
    json_t *description = add_node(bundle, own->id, node->parent == ITG_NONE ? tree->top : tree->nodes[node->parent].id,
                                   index, own->name);
    itg_put_vec3(description, "position", node->transform.position);
    itg_put_quat(description, "rotation", node->transform.rotation);
    itg_put_vec3(description, "scale", node->transform.scale);
    if (node->mesh != ITG_NONE)
        add_mesh(tree, index, model, description);
    if (node->components && !tree->scene->how->art_only)
        json_object_update(description, node->components);

    /* An enabled camera would take the game's view, so it waits on a child of its own. */
    json_t *camera = json_object_get(description, "camera");
    if (camera) {
        const char *name = itg_scene_name(tree->scene, own->id, "camera", "");
        json_t *holder = add_node(bundle, itg_hash("camera", strlen("camera"), own->id) | 1, own->id, -1, name);
        itg_put_flag(holder, "enabled", false);
        json_object_set(holder, "camera", camera);
        json_object_del(description, "camera");
    }
}

static bool convert_scene(itg_scene *scene, itg_error *error) {
    itg_tree tree;
    itg_scene_pose rest;
    itg_path model = {""};
    if (!itg_tree_build(&tree, scene, error) || !itg_pose_scene(&tree, NULL, 0, &rest, error) ||
        (scene->meshes.count > 0 && !add_model(&tree, &model, error)))
        return false;

    itg_bundle *bundle = scene->bundle;
    bundle->prefab = json_object();
    bundle->extent = rest.bounds;
    bundle->facing = rest.facing;
    json_t *top = add_node(bundle, tree.top, 0, 0, scene->how->level);
    for (int i = 0; i < tree.count; i++)
        describe_node(&tree, tree.order[i], model.text);

    bool animated = scene->clips.count > 0 && !scene->how->art_only;
    if (animated)
        json_object_set_new(top, "animator", json_pack("{s{}}", "clips"));
    for (int i = 0; animated && i < scene->clips.count; i++)
        if (!add_clip(&tree, &scene->clips.items[i], json_object_get(top, "animator"), error))
            return false;

    if (!scene->how->art_only)
        itg_convert_level(&rest, scene->how->level);
    return true;
}

static bool convert(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error) {
    itg_scene scene;
    bool ok = itg_read_scene(&scene, path, how, bundle, error) &&
              (convert_scene(&scene, error) || itg_fail_in(error, "%s", path));
    itg_scene_free(&scene);
    return ok;
}

#define MODEL_IMPORTER(name, ...)                                                                                      \
    {name, (const char *const[]){__VA_ARGS__, NULL}, .convert = convert, .inspect_model = itg_inspect_model}

const itg_importer itg_gltf_importer = MODEL_IMPORTER("gltf", ".gltf", ".glb");
const itg_importer itg_obj_importer = MODEL_IMPORTER("obj", ".obj");
const itg_importer itg_fbx_importer = MODEL_IMPORTER("fbx", ".fbx");
const itg_importer itg_blend_importer = MODEL_IMPORTER("blend", ".blend");
