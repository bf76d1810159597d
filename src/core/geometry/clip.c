/* Clips one patch, the incident, to the outline of the other, the reference. */
#include "core/geometry/patch.h"

static const float slack = ITG_CLIP_SLACK;

typedef struct {
    itg_vec3 point;
    uint32_t arriving, leaving; /* the names of the edges that meet there */
} corner;

typedef struct {
    int count;
    corner corners[ITG_MAX_CANDIDATES - 1];
} outline;

typedef struct {
    itg_vec3 point, outward;
    uint32_t name;
} fence;

static float beyond(const fence *side, itg_vec3 point) {
    return itg_dot(itg_sub(point, side->point), side->outward);
}

static itg_vec3 crossing(itg_vec3 from, itg_vec3 to, float from_beyond, float to_beyond) {
    return itg_mix(from, to, itg_clamp(from_beyond / (from_beyond - to_beyond), 0, 1));
}

static void clip_polygon(const outline *in, const fence *side, outline *out) {
    const corner *from = &in->corners[in->count - 1];
    float from_beyond = beyond(side, from->point);
    int count = 0;
    for (const corner *to = in->corners; to < in->corners + in->count && count < ITG_MAX_CANDIDATES - 2; from = to++) {
        float to_beyond = beyond(side, to->point);
        bool from_inside = from_beyond <= slack, to_inside = to_beyond <= slack;
        if (from_inside != to_inside)
            out->corners[count++] =
                (corner){crossing(from->point, to->point, from_beyond, to_beyond),
                         from_inside ? from->leaving : side->name, from_inside ? side->name : from->leaving};
        if (to_inside)
            out->corners[count++] = *to;
        from_beyond = to_beyond;
    }
    out->count = count;
}

/* For an outline of one or two corners. */
static void clip_segment(outline *line, const fence *side) {
    corner *first = line->corners, *last = &line->corners[line->count - 1];
    float first_beyond = beyond(side, first->point), last_beyond = beyond(side, last->point);
    bool first_outside = first_beyond > slack, last_outside = last_beyond > slack;
    if (first_outside && last_outside) {
        line->count = 0;
    } else if (first_outside || last_outside) {
        corner *outside = first_outside ? first : last;
        outside->point = crossing(first->point, last->point, first_beyond, last_beyond);
        outside->arriving = side->name;
    }
}

static void start_outline(const itg_shape_patch *patch, outline *out) {
    out->count = patch->count;
    uint32_t arriving = patch->name + (uint32_t)(patch->count > 2 ? patch->count - 1 : ITG_PATCH_CORNERS);
    for (int i = 0; i < patch->count; i++) {
        out->corners[i] = (corner){patch->corners[i], arriving, patch->name + (uint32_t)i};
        arriving = out->corners[i].leaving;
    }
}

typedef struct {
    const itg_shape_patch *reference, *incident;
    itg_vec3 normal; /* from the reference to the incident */
    itg_vec3 origin;
    float margin;
    itg_candidates *found;
} clipping;

/* `height` is that of the corner above the reference, along the normal. */
static void offer(const clipping *job, const corner *at, float height) {
    float separation = height - job->reference->radius - job->incident->radius;
    itg_vec3 midway = itg_add_scaled(at->point, job->normal, -job->incident->radius - separation / 2);

    itg_candidates *found = job->found;
    found->points[found->count] =
        (itg_manifold_point){itg_add(job->origin, midway), separation, itg_feature_of(at->arriving, at->leaving)};
    found->count += separation <= job->margin;
}

/* Returns how many fences there are: one for each edge, and one across each sharp corner, which slack and rounding
 * would otherwise lengthen a great deal. */
static int fence_in(const itg_shape_patch *face, itg_vec3 up, fence sides[2 * ITG_PATCH_CORNERS]) {
    for (int i = 0; i < face->count; i++) {
        itg_vec3 edge = itg_sub(face->corners[i + 1 < face->count ? i + 1 : 0], face->corners[i]);
        sides[i] = (fence){face->corners[i], itg_normalize(itg_cross(edge, up)), face->name + (uint32_t)i};
    }

    int count = face->count;
    for (int i = 0, before = face->count - 1; i < face->count; before = i++) {
        if (itg_dot(sides[i].outward, sides[before].outward) < -0.8f) {
            itg_vec3 outward = itg_normalize(itg_cross(up, itg_sub(sides[before].outward, sides[i].outward)));
            sides[count++] = (fence){face->corners[i], outward, sides[i].name + ITG_PATCH_CORNERS};
        }
    }
    return count;
}

static void clip_to_face(const clipping *job) {
    const itg_shape_patch *face = job->reference;
    float cosine = itg_dot(face->normal, job->normal);
    fence sides[2 * ITG_PATCH_CORNERS];
    int side_count = fence_in(face, itg_scale(job->normal, copysignf(1, cosine)), sides);

    outline buffers[2];
    outline *current = buffers, *spare = buffers + 1;
    start_outline(job->incident, current);
    for (const fence *side = sides; side < sides + side_count && current->count > 0; side++) {
        if (job->incident->count <= 2) {
            clip_segment(current, side);
            continue;
        }

        outline *clipped = spare;
        clip_polygon(current, side, clipped);
        spare = current;
        current = clipped;
    }

    itg_vec3 gradient = itg_scale(face->normal, 1 / cosine);
    for (const corner *at = current->corners; at < current->corners + current->count; at++)
        offer(job, at, itg_dot(itg_sub(at->point, face->corners[0]), gradient));
}

/* Two edges have more than a point in common only where they run together. */
static void clip_to_edge(const clipping *job) {
    const itg_shape_patch *edge = job->reference;
    itg_vec3 span = itg_sub(edge->corners[1], edge->corners[0]);
    itg_vec3 across = itg_normalize(itg_cross(span, job->normal));
    itg_vec3 along = itg_cross(job->normal, across);
    float length = itg_dot(span, along);
    if (!(length > slack + 0.5f * itg_length(span)))
        return;

    outline line;
    start_outline(job->incident, &line);
    clip_segment(&line, &(fence){edge->corners[0], itg_negate(along), edge->name});
    if (line.count > 0)
        clip_segment(&line, &(fence){edge->corners[1], along, edge->name + 1});

    /* Beside the crest of a round shape, its surface falls away. */
    float widest = sqrtf(slack * (slack + 4 * edge->radius));
    for (const corner *at = line.corners; at < line.corners + line.count; at++) {
        itg_vec3 offset = itg_sub(at->point, edge->corners[0]);
        offset = itg_add_scaled(offset, span, -itg_dot(offset, along) / length);
        if (fabsf(itg_dot(offset, across)) <= widest)
            offer(job, at, itg_dot(offset, job->normal));
    }
}

void itg_clip_patches(const itg_shape *a, const itg_shape *b, itg_vec3 normal, float margin, itg_candidates *found) {
    itg_vec3 origin = a->frame.origin;
    itg_shape_patch of_a, of_b;
    itg_find_patch(a, normal, origin, &of_a);
    itg_find_patch(b, itg_negate(normal), origin, &of_b);
    of_b.name += ITG_SECOND_SHAPE;

    clipping job = {&of_a, &of_b, normal, origin, margin, found};
    if (of_b.alignment > of_a.alignment + 1e-4f || (of_a.count <= 2 && of_b.radius > of_a.radius))
        job = (clipping){&of_b, &of_a, itg_negate(normal), origin, margin, found};

    found->count = 0;
    if (job.reference->count > 2)
        clip_to_face(&job);
    else if (job.reference->count == 2 && job.incident->count == 2)
        clip_to_edge(&job);
}

/* The index of the highest score. An earlier one wins unless beaten by `lead`, so that ties do not flicker. */
static int highest(const float *scores, int count, float lead) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = scores[i] > scores[best] + lead ? i : best;
    return best;
}

static void choose_four(const itg_candidates *found, itg_manifold *manifold) {
    const itg_manifold_point *points = found->points;
    int count = found->count;
    float scores[ITG_MAX_CANDIDATES] = {0};
    for (int i = 0; i < count; i++)
        scores[i] = -points[i].separation;
    const itg_manifold_point *deepest = &points[highest(scores, count, slack)];

    for (int i = 0; i < count; i++) {
        itg_vec3 offset = itg_sub(points[i].position, deepest->position);
        scores[i] = itg_dot(offset, offset);
    }
    const itg_manifold_point *farthest = &points[highest(scores, count, 0)];

    manifold->points[0] = *deepest;
    manifold->points[1] = *farthest;
    manifold->count = farthest != deepest ? 2 : 1;

    itg_vec3 sideways = itg_normalize(itg_cross(itg_sub(farthest->position, deepest->position), manifold->normal));
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < count; i++)
            scores[i] = (float)side * itg_dot(itg_sub(points[i].position, deepest->position), sideways);
        int widest = highest(scores, count, slack);
        if (scores[widest] > slack && &points[widest] != farthest)
            manifold->points[manifold->count++] = points[widest];
    }
}

void itg_choose_points(const itg_candidates *found, itg_vec3 normal, itg_manifold *manifold) {
    manifold->normal = normal;
    if (found->count > ITG_MANIFOLD_POINTS) {
        choose_four(found, manifold);
        return;
    }

    manifold->count = found->count;
    for (int i = 0; i < found->count; i++)
        manifold->points[i] = found->points[i];
}
