#include "core/assets/tile_layout.h"

#include "core/assets/tile_grid.h"

const char *const itg_layout_names[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
const char *const itg_stagger_names[] = {"odd_rows", "even_rows", "odd_columns", "even_columns", NULL};

static int whole_below(double coordinate) {
    if (fabs(coordinate) < ITG_MAX_CELL_COORDINATE)
        return (int)floor(coordinate);
    return coordinate > 0 ? ITG_MAX_CELL_COORDINATE : -ITG_MAX_CELL_COORDINATE;
}

/* ---- Staggered cells. Columns are worked out as rows, with x and y swapped. ---- */

static bool has_columns(itg_tile_layout layout) {
    return itg_is_staggered(layout) && layout.stagger >= ITG_ODD_COLUMNS;
}

static itg_vec3 swapped_for_columns(itg_tile_layout layout, itg_vec3 v) {
    return has_columns(layout) ? itg_v3(v.y, v.x, 0) : v;
}

static itg_cell_place place_in_row(itg_tile_layout layout, int along, int row) {
    return has_columns(layout) ? (itg_cell_place){row, along} : (itg_cell_place){along, row};
}

/* How far a cell's tips reach into the rows beside it. */
static float tip_of(itg_tile_layout layout) {
    return (1 - (layout.kind == ITG_HEXAGONAL ? layout.hex_side : 0)) / 2;
}

static float shift_of(itg_tile_layout layout, int row) {
    bool even_ones_move = layout.stagger == ITG_EVEN_ROWS || layout.stagger == ITG_EVEN_COLUMNS;
    return (row % 2 == 0) == even_ones_move ? 0.5f : 0;
}

static itg_cell_place staggered_cell_holding(itg_tile_layout layout, itg_vec3 point) {
    double tip = tip_of(layout), step = 1 - tip;
    int row = whole_below(point.y / step);
    double along = point.x - shift_of(layout, row);

    /* On either side of a cell's lower tip are the upper tips of the row below. */
    if (point.y - row * step < tip * fabs(2 * (along - floor(along)) - 1))
        row--;
    return place_in_row(layout, whole_below(point.x - shift_of(layout, row)), row);
}

/* ---- Any cells ---- */

itg_vec3 itg_cell_origin(itg_tile_layout layout, int x, int y) {
    if (layout.kind == ITG_ORTHOGONAL)
        return itg_v3((float)x, (float)y, 0);
    if (layout.kind == ITG_ISOMETRIC)
        return itg_v3((float)(x + y) / 2, (float)(y - x - 1) / 2, 0);

    int along = has_columns(layout) ? y : x, row = has_columns(layout) ? x : y;
    return swapped_for_columns(layout,
                               itg_v3((float)along + shift_of(layout, row), (float)row * (1 - tip_of(layout)), 0));
}

itg_cell_place itg_cell_holding(itg_tile_layout layout, itg_vec2 point) {
    if (layout.kind == ITG_ORTHOGONAL)
        return (itg_cell_place){whole_below(point.x), whole_below(point.y)};
    if (layout.kind == ITG_ISOMETRIC)
        return (itg_cell_place){whole_below((double)point.x - point.y), whole_below((double)point.x + point.y)};
    return staggered_cell_holding(layout, swapped_for_columns(layout, itg_v3(point.x, point.y, 0)));
}

/* From the cell's origin. */
static itg_cell_outline shape_of(itg_tile_layout layout) {
    float tip = tip_of(layout);
    if (layout.kind == ITG_ORTHOGONAL)
        return (itg_cell_outline){{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4};
    if (tip == 0.5f)
        return (itg_cell_outline){{{0.5f, 0}, {1, 0.5f}, {0.5f, 1}, {0, 0.5f}}, 4};
    if (has_columns(layout))
        return (itg_cell_outline){{{0, 0.5f}, {tip, 0}, {1 - tip, 0}, {1, 0.5f}, {1 - tip, 1}, {tip, 1}}, 6};
    return (itg_cell_outline){{{0.5f, 0}, {1, tip}, {1, 1 - tip}, {0.5f, 1}, {0, 1 - tip}, {0, tip}}, 6};
}

itg_cell_outline itg_cell_corners(itg_tile_layout layout, int x, int y) {
    itg_cell_outline outline = shape_of(layout);
    itg_vec3 origin = itg_cell_origin(layout, x, y);
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = itg_add(outline.corners[i], origin);
    return outline;
}

itg_cell_place itg_cell_beyond(itg_tile_layout layout, int x, int y, int side) {
    /* Every layout repeats after two cells, so this is worked out near (0, 0), where floats are exact enough. The
     * middle of a side is halfway between the middles of its two cells. */
    itg_cell_place like = {x & 1, y & 1};
    itg_cell_outline outline = itg_cell_corners(layout, like.x, like.y);
    itg_vec3 middle = itg_add(itg_cell_origin(layout, like.x, like.y), itg_v3(0.5f, 0.5f, 0));
    itg_vec3 ends = itg_add(outline.corners[side], outline.corners[(side + 1) % outline.count]);

    itg_cell_place next = itg_cell_holding(layout, itg_xy(itg_sub(ends, middle)));
    return (itg_cell_place){x + next.x - like.x, y + next.y - like.y};
}

itg_aabb itg_origins_of_cells(itg_tile_layout layout, itg_cell_box cells) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int corner = 0; corner < 4; corner++)
        bounds = itg_aabb_include(bounds, itg_cell_origin(layout, corner & 1 ? cells.max.x : cells.min.x,
                                                          corner & 2 ? cells.max.y : cells.min.y));
    if (!itg_is_staggered(layout))
        return bounds;

    itg_vec3 shift = swapped_for_columns(layout, itg_v3(0.5f, 0, 0));
    return (itg_aabb){itg_sub(bounds.min, shift), itg_add(bounds.max, shift)};
}

itg_cell_box itg_cells_with_origins(itg_tile_layout layout, itg_aabb origins) {
    itg_vec3 low = swapped_for_columns(layout, origins.min), high = swapped_for_columns(layout, origins.max);
    if (layout.kind == ITG_ORTHOGONAL)
        return (itg_cell_box){{whole_below(ceilf(low.x)), whole_below(ceilf(low.y))},
                              {whole_below(high.x), whole_below(high.y)}};
    if (layout.kind == ITG_ISOMETRIC)
        return (itg_cell_box){{whole_below(low.x - high.y), whole_below(low.x + low.y + 1)},
                              {whole_below(high.x - low.y), whole_below(high.x + high.y + 1)}};

    float step = 1 - tip_of(layout);
    return (itg_cell_box){place_in_row(layout, whole_below(low.x), whole_below(low.y / step)),
                          place_in_row(layout, whole_below(high.x), whole_below(high.y / step + 0.5f))};
}

itg_aabb itg_bounds_of_cells(itg_tile_layout layout, itg_cell_box cells) {
    itg_aabb origins = itg_origins_of_cells(layout, cells);
    return (itg_aabb){origins.min, itg_add(origins.max, itg_v3(1, 1, 0))};
}

itg_affine itg_cell_placement(itg_tile_layout layout, const itg_tileset *tileset, const itg_tile *tile,
                              uint32_t flips) {
    if (layout.kind != ITG_HEXAGONAL || !(flips & (ITG_FLIP_DIAGONAL | ITG_TURN_120)))
        return itg_tile_placement(tileset, tile, flips);

    /* It is the art's pixels that are square, and not the cell's metres. */
    itg_vec2 turn = itg_direction((flips & ITG_FLIP_DIAGONAL ? 60 : 0) + (flips & ITG_TURN_120 ? 120 : 0));
    float aspect = tileset->pixels_per_metre.x / tileset->pixels_per_metre.y;
    itg_affine turning = {{turn.x, -turn.y * aspect, 0}, {turn.y / aspect, turn.x, 0}, {0, 0, 1}};

    itg_rect box = itg_tile_box(tileset, tile, 0);
    itg_vec3 middle = {box.x + box.width / 2, box.y + box.height / 2, 0};
    turning.origin = itg_sub(middle, itg_affine_vector(&turning, middle));
    itg_affine mirrored = itg_tile_placement(tileset, tile, flips & (ITG_FLIP_X | ITG_FLIP_Y));
    return itg_affine_mul(&turning, &mirrored);
}
