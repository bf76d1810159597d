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

typedef struct {
    itg_aabb bounds;
    double x, y, z, area; /* sums over the corners, and over the triangles */
    itg_vec3 normal;
} totals;

static void add_mesh(const itg_scene_pose *pose, int index, const itg_model_mesh *mesh, totals *sums) {
    const itg_affine *matrix = &pose->matrices[index];
    float side = itg_dot(itg_cross(matrix->x, matrix->y), matrix->z) < 0 ? -1 : 1;
    itg_vec3 *positions = posed_vertices(pose, index);
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        itg_vec3 a = positions[at[0]], b = positions[at[1]], c = positions[at[2]];
        itg_vec3 normal = itg_cross(itg_sub(b, a), itg_sub(c, a));
        sums->bounds = itg_aabb_include(itg_aabb_include(itg_aabb_include(sums->bounds, a), b), c);
        sums->x += (double)a.x + b.x + c.x;
        sums->y += (double)a.y + b.y + c.y;
        sums->z += (double)a.z + b.z + c.z;
        sums->area += itg_length(normal);
        sums->normal = itg_add_scaled(sums->normal, normal, side);
    }
    itg_free(positions);
}

static bool measure(itg_scene_pose *pose, itg_error *error) {
    const itg_scene *scene = pose->tree->scene;
    totals sums = {ITG_AABB_EMPTY};
    for (const int *index = pose->tree->order; index < pose->tree->order + pose->tree->count; index++) {
        int mesh = scene->nodes.items[*index].mesh;
        if (mesh == ITG_NONE || scene->meshes.items[mesh].index_count == 0)
            continue;

        add_mesh(pose, *index, &scene->meshes.items[mesh], &sums);
        pose->triangles += scene->meshes.items[mesh].index_count / 3;
        if (!isfinite(sums.x + sums.y + sums.z) || !(itg_length(sums.bounds.min) + itg_length(sums.bounds.max) < 1e12f))
            return itg_fail(error, "'%s' is placed or scaled beyond what numbers can hold",
                            pose->tree->nodes[*index].path);
    }

    double corners = 3 * (double)pose->triangles;
    if (pose->triangles > 0) {
        pose->bounds = sums.bounds;
        pose->centroid = itg_v3((float)(sums.x / corners), (float)(sums.y / corners), (float)(sums.z / corners));
    }
    if (sums.area > 1e-20 && isfinite(sums.area))
        pose->facing = itg_scale(sums.normal, (float)(1 / sums.area));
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
