#include "sim/animation/weight_table.h"

#include <float.h>

enum { SWEEPS = 60 };

#define WARMTH 2.0f /* more makes joints sharper */
#define CRUMB 0.015f

typedef struct {
    float distance;
    int bone;
} nearest;

static int compare_links(const void *a, const void *b) {
    const itg_mesh_link *first = a, *second = b;
    return first->from != second->from ? ITG_COMPARE(first->from, second->from) : ITG_COMPARE(first->to, second->to);
}

static itg_vec2 place_of(const itg_brush_mesh *mesh, int vertex) {
    return itg_xy(mesh->vertices[vertex].position);
}

static float length_of(const itg_brush_mesh *mesh, int from, int to) {
    return itg_max(itg_length2(itg_sub2(place_of(mesh, from), place_of(mesh, to))), 1e-5f);
}

static void add_link(itg_weight_table *table, const itg_brush_mesh *mesh, uint32_t from, uint32_t to) {
    float length = length_of(mesh, (int)from, (int)to);
    itg_push(&table->links, (itg_mesh_link){(int)from, (int)to, 1 / (length * length)});
    table->first_link[from + 1]++;
}

itg_weight_table itg_weight_table_new(const itg_brush_mesh *mesh, int bone_count) {
    itg_weight_table table = {mesh->vertex_count, bone_count};
    table.weights = itg_new_array(float, (size_t)mesh->vertex_count *(size_t)bone_count);
    table.first_link = itg_new_array(int, mesh->vertex_count + 1);

    /* Faces give an inner edge both ways, and the boundary only one. */
    for (int face = 0; face < mesh->face_count; face++)
        for (int i = 0; i < 3; i++)
            add_link(&table, mesh, mesh->faces[face][i], mesh->faces[face][(i + 1) % 3]);
    for (int edge = 0; edge < mesh->edge_count; edge++)
        add_link(&table, mesh, mesh->edges[edge][1], mesh->edges[edge][0]);
    itg_sort_array(&table.links, compare_links);
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
        table.first_link[vertex + 1] += table.first_link[vertex];
    return table;
}

void itg_weight_table_free(itg_weight_table *table) {
    itg_free(table->weights);
    itg_free(table->first_link);
    itg_array_free(&table->links);
    *table = (itg_weight_table){0};
}

/* ---- The nearest bone, through the mesh ---- */

static float distance_to(const itg_bone_span *span, itg_vec2 point) {
    itg_vec2 run = itg_xy(itg_sub(span->to, span->from)), offset = itg_sub2(point, itg_xy(span->from));
    float square = itg_dot2(run, run), along = square > 0 ? itg_clamp(itg_dot2(offset, run) / square, 0, 1) : 0;
    return itg_length2(itg_sub2(offset, itg_scale2(run, along)));
}

/* Clips the span to each side of the face in turn. */
static bool crosses(const itg_brush_mesh *mesh, const uint32_t face[3], const itg_bone_span *span) {
    float enters = 0, leaves = 1;
    for (int i = 0; i < 3; i++) {
        itg_vec2 corner = place_of(mesh, (int)face[i]);
        itg_vec2 edge = itg_sub2(place_of(mesh, (int)face[(i + 1) % 3]), corner);
        float from = itg_cross2(edge, itg_sub2(itg_xy(span->from), corner));
        float to = itg_cross2(edge, itg_sub2(itg_xy(span->to), corner));
        if (from < 0 && to < 0)
            return false;
        if (from < 0)
            enters = itg_max(enters, from / (from - to));
        if (to < 0)
            leaves = itg_min(leaves, from / (from - to));
    }
    return enters <= leaves;
}

static void offer(nearest *found, float distance, int bone) {
    if (distance < found->distance)
        *found = (nearest){distance, bone};
}

/* A bone that lies wholly outside the mesh enters it by the closest vertex. */
static void seed(nearest *found, const itg_brush_mesh *mesh, const itg_bone_span *span) {
    bool touches = false;
    for (int face = 0; face < mesh->face_count; face++) {
        if (!crosses(mesh, mesh->faces[face], span))
            continue;
        touches = true;
        for (int i = 0; i < 3; i++) {
            int vertex = (int)mesh->faces[face][i];
            offer(&found[vertex], distance_to(span, place_of(mesh, vertex)), span->joint);
        }
    }

    int closest = 0;
    for (int vertex = 1; !touches && vertex < mesh->vertex_count; vertex++)
        if (distance_to(span, place_of(mesh, vertex)) < distance_to(span, place_of(mesh, closest)))
            closest = vertex;
    if (!touches)
        offer(&found[closest], distance_to(span, place_of(mesh, closest)), span->joint);
}

static void spread(nearest *found, const itg_weight_table *table, const itg_brush_mesh *mesh) {
    for (bool changed = true; changed;) {
        changed = false;
        itg_each (link, &table->links) {
            float distance = found[link->to].distance + length_of(mesh, link->from, link->to);
            changed |= distance < found[link->from].distance;
            offer(&found[link->from], distance, found[link->to].bone);
        }
    }
}

/* Returns false when no vertex is left without a bone. */
static bool seed_an_island(nearest *found, const itg_brush_mesh *mesh, const itg_bone_span *spans, int span_count) {
    nearest best = {INFINITY};
    int chosen = -1;
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (int i = 0; isinf(found[vertex].distance) && i < span_count; i++) {
            float distance = itg_min(distance_to(&spans[i], place_of(mesh, vertex)), FLT_MAX / 2);
            chosen = distance < best.distance ? vertex : chosen;
            offer(&best, distance, spans[i].joint);
        }
    }
    if (chosen >= 0)
        found[chosen] = best;
    return chosen >= 0;
}

/* ---- Heat ---- */

/* One vertex's step towards the balance between its neighbours and its own bone. */
static void conduct(itg_weight_table *table, int vertex, nearest own) {
    int first = table->first_link[vertex], end = table->first_link[vertex + 1];
    float *weights = itg_weights_of(table, vertex), distance = itg_clamp(own.distance, 1e-5f, 1e6f);
    float total = WARMTH * (float)itg_maxi(end - first, 1) / (4 * distance * distance);
    memset(weights, 0, sizeof *weights * (size_t)table->bone_count);
    weights[own.bone] = total;

    for (int i = first; i < end; i++) {
        const itg_mesh_link *link = &table->links.items[i];
        total += link->pull;
        for (int bone = 0; bone < table->bone_count; bone++)
            weights[bone] += link->pull * itg_weights_of(table, link->to)[bone];
    }
    for (int bone = 0; bone < table->bone_count; bone++)
        weights[bone] = weights[bone] > 1e-6f * total ? weights[bone] / total : 0;
}

void itg_weigh_by_heat(itg_weight_table *table, const itg_brush_mesh *mesh, const itg_bone_span *spans,
                       int span_count) {
    nearest *found = itg_new_array(nearest, mesh->vertex_count);
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
        found[vertex].distance = INFINITY;
    for (int i = 0; mesh->vertex_count > 0 && i < span_count; i++)
        seed(found, mesh, &spans[i]);
    do
        spread(found, table, mesh);
    while (seed_an_island(found, mesh, spans, span_count));

    for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
        for (int bone = 0; bone < table->bone_count; bone++)
            itg_weights_of(table, vertex)[bone] = bone == found[vertex].bone ? 1 : 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
            conduct(table, vertex, found[vertex]);
    itg_free(found);
}

/* ---- Painting ---- */

void itg_set_weight(itg_weight_table *table, int vertex, int bone, float weight, int heir) {
    float *weights = itg_weights_of(table, vertex), others = 0;
    weights[bone] = 0;
    for (int i = 0; i < table->bone_count; i++)
        others += weights[i];

    weight = itg_clamp(weight, 0, 1);
    for (int i = 0; i < table->bone_count; i++)
        weights[i] = others > 1e-6f ? weights[i] * (1 - weight) / others : i == heir ? 1 - weight : 0;
    weights[bone] += weight;
}

void itg_smooth_weights(itg_weight_table *table, int vertex, float share) {
    int first = table->first_link[vertex], end = table->first_link[vertex + 1];
    for (int bone = 0; first < end && bone < table->bone_count; bone++) {
        float sum = 0, *weight = &itg_weights_of(table, vertex)[bone];
        for (int i = first; i < end; i++)
            sum += itg_weights_of(table, table->links.items[i].to)[bone];
        *weight = itg_lerp(*weight, sum / (float)(end - first), share);
    }
}

itg_vertex_weights itg_heaviest_weights(const itg_weight_table *table, int vertex) {
    itg_vertex_weights heaviest = {0};
    for (int bone = 0; bone < table->bone_count; bone++)
        if (itg_weights_of(table, vertex)[bone] >= CRUMB)
            itg_add_weight(&heaviest, bone, itg_weights_of(table, vertex)[bone]);
    itg_settle_weights(&heaviest);
    return heaviest;
}
