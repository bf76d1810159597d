/* The image becomes a coarse mask with a margin. Its outlines are straightened, a lattice fills them, and the Delaunay
 * triangles of all those points are split until they follow the outlines. Those inside are the mesh. */
#include "core/assets/trace.h"

#include "core/assets/delaunay.h"
#include "core/assets/outline.h"
#include "core/base/map.h"

enum { MOST_CELLS = 256, UNIT = ITG_DELAUNAY_SPAN / MOST_CELLS, MOST_SIDES = 2500, SMALLEST_HOLE = 9, ROUNDS = 6 };

typedef struct {
    int from, to;
} side;

typedef ITG_ARRAY(itg_lattice_point) ring;

typedef struct {
    int columns, rows;
    float spacing; /* in cells */
    bool *filled;
    uint8_t *exits; /* of each corner of a cell: a bit for each way that an outline leaves it */
    itg_delaunay mesh;
    ITG_ARRAY(side) sides;
} tracer;

static const itg_lattice_point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* ---- The mask ---- */

static bool any_painted(const itg_image *image, itg_vec2 low, itg_vec2 high, float threshold) {
    for (int y = itg_maxi((int)low.y, 0); (float)y < high.y && y < image->height; y++)
        for (int x = itg_maxi((int)low.x, 0); (float)x < high.x && x < image->width; x++)
            if ((float)itg_image_at(image, x, y)[3] > threshold * 255)
                return true;
    return false;
}

static itg_vec2 pixel_of(const tracer *t, itg_rect source, float column, float row) {
    return itg_v2(source.x + source.width * column / (float)t->columns,
                  source.y + source.height * row / (float)t->rows);
}

/* The margin of one cell is what straightening may cut off again. */
static void fill_mask(tracer *t, const itg_image *image, const itg_tracing *tracing) {
    for (int row = 0; row < t->rows; row++) {
        for (int column = 0; column < t->columns; column++) {
            itg_vec2 low = pixel_of(t, tracing->source, (float)column, (float)row);
            if (!any_painted(image, low, pixel_of(t, tracing->source, (float)column + 1, (float)row + 1),
                             tracing->threshold))
                continue;
            for (int y = itg_maxi(row - 1, 0); y <= row + 1 && y < t->rows; y++)
                for (int x = itg_maxi(column - 1, 0); x <= column + 1 && x < t->columns; x++)
                    t->filled[y * t->columns + x] = true;
        }
    }
}

static bool is_filled(const tracer *t, int x, int y) {
    return x >= 0 && y >= 0 && x < t->columns && y < t->rows && t->filled[y * t->columns + x];
}

static uint8_t *exits_at(const tracer *t, itg_lattice_point corner) {
    return &t->exits[corner.y * (t->columns + 1) + corner.x];
}

/* ---- Outlines, which have the filled cells on their positive side ---- */

static void mark_exits(tracer *t) {
    for (int cell = 0; cell < t->columns * t->rows; cell++) {
        int x = cell % t->columns, y = cell / t->columns;
        itg_lattice_point corner = {x, y};
        for (int way = 0; t->filled[cell] && way < 4; way++) {
            if (!is_filled(t, x + ways[way].y, y - ways[way].x))
                *exits_at(t, corner) |= (uint8_t)(1 << way);
            corner = (itg_lattice_point){corner.x + ways[way].x, corner.y + ways[way].y};
        }
    }
}

/* Returns its area, which is negative for a hole. */
static int follow_outline(tracer *t, itg_lattice_point at, ring *outline) {
    int area = 0;
    outline->count = 0;
    for (int way = 0; *exits_at(t, at);) {
        way = (way + 1) % 4;
        while (!(*exits_at(t, at) >> way & 1))
            way = (way + 3) % 4;
        *exits_at(t, at) &= (uint8_t)~(1 << way);
        itg_push(outline, at);
        area += at.x * ways[way].y;
        at = (itg_lattice_point){at.x + ways[way].x, at.y + ways[way].y};
    }
    return area;
}

static itg_vec2 as_vector(itg_lattice_point point) {
    return itg_v2((float)point.x, (float)point.y);
}

/* At the edge of the source there is no margin to cut into. */
static bool chord_fits(const tracer *t, const ring *outline, int first, int last) {
    itg_vec2 from = as_vector(outline->items[first]);
    itg_vec2 chord = itg_sub2(as_vector(outline->items[last % outline->count]), from);
    float length = itg_length2(chord);
    for (int i = first + 1; length > 0 && i < last; i++) {
        itg_lattice_point point = outline->items[i];
        bool at_edge = point.x == 0 || point.y == 0 || point.x == t->columns || point.y == t->rows;
        float inwards = itg_cross2(chord, itg_sub2(as_vector(point), from)) / length;
        if (inwards > 1.5f || inwards < (at_edge ? 0 : -1.0f))
            return false;
    }
    return length > 0 && length <= t->spacing;
}

static int add_corner(tracer *t, itg_lattice_point corner) {
    return itg_delaunay_add(&t->mesh, (itg_lattice_point){corner.x * UNIT, corner.y * UNIT});
}

static void add_outline(tracer *t, const ring *outline) {
    int reach = itg_mini(outline->count / 4, (int)(2 * t->spacing));
    for (int first = 0, last; first < outline->count && t->sides.count <= MOST_SIDES; first = last) {
        last = itg_mini(first + reach, outline->count);
        while (last > first + 1 && !chord_fits(t, outline, first, last))
            last--;
        int from = add_corner(t, outline->items[first]), to = add_corner(t, outline->items[last % outline->count]);
        itg_push(&t->sides, (side){from, to});
    }
}

static void add_outlines(tracer *t) {
    ring outline = {0};
    mark_exits(t);
    for (int y = 0; y <= t->rows; y++) {
        for (int x = 0; x <= t->columns; x++) {
            int area = follow_outline(t, (itg_lattice_point){x, y}, &outline);
            if (area > 0 || area <= -SMALLEST_HOLE)
                add_outline(t, &outline);
        }
    }
    itg_array_free(&outline);
}

/* ---- Triangles ---- */

/* Whether a point is within the outlines, and no nearer than `clearance` to any. */
static bool is_inside(const tracer *t, itg_vec2 point, float clearance) {
    int turns = 0;
    itg_each (each, &t->sides) {
        itg_vec2 from = as_vector(t->mesh.points.items[each->from]), to = as_vector(t->mesh.points.items[each->to]);
        itg_vec2 span = itg_sub2(to, from), offset = itg_sub2(point, from);
        if ((from.y <= point.y) != (to.y <= point.y) && (itg_cross2(span, offset) > 0) == (span.y > 0))
            turns += span.y > 0 ? 1 : -1;
        if (clearance == 0)
            continue;

        float along = itg_clamp(itg_dot2(offset, span) / itg_dot2(span, span), 0, 1);
        if (itg_length2(itg_sub2(offset, itg_scale2(span, along))) < clearance)
            return false;
    }
    return turns > 0;
}

static void add_lattice(tracer *t) {
    int across = (int)(t->spacing * UNIT), down = across * 7 / 8;
    for (int y = down / 2, row = 0; y < t->rows * UNIT; y += down, row++)
        for (int x = across / 4 + row % 2 * across / 2; x < t->columns * UNIT; x += across)
            if (is_inside(t, itg_v2((float)x, (float)y), 0.45f * (float)across))
                itg_delaunay_add(&t->mesh, (itg_lattice_point){x, y});
}

static uint64_t side_key(int from, int to) {
    return (uint64_t)from << 32 | (uint64_t)to;
}

/* Halves each side of an outline that is no side of a triangle. Returns whether there were any. */
static bool split_missing_sides(tracer *t) {
    itg_map present = {0};
    itg_each (face, &t->mesh.faces)
        for (int i = 0; i < 3; i++)
            itg_map_put(&present, side_key(face->corners[i], face->corners[(i + 1) % 3]));

    int count = t->sides.count;
    for (int i = 0; i < count && t->sides.count < 2 * MOST_SIDES; i++) {
        side whole = t->sides.items[i];
        if (itg_map_find(&present, side_key(whole.from, whole.to)))
            continue;

        itg_lattice_point a = t->mesh.points.items[whole.from], b = t->mesh.points.items[whole.to];
        int middle = itg_delaunay_add(&t->mesh, (itg_lattice_point){(a.x + b.x) / 2, (a.y + b.y) / 2});
        if (middle != whole.from && middle != whole.to) {
            t->sides.items[i].to = middle;
            itg_push(&t->sides, (side){middle, whole.to});
        }
    }
    itg_map_free(&present);
    return t->sides.count > count;
}

static float shortened(float value) {
    return (float)(floor(value * 1e5 + 0.5) / 1e5);
}

static void write_draft(const tracer *t, const itg_image *image, const itg_tracing *tracing, itg_draft *draft) {
    itg_rect source = tracing->source;
    itg_each (point, &t->mesh.points) {
        itg_vec2 pixel = pixel_of(t, source, (float)point->x / UNIT, (float)point->y / UNIT);
        itg_vec3 at = itg_affine_point(&tracing->placement, itg_v3(pixel.x - source.x, pixel.y - source.y, 0));
        itg_vec2 uv = {shortened(pixel.x / (float)image->width), shortened(pixel.y / (float)image->height)};
        itg_vertex vertex = {{shortened(at.x), shortened(at.y), 0}, uv, ITG_WHITE};
        itg_push(&draft->vertices, (itg_draft_vertex){++draft->last_vertex_id, vertex});
    }

    itg_each (face, &t->mesh.faces) {
        int a = face->corners[0], b = face->corners[1], c = face->corners[2];
        const itg_lattice_point *points = t->mesh.points.items;
        itg_vec2 sum = itg_add2(itg_add2(as_vector(points[a]), as_vector(points[b])), as_vector(points[c]));
        double winding =
            itg_winding(itg_draft_position(draft, a), itg_draft_position(draft, b), itg_draft_position(draft, c));
        if (winding != 0 && is_inside(t, itg_scale2(sum, 1.0f / 3), 0))
            itg_push(&draft->faces,
                     (itg_draft_face){++draft->last_face_id, {a, winding > 0 ? b : c, winding > 0 ? c : b}});
    }
    draft->has_uvs = true;
    itg_draft_prune(draft);
}

bool itg_trace_image(const itg_image *image, itg_tracing tracing, itg_draft *draft, itg_error *error) {
    if (!(tracing.source.width >= 1 && tracing.source.height >= 1))
        tracing.source = (itg_rect){0, 0, (float)image->width, (float)image->height};

    int detail = itg_mini(itg_maxi(tracing.detail, ITG_LEAST_DETAIL), ITG_MAX_DETAIL);
    float cells = (float)itg_mini(64 + 8 * detail, MOST_CELLS);
    float scale = cells / itg_max(tracing.source.width, tracing.source.height);
    tracer t = {itg_maxi((int)(tracing.source.width * scale + 0.5f), 1),
                itg_maxi((int)(tracing.source.height * scale + 0.5f), 1), cells / (float)detail};
    t.filled = itg_alloc((size_t)t.columns * (size_t)t.rows * sizeof *t.filled);
    t.exits = itg_new_array(uint8_t, (t.columns + 1) * (t.rows + 1));
    fill_mask(&t, image, &tracing);
    add_outlines(&t);

    bool ragged = t.sides.count > MOST_SIDES;
    if (!ragged && t.sides.count > 0) {
        add_lattice(&t);
        for (int round = 0; round < ROUNDS && split_missing_sides(&t); round++)
            continue;
        write_draft(&t, image, &tracing, draft);
    }
    itg_free(t.filled);
    itg_free(t.exits);
    itg_delaunay_free(&t.mesh);
    itg_array_free(&t.sides);

    if (ragged)
        return itg_fail(error, "its outline has more than %d corners; lower the detail", MOST_SIDES);
    return draft->faces.count > 0 || itg_fail(error, "nothing in it is opaque enough to trace");
}
