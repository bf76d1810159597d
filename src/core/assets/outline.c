#include "core/assets/outline.h"

#include "core/base/array.h"

double itg_winding(itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static int side(itg_vec3 a, itg_vec3 b, itg_vec3 point) {
    double winding = itg_winding(a, b, point);
    return ITG_COMPARE(winding, 0);
}

static bool spans_overlap(float a, float b, float c, float d) {
    return itg_min(a, b) <= itg_max(c, d) && itg_min(c, d) <= itg_max(a, b);
}

static bool segments_meet(itg_vec3 a, itg_vec3 b, itg_vec3 c, itg_vec3 d) {
    return spans_overlap(a.x, b.x, c.x, d.x) && spans_overlap(a.y, b.y, c.y, d.y) &&
           side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
}

static bool check_corner(const itg_vec3 *points, int count, int index, itg_error *error) {
    int next = (index + 1) % count;
    itg_vec3 before = points[(index + count - 1) % count], corner = points[index], after = points[next];
    if (corner.x == after.x && corner.y == after.y)
        return itg_fail(error, "points %d and %d are in the same place", index + 1, next + 1);

    double along = ((double)corner.x - before.x) * ((double)after.x - corner.x) +
                   ((double)corner.y - before.y) * ((double)after.y - corner.y);
    if (side(before, corner, after) == 0 && along < 0)
        return itg_fail(error, "the outline doubles back on itself at point %d, and has no area there", index + 1);
    return true;
}

bool itg_outline_check(const itg_vec3 *points, int count, itg_error *error) {
    if (count < 3 || count > ITG_MAX_OUTLINE)
        return itg_fail(error, "an outline needs from 3 to %d points, but has %d", ITG_MAX_OUTLINE, count);

    for (int i = 0; i < count; i++)
        if (!itg_vec3_finite(points[i]))
            return itg_fail(error, "point %d is not a finite number", i + 1);
    for (int i = 0; i < count; i++)
        if (!check_corner(points, count, i, error))
            return false;

    for (int i = 0; i < count; i++)
        for (int j = i + 2; j < count - (i == 0); j++)
            if (segments_meet(points[i], points[i + 1], points[j], points[j + 1 < count ? j + 1 : 0]))
                return itg_fail(error, "the outline crosses itself: the edges after points %d and %d meet", i + 1,
                                j + 1);
    return true;
}

/* What is left of the outline, as a ring that runs counter-clockwise. */
typedef struct {
    int previous, next;
    double cost; /* of cutting it off, or INFINITY when it is no ear */
} corner;

typedef struct {
    const itg_vec3 *points;
    corner *corners;
} ring;

static bool runs_counter_clockwise(const itg_vec3 *points, int count) {
    int lowest = 0;
    for (int i = 1; i < count; i++)
        if (points[i].y < points[lowest].y || (points[i].y == points[lowest].y && points[i].x < points[lowest].x))
            lowest = i;
    return side(points[(lowest + count - 1) % count], points[lowest], points[(lowest + 1) % count]) > 0;
}

static double squared_distance(itg_vec3 a, itg_vec3 b) {
    double x = (double)a.x - b.x, y = (double)a.y - b.y;
    return x * x + y * y;
}

/* The best-shaped ear is the cheapest, which keeps slivers out of collision and of vertex colours. */
static double ear_cost(const ring *r, int index) {
    const corner *tip = &r->corners[index];
    itg_vec3 a = r->points[tip->previous], b = r->points[index], c = r->points[tip->next];
    double area = itg_winding(a, b, c);
    if (area <= 0)
        return INFINITY;

    for (int i = r->corners[tip->next].next; i != tip->previous; i = r->corners[i].next) {
        itg_vec3 other = r->points[i];
        if (side(c, a, other) >= 0 && side(a, b, other) >= 0 && side(b, c, other) >= 0)
            return INFINITY;
    }
    return (squared_distance(a, b) + squared_distance(b, c) + squared_distance(c, a)) / area;
}

static int cheapest_ear(const ring *r, int start) {
    int best = start;
    for (int i = r->corners[start].next; i != start; i = r->corners[i].next)
        if (r->corners[i].cost < r->corners[best].cost)
            best = i;
    return best;
}

static bool cut_ears(const ring *r, int count, uint32_t (*triangles)[3]) {
    for (int i = 0; i < count; i++)
        r->corners[i].cost = ear_cost(r, i);

    for (int made = 0, start = 0; made < count - 2; made++) {
        int tip = cheapest_ear(r, start);
        corner ear = r->corners[tip];
        if (ear.cost == INFINITY)
            return false;

        memcpy(triangles[made], (uint32_t[]){ear.previous, tip, ear.next}, sizeof *triangles);
        r->corners[ear.previous].next = ear.next;
        r->corners[ear.next].previous = ear.previous;
        r->corners[ear.previous].cost = ear_cost(r, ear.previous);
        r->corners[ear.next].cost = ear_cost(r, ear.next);
        start = ear.next;
    }
    return true;
}

bool itg_triangulate(const itg_vec3 *points, int count, uint32_t (*triangles)[3], itg_error *error) {
    if (!itg_outline_check(points, count, error))
        return false;

    ring r = {points, itg_new_array(corner, count)};
    int step = runs_counter_clockwise(points, count) ? 1 : count - 1;
    for (int i = 0; i < count; i++)
        r.corners[i] = (corner){.previous = (i + count - step) % count, .next = (i + step) % count};

    bool cut = cut_ears(&r, count, triangles);
    itg_free(r.corners);
    return cut || itg_fail(error, "the outline is too thin to be cut into triangles");
}
