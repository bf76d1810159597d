#include "sim/animation/posing.h"

#include "core/base/hash.h"
#include "sim/animation/deform.h"
#include "sim/animation/state.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"

/* A brush as a mesh that can be skinned, and as one that can be drawn. */
typedef struct {
    uint64_t recipe;
    ITG_ARRAY(itg_vec3) rest;
    ITG_ARRAY(uint16_t) joints;
    ITG_ARRAY(float) weights;
    ITG_ARRAY(itg_vertex) vertices;
    itg_brush_mesh shown;
} bound_brush;

/* A mesh as skinning wants it, which the poses of that mesh share. */
typedef struct {
    itg_packed_skin *packed;
    int users;
} shared_skin;

/* A node's posed vertices, and all that they were made from. */
typedef struct {
    itg_node node;
    uint64_t source; /* names the mesh; zero until it has been posed */
    shared_skin *skin;
    ITG_ARRAY(itg_affine) palette;
    ITG_ARRAY(float) morphs;
    ITG_ARRAY(itg_vec3) positions, normals;
    const uint32_t *indices; /* the mesh's own, which last only as long as its file does: each posing renews them */
    int index_count;
    itg_aabb bounds;
    bound_brush brush;
    ITG_ARRAY(float) areas;
    uint64_t areas_source;
} node_pose;

/* ---- The palette. Everything is placed in the space of the skin's node, so a pose is the same wherever the actor
 * stands, and loses no precision far from the origin. ---- */

static inline itg_transform local_at(const itg_world *world, itg_node node, float alpha) {
    return alpha < 1 ? itg_local_between(world, node, alpha) : itg_local(world, node);
}

static inline const itg_wide_affine *keep_place(itg_poser *poser, itg_node node, itg_wide_affine matrix) {
    poser->placed.items[node.slot] = (itg_placed_node){poser->visit, poser->places.count};
    itg_push(&poser->places, matrix);
    return &itg_last(&poser->places);
}

static void place_ancestors(itg_poser *poser, const itg_world *world, itg_node node, float alpha) {
    itg_set_count(&poser->placed, itg_slot_limit(world));
    poser->places.count = 0;
    poser->visit++;
    for (itg_wide_affine matrix = ITG_WIDE_IDENTITY;; node = itg_parent(world, node)) {
        keep_place(poser, node, matrix);
        if (!node.slot)
            return;
        itg_affine local = itg_affine_from(local_at(world, node, alpha)), back;
        itg_affine_invert(&local, &back);
        matrix = itg_wide_affine_mul(matrix, itg_wide_affine_load(&back));
    }
}

/* Good until the next node is placed. */
static const itg_wide_affine *place(itg_poser *poser, const itg_world *world, itg_node node, float alpha) {
    itg_placed_node placed = poser->placed.items[node.slot];
    if (placed.visit == poser->visit)
        return &poser->places.items[placed.index];

    itg_transform local = local_at(world, node, alpha);
    const itg_wide_affine *above = place(poser, world, itg_parent(world, node), alpha);
    return keep_place(poser, node, itg_wide_affine_mul(*above, itg_wide_affine_from(&local)));
}

static void fill_palette(itg_poser *poser, const itg_world *world, itg_node node, itg_rig rig, float alpha) {
    itg_reserve(&poser->palette, rig.count);
    poser->palette.count = rig.count;
    place_ancestors(poser, world, node, alpha);
    for (int i = 0; i < rig.count; i++) {
        const itg_bone *bone = &rig.bones[i];
        itg_wide_affine m = ITG_WIDE_IDENTITY;
        if (bone->node.slot)
            m = itg_wide_affine_mul(*place(poser, world, bone->node, alpha), itg_wide_affine_load(&bone->inverse_bind));
        itg_wide_affine_store(&poser->palette.items[i], m);
    }
}

/* ---- Brushes ---- */

static itg_affine rest_of(const itg_bone *bone) {
    itg_affine rest;
    itg_affine_invert(&bone->inverse_bind, &rest);
    return rest;
}

/* A bone reaches to each bone that is its child. One with none goes on as far again as it lies from its parent. */
static int list_spans(const itg_world *world, itg_rig rig, itg_bone_span *spans) {
    int count = 0;
    for (int i = 0; i < rig.count; i++) {
        itg_vec3 own = rest_of(&rig.bones[i]).origin, beyond = own;
        int first = count;
        for (int j = 0; j < rig.count; j++) {
            itg_node bone = rig.bones[i].node, other = rig.bones[j].node;
            if (bone.slot && count - i < rig.count && itg_same_node(itg_parent(world, other), bone))
                spans[count++] = (itg_bone_span){own, rest_of(&rig.bones[j]).origin, i};
            else if (other.slot && itg_same_node(itg_parent(world, bone), other))
                beyond = itg_add(own, itg_sub(own, rest_of(&rig.bones[j]).origin));
        }
        if (count == first)
            spans[count++] = (itg_bone_span){own, beyond, i};
    }
    return count;
}

static void bind_brush(bound_brush *bound, const itg_world *world, const itg_skin *skin, const itg_brush_mesh *shape,
                       itg_rig rig) {
    itg_store *store = itg_world_store(world);
    itg_bone_span *spans = itg_new_array(itg_bone_span, 2 * rig.count);
    itg_vertex_weights *weights = itg_new_array(itg_vertex_weights, shape->vertex_count);
    itg_weigh_brush(shape, itg_weight_list_of(store, skin->weights, NULL), itg_brush_bones(store, skin), spans,
                    list_spans(world, rig, spans), weights);

    itg_set_count(&bound->rest, shape->vertex_count);
    itg_set_count(&bound->joints, 4 * shape->vertex_count);
    itg_set_count(&bound->weights, 4 * shape->vertex_count);
    for (size_t i = 0; i < (size_t)shape->vertex_count; i++) {
        bound->rest.items[i] = shape->vertices[i].position;
        memcpy(&bound->joints.items[4 * i], weights[i].joints, sizeof weights[i].joints);
        memcpy(&bound->weights.items[4 * i], weights[i].weights, sizeof weights[i].weights);
    }
    itg_free(weights);
    itg_free(spans);
}

/* Returns a name for the mesh. */
static uint64_t mesh_of_brush(node_pose *pose, const itg_world *world, const itg_brush *brush, itg_rig rig,
                              itg_model_mesh *mesh) {
    const itg_brush_mesh *shape = itg_brush_shape(itg_world_store(world), brush);
    bound_brush *bound = &pose->brush;
    uint64_t recipe = itg_hash(rig.bones, (size_t)rig.count * sizeof *rig.bones,
                               itg_hash_pair(itg_hash_pair(brush->points, brush->mesh), rig.stamp));
    for (int i = 0; i < rig.count; i++)
        recipe = itg_hash_pair(recipe, itg_parent(world, rig.bones[i].node).slot);
    if (bound->recipe != recipe)
        bind_brush(bound, world, itg_get(world, pose->node, &itg_skin_type), shape, rig);

    bound->recipe = recipe;
    *mesh = (itg_model_mesh){.vertex_count = shape->vertex_count,
                             .index_count = 3 * shape->face_count,
                             .indices = (const uint32_t *)shape->faces,
                             .positions = bound->rest.items,
                             .joints = (const uint16_t(*)[4])bound->joints.items,
                             .weights = (const float(*)[4])bound->weights.items};
    return recipe;
}

/* ---- Poses ---- */

static node_pose *pose_for(itg_poser *poser, itg_node node) {
    itg_map_entry *entry = itg_map_put(&poser->poses, node.slot);
    if (!entry->pointer)
        entry->pointer = itg_new(node_pose);
    node_pose *pose = entry->pointer;
    pose->node = node;
    return pose;
}

/* Makes `kept` a copy of `fresh`, and is true if it was one already. */
#define KEEP(kept, fresh)                                                                                              \
    (itg_reserve(kept, (fresh)->count),                                                                                \
     keep((kept)->items, &(kept)->count, (fresh)->items, (fresh)->count, sizeof *(fresh)->items))

static bool keep(void *kept, int *kept_count, const void *fresh, int count, size_t stride) {
    bool same = *kept_count == count && (count == 0 || memcmp(kept, fresh, (size_t)count * stride) == 0);
    if (!same && count > 0)
        memcpy(kept, fresh, (size_t)count * stride);
    *kept_count = count;
    return same;
}

static void use_skin(node_pose *pose, shared_skin *skin) {
    if (pose->skin)
        pose->skin->users--;
    pose->skin = skin;
    if (skin)
        skin->users++;
}

static shared_skin *skin_for(itg_poser *poser, const itg_model_mesh *mesh, uint64_t source) {
    itg_map_entry *entry = itg_map_put(&poser->skins, source);
    if (!entry->pointer) {
        shared_skin *skin = entry->pointer = itg_new(shared_skin);
        skin->packed = itg_pack_skin(mesh);
    }
    return entry->pointer;
}

static void bring_up_to_date(node_pose *pose, const itg_world *world, itg_poser *poser, const itg_model_mesh *mesh,
                             uint64_t source, bool with_normals) {
    bool same_bones = KEEP(&pose->palette, &poser->palette), same_morphs = KEEP(&pose->morphs, &poser->morphs);
    with_normals = with_normals && mesh->normals;
    if (same_bones && same_morphs && pose->source == source && (pose->normals.count > 0 || !with_normals))
        return;

    if (pose->source != source)
        use_skin(pose, mesh->joints ? skin_for(poser, mesh, source) : NULL);
    pose->source = source;
    itg_set_count(&pose->positions, mesh->vertex_count);
    itg_reserve(&pose->normals, with_normals ? mesh->vertex_count : 0);
    pose->normals.count = with_normals ? mesh->vertex_count : 0;

    const float *morphs = pose->morphs.count > 0 ? pose->morphs.items : NULL;
    itg_deformed out = {pose->positions.items, with_normals ? pose->normals.items : NULL};
    pose->bounds = pose->skin && pose->palette.count > 0
                       ? itg_deform_packed(pose->skin->packed, mesh, morphs, pose->palette.items, out,
                                           itg_service(world, ITG_JOBS_SERVICE))
                       : itg_deform(mesh, morphs, NULL, out);
}

static uint64_t model_source(const itg_world *world, itg_node node) {
    const itg_node_model *model = itg_get(world, node, &itg_model_type);
    return itg_hash_pair(itg_world_file(world, itg_text(world, model->file), NULL), model->mesh);
}

/* A crowd's vertices outgrow the cache, so each actor's are sent for while its bones are being placed. */
static void fetch_ahead(const node_pose *pose) {
    const size_t line = 64, most = 8192;
    size_t vertices = (size_t)pose->positions.count * sizeof(itg_vec3);
    for (size_t at = 0; at < (size_t)pose->palette.count * sizeof(itg_affine); at += line)
        __builtin_prefetch((const char *)pose->palette.items + at);
    for (size_t at = 0; at < vertices && at < most; at += line)
        __builtin_prefetch((const char *)pose->positions.items + at);
}

/* NULL for a node that nothing moves. */
static node_pose *pose_of(const itg_world *world, itg_node node, float alpha, bool with_normals) {
    /* Callers that work out the same moment in different ways must share one pose. */
    alpha = roundf(alpha * 4096) / 4096;
    itg_poser *poser = &itg_animation_of(world)->poser;
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    const itg_model_mesh *imported = brush ? NULL : itg_node_mesh(world, node, NULL, NULL);
    itg_rig rig = itg_rig_of(world, node, &poser->rig);
    itg_set_count(&poser->morphs, imported ? imported->target_count : 0);
    if ((!brush && !imported) || rig.count + poser->morphs.count == 0)
        return NULL;

    node_pose *pose = pose_for(poser, node);
    fetch_ahead(pose);
    itg_model_mesh mesh;
    uint64_t source;
    if (brush) {
        source = mesh_of_brush(pose, world, brush, rig, &mesh);
    } else {
        source = model_source(world, node);
        mesh = *imported;
        if (mesh.target_count > 0)
            itg_morph_weights(world, node, imported, alpha, poser->morphs.items);
    }
    pose->indices = mesh.indices;
    pose->index_count = mesh.index_count;
    fill_palette(poser, world, node, rig, alpha);
    bring_up_to_date(pose, world, poser, &mesh, source | 1, with_normals);
    return pose;
}

bool itg_pose_between(const itg_world *world, itg_node node, float alpha, itg_posed_vertices *posed) {
    const node_pose *pose = pose_of(world, node, alpha, true);
    if (pose)
        *posed = (itg_posed_vertices){.positions = pose->positions.items,
                                      .normals = pose->normals.count > 0 ? pose->normals.items : NULL,
                                      .vertex_count = pose->positions.count,
                                      .bounds = pose->bounds};
    return pose != NULL;
}

const itg_brush_mesh *itg_pose_brush(const itg_world *world, itg_node node, float alpha) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    node_pose *pose = brush && itg_get(world, node, &itg_skin_type) ? pose_of(world, node, alpha, false) : NULL;
    if (!pose)
        return NULL;

    /* A tiled texture is laid on the mesh at rest, so that it bends with it. */
    const itg_brush_mesh *shape = itg_brush_shape(itg_world_store(world), brush);
    itg_affine mapping = itg_brush_mapping(brush, ITG_AFFINE_IDENTITY, itg_on_screen(world, node));
    bound_brush *bound = &pose->brush;
    itg_set_count(&bound->vertices, shape->vertex_count);
    for (int i = 0; i < shape->vertex_count; i++) {
        itg_vertex vertex = shape->vertices[i];
        if (!shape->has_uvs)
            vertex.uv = itg_xy(itg_affine_point(&mapping, vertex.position));
        vertex.position = pose->positions.items[i];
        bound->vertices.items[i] = vertex;
    }

    bound->shown = *shape;
    bound->shown.vertices = bound->vertices.items;
    bound->shown.bounds = pose->bounds;
    bound->shown.has_uvs = true;
    return &bound->shown;
}

/* The vertices of a brush with no skin, which are not in a list of their own. */
static itg_posed_mesh brush_at_rest(const itg_world *world, itg_node node, const itg_brush_mesh *shape) {
    node_pose *pose = pose_for(&itg_animation_of(world)->poser, node);
    pose->source = 0;
    itg_set_count(&pose->positions, shape->vertex_count);
    for (int i = 0; i < shape->vertex_count; i++)
        pose->positions.items[i] = shape->vertices[i].position;
    return (itg_posed_mesh){pose->positions.items, (const uint32_t *)shape->faces, shape->vertex_count,
                            3 * shape->face_count, shape->bounds};
}

static itg_posed_mesh mesh_between(const itg_world *world, itg_node node, float alpha) {
    const node_pose *pose = pose_of(world, node, alpha, false);
    if (pose)
        return (itg_posed_mesh){pose->positions.items, pose->indices, pose->positions.count, pose->index_count,
                                pose->bounds};

    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    if (brush)
        return brush_at_rest(world, node, itg_brush_shape(itg_world_store(world), brush));
    const itg_model_mesh *mesh = itg_node_mesh(world, node, NULL, NULL);
    if (!mesh)
        return (itg_posed_mesh){.bounds = ITG_AABB_EMPTY};
    return (itg_posed_mesh){mesh->positions, mesh->indices, mesh->vertex_count, mesh->index_count, mesh->bounds};
}

itg_posed_mesh itg_pose_mesh(const itg_world *world, itg_node node) {
    return mesh_between(world, node, 1);
}

/* From the mesh at rest, so that a point stays on the same spot of it whatever the pose. */
static void measure_areas(node_pose *pose, const itg_world *world, const itg_posed_mesh *mesh) {
    const itg_brush *brush = itg_get(world, pose->node, &itg_brush_type);
    const itg_vertex *flat = brush ? itg_brush_shape(itg_world_store(world), brush)->vertices : NULL;
    const itg_vec3 *solid = brush ? NULL : itg_node_mesh(world, pose->node, NULL, NULL)->positions;
    float sum = 0;
    pose->areas.count = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        itg_vec3 corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = brush ? flat[mesh->indices[i + j]].position : solid[mesh->indices[i + j]];
        sum += itg_length(itg_cross(itg_sub(corners[1], corners[0]), itg_sub(corners[2], corners[0]))) / 2;
        itg_push(&pose->areas, sum);
    }
}

itg_posed_surface itg_pose_surface(const itg_world *world, itg_node node, float alpha) {
    itg_posed_mesh mesh = mesh_between(world, node, alpha);
    if (mesh.index_count == 0)
        return (itg_posed_surface){0};

    node_pose *pose = pose_for(&itg_animation_of(world)->poser, node);
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    uint64_t source = brush ? itg_hash_pair(brush->points, brush->mesh) : model_source(world, node);
    if (pose->areas_source != source)
        measure_areas(pose, world, &mesh);
    pose->areas_source = source;
    return (itg_posed_surface){mesh.positions, mesh.indices, pose->areas.items, pose->areas.count, mesh.bounds};
}

/* With no World, every one goes. */
static bool drop_if_gone(void *pointer, const void *world) {
    node_pose *pose = pointer;
    if (world && itg_alive(world, pose->node))
        return false;

    use_skin(pose, NULL);
    void *blocks[] = {pose->palette.items,       pose->morphs.items,
                      pose->positions.items,     pose->normals.items,
                      pose->brush.rest.items,    pose->brush.joints.items,
                      pose->brush.weights.items, pose->brush.vertices.items,
                      pose->areas.items,         pose};
    for (int i = 0; i < ITG_COUNT(blocks); i++)
        itg_free(blocks[i]);
    return true;
}

static bool drop_if_unused(void *pointer, const void *context) {
    shared_skin *skin = pointer;
    (void)context;
    if (skin->users > 0)
        return false;
    itg_packed_skin_free(skin->packed);
    itg_free(skin);
    return true;
}

void itg_poser_tidy(itg_poser *poser, const itg_world *world) {
    itg_map_drop(&poser->poses, drop_if_gone, world);
    itg_map_drop(&poser->skins, drop_if_unused, NULL);
}

void itg_poser_free(itg_poser *poser) {
    itg_poser_tidy(poser, NULL);
    itg_map_free(&poser->poses);
    itg_map_free(&poser->skins);
    itg_array_free(&poser->rig);
    itg_array_free(&poser->placed);
    itg_array_free(&poser->places);
    itg_array_free(&poser->palette);
    itg_array_free(&poser->morphs);
}
