/* Skins, and the weights that tie vertices to their joints. */
#include "tools/import/models/gltf.h"

enum { SKIN_NAMES = 4, MOST_WEIGHT_SETS = 16 };

/* ---- Skins ---- */

/* A joint should be in the scene. One that is not is brought in, as a bare bone. */
static void show_bone(itg_scene *scene, int node) {
    for (; node != ITG_NONE && !scene->nodes.items[node].shown; node = scene->nodes.items[node].parent) {
        scene->nodes.items[node].shown = true;
        scene->nodes.items[node].mesh = ITG_NONE;
    }
}

static void read_skin(itg_gltf *gltf, const itg_entry *entry) {
    int count = itg_entry_count(entry, "joints");
    if (count == 0 || count > ITG_MAX_MODEL_JOINTS)
        itg_entry_fail(entry, "joints: expected from 1 to %d, but there are %d", ITG_MAX_MODEL_JOINTS, count);
    itg_gltf_numbers matrices = itg_gltf_read_floats(gltf, entry, "inverseBindMatrices", 16, 16);
    if (matrices.floats && matrices.count < count)
        itg_entry_fail(entry, "it has %d joints, but only %d inverse bind matrices", count, matrices.count);

    int *joints = itg_gltf_block(gltf, entry, (uint64_t)count, sizeof *joints);
    itg_affine *binds = itg_gltf_block(gltf, entry, (uint64_t)count, sizeof *binds);
    for (int i = 0; joints && binds && i < count; i++) {
        joints[i] = itg_gltf_index_at(gltf, entry, "joints", i, "nodes");
        binds[i] = matrices.floats ? itg_gltf_matrix(matrices.floats + 16 * (size_t)i) : ITG_AFFINE_IDENTITY;
    }

    const char *name = itg_scene_name(gltf->scene, SKIN_NAMES, itg_entry_text(entry, "name", ""), "skin");
    if (itg_entry_ok(entry))
        itg_push(&gltf->scene->skins, (itg_scene_skin){name, count, joints, binds});
}

void itg_gltf_read_skins(itg_gltf *gltf) {
    itg_scene *scene = gltf->scene;
    for (int i = 0; i < itg_entry_count(&gltf->root, "skins"); i++) {
        itg_entry entry = itg_gltf_item(gltf, "skins", i);
        read_skin(gltf, &entry);
    }

    /* The smallest of a mesh's skins is the one that its weights must fit. */
    int mesh_count = itg_entry_count(&gltf->root, "meshes");
    gltf->mesh_skins = itg_scene_block(scene, (size_t)mesh_count, sizeof(int));
    for (int i = 0; i < mesh_count; i++)
        gltf->mesh_skins[i] = ITG_NONE;
    bool *used = itg_scene_block(scene, (size_t)scene->skins.count, sizeof *used);
    itg_each (node, &scene->nodes) {
        if (!itg_entry_ok(&gltf->root) || !node->shown || node->mesh == ITG_NONE || node->skin == ITG_NONE)
            continue;
        const itg_scene_skin *skin = &scene->skins.items[node->skin];
        int *least = &gltf->mesh_skins[node->mesh];
        if (*least == ITG_NONE || skin->joint_count < scene->skins.items[*least].joint_count)
            *least = node->skin;
        for (int i = 0; !used[node->skin] && i < skin->joint_count; i++)
            show_bone(scene, skin->joints[i]);
        used[node->skin] = true;
    }
}

/* ---- Weights ---- */

typedef struct {
    itg_gltf *gltf;
    const itg_entry *attributes;
    const itg_scene_skin *skin;
    int set_count;
    const uint32_t *joints[MOST_WEIGHT_SETS];
    const float *weights[MOST_WEIGHT_SETS];
    int reduced, weightless; /* vertices */
} weighing;

typedef struct {
    uint32_t joint;
    float weight;
} influence;

static void read_sets(weighing *w, int vertex_count) {
    for (; w->set_count < MOST_WEIGHT_SETS; w->set_count++) {
        char joints_key[32], weights_key[32];
        snprintf(joints_key, sizeof joints_key, "JOINTS_%d", w->set_count);
        snprintf(weights_key, sizeof weights_key, "WEIGHTS_%d", w->set_count);
        itg_gltf_numbers joints = itg_gltf_read_wholes(w->gltf, w->attributes, joints_key, 4);
        itg_gltf_numbers weights = itg_gltf_read_floats(w->gltf, w->attributes, weights_key, 4, 4);
        if (!joints.wholes && !weights.floats)
            return;
        if (joints.count != vertex_count || weights.count != vertex_count)
            itg_entry_fail(w->attributes, "%s and %s have %d and %d elements, but there are %d positions", joints_key,
                           weights_key, joints.count, weights.count, vertex_count);
        w->joints[w->set_count] = joints.wholes;
        w->weights[w->set_count] = weights.floats;
    }
}

static bool is_sound(const weighing *w, int vertex, influence one) {
    if (one.joint >= (uint32_t)w->skin->joint_count)
        return itg_entry_fail(w->attributes, "vertex %d is tied to joint %u, but the skin '%s' has only %d", vertex,
                              one.joint, w->skin->name, w->skin->joint_count);
    if (one.weight >= 0 && one.weight <= ITG_GLTF_LARGEST)
        return true;

    int node = w->skin->joints[one.joint];
    return itg_entry_fail(w->attributes, "vertex %d has %s weight for the bone '%s' (nodes[%d])", vertex,
                          one.weight < 0 ? "a negative" : "an undefined or endless",
                          w->gltf->scene->nodes.items[node].name, node);
}

static int heavier_first(const void *a, const void *b) {
    return ITG_COMPARE(((const influence *)b)->weight, ((const influence *)a)->weight);
}

/* Returns how many joints pull on the vertex. */
static int list_influences(const weighing *w, int vertex, influence *all) {
    int count = 0;
    for (int i = 0; i < 4 * w->set_count; i++) {
        size_t at = 4 * (size_t)vertex + (size_t)(i % 4);
        influence one = {w->joints[i / 4][at], w->weights[i / 4][at]};
        if ((one.weight <= 0 && one.weight > -1e-6f) || !is_sound(w, vertex, one))
            continue;

        int same = 0;
        while (same < count && all[same].joint != one.joint)
            same++;
        if (same < count)
            all[same].weight += one.weight;
        else
            all[count++] = one;
    }
    itg_sort(all, count, sizeof *all, heavier_first);
    return count;
}

static void weigh_vertex(weighing *w, int vertex, uint16_t joints[4], float weights[4]) {
    influence all[4 * MOST_WEIGHT_SETS];
    int count = list_influences(w, vertex, all);
    w->reduced += count > 4;
    w->weightless += count == 0;
    if (count == 0)
        all[count++] = (influence){w->joints[0][4 * (size_t)vertex] % (uint32_t)w->skin->joint_count, 1};

    float sum = 0;
    for (int i = 0; i < itg_mini(count, 4); i++)
        sum += all[i].weight;
    for (int i = 0; i < itg_mini(count, 4); i++) {
        joints[i] = (uint16_t)all[i].joint;
        weights[i] = all[i].weight / sum;
    }
}

void itg_gltf_read_weights(itg_gltf *gltf, const itg_entry *attributes, const itg_scene_skin *skin,
                           itg_surface_draft *surface) {
    weighing w = {gltf, attributes, skin};
    read_sets(&w, surface->vertex_count);
    if (w.set_count == 0)
        return;

    uint16_t(*joints)[4] = itg_gltf_block(gltf, attributes, (uint64_t)surface->vertex_count, sizeof *joints);
    float(*weights)[4] = itg_gltf_block(gltf, attributes, (uint64_t)surface->vertex_count, sizeof *weights);
    for (int i = 0; i < surface->vertex_count && itg_entry_ok(attributes); i++)
        weigh_vertex(&w, i, joints[i], weights[i]);
    surface->joints = (const uint16_t(*)[4])joints;
    surface->weights = (const float(*)[4])weights;

    const char *mesh = attributes->parent->parent->label;
    if (w.reduced > 0)
        itg_scene_warn(gltf->scene, "%s: %d vertices have more than four weights, and keep the four heaviest", mesh,
                       w.reduced);
    if (w.weightless > 0 && itg_entry_ok(attributes))
        itg_scene_warn(gltf->scene, "%s: %d vertices have no weight in the skin '%s', and follow their first bone",
                       mesh, w.weightless, skin->name);
}
