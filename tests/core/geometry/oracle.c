#include "oracle.h"

#include "core/geometry/distance.h"
#include "support/test.h"

typedef double triple __attribute__((vector_size(32)));

typedef struct {
    triple points[8], axes[3];
    int count;
    double radius;
} body;

typedef struct {
    body a, b;
    double widest;
    triple best;
} search;

#define DOT(a, b) ((a)[0] * (b)[0] + (a)[1] * (b)[1] + (a)[2] * (b)[2])
#define CROSS(a, b)                                                                                                    \
    ((triple){(a)[1] * (b)[2] - (a)[2] * (b)[1], (a)[2] * (b)[0] - (a)[0] * (b)[2], (a)[0] * (b)[1] - (a)[1] * (b)[0]})
#define TRIPLE(v) ((triple){(v).x, (v).y, (v).z})

static void place(const specimen *s, body *out) {
    *out = (body){.axes = {TRIPLE(s->pose.x), TRIPLE(s->pose.y), TRIPLE(s->pose.z)}, s->count, s->radius};
    for (int i = 0; i < s->count; i++)
        out->points[i] = TRIPLE(s->pose.origin) + out->axes[0] * (double)s->points[i].x +
                         out->axes[1] * (double)s->points[i].y + out->axes[2] * (double)s->points[i].z;
}

/* The least and the greatest height of a body along a direction. */
static void project(const body *b, const triple *direction, double *low, double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < b->count; i++) {
        double height = DOT(b->points[i], *direction);
        *low = height < *low ? height : *low;
        *high = height > *high ? height : *high;
    }
    if (b->radius > 0) {
        triple own = {DOT(b->axes[0], *direction), DOT(b->axes[1], *direction), DOT(b->axes[2], *direction)};
        *low -= b->radius * sqrt(DOT(own, own));
        *high += b->radius * sqrt(DOT(own, own));
    }
}

static double gap_along(const search *s, const triple *direction, bool either_way) {
    double low_a, high_a, low_b, high_b;
    project(&s->a, direction, &low_a, &high_a);
    project(&s->b, direction, &low_b, &high_b);
    return fmax(low_b - high_a, either_way ? low_a - high_b : -INFINITY) / sqrt(DOT(*direction, *direction));
}

static void try_direction(search *s, const triple *direction) {
    double square = DOT(*direction, *direction);
    double gap = square > 1e-40 ? gap_along(s, direction, true) : -INFINITY;
    if (gap > s->widest) {
        s->widest = gap;
        s->best = *direction / sqrt(square);
    }
}

static void try_edge(search *s, const body *owner, const body *other, int from, int to) {
    triple edge = owner->points[to] - owner->points[from];
    for (int k = 0; k < 3; k++) {
        triple axis = {k == 0, k == 1, k == 2}, beside = CROSS(edge, axis);
        try_direction(s, &beside);
    }
    for (int k = to + 1; k < owner->count; k++) {
        triple second = owner->points[k] - owner->points[from], face = CROSS(edge, second);
        try_direction(s, &face);
    }
    for (int k = 0; k < other->count; k++) {
        triple offset = other->points[k] - owner->points[from], normal = CROSS(edge, offset);
        triple toward = CROSS(normal, edge);
        try_direction(s, &toward);
        for (int l = 0; l < k && owner == &s->a; l++) {
            triple second = other->points[l] - other->points[k], across = CROSS(edge, second);
            try_direction(s, &across);
        }
    }
}

static void try_features(search *s, const body *owner, const body *other) {
    for (int i = 0; i < owner->count; i++) {
        for (int j = 0; j < other->count; j++) {
            triple between = other->points[j] - owner->points[i];
            try_direction(s, &between);
        }
        for (int j = i + 1; j < owner->count; j++)
            try_edge(s, owner, other, i, j);
    }
}

/* Tries directions at random, ever closer round the best so far. */
static void anneal(search *s) {
    itg_random random = {1};
    double reach = 100;
    for (int i = 0; i < 1000; i++) {
        itg_vec3 step = random_vector(&random, 1);
        triple direction = s->best + TRIPLE(step) * reach;
        try_direction(s, &direction);
        reach *= 0.985;
    }
}

double oracle_gap(const specimen *a, const specimen *b, itg_vec3 direction) {
    search s;
    place(a, &s.a);
    place(b, &s.b);
    return gap_along(&s, &TRIPLE(direction), false);
}

double oracle_distance(const specimen *a, const specimen *b) {
    search s = {.widest = -INFINITY};
    place(a, &s.a);
    place(b, &s.b);
    try_direction(&s, &(triple){0, 1, 0});
    try_features(&s, &s.a, &s.b);
    try_features(&s, &s.b, &s.a);
    if ((a->distorted && a->radius > 0) || (b->distorted && b->radius > 0))
        anneal(&s);
    return s.widest;
}

bool oracle_contains(const specimen *s, itg_vec3 point) {
    specimen dot = specimen_point(point);
    return itg_vec3_finite(point) && oracle_distance(s, &dot) <= MILLIMETRE;
}

int repeats(int usual) {
    const char *factor = getenv("ITG_THOROUGH");
    return factor ? usual * (int)strtol(factor, NULL, 10) : usual;
}

itg_vec3 random_vector(itg_random *random, float reach) {
    float x = itg_random_range(random, -reach, reach), y = itg_random_range(random, -reach, reach);
    return itg_v3(x, y, itg_random_range(random, -reach, reach));
}

itg_vec3 random_direction(itg_random *random) {
    return itg_normalize(random_vector(random, 1));
}

static itg_affine random_turn(itg_random *random, float most_degrees) {
    itg_transform turn = ITG_TRANSFORM_IDENTITY;
    itg_vec3 axis = random_direction(random);
    turn.rotation = itg_quat_from_axis(axis, itg_random_range(random, 0, most_degrees));
    return itg_affine_from(turn);
}

itg_affine random_pose(itg_random *random, float reach, bool distorted) {
    itg_affine pose = random_turn(random, 360);
    pose.origin = random_vector(random, reach);
    if (!distorted)
        return pose;

    float mirror = itg_random_below(random, 2) ? 1 : -1;
    pose.x = itg_scale(pose.x, mirror * itg_random_range(random, 0.2f, 3));
    pose.y = itg_scale(pose.y, itg_random_range(random, 0.2f, 3));
    itg_affine inner = itg_random_below(random, 2) ? random_turn(random, 360) : ITG_AFFINE_IDENTITY;
    return itg_affine_mul(&pose, &inner);
}

static itg_vec3 on_grid(itg_vec3 v) {
    return itg_v3(roundf(2 * v.x) / 2, roundf(2 * v.y) / 2, roundf(2 * v.z) / 2);
}

static itg_affine aligned_pose(itg_random *random) {
    static const itg_vec3 axes[5] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    const itg_vec3 *first = &axes[itg_random_below(random, 3)];
    return (itg_affine){first[0], first[1], first[2], on_grid(random_vector(random, 0.8f))};
}

/* On the grid, triangles often come out flat, and hulls with coplanar, collinear or equal points. */
static specimen random_specimen(itg_random *random, specimen_kind kind, itg_affine pose, bool gridded) {
    itg_vec3 size = itg_add(itg_abs(random_vector(random, 0.8f)), itg_v3(0.26f, 0.26f, 0.26f));
    size = gridded ? on_grid(size) : size;

    specimen s = {.pose = pose, .count = kind == SPECIMEN_TRIANGLE ? 3 : 1 + itg_random_below(random, 8)};
    for (int i = 0; i < 8; i++)
        s.points[i] = gridded ? on_grid(random_vector(random, 0.8f)) : random_vector(random, 1);

    if (kind == SPECIMEN_SPHERE) {
        s = (specimen){itg_sphere_shape(&pose, size.x), pose, {{0}}, 1, size.x};
    } else if (kind == SPECIMEN_CAPSULE) {
        s = (specimen){
            itg_capsule_shape(&pose, size.x / 2, size.y), pose, {{0, size.y, 0}, {0, -size.y, 0}}, 2, size.x / 2};
    } else if (kind == SPECIMEN_BOX) {
        s = (specimen){itg_box_shape(&pose, size), pose, .count = 8};
        for (int i = 0; i < 8; i++)
            s.points[i] = itg_mul(size, itg_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    } else if (kind == SPECIMEN_TRIANGLE) {
        s.shape = itg_triangle_shape(&pose, s.points[0], s.points[1], s.points[2]);
    } else {
        s.hull = itg_hull_new(s.points, s.count, NULL);
        s.shape = itg_hull_shape(&pose, s.hull);
    }
    return s;
}

specimen specimen_point(itg_vec3 point) {
    specimen dot = {.shape = itg_point_shape(point), .pose = ITG_AFFINE_IDENTITY, .count = 1};
    dot.pose.origin = point;
    return dot;
}

specimen specimen_moved(specimen s, itg_vec3 by) {
    s.pose.origin = s.shape.frame.origin = itg_add(s.pose.origin, by);
    return s;
}

static specimen posed_specimen(itg_random *random, specimen_kind kind, pose_kind how, float scale) {
    bool gridded = how == POSE_ALIGNED || how == POSE_NEARLY, distorted = itg_random_below(random, 5) == 0;
    itg_affine pose = gridded ? aligned_pose(random) : random_pose(random, how == POSE_DEEP ? 0.05f : 1.2f, distorted);
    if (gridded && distorted)
        pose.x = itg_scale(pose.x, -2);

    itg_affine inner = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}};
    if (how == POSE_NEARLY)
        inner = random_turn(random, ldexpf(1, -itg_random_below(random, 16)));

    specimen s = random_specimen(random, kind, itg_affine_mul(&pose, &inner), gridded);
    s.distorted = distorted;
    return s;
}

/* Moves b to a chosen distance from a. The engine only aims it: the checks measure where it lands. */
static specimen brought_to(const specimen *a, specimen b, float distance) {
    itg_separation now = itg_shape_distance(&a->shape, &b.shape);
    return specimen_moved(b, itg_scale(now.normal, distance - now.distance));
}

void for_every_pair(int count, const char *(*check)(const specimen *a, const specimen *b, itg_random *random)) {
    static const char *const kinds[] = {"sphere", "capsule", "box", "triangle", "hull"};
    static const char *const poses[] = {"random", "aligned", "nearly aligned", "touching", "deep", "unequal"};

    for (int seed = 0; seed < count * SPECIMEN_KINDS * SPECIMEN_KINDS * POSE_KINDS; seed++) {
        itg_random random = {itg_scramble((uint64_t)seed)};
        specimen_kind first = seed % SPECIMEN_KINDS, second = seed / SPECIMEN_KINDS % SPECIMEN_KINDS;
        pose_kind how = seed / (SPECIMEN_KINDS * SPECIMEN_KINDS) % POSE_KINDS;

        specimen a = posed_specimen(&random, first, how, how == POSE_UNEQUAL ? 250 : 1);
        specimen b = posed_specimen(&random, second, how, how == POSE_UNEQUAL ? 0.25f : 1);
        if (how == POSE_TOUCHING)
            b = brought_to(&a, b, 0);
        if (how == POSE_UNEQUAL) {
            b = specimen_moved(b, random_vector(&random, 300));
            b = brought_to(&a, b, itg_random_range(&random, -0.3f, 0.3f));
        }

        const char *fault = itg_random_below(&random, 2) ? check(&a, &b, &random) : check(&b, &a, &random);
        itg_hull_free(a.hull);
        itg_hull_free(b.hull);
        if (fault)
            test_fail("%s and %s, %s, seed %d: %s", kinds[first], kinds[second], poses[how], seed, fault);
    }
}
