/* The `skin` component, and finding its bones. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "sim/animation/state.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"

/* Where a skin's bones are named: in its own list, or in its model's file. */
typedef struct {
    const itg_bone_list *listed;
    const itg_model_skin *imported; /* or NULL */
    int count;
} bone_names;

const itg_bone_list *itg_brush_bones(itg_store *store, const itg_skin *skin) {
    const itg_bone_list *listed = itg_bone_list_of(store, skin->bones, NULL);
    return listed->bones.count > 0 ? listed : &itg_weight_list_of(store, skin->weights, NULL)->named;
}

static const char *path_of(const bone_names *names, int index) {
    bool from_file = names->imported && names->listed->bones.count == 0;
    return from_file ? names->imported->joints[index] : names->listed->bones.items[index].path;
}

static bool find_names(const itg_world *world, itg_node node, const itg_skin *skin, bone_names *names,
                       itg_error *error) {
    *names = (bone_names){itg_brush_bones(itg_world_store(world), skin)};
    names->count = names->listed->bones.count;
    if (itg_get(world, node, &itg_brush_type))
        return true;

    const itg_model *model;
    const itg_model_mesh *mesh = itg_node_mesh(world, node, &model, error);
    if (!mesh)
        return false;
    names->imported = itg_model_find_skin(model, itg_text(world, skin->name), error);
    if (!names->imported && (names->count == 0 || skin->name))
        return false;

    if (names->imported && names->count == 0)
        names->count = names->imported->joint_count;
    return names->count >= mesh->joint_count || itg_fail(error, "the mesh '%s' follows %d bones, but the skin has %d",
                                                         mesh->name, mesh->joint_count, names->count);
}

/* With no `skeleton`: the nearest node, from the skin's own up, below which most of the bones are. It looks no
 * further up than an animator, so as not to borrow another actor's. */
static itg_node skeleton_of(const itg_world *world, itg_node node, const itg_skin *skin, const bone_names *names) {
    if (skin->skeleton)
        return itg_follow_path(world, node, itg_text(world, skin->skeleton));

    itg_node best = node;
    int most = 0;
    for (itg_node above = node; above.slot && most < names->count; above = itg_parent(world, above)) {
        int found = 0;
        for (int i = 0; i < names->count; i++)
            found += itg_follow_path(world, above, path_of(names, i)).slot != 0;
        best = found > most ? above : best;
        most = itg_maxi(most, found);
        if (most > 0 && itg_get(world, above, &itg_animator_type))
            break;
    }
    return best;
}

static itg_rig kept_rig(const itg_world *world, const itg_skin *skin) {
    itg_bytes bytes = itg_store_get(itg_world_store(world), skin->rig);
    return (itg_rig){bytes.data, (int)(bytes.size / sizeof(itg_bone)), skin->rig_stamp};
}

/* A bone that was measured before keeps that bind, as it may have been posed since. */
static itg_bone measured_bone(const itg_world *world, itg_node node, itg_node bone, itg_rig old) {
    for (int i = 0; i < old.count; i++)
        if (old.bones[i].measured && itg_same_node(old.bones[i].node, bone))
            return old.bones[i];

    itg_affine placed = itg_world_matrix(world, bone), own = itg_world_matrix(world, node), back;
    own.origin = itg_sub(own.origin, placed.origin);
    placed.origin = itg_v3(0, 0, 0);
    itg_affine_invert(&placed, &back);
    return (itg_bone){bone, itg_affine_mul(&back, &own), 1};
}

/* On failure `bones` holds what could be found. */
static bool find_bones(const itg_world *world, itg_node node, const itg_skin *skin, itg_bones *bones,
                       itg_error *error) {
    bone_names names;
    bones->count = 0;
    if (!find_names(world, node, skin, &names, error))
        return false;

    itg_node skeleton = skeleton_of(world, node, skin, &names);
    if (!skeleton.slot)
        return itg_fail(error, "skeleton: there is no node at '%s'", itg_text(world, skin->skeleton));

    bool whole = true;
    for (int i = 0; i < names.count; i++) {
        itg_bone bone = {itg_follow_path(world, skeleton, path_of(&names, i)), ITG_AFFINE_IDENTITY};
        if (!bone.node.slot)
            whole = whole && itg_fail(error, "there is no bone '%s' below '%s'", path_of(&names, i),
                                      itg_node_name(world, skeleton));
        else if (i < names.listed->bones.count && names.listed->bones.items[i].bound)
            bone.inverse_bind = names.listed->bones.items[i].inverse_bind;
        else if (names.imported && i < names.imported->joint_count)
            bone.inverse_bind = names.imported->inverse_binds[i];
        else
            bone = measured_bone(world, node, bone.node, kept_rig(world, skin));
        itg_push(bones, bone);
    }
    return whole;
}

static uint64_t stamp_of(const itg_world *world, itg_node node, const itg_skin *skin) {
    const itg_node_model *model = itg_get(world, node, &itg_model_type);
    uint64_t sources[] = {skin->name,
                          skin->skeleton,
                          skin->bones,
                          skin->weights,
                          model && model->file ? itg_world_file(world, itg_text(world, model->file), NULL) : 0,
                          model ? model->mesh : 0};
    return itg_hash(sources, sizeof sources, 0);
}

static bool is_current(const itg_world *world, itg_rig rig, uint64_t stamp) {
    for (int i = 0; i < rig.count; i++)
        __builtin_prefetch(&rig.bones[i]);
    for (int i = 0; i < rig.count; i++)
        if (!itg_alive(world, rig.bones[i].node))
            return false;
    return rig.count > 0 && rig.stamp == stamp;
}

itg_rig itg_rig_of(const itg_world *world, itg_node node, itg_bones *scratch) {
    const itg_skin *skin = itg_get(world, node, &itg_skin_type);
    if (!skin)
        return (itg_rig){0};

    itg_rig kept = kept_rig(world, skin);
    uint64_t stamp = stamp_of(world, node, skin);
    if (is_current(world, kept, stamp))
        return kept;
    find_bones(world, node, skin, scratch, NULL);
    return (itg_rig){scratch->items, scratch->count, stamp};
}

void itg_keep_rig(itg_world *world, itg_node node, itg_bones *scratch) {
    itg_skin *skin = itg_get(world, node, &itg_skin_type);
    uint64_t stamp = stamp_of(world, node, skin);
    if (is_current(world, kept_rig(world, skin), stamp))
        return;

    itg_error error;
    if (!find_bones(world, node, skin, scratch, &error))
        itg_complain(world, node, "skin", &error);
    size_t size = (size_t)scratch->count * sizeof(itg_bone);
    skin->rig = size > 0 ? itg_store_put(itg_world_store(world), scratch->items, size) : 0;
    skin->rig_stamp = stamp;
}

bool itg_skin_check(const itg_world *world, itg_node node, itg_error *error) {
    const itg_skin *skin = itg_get(world, node, &itg_skin_type);
    itg_bones bones = {0};
    bool whole = !skin || find_bones(world, node, skin, &bones, error);
    itg_array_free(&bones);
    return whole;
}

/* ---- The type ---- */

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_skin *skin = component;
    const itg_bone_list *listed = itg_bone_list_of(store, skin->bones, error);
    if (!listed)
        return itg_fail_in(error, "bones");
    const itg_weight_list *weights = itg_weight_list_of(store, skin->weights, error);
    if (!weights)
        return itg_fail_in(error, "weights");

    itg_each (named, &weights->named.bones) {
        if (listed->bones.count == 0 || itg_bone_named(listed, named->path) >= 0)
            continue;
        itg_suggestion suggestion = {.wanted = named->path};
        itg_each (bone, &listed->bones)
            itg_suggest(&suggestion, bone->path);
        return itg_fail(error, "weights: the bone '%s' is not among `bones`%s", named->path, suggestion.hint);
    }
    return true;
}

/* Before any script's update can pose the bones. */
static void start(itg_world *world, itg_node node) {
    itg_keep_rig(world, node, &itg_animation_of(world)->poser.rig);
}

static const itg_field fields[] = {
    ITG_FIELD(itg_skin, name, ITG_TEXT, .doc = "Which of the model file's skins it is. With none, it is the first."),
    ITG_FIELD(itg_skin, skeleton, ITG_TEXT,
              .doc =
                  "The path, such as `..`, to the node that bones' paths start from. With none, it is searched for."),
    ITG_FIELD(itg_skin, bones, ITG_DATA, .doc = "A brush's bones: each one's path, and where it stands at rest."),
    ITG_FIELD(itg_skin, weights, ITG_DATA,
              .doc = "How much each vertex of a brush follows each bone. With none, it follows the nearest."),
    ITG_FIELD(itg_skin, blocks_rays, ITG_BOOL, .doc = "Whether every ray meets the posed mesh, as it meets colliders."),
};

const itg_component_type itg_skin_type = {
    .name = "skin",
    .doc = "Makes its node's model or brush follow bones, which are ordinary nodes.",
    .size = sizeof(itg_skin),
    ITG_FIELDS(fields),
    .check = check,
    .start = start,
};
