/* From points to a hull: finds how many dimensions they span, and merges the triangles of a solid into whole faces. */
#include "core/geometry/hull.h"

#include "core/geometry/precise.h"
#include "core/geometry/quickhull.h"

/* A point of a face, in that face's plane. */
typedef struct {
    double u, v;
    int point;
} flat_point;

typedef struct {
    const itg_vec3 *points;
    int count;
    double tolerance; /* how far rounding may have moved a point */
    int *vertex_of;   /* by point: 1 + its index among the vertices, or zero */
    ITG_ARRAY(itg_vec3) vertices;
    ITG_ARRAY(itg_hull_face) faces;
    ITG_ARRAY(int) corners;
    ITG_ARRAY(flat_point) gathered, outline; /* for the face being made */
} assembly;

static vec point_at(const assembly *a, int index) {
    return vec_from(a->points[index]);
}

static int vertex_for(assembly *a, int point) {
    if (a->vertex_of[point] == 0) {
        itg_push(&a->vertices, a->points[point]);
        a->vertex_of[point] = a->vertices.count;
    }
    return a->vertex_of[point] - 1;
}

static int compare_flat_points(const void *first, const void *second) {
    const flat_point *p = first, *q = second;
    return p->u != q->u ? ITG_COMPARE(p->u, q->u) : ITG_COMPARE(p->v, q->v);
}

/* Twice the area of the triangle, positive if it is counter-clockwise. */
static double turn(flat_point p, flat_point q, flat_point r) {
    return (q.u - p.u) * (r.v - p.v) - (q.v - p.v) * (r.u - p.u);
}

/* Andrew's monotone chain: along the bottom of the sorted points, then back along the top. */
static void trace_outline(assembly *a) {
    int count = a->gathered.count, fixed = 1;
    itg_sort_array(&a->gathered, compare_flat_points);
    a->outline.count = 0;
    for (int i = 0; i < 2 * count - 1; i++) {
        flat_point next = a->gathered.items[i < count ? i : 2 * count - 2 - i];
        fixed = i == count ? a->outline.count : fixed;
        while (a->outline.count > fixed &&
               turn(a->outline.items[a->outline.count - 2], itg_last(&a->outline), next) <= 0)
            a->outline.count--;
        itg_push(&a->outline, next);
    }
    a->outline.count--;
}

/* Drops the corners that stand out from a straight edge by no more than rounding. */
static void straighten_outline(assembly *a) {
    for (int i = a->outline.count - 1; i >= 0 && a->outline.count >= 3; i--) {
        int count = a->outline.count;
        flat_point p = a->outline.items[(i + count - 1) % count], r = a->outline.items[(i + 1) % count];
        flat_point q = a->outline.items[i];
        vec chord = {r.u - p.u, r.v - p.v, 0};
        double length = vec_length(chord), along = vec_dot(chord, (vec){q.u - p.u, q.v - p.v, 0});
        if (turn(p, q, r) <= a->tolerance * length &&
            fabs(along - length * length / 2) <= length * (length / 2 + a->tolerance))
            itg_remove(&a->outline, i);
    }
}

static void gather(assembly *a, int point) {
    itg_push(&a->gathered, (flat_point){.point = point});
}

/* Makes a face of the gathered points, unless they lie on a line. */
static void add_face(assembly *a, vec normal) {
    vec u = vec_perpendicular(normal), v = vec_cross(normal, u);
    itg_vec3 rounded = vec_rounded_normal(normal);
    double offset = -INFINITY;
    itg_each (p, &a->gathered) {
        p->u = vec_dot(point_at(a, p->point), u);
        p->v = vec_dot(point_at(a, p->point), v);
        offset = greater(offset, vec_dot(point_at(a, p->point), vec_from(rounded)));
    }

    trace_outline(a);
    straighten_outline(a);
    if (a->outline.count < 3)
        return;

    itg_push(&a->faces, (itg_hull_face){rounded, (float)offset, a->corners.count, a->outline.count});
    itg_each (p, &a->outline)
        itg_push(&a->corners, vertex_for(a, p->point));
}

static vec area_of(const assembly *a, const int corners[3]) {
    return vec_area(point_at(a, corners[0]), point_at(a, corners[1]), point_at(a, corners[2]));
}

static bool lies_in_plane(const assembly *a, const int corners[3], vec normal, vec on_plane) {
    for (int k = 0; k < 3; k++)
        if (fabs(vec_dot(vec_sub(point_at(a, corners[k]), on_plane), normal)) > a->tolerance)
            return false;
    return vec_dot(area_of(a, corners), normal) >= 0;
}

/* Makes one face of a triangle and all that are joined to it in its plane, and buries them. */
static void merge_face(assembly *a, itg_hull_triangle *triangles, int seed, int *queue) {
    vec normal = vec_unit(area_of(a, triangles[seed].corners)), on_plane = point_at(a, triangles[seed].corners[0]);
    a->gathered.count = 0;
    triangles[seed].buried = true;
    queue[0] = seed;
    for (int done = 0, queued = 1; done < queued; done++) {
        const itg_hull_triangle *member = &triangles[queue[done]];
        for (int k = 0; k < 3; k++) {
            gather(a, member->corners[k]);
            itg_hull_triangle *neighbour = &triangles[member->neighbours[k]];
            if (!neighbour->buried && lies_in_plane(a, neighbour->corners, normal, on_plane)) {
                neighbour->buried = true;
                queue[queued++] = member->neighbours[k];
            }
        }
    }
    add_face(a, normal);
}

typedef struct {
    double size;
    int triangle;
} sized_triangle;

static int larger_first(const void *first, const void *second) {
    return ITG_COMPARE(((const sized_triangle *)second)->size, ((const sized_triangle *)first)->size);
}

/* The largest triangles have the most trustworthy planes, so faces grow from them. */
static void assemble_solid(assembly *a, itg_aabb bounds, const int seeds[4]) {
    itg_hull_triangles triangles = itg_quickhull(a->points, a->count, bounds, seeds);
    ITG_ARRAY(sized_triangle) order = {0};
    for (int t = 0; t < triangles.count; t++)
        if (!triangles.items[t].buried)
            itg_push(&order, (sized_triangle){vec_square(area_of(a, triangles.items[t].corners)), t});
    itg_sort_array(&order, larger_first);

    int *queue = itg_new_array(int, order.count);
    itg_each (next, &order)
        if (!triangles.items[next->triangle].buried && next->size > 0)
            merge_face(a, triangles.items, next->triangle, queue);

    itg_free(queue);
    itg_array_free(&order);
    itg_array_free(&triangles);
}

static void assemble_flat(assembly *a, vec normal) {
    for (int i = 0; i < a->count; i++)
        gather(a, i);
    add_face(a, normal);
    if (a->faces.count == 0)
        return;

    itg_hull_face front = a->faces.items[0];
    itg_push(&a->faces, (itg_hull_face){itg_negate(front.normal), -front.offset, front.count, front.count});
    for (int i = front.count - 1; i >= 0; i--)
        itg_push(&a->corners, i);
}

/* What is left of an offset after taking away its parts along some unit vectors that are at right angles. */
static vec remainder_of(vec offset, const vec *directions, int count) {
    for (int k = 0; k < count; k++)
        offset = vec_add_scaled(offset, directions[k], -vec_dot(offset, directions[k]));
    return offset;
}

static int farthest_from(const assembly *a, int point, const vec *directions, int direction_count) {
    int best = point;
    double best_square = 0;
    for (int i = 0; i < a->count; i++) {
        double square =
            vec_square(remainder_of(vec_between(a->points[point], a->points[i]), directions, direction_count));
        best = square > best_square ? i : best;
        best_square = greater(square, best_square);
    }
    return best;
}

/* Returns how many dimensions the points span, and one more seed than that, chosen far apart. */
static int find_seeds(const assembly *a, int seeds[4]) {
    vec directions[3] = {0};
    seeds[0] = farthest_from(a, 0, directions, 0);
    for (int found = 0; found < 3; found++) {
        seeds[found + 1] = farthest_from(a, seeds[0], directions, found);
        vec rest = remainder_of(vec_between(a->points[seeds[0]], a->points[seeds[found + 1]]), directions, found);
        if (vec_length(rest) <= 4 * a->tolerance)
            return found;
        directions[found] = vec_unit(rest);
    }
    return 3;
}

/* Whether four seeds span a solid that is less than a hundredth as thick as it is long. */
static bool is_thin(const assembly *a, const int seeds[4]) {
    vec first = point_at(a, seeds[0]);
    double thickness = fabs(vec_dot(vec_unit(area_of(a, seeds)), vec_sub(point_at(a, seeds[3]), first)));
    return thickness < 0.01 * vec_length(vec_sub(point_at(a, seeds[1]), first));
}

static bool check_points(const itg_vec3 *points, int count, itg_error *error) {
    if (count < 1 || count > ITG_HULL_MOST_POINTS)
        return itg_fail(error, "points: there are %d, but a hull takes from 1 to %d", count, ITG_HULL_MOST_POINTS);
    for (int i = 0; i < count; i++)
        if (!itg_vec3_finite(points[i]))
            return itg_fail(error, "points: point %d is not finite", i + 1);
    return true;
}

itg_hull *itg_hull_new(const itg_vec3 *points, int count, itg_error *error) {
    if (!check_points(points, count, error))
        return NULL;

    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < count; i++)
        bounds = itg_aabb_include(bounds, points[i]);
    double magnitude = vec_length(vec_from(itg_upper(itg_abs(bounds.min), itg_abs(bounds.max))));
    assembly a = {points, count, 3e-7 * magnitude, itg_new_array(int, count)};
    itg_reserve(&a.faces, 1);

    int seeds[4];
    int dimensions = find_seeds(&a, seeds);
    if (dimensions == 3)
        assemble_solid(&a, bounds, seeds);
    else if (dimensions == 2)
        assemble_flat(&a, vec_unit(area_of(&a, seeds)));
    for (int i = 0; a.faces.count == 0 && i <= itg_mini(dimensions, 1); i++)
        vertex_for(&a, seeds[i]);

    itg_hull *hull = itg_new(itg_hull);
    *hull = (itg_hull){a.vertices.items, a.faces.items, a.corners.items, a.vertices.count, a.faces.count, bounds};
    hull->thin = dimensions < 3 || is_thin(&a, seeds);
    itg_free(a.vertex_of);
    itg_array_free(&a.gathered);
    itg_array_free(&a.outline);
    return hull;
}

void itg_hull_free(itg_hull *hull) {
    if (!hull)
        return;
    itg_free(hull->vertices);
    itg_free(hull->faces);
    itg_free(hull->corners);
    itg_free(hull);
}
