/* Weights for every vertex of a brush, whether or not its skin lists that vertex. */
#include "sim/animation/skin_data.h"

static bool is_weighed(const itg_vertex_weights *vertex) {
    return vertex->weights[0] > 0;
}

static void take_listed(const itg_brush_mesh *mesh, const itg_weight_list *list, const itg_bone_list *bones,
                        itg_vertex_weights *weights) {
    itg_map places = {0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        weights[i] = (itg_vertex_weights){mesh->vertex_ids[i]};
        itg_map_put(&places, mesh->vertex_ids[i])->number = i;
    }

    itg_each (listed, &list->vertices) {
        int place = itg_map_number(&places, listed->id, -1);
        for (int j = 0; j < 4 && place >= 0 && listed->weights[j] > 0; j++) {
            int joint = itg_bone_named(bones, list->named.bones.items[listed->joints[j]].path);
            itg_add_weight(&weights[place], itg_maxi(joint, 0), listed->weights[j]);
        }
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        itg_settle_weights(&weights[i]);
    itg_map_free(&places);
}

/* One ring further out from the weighed vertices. Returns whether it reached any. */
static bool spread(const itg_brush_mesh *mesh, itg_vertex_weights *weights, itg_vertex_weights *gathered) {
    for (int i = 0; i < 6 * mesh->face_count; i++) {
        const uint32_t *face = mesh->faces[i / 6];
        uint32_t to = face[i % 3], from = face[(i % 3 + 1 + i % 6 / 3) % 3];
        if (is_weighed(&weights[to]) || !is_weighed(&weights[from]))
            continue;

        float distance = itg_length(itg_sub(mesh->vertices[to].position, mesh->vertices[from].position));
        for (int j = 0; j < 4; j++)
            itg_add_weight(&gathered[to], weights[from].joints[j], weights[from].weights[j] / (distance + 1e-5f));
    }

    bool reached = false;
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (!is_weighed(&weights[i]) && itg_settle_weights(&gathered[i])) {
            gathered[i].id = weights[i].id;
            weights[i] = gathered[i];
            reached = true;
        }
    }
    return reached;
}

static float squared_distance(itg_vec3 point, const itg_bone_span *span) {
    itg_vec3 along = itg_sub(span->to, span->from), offset = itg_sub(point, span->from);
    float share = itg_dot(along, along) > 0 ? itg_clamp(itg_dot(offset, along) / itg_dot(along, along), 0, 1) : 0;
    itg_vec3 gap = itg_add_scaled(offset, along, -share);
    return itg_dot(gap, gap) + 1e-8f;
}

/* The pull of a bone falls with the sixth power of its distance, so only a joint's neighbourhood is shared. */
static void follow_nearest(itg_vec3 point, const itg_bone_span *spans, int span_count, itg_vertex_weights *vertex) {
    float nearest = INFINITY;
    for (int i = 0; i < span_count; i++)
        nearest = itg_min(nearest, squared_distance(point, &spans[i]));
    for (int i = 0; i < span_count; i++) {
        float ratio = nearest / squared_distance(point, &spans[i]);
        itg_add_weight(vertex, spans[i].joint, ratio * ratio * ratio);
    }
    if (!itg_settle_weights(vertex))
        vertex->weights[0] = 1;
}

void itg_weigh_brush(const itg_brush_mesh *mesh, const itg_weight_list *list, const itg_bone_list *bones,
                     const itg_bone_span *spans, int span_count, itg_vertex_weights *weights) {
    itg_vertex_weights *gathered = itg_new_array(itg_vertex_weights, mesh->vertex_count);
    take_listed(mesh, list, bones, weights);
    while (spread(mesh, weights, gathered)) {
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        if (!is_weighed(&weights[i]))
            follow_nearest(mesh->vertices[i].position, spans, span_count, &weights[i]);
    itg_free(gathered);
}
