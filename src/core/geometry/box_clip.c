/* itg_clip_patches for two true boxes, the pair that piles are made of. It finds every possible corner of the overlap
 * at once, with no branch until the end: where each incident edge enters the reference face, where it leaves, and which
 * of that face's own corners lie within the incident one. */
#include "core/geometry/lanes.h"
#include "core/geometry/patch.h"

/* Counter-clockwise, as in a box's patch. So its edges are, in order, the sides +v, -u, -v and +u. */
static const itg_lanes corners_u = {1, -1, -1, 1}, corners_v = {1, 1, -1, -1};
static const itg_lane_flags edges = {0, 1, 2, 3}, edges_before = {3, 0, 1, 2};

typedef struct {
    const itg_vec3 *u, *v, *w;    /* w is at right angles to the face */
    float half_u, half_v, height; /* the face lies `height` along w from the centre */
    float cosine;                 /* between w and the direction that it leads in */
    const itg_vec3 *centre;
    uint32_t name;
} box_face;

/* Four places above the reference face: along its u, along its v, and along the contact's normal. */
typedef struct {
    itg_lanes x, y, height;
} places;

typedef struct {
    places at;
    itg_lane_flags first, second; /* the names of the two edges that meet at each */
    itg_lane_flags real;
} meetings;

static inline void find_leading_face(const itg_shape *box, itg_vec3 direction, uint32_t name, box_face *face) {
    const itg_affine *m = &box->frame;
    const itg_vec3 *axes[5] = {&m->x, &m->y, &m->z, &m->x, &m->y};
    const float halves[5] = {box->half.x, box->half.y, box->half.z, box->half.x, box->half.y};
    const float cosines[3] = {itg_dot(m->x, direction), itg_dot(m->y, direction), itg_dot(m->z, direction)};

    int k = itg_largest_of_three(fabsf(cosines[0]), fabsf(cosines[1]), fabsf(cosines[2]));
    *face = (box_face){axes[k + 1],   axes[k + 2],   axes[k],
                       halves[k + 1], halves[k + 2], copysignf(halves[k], cosines[k]),
                       cosines[k],    &m->origin,    name + itg_box_face_name(k, cosines[k])};
}

static inline places mixed(const places *from, const places *step, itg_lanes t) {
    return (places){from->x + step->x * t, from->y + step->y * t, from->height + step->height * t};
}

static inline itg_lanes next_corners(itg_lanes a) {
    return itg_lanes_shuffle(a, 1, 2, 3, 0);
}

/* When each of four edges, from 0 to 1 along it, is between -half and half. */
static inline void cross_slab(itg_lanes start, itg_lanes step, float half, itg_lanes *enters, itg_lanes *leaves) {
    itg_lanes ahead = itg_lanes_times_sign(start, step);
    itg_lanes slowness = 1 / itg_lanes_max(itg_lanes_abs(step), itg_lanes_all(1e-20f));
    *enters = (-half - ahead) * slowness;
    *leaves = (half - ahead) * slowness;
}

static inline itg_lane_flags choose_name(itg_lane_flags flags, itg_lane_flags yes, itg_lane_flags no) {
    return (yes & flags) | (no & ~flags);
}

static inline void clip_edges(const places *corners, const box_face *reference, const box_face *incident,
                              meetings *entries, meetings *exits) {
    places steps = {next_corners(corners->x) - corners->x, next_corners(corners->y) - corners->y,
                    next_corners(corners->height) - corners->height};
    itg_lanes enters_u, leaves_u, enters_v, leaves_v;
    cross_slab(corners->x, steps.x, reference->half_u + ITG_CLIP_SLACK, &enters_u, &leaves_u);
    cross_slab(corners->y, steps.y, reference->half_v + ITG_CLIP_SLACK, &enters_v, &leaves_v);

    itg_lanes enters = itg_lanes_max(itg_lanes_max(enters_u, enters_v), itg_lanes_all(0));
    itg_lanes leaves = itg_lanes_min(itg_lanes_min(leaves_u, leaves_v), itg_lanes_all(1));
    itg_lane_flags side_u = 1 + ((steps.x < 0) & 2), side_v = (steps.y > 0) & 2; /* by which they enter */
    itg_lane_flags own = (int32_t)incident->name + edges;

    itg_lane_flags way_in = (int32_t)reference->name + choose_name(enters_u > enters_v, side_u, side_v);
    itg_lane_flags way_out = (int32_t)reference->name + (choose_name(leaves_u < leaves_v, side_u, side_v) ^ 2);
    way_in = choose_name(enters > 0, way_in, (int32_t)incident->name + edges_before);
    *entries = (meetings){mixed(corners, &steps, enters), own, way_in, enters < leaves};
    *exits = (meetings){mixed(corners, &steps, leaves), own, way_out, (enters < leaves) & (leaves < 1)};
}

/* The incident face is the parallelogram middle + s * arm_u + t * arm_v, for s and t from -1 to 1. */
static inline meetings covered_corners(const box_face *reference, itg_vec3 middle, itg_vec3 arm_u, itg_vec3 arm_v) {
    itg_lanes x = corners_u * (reference->half_u + ITG_CLIP_SLACK),
              y = corners_v * (reference->half_v + ITG_CLIP_SLACK);
    float scale = 1 / (arm_u.x * arm_v.y - arm_u.y * arm_v.x);
    itg_lanes s = ((x - middle.x) * arm_v.y - (y - middle.y) * arm_v.x) * scale;
    itg_lanes t = ((y - middle.y) * arm_u.x - (x - middle.x) * arm_u.y) * scale;
    return (meetings){{x, y, middle.z + s * arm_u.z + t * arm_v.z},
                      (int32_t)reference->name + edges,
                      (int32_t)reference->name + edges_before,
                      (itg_lanes_abs(s) < 1) & (itg_lanes_abs(t) < 1)};
}

static inline itg_vec3 measured(const itg_vec3 rulers[3], itg_vec3 v) {
    return itg_v3(itg_dot(rulers[0], v), itg_dot(rulers[1], v), itg_dot(rulers[2], v));
}

static void clip_faces(const box_face *reference, const box_face *incident, itg_vec3 normal, float margin,
                       itg_candidates *found) {
    itg_vec3 u = *reference->u, v = *reference->v, up = itg_scale(*reference->w, 1 / reference->cosine);
    const itg_vec3 rulers[3] = {itg_add_scaled(u, up, -itg_dot(u, normal)), itg_add_scaled(v, up, -itg_dot(v, normal)),
                                up};
    itg_vec3 rise = itg_scale(*reference->w, reference->height);
    itg_vec3 offset = itg_sub(itg_sub(*incident->centre, *reference->centre), rise);

    itg_vec3 middle = measured(rulers, itg_add_scaled(offset, *incident->w, incident->height));
    itg_vec3 arm_u = measured(rulers, itg_scale(*incident->u, incident->half_u));
    itg_vec3 arm_v = measured(rulers, itg_scale(*incident->v, incident->half_v));
    places corners = {middle.x + corners_u * arm_u.x + corners_v * arm_v.x,
                      middle.y + corners_u * arm_u.y + corners_v * arm_v.y,
                      middle.z + corners_u * arm_u.z + corners_v * arm_v.z};

    meetings all[3];
    clip_edges(&corners, reference, incident, &all[0], &all[1]);
    all[2] = covered_corners(reference, middle, arm_u, arm_v);

    unsigned wanted = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        wanted |= itg_lanes_bits(all[i].real & (all[i].at.height <= margin)) << 4 * i;

    itg_lanes origin = itg_lanes_from(itg_add(*reference->centre, rise)), midway = itg_lanes_from(normal) * 0.5f;
    int count = 0;
    while (wanted) {
        int bit = itg_take_bit(&wanted), lane = bit & 3;
        const meetings *m = &all[bit >> 2];
        itg_lanes position = origin + (itg_lanes_from(u) * m->at.x[lane] + itg_lanes_from(v) * m->at.y[lane] +
                                       midway * m->at.height[lane]);
        found->points[count++] =
            (itg_manifold_point){itg_lanes_vec3(position), m->at.height[lane],
                                 itg_feature_of((uint32_t)m->first[lane], (uint32_t)m->second[lane])};
    }
    found->count = count;
}

void itg_clip_boxes(const itg_shape *a, const itg_shape *b, itg_vec3 normal, float margin, itg_candidates *found) {
    box_face faces[2];
    find_leading_face(a, normal, 0, &faces[0]);
    find_leading_face(b, itg_negate(normal), ITG_SECOND_SHAPE, &faces[1]);

    int reference = fabsf(faces[1].cosine) > fabsf(faces[0].cosine);
    clip_faces(&faces[reference], &faces[1 - reference], itg_scale(normal, (float)(1 - 2 * reference)), margin, found);
}
