#include "sim/animation/deform.h"

#include "core/geometry/lanes.h"

_Static_assert(sizeof(itg_affine) == 3 * sizeof(itg_lanes), "a matrix is blended as three rows of lanes");

/* The fourth lane of each means nothing. */
typedef struct {
    itg_lanes x, y, z, origin;
} wide_affine;

static inline itg_lanes load(const void *floats, size_t offset) {
    itg_lanes lanes;
    memcpy(&lanes, (const float *)floats + offset, sizeof lanes);
    return lanes;
}

static inline void store(itg_vec3 *to, itg_lanes lanes) {
    typedef float pair __attribute__((vector_size(8)));
    pair xy = __builtin_shufflevector(lanes, lanes, 0, 1);
    memcpy(to, &xy, sizeof xy);
    to->z = lanes[2];
}

static inline wide_affine blend(const itg_affine *palette, const uint16_t joints[4], const float weights[4]) {
    const itg_affine *a = &palette[joints[0]], *b = &palette[joints[1]];
    const itg_affine *c = &palette[joints[2]], *d = &palette[joints[3]];
    itg_lanes w = load(weights, 0);
    itg_lanes of_a = itg_lanes_shuffle(w, 0, 0, 0, 0), of_b = itg_lanes_shuffle(w, 1, 1, 1, 1);
    itg_lanes of_c = itg_lanes_shuffle(w, 2, 2, 2, 2), of_d = itg_lanes_shuffle(w, 3, 3, 3, 3);

    itg_lanes first = (load(a, 0) * of_a + load(b, 0) * of_b) + (load(c, 0) * of_c + load(d, 0) * of_d);
    itg_lanes second = (load(a, 4) * of_a + load(b, 4) * of_b) + (load(c, 4) * of_c + load(d, 4) * of_d);
    itg_lanes third = (load(a, 8) * of_a + load(b, 8) * of_b) + (load(c, 8) * of_c + load(d, 8) * of_d);
    return (wide_affine){first, __builtin_shufflevector(first, second, 3, 4, 5, 5),
                         __builtin_shufflevector(second, third, 2, 3, 4, 4), itg_lanes_shuffle(third, 1, 2, 3, 3)};
}

static inline itg_lanes turn(const wide_affine *m, itg_vec3 v) {
    return m->x * v.x + m->y * v.y + m->z * v.z;
}

static inline itg_lanes unit(itg_lanes v) {
    itg_lanes squares = v * v;
    float length = sqrtf(squares[0] + squares[1] + squares[2]);
    return length > 0 ? v / length : itg_lanes_all(0);
}

/* Neighbours often have the same weights, as all of a rigid part do, and then they share one blended matrix. */
static inline bool weighed_alike(const itg_model_mesh *mesh, int a, int b) {
    return memcmp(mesh->joints[a], mesh->joints[b], sizeof *mesh->joints) == 0 &&
           itg_lanes_bits(load(mesh->weights[a], 0) == load(mesh->weights[b], 0)) == 0xf;
}

/* The mesh's vertices may be `out`. It is inlined so that each caller gets a loop with no tests for what it lacks. */
static inline __attribute__((always_inline)) itg_aabb skin(itg_model_mesh mesh, const itg_affine *palette,
                                                           itg_deformed out) {
    itg_lanes low = itg_lanes_all(INFINITY), high = -low;
    for (int i = 0; i < mesh.vertex_count;) {
        wide_affine m = blend(palette, mesh.joints[i], mesh.weights[i]);
        int first = i;
        do {
            itg_lanes position = turn(&m, mesh.positions[i]) + m.origin;
            low = itg_lanes_min(low, position);
            high = itg_lanes_max(high, position);
            store(&out.positions[i], position);
            if (out.normals)
                store(&out.normals[i], unit(turn(&m, mesh.normals[i])));
            if (out.tangents) {
                out.tangents[i].sign = mesh.tangents[i].sign;
                store(&out.tangents[i].direction, unit(turn(&m, mesh.tangents[i].direction)));
            }
            i++;
        } while (i < mesh.vertex_count && weighed_alike(&mesh, first, i));
    }
    return (itg_aabb){itg_lanes_vec3(low), itg_lanes_vec3(high)};
}

static itg_aabb skin_slowly(const itg_model_mesh *mesh, const itg_affine *palette, itg_deformed out) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const float *w = mesh->weights[i];
        float bones[4][12], sum[12];
        for (int j = 0; j < 4; j++)
            memcpy(bones[j], &palette[mesh->joints[i][j]], sizeof bones[j]);
        for (int k = 0; k < 12; k++)
            sum[k] = (bones[0][k] * w[0] + bones[1][k] * w[1]) + (bones[2][k] * w[2] + bones[3][k] * w[3]);

        itg_affine m;
        memcpy(&m, sum, sizeof m);
        out.positions[i] = itg_affine_point(&m, mesh->positions[i]);
        bounds = itg_aabb_include(bounds, out.positions[i]);
        if (out.normals)
            out.normals[i] = itg_normalize(itg_affine_vector(&m, mesh->normals[i]));
        if (out.tangents)
            out.tangents[i] = (itg_tangent){itg_normalize(itg_affine_vector(&m, mesh->tangents[i].direction)),
                                            mesh->tangents[i].sign};
    }
    return bounds;
}

static void add_target(itg_vec3 *vertices, const itg_vec3 *target, int count, float weight, bool slowly) {
    int i = 0;
    for (; !slowly && i + 4 <= count; i += 4) {
        for (size_t at = 0; at < 12; at += 4) {
            itg_lanes sum = load(&vertices[i], at) + load(&target[i], at) * weight;
            memcpy((float *)&vertices[i] + at, &sum, sizeof sum);
        }
    }
    for (; i < count; i++)
        vertices[i] = itg_add_scaled(vertices[i], target[i], weight);
}

/* Makes `mesh` read from `out`, where the morphed vertices then are. */
static void morph(itg_model_mesh *mesh, const float *morphs, itg_deformed out, bool slowly) {
    size_t size = (size_t)mesh->vertex_count * sizeof(itg_vec3);
    mesh->positions = memcpy(out.positions, mesh->positions, size);
    if (out.normals)
        mesh->normals = memcpy(out.normals, mesh->normals, size);

    for (int i = 0; morphs && i < mesh->target_count; i++) {
        const itg_morph_target *target = &mesh->targets[i];
        if (morphs[i] != 0)
            add_target(out.positions, target->positions, mesh->vertex_count, morphs[i], slowly);
        if (morphs[i] != 0 && out.normals && target->normals)
            add_target(out.normals, target->normals, mesh->vertex_count, morphs[i], slowly);
    }
}

static itg_aabb finish_unskinned(const itg_model_mesh *mesh, itg_deformed out) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < mesh->vertex_count; i++) {
        bounds = itg_aabb_include(bounds, out.positions[i]);
        if (out.normals)
            out.normals[i] = itg_normalize(out.normals[i]);
        if (out.tangents)
            out.tangents[i] = mesh->tangents[i];
    }
    return bounds;
}

static itg_aabb deform(itg_model_mesh mesh, const float *morphs, const itg_affine *palette, itg_deformed out,
                       bool slowly) {
    if (mesh.vertex_count == 0)
        return ITG_AABB_EMPTY;

    bool skinned = palette && mesh.joints;
    out.normals = mesh.normals ? out.normals : NULL;
    out.tangents = mesh.tangents ? out.tangents : NULL;
    if (!skinned || (morphs && mesh.target_count > 0))
        morph(&mesh, morphs, out, slowly);
    if (!skinned)
        return finish_unskinned(&mesh, out);
    if (slowly)
        return skin_slowly(&mesh, palette, out);
    return out.normals || out.tangents ? skin(mesh, palette, out) : skin(mesh, palette, (itg_deformed){out.positions});
}

itg_aabb itg_deform(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette, itg_deformed out) {
    return deform(*mesh, morphs, palette, out, false);
}

itg_aabb itg_deform_slowly(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette,
                           itg_deformed out) {
    return deform(*mesh, morphs, palette, out, true);
}
