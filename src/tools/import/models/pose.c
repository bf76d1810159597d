/* Clips in our format, and where they and the skins put a scene's triangles. */
#include "sim/animation/deform.h"
#include "tools/import/models/convert.h"

static void add_track(json_t *file, const char *node, const itg_scene_keys *keys) {
    static const char *const fields[] = {"position", "rotation", "scale", "morph"};
    static const itg_interpolation kinds[] = {ITG_KEY_LINEAR, ITG_KEY_STEP, ITG_KEY_CURVE};
    json_t *track = itg_clip_add_track(file, node, fields[keys->field], kinds[keys->kind]);
    size_t width = (size_t)keys->width, size = width * sizeof(float);
    for (size_t i = 0; i < (size_t)keys->count; i++) {
        if (keys->kind == ITG_KEYS_CUBIC) {
            const float *in = keys->values + 3 * i * width;
            itg_track_add_key(track, keys->times[i], keys->width, in + width, in, in + 2 * width);
            continue;
        }

        /* Baked clips key every bone in every frame. A key that is the same as those around it says nothing. */
        const float *value = keys->values + i * width;
        bool idle = i > 0 && memcmp(value, value - width, size) == 0 &&
                    (i + 1 == (size_t)keys->count || memcmp(value, value + width, size) == 0);
        if (!idle)
            itg_track_add_key(track, keys->times[i], keys->width, value, NULL, NULL);
    }
}

json_t *itg_convert_clip(const itg_tree *tree, const itg_scene_clip *clip) {
    json_t *file = itg_clip_json(clip->duration, ITG_LOOP_REPEAT);
    for (int i = 0; i < clip->track_count; i++)
        add_track(file, tree->nodes[clip->tracks[i].node].path, &clip->tracks[i]);
    return file;
}

static bool apply_clip(itg_scene_pose *pose, const itg_scene_clip *source, float time, itg_transform *locals,
                       itg_error *error) {
    json_t *file = itg_convert_clip(pose->tree, source);
    itg_clip *clip = itg_clip_new(file, error);
    json_decref(file);
    if (!clip)
        return itg_fail_in(error, "the clip '%s'", source->name);

    for (int i = 0; i < clip->track_count; i++) {
        int node = source->tracks[i].node;
        if (itg_track_pose(&clip->tracks[i], time, &locals[node]))
            continue;
        float *weights = itg_scene_block(pose->tree->scene, (size_t)clip->tracks[i].width, sizeof *weights);
        itg_track_sample(&clip->tracks[i], time, weights);
        pose->morphs[node] = weights;
    }
    itg_clip_free(clip);
    return true;
}

/* In the world. The caller frees them. */
static itg_vec3 *posed_vertices(const itg_scene_pose *pose, int index) {
    const itg_scene *scene = pose->tree->scene;
    const itg_scene_node *node = &scene->nodes.items[index];
    const itg_model_mesh *mesh = &scene->meshes.items[node->mesh];
    const itg_scene_skin *skin = node->skin == ITG_NONE ? NULL : &scene->skins.items[node->skin];

    float morphs[ITG_MAX_MORPH_TARGETS];
    for (int i = 0; i < mesh->target_count; i++)
        morphs[i] = pose->morphs[index] ? pose->morphs[index][i] : mesh->targets[i].weight;
    itg_affine *palette = skin ? itg_new_array(itg_affine, skin->joint_count) : NULL;
    for (int i = 0; skin && i < skin->joint_count; i++)
        palette[i] = itg_affine_mul(&pose->matrices[skin->joints[i]], &skin->inverse_binds[i]);

    itg_vec3 *positions = itg_new_array(itg_vec3, mesh->vertex_count + 1);
    itg_deform(mesh, mesh->target_count > 0 ? morphs : NULL, palette, (itg_deformed){positions});
    for (int i = 0; !skin && i < mesh->vertex_count; i++)
        positions[i] = itg_affine_point(&pose->matrices[index], positions[i]);
    itg_free(palette);
    return positions;
}

static bool measure(itg_scene_pose *pose, itg_error *error) {
    const itg_scene *scene = pose->tree->scene;
    double x = 0, y = 0, z = 0;
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (const int *index = pose->tree->order; index < pose->tree->order + pose->tree->count; index++) {
        int mesh = scene->nodes.items[*index].mesh,
            corners = mesh == ITG_NONE ? 0 : scene->meshes.items[mesh].index_count;
        if (corners == 0)
            continue;

        itg_vec3 *positions = posed_vertices(pose, *index);
        for (int i = 0; i < corners; i++) {
            itg_vec3 corner = positions[scene->meshes.items[mesh].indices[i]];
            bounds = itg_aabb_include(bounds, corner);
            x += corner.x;
            y += corner.y;
            z += corner.z;
        }
        pose->triangles += corners / 3;
        itg_free(positions);
        if (!(fabs(x) + fabs(y) + fabs(z) < 1e24) || !(itg_length(itg_sub(bounds.max, bounds.min)) < 1e12f))
            return itg_fail(error, "'%s' is placed or scaled beyond what numbers can hold",
                            pose->tree->nodes[*index].path);
    }

    double corners = 3 * (double)pose->triangles;
    if (pose->triangles > 0) {
        pose->bounds = bounds;
        pose->centroid = itg_v3((float)(x / corners), (float)(y / corners), (float)(z / corners));
    }
    return true;
}

bool itg_pose_scene(const itg_tree *tree, const itg_scene_clip *clip, float time, itg_scene_pose *pose,
                    itg_error *error) {
    itg_scene *scene = tree->scene;
    size_t count = (size_t)scene->nodes.count;
    *pose = (itg_scene_pose){tree, itg_scene_block(scene, count, sizeof(itg_affine)),
                             (const float **)itg_scene_block(scene, count, sizeof(float *))};
    itg_transform *locals = itg_scene_block(scene, count, sizeof *locals);
    for (size_t i = 0; i < count; i++) {
        locals[i] = scene->nodes.items[i].transform;
        pose->morphs[i] = scene->nodes.items[i].weights;
    }
    if (clip && !apply_clip(pose, clip, time, locals, error))
        return false;

    for (const int *index = tree->order; index < tree->order + tree->count; index++) {
        int parent = scene->nodes.items[*index].parent;
        itg_affine local = itg_affine_from(locals[*index]), *world = &pose->matrices[*index];
        *world = parent == ITG_NONE ? local : itg_affine_mul(&pose->matrices[parent], &local);
        if (!itg_vec3_finite(itg_add(itg_add(world->x, world->y), itg_add(world->z, world->origin))))
            return itg_fail(error, "'%s' is placed or scaled beyond what numbers can hold", tree->nodes[*index].path);
    }
    return measure(pose, error);
}
