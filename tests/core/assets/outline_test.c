#include "core/assets/outline.h"
#include "core/base/hash.h"
#include "core/base/memory.h"
#include "support/test.h"

enum { MOST_POINTS = 48 };

static bool outline_holds(const itg_vec3 *points, int count, itg_vec3 p) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        itg_vec3 a = points[i], b = points[(i + 1) % count];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

/* Grows an outline a point at a time on a small grid, which makes it twisted and full of straight runs. */
static int random_outline(itg_random *random, itg_vec3 points[MOST_POINTS]) {
    float way = itg_random_below(random, 2) ? 1 : -1;
    memcpy(points, (itg_vec3[]){{0, 0, 0}, {4 * way, 0, 0}, {0, 4, 0}}, 3 * sizeof *points);
    int count = 3;
    for (int tries = 0; tries < 400 && count < MOST_POINTS; tries++) {
        itg_vec3 grown[MOST_POINTS];
        int at = itg_random_below(random, count);
        memcpy(grown, points, (size_t)at * sizeof *points);
        grown[at] = itg_v3((float)itg_random_below(random, 13) - 6, (float)itg_random_below(random, 13) - 6, 0);
        memcpy(grown + at + 1, points + at, (size_t)(count - at) * sizeof *points);
        if (itg_outline_check(grown, count + 1, NULL))
            memcpy(points, grown, (size_t)++count * sizeof *points);
    }
    return count;
}

static int triangles_holding(const itg_vec3 *points, uint32_t (*triangles)[3], int count, itg_vec3 p) {
    int holding = 0;
    for (int i = 0; i < count; i++) {
        itg_vec3 corners[] = {points[triangles[i][0]], points[triangles[i][1]], points[triangles[i][2]]};
        assert_true(itg_winding(corners[0], corners[1], corners[2]) > 0);
        holding += outline_holds(corners, 3, p);
    }
    return holding;
}

TEST(triangles_cover_any_simple_outline_exactly_once) {
    itg_random random = {11};
    for (int round = 0; round < 300; round++) {
        itg_vec3 points[MOST_POINTS];
        uint32_t triangles[MOST_POINTS][3];
        int count = random_outline(&random, points);
        itg_error error;
        assert_ok(itg_triangulate(points, count, triangles, &error), error);

        for (int sample = 0; sample < 100; sample++) {
            itg_vec3 p = {itg_random_range(&random, -6, 6), itg_random_range(&random, -6, 6), 0};
            assert_int_equal(triangles_holding(points, triangles, count - 2, p), outline_holds(points, count, p));
        }
    }
}

TEST(an_outline_that_is_not_simple_is_refused_with_the_cause) {
    const struct {
        int count;
        itg_vec3 points[5];
        const char *cause;
    } cases[] = {
        {2, {{0, 0}, {1, 0}}, "needs from 3"},
        {3, {{0, 0}, {1, 0}, {2, 0}}, "no area"},
        {3, {{0, 0}, {NAN, 0}, {2, 1}}, "point 2 is not a finite"},
        {4, {{0, 0}, {1, 0}, {1, 1}, {0, 0}}, "points 4 and 1 are in the same place"},
        {4, {{0, 0}, {1, 1}, {1, 0}, {0, 1}}, "crosses itself: the edges after points 1 and 3"},
        {5, {{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}, "crosses itself"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        assert_false(itg_triangulate(cases[i].points, cases[i].count, (uint32_t[3][3]){0}, &error));
        assert_contains(error.message, cases[i].cause);
    }
}
