#include "sim/content/scenery/shapes.h"

enum { SIDES = 32, RINGS_A_CAP = 8 };

void itg_made_mesh_free(itg_made_mesh *made) {
    itg_array_free(&made->positions);
    itg_array_free(&made->normals);
    itg_array_free(&made->uvs);
    itg_array_free(&made->colors);
    itg_array_free(&made->indices);
}

itg_model_mesh itg_made_mesh_view(itg_made_mesh *made) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    itg_each (position, &made->positions)
        bounds = itg_aabb_include(bounds, *position);

    made->part = (itg_model_part){0, made->indices.count, 0};
    return (itg_model_mesh){
        .name = "",
        .vertex_count = made->positions.count,
        .index_count = made->indices.count,
        .part_count = 1,
        .positions = made->positions.items,
        .normals = made->normals.items,
        .indices = made->indices.items,
        .parts = &made->part,
        .bounds = bounds,
        .uvs = {made->uvs.items},
        .colors = made->colors.count > 0 ? (const uint8_t(*)[4])made->colors.items : NULL,
    };
}

static void empty(itg_made_mesh *made) {
    made->positions.count = made->normals.count = made->uvs.count = made->colors.count = made->indices.count = 0;
    made->translucent = false;
}

static void add_vertex(itg_made_mesh *made, itg_vec3 position, itg_vec3 normal, itg_vec2 uv) {
    itg_push(&made->positions, position);
    itg_push(&made->normals, normal);
    itg_push(&made->uvs, uv);
}

static void add_triangle(itg_made_mesh *made, int a, int b, int c) {
    itg_push(&made->indices, (uint32_t)a);
    itg_push(&made->indices, (uint32_t)b);
    itg_push(&made->indices, (uint32_t)c);
}

/* ---- Flat faces ---- */

/* A convex one, anticlockwise from outside. Its texture stands upright, from a corner of the shape's box. */
static void add_face(itg_made_mesh *made, itg_vec3 half, const itg_vec3 *corners, int count) {
    itg_vec3 normal = itg_normalize(itg_cross(itg_sub(corners[1], corners[0]), itg_sub(corners[2], corners[0])));
    itg_vec3 right = fabsf(normal.y) > 0.999f ? itg_v3(1, 0, 0) : itg_normalize(itg_cross(itg_v3(0, 1, 0), normal));
    itg_vec3 down = itg_cross(right, normal);

    int first = made->positions.count;
    for (int i = 0; i < count; i++)
        add_vertex(made, corners[i], normal,
                   itg_v2(itg_dot(corners[i], right) + itg_dot(half, itg_abs(right)),
                          itg_dot(corners[i], down) - itg_dot(half, itg_abs(down))));
    for (int i = 2; i < count; i++)
        add_triangle(made, first, first + i - 1, first + i);
}

/* The face that the line between two points of (z, y) sweeps along X. Seen from +X, the outside is on its right. */
static void add_strip(itg_made_mesh *made, itg_vec3 half, itg_vec2 from, itg_vec2 to) {
    itg_vec3 corners[] = {
        {-half.x, from.y, from.x}, {half.x, from.y, from.x}, {half.x, to.y, to.x}, {-half.x, to.y, to.x}};
    add_face(made, half, corners, 4);
}

/* Both ends of such a sweep, of an outline of three or four points. */
static void add_ends(itg_made_mesh *made, itg_vec3 half, const itg_vec2 *outline, int count) {
    itg_vec3 left[4], right[4];
    for (int i = 0; i < count; i++) {
        left[i] = itg_v3(-half.x, outline[i].y, outline[i].x);
        right[count - 1 - i] = itg_v3(half.x, outline[i].y, outline[i].x);
    }
    add_face(made, half, left, count);
    add_face(made, half, right, count);
}

static void add_back_and_bottom(itg_made_mesh *made, itg_vec3 half) {
    add_strip(made, half, itg_v2(-half.z, half.y), itg_v2(-half.z, -half.y));
    add_strip(made, half, itg_v2(-half.z, -half.y), itg_v2(half.z, -half.y));
}

/* A box is one step. */
static void add_stairs(itg_made_mesh *made, itg_vec3 half, int steps) {
    for (int i = 0; i < steps; i++) {
        float before = 2 * (float)i / (float)steps - 1, after = 2 * (float)(i + 1) / (float)steps - 1;
        itg_vec2 outline[] = {{-before * half.z, -half.y},
                              {-before * half.z, after * half.y},
                              {-after * half.z, after * half.y},
                              {-after * half.z, -half.y}};
        add_strip(made, half, itg_v2(outline[1].x, before * half.y), outline[1]);
        add_strip(made, half, outline[1], outline[2]);
        add_ends(made, half, outline, 4);
    }
    add_back_and_bottom(made, half);
}

static void add_ramp(itg_made_mesh *made, itg_vec3 half) {
    itg_vec2 outline[] = {{half.z, -half.y}, {-half.z, half.y}, {-half.z, -half.y}};
    add_strip(made, half, outline[0], outline[1]);
    add_ends(made, half, outline, 3);
    add_back_and_bottom(made, half);
}

/* ---- Round shapes ---- */

typedef struct {
    float width, y;   /* as a share of the whole, and in metres */
    itg_vec2 outward; /* the slope of the surface's equation by those two */
} ring;

static itg_vec2 spoke_at(int side) {
    return itg_direction(360.0 * (side % SIDES) / SIDES);
}

/* From the bottom up. The texture goes round a whole number of metres, so that it meets itself. */
static void add_rings(itg_made_mesh *made, itg_vec3 half, const ring *rings, int count) {
    float around = itg_max(roundf((float)ITG_PI * (half.x + half.z)), 1), v = 0;
    for (int i = 0; i < count; i++) {
        const ring *r = &rings[i], *below = i > 0 ? r - 1 : r;
        v -= itg_length2(itg_v2((r->width - below->width) * half.x, r->y - below->y));
        for (int side = 0; side <= SIDES; side++) {
            itg_vec2 spoke = spoke_at(side);
            itg_vec3 normal = {spoke.x * r->outward.x / half.x, r->outward.y, -spoke.y * r->outward.x / half.z};
            add_vertex(made, itg_v3(spoke.x * r->width * half.x, r->y, -spoke.y * r->width * half.z),
                       itg_normalize(normal), itg_v2(around * (float)side / SIDES, v));

            int here = made->positions.count - 1, under = here - SIDES - 1;
            if (i > 0 && side > 0 && below->width > 0)
                add_triangle(made, under - 1, under, here);
            if (i > 0 && side > 0 && r->width > 0)
                add_triangle(made, under - 1, here, here - 1);
        }
    }
}

static void add_disc(itg_made_mesh *made, itg_vec3 half, float up) {
    itg_vec3 corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] = itg_v3(spoke_at(i).x * half.x, up * half.y, -up * spoke_at(i).y * half.z);
    add_face(made, half, corners, SIDES);
}

/* A sphere is all caps. */
static void add_capsule(itg_made_mesh *made, itg_vec3 half, float cap) {
    ring rings[2 * RINGS_A_CAP + 2];
    int count = 0;
    for (int top = 0; top < 2; top++) {
        for (int i = top && cap == half.y; i <= RINGS_A_CAP; i++) {
            itg_vec2 way = itg_direction(90.0 * i / RINGS_A_CAP - (top ? 0 : 90));
            rings[count++] = (ring){way.x, way.y * cap + (top ? 1 : -1) * (half.y - cap), {way.x, way.y / cap}};
        }
    }
    add_rings(made, half, rings, count);
}

static void add_cone(itg_made_mesh *made, itg_vec3 half, float top_width) {
    enum { RINGS = 5 };
    int count = top_width > 0 ? 2 : RINGS;
    ring rings[RINGS];
    for (int i = 0; i < count; i++) {
        float left = (float)(count - 1 - i) / (float)(count - 1);
        left *= left;
        rings[i] = (ring){itg_lerp(top_width, 1, left), half.y * (1 - 2 * left), {1, (1 - top_width) / (2 * half.y)}};
    }

    add_rings(made, half, rings, count);
    add_disc(made, half, -1);
    if (top_width > 0)
        add_disc(made, half, 1);
}

void itg_make_shape(itg_made_mesh *made, const itg_node_model *model) {
    itg_vec3 half = itg_upper(itg_scale(model->size, 0.5f), itg_v3(1e-5f, 1e-5f, 1e-5f));
    itg_model_shape shape = (itg_model_shape)model->shape;
    empty(made);
    if (shape == ITG_MODEL_SPHERE || shape == ITG_MODEL_CAPSULE)
        add_capsule(made, half, shape == ITG_MODEL_SPHERE ? half.y : itg_min(half.x, half.y));
    else if (shape == ITG_MODEL_CYLINDER || shape == ITG_MODEL_CONE)
        add_cone(made, half, shape == ITG_MODEL_CYLINDER);
    else if (shape == ITG_MODEL_PLANE)
        add_strip(made, half, itg_v2(half.z, 0), itg_v2(-half.z, 0));
    else if (shape == ITG_MODEL_RAMP)
        add_ramp(made, half);
    else
        add_stairs(made, half, shape == ITG_MODEL_STAIRS ? model->steps : 1);
}

/* ---- Prisms ---- */

typedef struct {
    itg_made_mesh *made;
    const itg_brush_mesh *shape;
    const itg_vec3 *positions;
    const itg_affine *mapping;
} prism;

static itg_vec3 corner_of(const prism *p, uint32_t index) {
    return p->positions ? p->positions[index] : p->shape->vertices[index].position;
}

/* A tiled texture runs on over the rim, as if each side were folded out from the front. */
static void add_corner(const prism *p, uint32_t index, float z, itg_vec3 normal, itg_vec3 unfolded) {
    const itg_vertex *vertex = &p->shape->vertices[index];
    itg_vec2 tiled = itg_xy(itg_affine_point(p->mapping, itg_add(vertex->position, unfolded)));
    add_vertex(p->made, itg_add(corner_of(p, index), itg_v3(0, 0, z)), normal, p->shape->has_uvs ? vertex->uv : tiled);

    float channels[] = {vertex->color.r, vertex->color.g, vertex->color.b, vertex->color.a};
    for (int i = 0; i < 4; i++)
        itg_append(&p->made->colors, &(uint8_t){(uint8_t)(itg_clamp(channels[i], 0, 1) * 255 + 0.5f)}, 1);
    p->made->translucent |= vertex->color.a < 1;
}

void itg_make_prism(itg_made_mesh *made, const itg_brush_mesh *shape, const itg_vec3 *positions, float depth,
                    const itg_affine *mapping) {
    prism p = {made, shape, positions, mapping};
    itg_vec3 none = {0, 0, 0};
    empty(made);
    for (int back = 0; back < 2; back++) {
        int first = made->positions.count;
        for (int i = 0; i < shape->vertex_count; i++)
            add_corner(&p, (uint32_t)i, back ? -depth / 2 : depth / 2, itg_v3(0, 0, back ? -1 : 1), none);
        for (int i = 0; i < shape->face_count; i++)
            add_triangle(made, first + (int)shape->faces[i][0], first + (int)shape->faces[i][1 + back],
                         first + (int)shape->faces[i][2 - back]);
    }

    for (int i = 0; i < shape->edge_count; i++) {
        uint32_t from = shape->edges[i][0], to = shape->edges[i][1];
        itg_vec3 along = itg_sub(corner_of(&p, to), corner_of(&p, from));
        itg_vec3 outward = itg_normalize(itg_v3(along.y, -along.x, 0));
        int first = made->positions.count;
        add_corner(&p, from, depth / 2, outward, none);
        add_corner(&p, from, -depth / 2, outward, itg_scale(outward, depth));
        add_corner(&p, to, -depth / 2, outward, itg_scale(outward, depth));
        add_corner(&p, to, depth / 2, outward, none);
        add_triangle(made, first, first + 1, first + 2);
        add_triangle(made, first, first + 2, first + 3);
    }
}
