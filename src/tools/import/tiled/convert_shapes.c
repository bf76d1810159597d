/* Tiled's shapes as outlines. */
#include "tools/import/tiled/convert.h"

#include "core/assets/outline.h"

enum { STEPS_IN_A_QUARTER = 6 };

json_t *itg_tiled_path_json(const itg_tiled_path *path) {
    json_t *points = json_array();
    itg_each (point, path)
        json_array_append_new(points, itg_json_vec2(itg_xy(*point)));
    return points;
}

itg_vec2 itg_tiled_place(const itg_tiled_object *object, itg_vec2 point) {
    itg_vec2 turn = itg_direction(object->rotation);
    return itg_add2(object->position, itg_v2(turn.x * point.x - turn.y * point.y, turn.y * point.x + turn.x * point.y));
}

static void extend(itg_tiled_path *path, float x, float y) {
    if (path->count == 0 || !itg_vec3_equal(itg_last(path), itg_v3(x, y, 0)))
        itg_push(path, itg_v3(x, y, 0));
}

/* A box with rounded corners: a rectangle, an ellipse or a capsule, by the radii. */
static void trace_box(itg_tiled_path *path, itg_vec2 size, itg_vec2 radii) {
    for (int corner = 0; corner < 4; corner++) {
        float x = corner == 0 || corner == 3 ? size.x - radii.x : radii.x, y = corner < 2 ? size.y - radii.y : radii.y;
        for (int step = 0; step <= STEPS_IN_A_QUARTER; step++) {
            itg_vec2 towards = itg_direction(90.0 * corner + 90.0 * step / STEPS_IN_A_QUARTER);
            extend(path, x + radii.x * towards.x, y + radii.y * towards.y);
        }
    }
}

static itg_vec2 radii_of(const itg_tiled_object *object) {
    float least = itg_min(object->size.x, object->size.y);
    if (object->shape == ITG_TILED_CAPSULE)
        return itg_v2(least / 2, least / 2);
    return object->shape == ITG_TILED_ELLIPSE ? itg_scale2(object->size, 0.5f) : itg_v2(0, 0);
}

bool itg_tiled_trace(const itg_tiled_object *object, itg_tiled_path *path) {
    if (object->shape <= ITG_TILED_CAPSULE)
        trace_box(path, object->size, radii_of(object));
    else if (object->shape == ITG_TILED_POLYGON || object->shape == ITG_TILED_POLYLINE)
        itg_each (point, &object->points)
            extend(path, point->x, point->y);
    for (int i = 0; object->slant > 0 && i < path->count; i++) {
        itg_vec2 pixel = itg_tiled_slanted(itg_xy(path->items[i]), object->slant);
        path->items[i] = itg_v3(pixel.x, pixel.y, 0);
    }
    if (object->shape == ITG_TILED_POLYLINE || path->count < 2)
        return false;

    if (itg_vec3_equal(path->items[0], itg_last(path)))
        path->count--;
    if (itg_outline_check(path->items, path->count, NULL))
        return true;

    /* With no clear inside, it is its edges. */
    if (path->count > 2)
        extend(path, path->items[0].x, path->items[0].y);
    return false;
}

/* Keeps the outline if it is sound, and frees it if not. */
static void add_outline(itg_tiled_outlines *outlines, itg_tiled_path outline) {
    if (itg_outline_check(outline.items, outline.count, NULL))
        itg_push(outlines, outline);
    else
        itg_array_free(&outline);
}

/* A line becomes slivers that hang below it, so that what stands on it stands exactly on it. */
static void add_slivers(itg_tiled_outlines *outlines, const itg_tiled_path *line, float thickness) {
    for (int i = 0; i + 1 < line->count; i++) {
        itg_vec3 from = line->items[i], to = line->items[i + 1], along = itg_normalize(itg_sub(to, from));
        itg_vec3 below = itg_scale(itg_v3(-along.y, along.x, 0), along.x < 0 ? -thickness : thickness);
        itg_vec3 corners[] = {from, to, itg_add(to, below), itg_add(from, below)};

        itg_tiled_path sliver = {0};
        for (int corner = 0; corner < ITG_COUNT(corners); corner++)
            itg_push(&sliver, corners[corner]);
        add_outline(outlines, sliver);
    }
}

/* People often draw a closed shape with the polyline tool. */
static bool is_loop(const itg_tiled_path *line) {
    return line->count > 3 && itg_vec3_equal(line->items[0], itg_last(line)) &&
           itg_outline_check(line->items, line->count - 1, NULL);
}

itg_tiled_outlines itg_tiled_tile_outlines(const itg_tiled_tile *tile) {
    itg_tiled_outlines outlines = {0};
    itg_each (shape, &tile->collision) {
        itg_tiled_path path = {0};
        bool closed = itg_tiled_trace(shape, &path);
        itg_each (point, &path) {
            itg_vec2 placed = itg_tiled_place(shape, itg_xy(*point));
            *point = itg_v3(placed.x, placed.y, 0);
        }

        if (closed || is_loop(&path)) {
            path.count -= !closed;
            add_outline(&outlines, path);
        } else {
            add_slivers(&outlines, &path, tile->source.height / 64);
            itg_array_free(&path);
        }
    }
    return outlines;
}

void itg_tiled_outlines_free(itg_tiled_outlines *outlines) {
    itg_each (outline, outlines)
        itg_array_free(outline);
    itg_array_free(outlines);
}
