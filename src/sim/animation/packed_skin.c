/* Skinning with a vertex in each lane. A bundle goes through every joint that any of its vertices follows, and a
 * weight of zero adds exactly nothing, so no vertex's bits depend on its company. */
#include "core/base/array.h"
#include "core/geometry/lanes.h"
#include "sim/animation/deform.h"

/* MinGW does not align the stack for AVX. */
#if defined(__x86_64__) && !defined(_WIN32)
#define FOR_AVX2 __attribute__((target("avx2")))
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define FOR_AVX2
#define HAS_AVX2 false
#endif

enum {
    LANES = 8,
    LEAST_SHARED_BUNDLES = 128, /* fewer are done sooner than another thread can hear of them */
};

typedef struct {
    float weights[LANES];
    int joint;
} share;

typedef struct {
    float positions[3][LANES];
    uint32_t vertices[LANES]; /* the last bundle repeats its last */
    int first_share, share_count;
} bundle;

typedef struct {
    float axes[3][LANES];
} bundle_normals;

struct itg_packed_skin {
    ITG_ARRAY(bundle) bundles;
    ITG_ARRAY(bundle_normals) normals;
    ITG_ARRAY(share) shares; /* bundle after bundle, each by rising joint */
    bool wide;
};

/* ---- Packing ---- */

typedef struct {
    uint64_t joints;
    uint32_t vertex;
} ranked;

static int compare_joints(const void *a, const void *b) {
    return ITG_COMPARE(((const ranked *)a)->joints, ((const ranked *)b)->joints);
}

static ranked *rank_vertices(const itg_model_mesh *mesh) {
    ranked *ranks = itg_new_array(ranked, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        itg_influences influences = itg_influences_of(mesh, i);
        ranks[i].vertex = (uint32_t)i;
        for (int j = 0; j < 4; j++)
            ranks[i].joints = ranks[i].joints << 16 | influences.joints[j];
    }
    itg_sort(ranks, mesh->vertex_count, sizeof *ranks, compare_joints);
    return ranks;
}

static void gather(const itg_vec3 *from, const uint32_t vertices[LANES], float axes[3][LANES]) {
    for (int lane = 0; lane < LANES; lane++) {
        axes[0][lane] = from[vertices[lane]].x;
        axes[1][lane] = from[vertices[lane]].y;
        axes[2][lane] = from[vertices[lane]].z;
    }
}

/* Among the shares from `first` on. */
static share *share_of(itg_packed_skin *skin, int first, int joint) {
    int at = first;
    while (at < skin->shares.count && skin->shares.items[at].joint < joint)
        at++;
    if (at == skin->shares.count || skin->shares.items[at].joint != joint)
        itg_insert(&skin->shares, at, (share){.joint = joint});
    return &skin->shares.items[at];
}

static void add_bundle(itg_packed_skin *skin, const itg_model_mesh *mesh, const ranked *ranks, int left) {
    bundle made;
    int first = skin->shares.count;
    for (int lane = 0; lane < LANES; lane++) {
        made.vertices[lane] = ranks[itg_mini(lane, left - 1)].vertex;
        itg_influences influences = itg_influences_of(mesh, (int)made.vertices[lane]);
        for (int i = 0; i < influences.count; i++)
            share_of(skin, first, influences.joints[i])->weights[lane] = influences.weights[i];
    }

    made.first_share = first;
    made.share_count = skin->shares.count - first;
    gather(mesh->positions, made.vertices, made.positions);
    itg_push(&skin->bundles, made);
    if (mesh->normals) {
        itg_set_count(&skin->normals, skin->bundles.count);
        gather(mesh->normals, made.vertices, itg_last(&skin->normals).axes);
    }
}

itg_packed_skin *itg_pack_skin(const itg_model_mesh *mesh) {
    itg_packed_skin *skin = itg_new(itg_packed_skin);
    ranked *ranks = rank_vertices(mesh);
    for (int done = 0; done < mesh->vertex_count; done += LANES)
        add_bundle(skin, mesh, ranks + done, mesh->vertex_count - done);
    itg_free(ranks);
    skin->wide = HAS_AVX2;
    return skin;
}

void itg_packed_skin_free(itg_packed_skin *skin) {
    itg_array_free(&skin->bundles);
    itg_array_free(&skin->normals);
    itg_array_free(&skin->shares);
    itg_free(skin);
}

void itg_packed_skin_keep_narrow(itg_packed_skin *skin) {
    skin->wide = false;
}

/* ---- Skinning. It is all inlined into one function for each set of instructions. ---- */

#define INLINE static inline __attribute__((always_inline))
#define unrolled_for _Pragma("GCC unroll 12") for

/* Where there is no such vector, the compiler makes it of two. */
typedef float wide __attribute__((vector_size(4 * LANES)));
typedef float loose_wide __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

typedef struct {
    wide at[12]; /* as the floats of an itg_affine */
} wide_affine;

typedef struct {
    itg_lanes low[3], high[3];
} wide_bounds;

INLINE void blend(wide_affine *sum, const itg_affine *palette, const share *shares, int count) {
    unrolled_for (int i = 0; i < 12; i++)
        sum->at[i] = (wide){0};
    for (const share *one = shares; one < shares + count; one++) {
        const float *bone = (const float *)&palette[one->joint];
        wide weights = *(const loose_wide *)one->weights;
        unrolled_for (int i = 0; i < 12; i++)
            sum->at[i] += weights * bone[i];
    }
}

INLINE void turn(const wide_affine *m, const float (*vector)[LANES], wide turned[3]) {
    const loose_wide *v = (const loose_wide *)vector;
    unrolled_for (int k = 0; k < 3; k++)
        turned[k] = m->at[k] * v[0] + m->at[3 + k] * v[1] + m->at[6 + k] * v[2];
}

INLINE void take_half(const wide whole[3], int half, itg_lanes part[3]) {
    unrolled_for (int k = 0; k < 3; k++)
        part[k] = half ? __builtin_shufflevector(whole[k], whole[k], 4, 5, 6, 7)
                       : __builtin_shufflevector(whole[k], whole[k], 0, 1, 2, 3);
}

INLINE void scatter(itg_vec3 *to, const uint32_t vertices[4], const itg_lanes v[3]) {
    typedef double pairs __attribute__((vector_size(16)));
    pairs xy[2] = {(pairs)__builtin_shufflevector(v[0], v[1], 0, 4, 1, 5),
                   (pairs)__builtin_shufflevector(v[0], v[1], 2, 6, 3, 7)};
    unrolled_for (int lane = 0; lane < 4; lane++) {
        itg_vec3 *vertex = &to[vertices[lane]];
        memcpy(vertex, &(double){xy[lane / 2][lane % 2]}, sizeof(double));
        vertex->z = v[2][lane];
    }
}

INLINE void place(const wide_affine *m, const float (*rest)[LANES], const uint32_t *vertices, itg_vec3 *out,
                  wide_bounds *bounds) {
    wide moved[3];
    turn(m, rest, moved);
    unrolled_for (int k = 0; k < 3; k++)
        moved[k] += m->at[9 + k];

    unrolled_for (int half = 0; half < 2; half++) {
        itg_lanes part[3];
        take_half(moved, half, part);
        scatter(out, vertices + (ptrdiff_t)4 * half, part);
        unrolled_for (int k = 0; k < 3; k++) {
            bounds->low[k] = itg_lanes_min(part[k], bounds->low[k]);
            bounds->high[k] = itg_lanes_max(part[k], bounds->high[k]);
        }
    }
}

INLINE void face(const wide_affine *m, const float (*rest)[LANES], const uint32_t *vertices, itg_vec3 *out) {
    wide turned[3];
    turn(m, rest, turned);
    unrolled_for (int half = 0; half < 2; half++) {
        itg_lanes n[3];
        take_half(turned, half, n);
        itg_lanes length = itg_lanes_sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        unrolled_for (int k = 0; k < 3; k++)
            n[k] = itg_lanes_choose(length > 0, n[k] / length, itg_lanes_all(0));
        scatter(out, vertices + (ptrdiff_t)4 * half, n);
    }
}

/* Morphed vertices are read from `out`. */
INLINE itg_aabb skin_bundles(const itg_packed_skin *skin, int first, int end, const itg_affine *palette,
                             itg_deformed out, bool morphed) {
    itg_lanes most = itg_lanes_all(INFINITY);
    wide_bounds bounds = {{most, most, most}, {-most, -most, -most}};
    for (int i = first; i < end; i++) {
        const bundle *one = &skin->bundles.items[i];
        float positions[3][LANES], normals[3][LANES];
        if (morphed)
            gather(out.positions, one->vertices, positions);
        if (morphed && out.normals)
            gather(out.normals, one->vertices, normals);

        wide_affine m;
        blend(&m, palette, skin->shares.items + one->first_share, one->share_count);
        place(&m, morphed ? (const float(*)[LANES])positions : one->positions, one->vertices, out.positions, &bounds);
        if (out.normals)
            face(&m, (const float(*)[LANES])(morphed ? normals : skin->normals.items[i].axes), one->vertices,
                 out.normals);
    }

    const itg_lanes *low = bounds.low, *high = bounds.high;
    return (itg_aabb){{itg_lanes_least(low[0]), itg_lanes_least(low[1]), itg_lanes_least(low[2])},
                      {itg_lanes_greatest(high[0]), itg_lanes_greatest(high[1]), itg_lanes_greatest(high[2])}};
}

/* One mesh, cut into a slice for each thread. */
typedef struct {
    const itg_packed_skin *skin;
    const itg_affine *palette;
    itg_deformed out;
    bool morphed;
    int slices;
    itg_aabb *bounds; /* of each */
} skinning;

INLINE void skin_slices(const skinning *job, int first_slice, int end_slice) {
    int count = job->skin->bundles.count;
    for (int slice = first_slice; slice < end_slice; slice++) {
        int first = count * slice / job->slices, end = count * (slice + 1) / job->slices;
        job->bounds[slice] =
            job->morphed || job->out.normals
                ? skin_bundles(job->skin, first, end, job->palette, job->out, job->morphed)
                : skin_bundles(job->skin, first, end, job->palette, (itg_deformed){job->out.positions}, false);
    }
}

static void skin_narrowly(void *job, int first, int end) {
    skin_slices(job, first, end);
}

FOR_AVX2 static void skin_widely(void *job, int first, int end) {
    skin_slices(job, first, end);
}

itg_aabb itg_deform_packed(const itg_packed_skin *skin, const itg_model_mesh *mesh, const float *morphs,
                           const itg_affine *palette, itg_deformed out, itg_jobs *jobs) {
    itg_aabb bounds[ITG_MAX_THREADS];
    int slices = itg_maxi(itg_mini(skin->bundles.count / LEAST_SHARED_BUNDLES, itg_jobs_threads(jobs)), 1);
    out.normals = mesh->normals ? out.normals : NULL;
    skinning job = {skin, palette, out, morphs && mesh->target_count > 0, slices, bounds};
    if (job.morphed)
        itg_morph_mesh(mesh, morphs, out);

    itg_jobs_share(jobs, slices, 1, skin->wide ? skin_widely : skin_narrowly, &job);
    for (int i = 1; i < slices; i++)
        bounds[0] = itg_aabb_union(bounds[0], bounds[i]);
    return bounds[0];
}
