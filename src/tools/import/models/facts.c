/* What `integral inspect` says of a model. */
#include "tools/import/models/convert.h"

static json_t *json_vec3(itg_vec3 v) {
    return itg_json_floats((const float[]){v.x, v.y, v.z}, 3);
}

static void put_pose(json_t *facts, const itg_scene_pose *pose) {
    itg_put_whole(facts, "triangles", pose->triangles);
    json_object_set_new(facts, "bounds", json_pack("[oo]", json_vec3(pose->bounds.min), json_vec3(pose->bounds.max)));
    itg_put_vec3(facts, "centroid", pose->centroid);
}

static void put_contents(json_t *facts, const itg_tree *tree) {
    const itg_scene *scene = tree->scene;
    itg_map joints = {0};
    itg_each (skin, &scene->skins)
        for (int i = 0; i < skin->joint_count; i++)
            itg_map_put(&joints, (uint64_t)skin->joints[i] + 1);
    itg_put_whole(facts, "joints", joints.count);
    itg_map_free(&joints);

    json_t *clips = itg_put_list(facts, "clips"), *durations = itg_put_list(facts, "durations");
    itg_each (clip, &scene->clips) {
        json_array_append_new(clips, json_string(clip->name));
        json_array_append_new(durations, itg_json_float(clip->duration));
    }

    json_t *meshes = itg_put_list(facts, "meshes"), *materials = itg_put_list(facts, "materials");
    itg_each (mesh, &scene->meshes)
        json_array_append_new(meshes, json_string(mesh->name));
    itg_each (material, &scene->materials)
        json_array_append_new(materials, json_string(material->name));
    json_t *nodes = itg_put_list(facts, "nodes");
    for (int i = 0; i < scene->nodes.count; i++)
        json_array_append_new(nodes, tree->nodes[i].path ? json_string(tree->nodes[i].path) : json_null());
}

static void put_matrices(json_t *facts, const itg_scene_pose *pose) {
    json_t *matrices = itg_put_list(facts, "matrices");
    for (int i = 0; i < pose->tree->scene->nodes.count; i++) {
        itg_affine m = pose->matrices[i];
        const float columns[16] = {m.x.x, m.x.y, m.x.z, 0, m.y.x,      m.y.y,      m.y.z,      0,
                                   m.z.x, m.z.y, m.z.z, 0, m.origin.x, m.origin.y, m.origin.z, 1};
        json_array_append_new(matrices, pose->tree->nodes[i].path ? itg_json_floats(columns, 16) : json_null());
    }
}

static bool inspect_scene(itg_scene *scene, itg_inspection asked, json_t *facts, itg_error *error) {
    if (asked.posed && (asked.clip < 0 || asked.clip >= scene->clips.count))
        return itg_fail(error, "there is no clip %d; it has %d, counted from 0", asked.clip, scene->clips.count);

    itg_tree tree;
    itg_scene_pose pose;
    if (!itg_tree_build(&tree, scene, error) ||
        !itg_pose_scene(&tree, asked.posed ? &scene->clips.items[asked.clip] : NULL, asked.time, &pose, error))
        return false;

    put_pose(facts, &pose);
    put_contents(facts, &tree);
    if (asked.posed) {
        itg_put_whole(facts, "clip", asked.clip);
        itg_put_number(facts, "time", asked.time);
        put_matrices(facts, &pose);
    }
    return true;
}

bool itg_inspect_model(const char *path, itg_inspection asked, json_t *facts, itg_error *error) {
    itg_conversion how = {.level = "model", .folder = "models", .log = asked.log};
    itg_bundle bundle = itg_bundle_new();
    itg_scene scene;
    bool ok = itg_read_scene(&scene, path, &how, &bundle, error) &&
              (inspect_scene(&scene, asked, facts, error) || itg_fail_in(error, "%s", path));
    itg_scene_free(&scene);
    itg_bundle_free(&bundle);
    return ok;
}
