#include "core/base/hash.h"
#include "sim/handles/grid.h"
#include "support/test.h"

static const itg_grid grid = {0.5f, 9};

typedef struct {
    const itg_view *view;
    float step;
    float first[2], last[2]; /* in pixels, of the level lines and of the upright ones */
    int count;
} survey;

static void measure(void *context, itg_grid_line line) {
    survey *lines = context;
    bool upright = line.from.x == line.to.x;
    float at = upright ? line.from.x : line.from.y;
    assert_near(at, itg_snap(at, lines->step), 0);

    itg_vec2 from, to;
    require(itg_view_project(lines->view, line.from, &from) && itg_view_project(lines->view, line.to, &to));
    assert_near(upright ? fabsf(from.y - to.y) : fabsf(from.x - to.x), upright ? 720 : 1280, 1);
    lines->first[upright] = itg_min(lines->first[upright], upright ? from.x : from.y);
    lines->last[upright] = itg_max(lines->last[upright], upright ? from.x : from.y);
    lines->count++;
}

TEST(the_grid_is_fixed_to_the_world_reaches_every_edge_and_never_crowds) {
    itg_random random = {3};
    for (int i = 0; i < 300; i++) {
        float x = itg_random_range(&random, -3000, 3000), y = itg_random_range(&random, -3000, 3000);
        float height = (float)itg_pow(10, itg_random_range(&random, 0.3f, 4.5f));
        itg_view view = itg_flat_view(itg_v2(x, y), height, itg_v2(1280, 720));

        survey lines = {&view, itg_grid_step(grid, &view), {INFINITY, INFINITY}};
        itg_grid_lines(grid, &view, measure, &lines);
        float gap = lines.step * 720 / height;
        require(gap >= 9 && (gap < 18 || lines.step == grid.spacing));
        require(lines.first[0] <= gap + 1 && lines.last[0] >= 720 - gap - 1);
        require(lines.first[1] <= gap + 1 && lines.last[1] >= 1280 - gap - 1);
        assert_near(lines.count, 2000 / gap, 2);
    }
}

TEST(snapping_goes_to_the_nearest_line_on_both_sides_of_zero) {
    assert_vec3_near(itg_snap_point(itg_v3(-0.74f, 0.76f, 0.3f), 0.5f), itg_v3(-0.5f, 1, 0.3f), 0);
    assert_vec3_near(itg_snap_point(itg_v3(-0.76f, 0.24f, 0), 0.5f), itg_v3(-1, 0, 0), 0);
}
