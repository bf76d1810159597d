/* Between a brush's `skin` and a table of weights. */
#include "tools/editor/rigging/rig.h"

typedef ITG_ARRAY(itg_bone_span) span_list;

bool itg_puppet_is_bound(itg_editor *editor) {
    return itg_authored_field(editor, itg_editor_puppet(editor)->mesh, "skin", NULL) != NULL;
}

static itg_affine rest_in_mesh(const itg_puppet *puppet, int mesh, int joint) {
    itg_affine back;
    itg_affine_invert(&puppet->joints.items[mesh].rest_matrix, &back);
    return itg_affine_mul(&back, &puppet->joints.items[joint].rest_matrix);
}

json_t *itg_bone_json(const itg_puppet *puppet, int mesh, int joint) {
    itg_affine matrix = rest_in_mesh(puppet, mesh, joint);
    itg_transform rest = itg_affine_decompose(&matrix);
    itg_quat turn = rest.rotation;
    json_t *bone =
        json_pack("{ssso}", "path", itg_joint_path(puppet, joint), "position", itg_point_json(rest.position));
    if (fabsf(turn.x) + fabsf(turn.y) > 1e-5f)
        json_object_set_new(bone, "rotation", itg_json_floats((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    else if (fabsf(turn.z) > 1e-6f)
        json_object_set_new(bone, "angle", itg_json_float(itg_tidy(itg_quat_angle(turn))));
    if (itg_length(itg_sub(rest.scale, itg_v3(1, 1, 1))) > 1e-5f)
        json_object_set_new(bone, "scale", itg_json_floats((float[]){rest.scale.x, rest.scale.y, rest.scale.z}, 3));
    return bone;
}

static bool is_listed(const itg_puppet *puppet, const json_t *bones, int joint) {
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const json_t *bone = json_array_get(bones, i);
        const char *path = json_string_value(json_is_object(bone) ? json_object_get(bone, "path") : bone);
        if (path && itg_joint_at_path(puppet, path) == joint)
            return true;
    }
    return false;
}

/* The joint that ends a chain is only where its last bone points, unless the skin already follows it. */
static span_list list_spans(itg_editor *editor) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const json_t *listed = itg_authored_field(editor, puppet->mesh, "skin", "bones");
    span_list spans = {0};
    int mesh = itg_joint_with_id(puppet, puppet->mesh);
    for (int i = 1; i < puppet->joints.count; i++) {
        const itg_joint *joint = &puppet->joints.items[i];
        if (!joint->is_bone || i == mesh)
            continue;

        bool hangs = puppet->joints.items[joint->parent].is_bone;
        itg_vec3 at = rest_in_mesh(puppet, mesh, i).origin;
        itg_vec3 from = hangs ? rest_in_mesh(puppet, mesh, joint->parent).origin : at;
        if (hangs)
            itg_push(&spans, (itg_bone_span){from, at, joint->parent});
        if (joint->limbs == 0 && (!hangs || is_listed(puppet, listed, i)))
            itg_push(&spans, (itg_bone_span){at, itg_mix(from, at, 1.25f), i});
    }
    return spans;
}

/* Returns false, and leaves them zero, if there are no bones. */
static bool weigh(itg_editor *editor, itg_weight_table *table) {
    span_list spans = list_spans(editor);
    bool any = spans.count > 0;
    if (any)
        itg_weigh_by_heat(table, itg_puppet_mesh(editor, NULL), spans.items, spans.count);
    itg_array_free(&spans);
    return any;
}

/* Returns how many vertices the skin has weights for. */
static int read_listed(itg_editor *editor, itg_weight_table *table) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, NULL);
    json_t *vertices = json_object_get(itg_authored_field(editor, puppet->mesh, "skin", "weights"), "vertices"),
           *vertex;
    size_t index;
    int count = 0;
    json_array_foreach (vertices, index, vertex) {
        int at = itg_mesh_vertex(mesh, (uint32_t)json_number_value(json_object_get(vertex, "id")));
        if (at < 0)
            continue;

        const char *path;
        json_t *listed = json_object_get(vertex, "weights"), *weight;
        float *weights = itg_weights_of(table, at), sum = 0;
        memset(weights, 0, sizeof *weights * (size_t)table->bone_count);
        json_object_foreach (listed, path, weight) {
            int joint = itg_joint_at_path(puppet, path);
            if (joint >= 0) {
                weights[joint] += (float)json_number_value(weight);
                sum += (float)json_number_value(weight);
            }
        }
        for (int i = 0; sum > 0 && i < table->bone_count; i++)
            weights[i] /= sum;
        count++;
    }
    return count;
}

itg_weight_table itg_read_weights(itg_editor *editor) {
    itg_weight_table table =
        itg_weight_table_new(itg_puppet_mesh(editor, NULL), itg_editor_puppet(editor)->joints.count);
    if (read_listed(editor, &table) < table.vertex_count && weigh(editor, &table))
        read_listed(editor, &table);
    return table;
}

static json_t *vertex_json(const itg_puppet *puppet, itg_vertex_weights heaviest, bool *used) {
    json_t *weights = json_object();
    for (int i = 0; i < 4; i++) {
        if (!(heaviest.weights[i] > 0))
            continue;
        used[heaviest.joints[i]] = true;
        json_object_set_new(weights, itg_joint_path(puppet, heaviest.joints[i]),
                            itg_json_float(roundf(heaviest.weights[i] * 1000) / 1000));
    }
    return weights;
}

bool itg_write_weights(itg_editor *editor, const itg_weight_table *table, itg_error *error) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, NULL);
    bool *used = itg_new_array(bool, puppet->joints.count);
    json_t *vertices = json_array(), *bones = json_array();
    for (int i = 0; i < mesh->vertex_count; i++) {
        json_t *weights = vertex_json(puppet, itg_heaviest_weights(table, i), used);
        if (json_object_size(weights) > 0)
            json_array_append_new(vertices,
                                  json_pack("{sIsO}", "id", (json_int_t)mesh->vertex_ids[i], "weights", weights));
        json_decref(weights);
    }
    for (int i = 0; i < puppet->joints.count; i++)
        if (used[i] || (puppet->joints.items[i].is_bone && puppet->joints.items[i].limbs > 0))
            json_array_append_new(bones, itg_bone_json(puppet, itg_joint_with_id(puppet, puppet->mesh), i));
    itg_free(used);

    json_t *old = itg_authored_field(editor, puppet->mesh, "skin", NULL), *skin = old ? json_copy(old) : json_object();
    json_object_del(skin, "skeleton");
    json_object_set_new(skin, "bones", bones);
    json_object_set_new(skin, "weights", json_pack("{so}", "vertices", vertices));
    bool written = itg_document_set(editor->document, puppet->mesh, "skin", skin, error);
    json_decref(skin);
    return written;
}

bool itg_bind_automatically(itg_editor *editor, itg_error *error) {
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, NULL);
    if (!mesh)
        return itg_fail(error, "there is no mesh to bind; trace one first");

    itg_weight_table table = itg_weight_table_new(mesh, itg_editor_puppet(editor)->joints.count);
    bool bound = weigh(editor, &table) ? itg_write_weights(editor, &table, error)
                                       : itg_fail(error, "there are no bones to bind to; draw some first");
    itg_weight_table_free(&table);
    return bound;
}
