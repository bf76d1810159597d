#include "core/assets/tile_layout.h"
#include "support/test.h"

static const itg_tile_layout layouts[] = {
    {ITG_ORTHOGONAL},
    {ITG_ISOMETRIC},
    {ITG_STAGGERED, ITG_ODD_ROWS, 0.5f},
    {ITG_STAGGERED, ITG_EVEN_COLUMNS},
    {ITG_HEXAGONAL, ITG_EVEN_ROWS, 0.5f},
    {ITG_HEXAGONAL, ITG_ODD_COLUMNS, 0.3f},
    {ITG_HEXAGONAL, ITG_ODD_ROWS, 0},
};

static void for_each_cell(void check(itg_tile_layout layout, int x, int y)) {
    for (int i = 0; i < ITG_COUNT(layouts); i++)
        for (int y = -4; y <= 4; y++)
            for (int x = -4; x <= 4; x++)
                check(layouts[i], x, y);
}

static void check_holds_its_corners(itg_tile_layout layout, int x, int y) {
    itg_cell_outline outline = itg_cell_corners(layout, x, y);
    itg_vec3 middle = itg_add(itg_cell_origin(layout, x, y), itg_v3(0.5f, 0.5f, 0));
    for (int i = 0; i < outline.count; i++) {
        itg_cell_place inside = itg_cell_holding(layout, itg_xy(itg_mix(middle, outline.corners[i], 0.98f)));
        itg_cell_place outside = itg_cell_holding(layout, itg_xy(itg_mix(middle, outline.corners[i], 1.02f)));
        assert_true(inside.x == x && inside.y == y);
        assert_false(outside.x == x && outside.y == y);
    }
}

TEST(a_cell_holds_the_points_within_its_corners) {
    for_each_cell(check_holds_its_corners);
}

static void check_shares_its_sides(itg_tile_layout layout, int x, int y) {
    itg_cell_outline own = itg_cell_corners(layout, x, y);
    for (int side = 0; side < own.count; side++) {
        itg_cell_place next = itg_cell_beyond(layout, x, y, side);
        itg_cell_outline other = itg_cell_corners(layout, next.x, next.y);
        int opposite = (side + own.count / 2) % own.count;
        assert_vec3_near(own.corners[side], other.corners[(opposite + 1) % own.count], 1e-5);
        assert_vec3_near(own.corners[(side + 1) % own.count], other.corners[opposite], 1e-5);
    }
}

TEST(each_side_is_shared_with_the_cell_beyond) {
    for_each_cell(check_shares_its_sides);
}

static void check_is_found_by_its_origin(itg_tile_layout layout, int x, int y) {
    itg_vec3 origin = itg_cell_origin(layout, x, y);
    itg_aabb point = {origin, origin};
    itg_cell_box found = itg_cells_with_origins(layout, point);
    assert_true(found.min.x <= x && x <= found.max.x && found.min.y <= y && y <= found.max.y);
    assert_true(found.max.x - found.min.x <= 1 && found.max.y - found.min.y <= 1);
    assert_true(itg_aabb_overlap(itg_origins_of_cells(layout, (itg_cell_box){{-4, -4}, {4, 4}}), point));
}

TEST(searches_by_origin_miss_no_cell) {
    for_each_cell(check_is_found_by_its_origin);
}
