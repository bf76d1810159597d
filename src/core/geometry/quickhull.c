/* Quickhull on a grid of integers that is finer than floats are. Every test is exact there, so no arrangement of points
 * can confuse it. */
#include "core/geometry/quickhull.h"

#include "core/geometry/precise.h"

__extension__ typedef __int128 wide_integer;

typedef struct {
    int64_t x, y, z;
} cell;

typedef struct {
    cell *cells;
    int *next_outside; /* by point */
    int *cone_at;      /* by point: the new triangle whose first corner it is */
    itg_hull_triangles triangles;
    ITG_ARRAY(int) seen; /* the triangles that the newest vertex sees */
} builder;

static cell between(cell from, cell to) {
    return (cell){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* Positive if the point is above the triangle, and in proportion to how far. */
static wide_integer height(const builder *b, int triangle, int point) {
    const int *corners = b->triangles.items[triangle].corners;
    cell first = b->cells[corners[0]];
    cell u = between(first, b->cells[corners[1]]), v = between(first, b->cells[corners[2]]);
    cell w = between(first, b->cells[point]);
    return (wide_integer)(u.y * v.z - u.z * v.y) * w.x + (wide_integer)(u.z * v.x - u.x * v.z) * w.y +
           (wide_integer)(u.x * v.y - u.y * v.x) * w.z;
}

/* Lists the point under a triangle from `first` on that it is above. If there is none, it is inside for good. */
static void assign(builder *b, int point, int first) {
    for (int t = first; t < b->triangles.count; t++) {
        if (height(b, t, point) > 0) {
            b->next_outside[point] = b->triangles.items[t].first_outside;
            b->triangles.items[t].first_outside = point;
            return;
        }
    }
}

static void start_tetrahedron(builder *b, const int seeds[4]) {
    int p = seeds[0], q = seeds[1], r = seeds[2], s = seeds[3];
    itg_push(&b->triangles, (itg_hull_triangle){{p, q, r}});
    if (height(b, 0, s) > 0) {
        q = seeds[2];
        r = seeds[1];
    }

    b->triangles.items[0] = (itg_hull_triangle){{p, q, r}, {1, 2, 3}, -1};
    itg_push(&b->triangles, (itg_hull_triangle){{q, p, s}, {0, 3, 2}, -1});
    itg_push(&b->triangles, (itg_hull_triangle){{r, q, s}, {0, 1, 3}, -1});
    itg_push(&b->triangles, (itg_hull_triangle){{p, r, s}, {0, 2, 1}, -1});
}

static int highest_above(const builder *b, int triangle) {
    int best = b->triangles.items[triangle].first_outside;
    wide_integer best_height = 0;
    for (int point = best; point >= 0; point = b->next_outside[point]) {
        wide_integer above = height(b, triangle, point);
        if (above > best_height) {
            best = point;
            best_height = above;
        }
    }
    return best;
}

static void bury(builder *b, int triangle) {
    b->triangles.items[triangle].buried = true;
    itg_push(&b->seen, triangle);
}

/* Raises a triangle from the apex to an edge of the horizon, beyond which lies `outer`. */
static void add_to_cone(builder *b, int from, int to, int apex, int outer) {
    itg_hull_triangle *beyond = &b->triangles.items[outer];
    for (int k = 0; k < 3; k++)
        if (beyond->corners[k] == to)
            beyond->neighbours[k] = b->triangles.count;

    b->cone_at[from] = b->triangles.count;
    itg_push(&b->triangles, (itg_hull_triangle){{from, to, apex}, {outer}, -1});
}

static void raise_cone(builder *b, int triangle, int apex) {
    int first_new = b->triangles.count;
    b->seen.count = 0;
    bury(b, triangle);
    for (int i = 0; i < b->seen.count; i++) {
        itg_hull_triangle old = b->triangles.items[b->seen.items[i]];
        for (int k = 0; k < 3; k++) {
            if (b->triangles.items[old.neighbours[k]].buried)
                continue;
            if (height(b, old.neighbours[k], apex) > 0)
                bury(b, old.neighbours[k]);
            else
                add_to_cone(b, old.corners[k], old.corners[(k + 1) % 3], apex, old.neighbours[k]);
        }
    }

    for (int t = first_new; t < b->triangles.count; t++) {
        int next = b->cone_at[b->triangles.items[t].corners[1]];
        b->triangles.items[t].neighbours[1] = next;
        b->triangles.items[next].neighbours[2] = t;
    }
}

static void add_vertex_above(builder *b, int triangle) {
    int first_new = b->triangles.count;
    raise_cone(b, triangle, highest_above(b, triangle));

    itg_each (buried, &b->seen) {
        for (int point = b->triangles.items[*buried].first_outside, next; point >= 0; point = next) {
            next = b->next_outside[point];
            assign(b, point, first_new);
        }
    }
}

itg_hull_triangles itg_quickhull(const itg_vec3 *points, int count, itg_aabb bounds, const int seeds[4]) {
    builder b = {itg_new_array(cell, count), itg_new_array(int, count), itg_new_array(int, count)};
    double scale = 0x1p30 / vec_length(vec_between(bounds.min, bounds.max));
    for (int i = 0; i < count; i++) {
        vec place = vec_scale(vec_between(bounds.min, points[i]), scale);
        b.cells[i] = (cell){(int64_t)place.x, (int64_t)place.y, (int64_t)place.z};
    }

    start_tetrahedron(&b, seeds);
    for (int point = 0; point < count; point++)
        assign(&b, point, 0);
    for (int t = 0; t < b.triangles.count; t++)
        if (!b.triangles.items[t].buried && b.triangles.items[t].first_outside >= 0)
            add_vertex_above(&b, t);

    itg_free(b.cells);
    itg_free(b.next_outside);
    itg_free(b.cone_at);
    itg_array_free(&b.seen);
    return b.triangles;
}
