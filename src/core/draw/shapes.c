/* Lines, plain shapes and meshes. */
#include "core/draw/state.h"

enum { MAX_CIRCLE_POINTS = 256 };

/* A sharper corner is cut short at this many half widths. */
#define LONGEST_MITRE 2.0f

/* The unit vector to one side of a line, as it is seen. Zero for a line that is seen end on. */
static itg_vec3 sideways(const itg_canvas *canvas, itg_vec3 from, itg_vec3 to) {
    const itg_view *view = itg_canvas_view(canvas);
    itg_vec3 to_eye = {0, 0, 1};
    if (canvas->pen.space == ITG_WORLD_SPACE)
        to_eye = view->fov > 0 ? itg_sub(view->position, from) : itg_rotate(view->rotation, to_eye);
    return itg_normalize(itg_cross(to_eye, itg_sub(to, from)));
}

/* Where the edges of two lines meet, in half widths. Either side may be zero, at the end of a path. */
static itg_vec3 mitre(itg_vec3 before, itg_vec3 after) {
    itg_vec3 middle = itg_normalize(itg_add(before, after));
    float cosine = itg_max(itg_dot(middle, before), itg_dot(middle, after));
    return cosine > 0 ? itg_scale(middle, 1 / itg_max(cosine, 1 / LONGEST_MITRE)) : after;
}

typedef struct {
    itg_stroke stroke;
    const itg_vec3 *points;
    int count;
    bool closed;
} path;

/* An open path stays at its ends. */
static itg_vec3 path_point(const path *p, int index) {
    index = p->closed ? (index + p->count) % p->count : itg_maxi(0, itg_mini(index, p->count - 1));
    return itg_affine_point(&p->stroke.matrix, p->points[index]);
}

void itg_draw_path(itg_canvas *canvas, const itg_vec3 *points, int count, bool closed, float width, itg_color color) {
    if (count < 2)
        return;

    path p = {itg_stroke_begin(canvas, NULL), points, count, closed && count > 2};
    int segments = p.closed ? count : count - 1;
    itg_vec3 point = path_point(&p, 0), before = sideways(canvas, path_point(&p, -1), point);
    itg_packed_color packed = itg_pack_color(&canvas->pen, color);
    itg_reserved room =
        itg_canvas_add(canvas, &p.stroke.material, itg_canvas_depth(canvas, point), 2 * count, 6 * segments);

    for (int i = 0; i < count; i++) {
        itg_vec3 next = path_point(&p, i + 1), after = sideways(canvas, point, next);
        itg_vec3 side = itg_scale(mitre(before, after), width / 2 * itg_canvas_pixel_size(canvas, point));
        room.vertices[2 * i] = (itg_packed_vertex){itg_add(point, side), .color = packed};
        room.vertices[2 * i + 1] = (itg_packed_vertex){itg_sub(point, side), .color = packed};
        point = next;
        before = after;
    }
    for (int i = 0; i < segments; i++) {
        uint32_t a = room.first + 2 * (uint32_t)i, b = room.first + 2 * (uint32_t)((i + 1) % count);
        memcpy(room.indices + 6 * i, (uint32_t[]){a, a + 1, b, a + 1, b + 1, b}, 6 * sizeof a);
    }
}

void itg_draw_line(itg_canvas *canvas, itg_vec3 from, itg_vec3 to, float width, itg_color color) {
    itg_draw_path(canvas, (itg_vec3[]){from, to}, 2, false, width, color);
}

static void fill_convex(itg_canvas *canvas, const itg_vec3 *points, int count, itg_color color) {
    itg_stroke stroke = itg_stroke_begin(canvas, NULL);
    itg_packed_color packed = itg_pack_color(&canvas->pen, color);
    float z = itg_canvas_depth(canvas, itg_affine_point(&stroke.matrix, points[0]));
    itg_reserved room = itg_canvas_add(canvas, &stroke.material, z, count, 3 * (count - 2));

    for (int i = 0; i < count; i++)
        room.vertices[i] = (itg_packed_vertex){itg_affine_point(&stroke.matrix, points[i]), .color = packed};
    for (int i = 0; i < count - 2; i++) {
        uint32_t next = room.first + (uint32_t)i + 1;
        memcpy(room.indices + 3 * i, (uint32_t[]){room.first, next, next + 1}, 3 * sizeof next);
    }
}

void itg_draw_triangle(itg_canvas *canvas, itg_vec3 a, itg_vec3 b, itg_vec3 c, itg_color color) {
    fill_convex(canvas, (itg_vec3[]){a, b, c}, 3, color);
}

void itg_draw_quad(itg_canvas *canvas, const itg_vec3 corners[4], itg_color color) {
    fill_convex(canvas, corners, 4, color);
}

void itg_draw_rect(itg_canvas *canvas, itg_rect rect, float width, itg_color color) {
    if (width > 0) {
        float right = rect.x + rect.width, top = rect.y + rect.height;
        itg_vec3 corners[] = {{rect.x, rect.y, 0}, {right, rect.y, 0}, {right, top, 0}, {rect.x, top, 0}};
        itg_draw_path(canvas, corners, 4, true, width, color);
        return;
    }

    itg_stroke stroke = itg_stroke_begin(canvas, NULL);
    const itg_affine *m = &stroke.matrix;
    itg_stroke_art(&stroke, itg_texture_whole(NULL), itg_affine_point(m, itg_v3(rect.x, rect.y, 0)),
                   itg_scale(m->x, rect.width), itg_scale(m->y, rect.height), color);
}

/* Enough that no side strays more than a fifth of a pixel from the circle. */
static int circle_point_count(itg_canvas *canvas, itg_vec3 centre, float radius) {
    itg_affine m = itg_stroke_begin(canvas, NULL).matrix;
    float pixels = radius * itg_max(itg_length(m.x), itg_length(m.y)) /
                   itg_canvas_pixel_size(canvas, itg_affine_point(&m, centre));
    return 4 * (int)itg_clamp(1.25f * sqrtf(fabsf(pixels)) + 1, 2, MAX_CIRCLE_POINTS / 4.0f);
}

void itg_draw_circle(itg_canvas *canvas, itg_vec3 centre, float radius, float width, itg_color color) {
    itg_vec3 points[MAX_CIRCLE_POINTS] = {{centre.x + radius, centre.y, centre.z}};
    int count = circle_point_count(canvas, centre, radius);
    itg_vec2 step = itg_direction(360.0 / count), spoke = {radius, 0};
    for (int i = 1; i < count; i++) {
        spoke = itg_v2(spoke.x * step.x - spoke.y * step.y, spoke.x * step.y + spoke.y * step.x);
        points[i] = itg_v3(centre.x + spoke.x, centre.y + spoke.y, centre.z);
    }

    if (width > 0)
        itg_draw_path(canvas, points, count, true, width, color);
    else
        fill_convex(canvas, points, count, color);
}

static bool may_skip_blending(const itg_stroke *stroke, const itg_vertex *vertices, int count) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < count; i++) {
        if (vertices[i].color.a * stroke->canvas->pen.tint.a < 1)
            return false;
        bounds = itg_aabb_include(bounds, vertices[i].position);
    }

    const itg_affine *m = &stroke->matrix;
    float area = (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y) * itg_length(itg_cross(m->x, m->y));
    itg_texture *texture = stroke->material.texture;
    return area >= stroke->least_unblended_area && itg_texture_opaque(texture, itg_texture_whole(texture));
}

void itg_draw_mapped(itg_canvas *canvas, const char *image, const itg_vertex *vertices, int vertex_count,
                     const uint32_t *indices, int index_count, const itg_affine *mapping) {
    if (vertex_count < 1 || index_count < 3)
        return;

    itg_stroke stroke = itg_stroke_begin(canvas, itg_canvas_texture(canvas, image));
    if (may_skip_blending(&stroke, vertices, vertex_count))
        stroke.material.blend = ITG_BLEND_OPAQUE;

    itg_rect whole = itg_texture_whole(stroke.material.texture);
    float z = itg_canvas_depth(canvas, itg_affine_point(&stroke.matrix, vertices[0].position));
    index_count -= index_count % 3;
    itg_reserved room = itg_canvas_add(canvas, &stroke.material, z, vertex_count, index_count);
    for (int i = 0; i < vertex_count; i++) {
        itg_vec2 uv = mapping ? itg_xy(itg_affine_point(mapping, vertices[i].position)) : vertices[i].uv;
        room.vertices[i] = (itg_packed_vertex){itg_affine_point(&stroke.matrix, vertices[i].position),
                                               {uv.x * whole.width, uv.y * whole.height},
                                               itg_pack_color(&canvas->pen, vertices[i].color)};
    }
    for (int i = 0; i < index_count; i++) {
        assert(indices[i] < (uint32_t)vertex_count);
        room.indices[i] = room.first + indices[i];
    }
}

void itg_draw_triangles(itg_canvas *canvas, const char *image, const itg_vertex *vertices, int vertex_count,
                        const uint32_t *indices, int index_count) {
    itg_draw_mapped(canvas, image, vertices, vertex_count, indices, index_count, NULL);
}
