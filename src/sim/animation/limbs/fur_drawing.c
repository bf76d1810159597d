/* Grows fur as it is drawn. Roots are spread over the mesh at rest, so each stays on its spot of skin however that is
 * posed. All is in the node's space. */
#include "core/draw/canvas.h"
#include "integral/weather.h"
#include "sim/animation/limbs/state.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"
#include "sim/content/posed.h"
#include "sim/weather/growth.h"

#define OUTLINE_SHARE 0.45f /* of a brush's strands grow on its edge */
#define SHED_SECONDS 1.4f
#define PARTED_SECONDS 0.35f

enum { STRANDS_AT_ONCE = 256, SHED_BY_A_HIT = 14 };

typedef struct {
    const itg_brush_mesh *brush; /* one of these two */
    const itg_model_mesh *model;
    const uint32_t *indices;
    int triangle_count;
    itg_posed_vertices posed; /* its positions are NULL for a mesh at rest */
} hide;

typedef struct {
    itg_canvas *canvas;
    const itg_fur *fur;
    hide skin;
    itg_affine pose;
    itg_vec3 bend, eye; /* the second is the way to the viewer */
    double time;
    float ages[ITG_FUR_HITS]; /* seconds */
    itg_random random;
    int count;
    itg_vertex vertices[4 * STRANDS_AT_ONCE];
} coat;

static bool read_hide(const itg_world *world, itg_node node, float alpha, hide *skin) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    *skin = (hide){.model = brush ? NULL : itg_model_mesh_of(world, node)};
    if (brush) {
        skin->brush = itg_brush_shape(itg_world_store(world), brush);
        skin->indices = (const uint32_t *)skin->brush->faces;
        skin->triangle_count = skin->brush->face_count;
    } else if (skin->model) {
        skin->indices = skin->model->indices;
        skin->triangle_count = skin->model->index_count / 3;
    } else {
        return false;
    }

    if (!itg_pose_vertices(world, node, alpha, brush ? skin->brush->vertex_count : skin->model->vertex_count,
                           &skin->posed))
        skin->posed = (itg_posed_vertices){.bounds = brush ? skin->brush->bounds : skin->model->bounds};
    return skin->triangle_count > 0;
}

static itg_vec3 at_rest(const hide *skin, uint32_t index) {
    return skin->brush ? skin->brush->vertices[index].position : skin->model->positions[index];
}

static itg_vec3 posed(const hide *skin, uint32_t index) {
    return skin->posed.positions ? skin->posed.positions[index] : at_rest(skin, index);
}

static void flush(coat *it) {
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    uint32_t indices[6 * STRANDS_AT_ONCE];
    for (int i = 0; i < 6 * it->count; i++)
        indices[i] = 4 * (uint32_t)(i / 6) + corners[i % 6];
    itg_draw_triangles(it->canvas, NULL, it->vertices, 4 * it->count, indices, 6 * it->count);
    it->count = 0;
}

static void add_strand(coat *it, itg_vec3 root, itg_vec3 reach, float shade, float opacity) {
    if (it->count == STRANDS_AT_ONCE)
        flush(it);

    itg_vec2 corners[4], uvs[4];
    itg_leaf_corners(itg_v2(0, 1), it->fur->width, corners, uvs);
    itg_vec3 side = itg_normalize(itg_cross(reach, it->eye));
    itg_vertex *vertices = &it->vertices[4 * it->count++];
    for (int i = 0; i < 4; i++) {
        itg_color color = i < 2 ? it->fur->color : itg_mix_colors(it->fur->color, it->fur->tip_color, shade);
        vertices[i] = (itg_vertex){itg_add_scaled(itg_add_scaled(root, side, corners[i].x), reach, corners[i].y),
                                   uvs[i], itg_fade(color, opacity)};
    }
}

static itg_vec3 scatter(itg_random *random, bool flat) {
    itg_vec3 way;
    way.x = itg_random_signed(random);
    way.y = itg_random_signed(random);
    way.z = flat ? 0 : itg_random_signed(random);
    return way;
}

static itg_vec3 parting(const coat *it, itg_vec3 root) {
    itg_vec3 push = {0, 0, 0};
    for (int i = 0; i < ITG_FUR_HITS && it->ages[i] < PARTED_SECONDS; i++) {
        itg_vec3 away = itg_sub(root, it->fur->hits[i].spot);
        float nearness = 1 - itg_ease(itg_length(away) / (3 * it->fur->length));
        push = itg_add_scaled(push, itg_normalize(away), 2 * nearness * (1 - itg_ease(it->ages[i] / PARTED_SECONDS)));
    }
    return push;
}

static void grow(coat *it, itg_vec3 root, itg_vec3 outward) {
    const itg_fur *fur = it->fur;
    float length = fur->length * (1 + fur->variety * itg_random_signed(&it->random));
    float own = itg_random_range(&it->random, 0, 1);
    float gust = 1 + 0.5f * itg_wave(it->time * (2.2f + own) + own + 0.2f * root.x / fur->length);

    itg_vec3 way = itg_add_scaled(itg_add(outward, fur->comb), scatter(&it->random, it->skin.brush), fur->variety);
    way = itg_add(itg_add_scaled(way, it->bend, gust), parting(it, root));
    itg_vec3 reach = itg_scale(itg_normalize(it->skin.brush ? itg_flattened(way) : way), length);
    float light = 0.5f + 0.5f * outward.y;
    add_strand(it, itg_add_scaled(root, reach, -0.25f), itg_scale(reach, 1.25f), light * (0.4f + 0.6f * own), 1);
}

static float area_of(const hide *skin, const uint32_t *corners) {
    itg_vec3 first = at_rest(skin, corners[0]);
    return itg_length(itg_cross(itg_sub(at_rest(skin, corners[1]), first), itg_sub(at_rest(skin, corners[2]), first)));
}

/* Each triangle has room for some strands and a part of one more, which it leaves to the next. */
static void grow_on_faces(coat *it, float count) {
    const hide *skin = &it->skin;
    const uint32_t *end = skin->indices + 3 * (size_t)skin->triangle_count;
    itg_vec3 centre = itg_mix(skin->posed.bounds.min, skin->posed.bounds.max, 0.5f);
    float whole = 0, room = 0.5f;
    for (const uint32_t *corners = skin->indices; corners < end; corners += 3)
        whole += area_of(skin, corners);

    for (const uint32_t *corners = skin->indices; corners < end && whole > 0 && isfinite(whole); corners += 3) {
        itg_vec3 a = posed(skin, corners[0]);
        itg_vec3 ab = itg_sub(posed(skin, corners[1]), a), ac = itg_sub(posed(skin, corners[2]), a);
        room += count * (area_of(skin, corners) / whole);
        int strands = (int)room;
        room -= (float)strands;
        for (int i = 0; i < strands; i++) {
            float u = itg_random_range(&it->random, 0, 1), v = itg_random_range(&it->random, 0, 1);
            itg_vec3 root = itg_add_scaled(itg_add_scaled(a, ab, u + v > 1 ? 1 - u : u), ac, u + v > 1 ? 1 - v : v);
            grow(it, root, itg_normalize(skin->brush ? itg_sub(root, centre) : itg_cross(ab, ac)));
        }
    }
}

static void grow_on_outline(coat *it, float count) {
    const hide *skin = &it->skin;
    float whole = 0, room = 0.5f;
    for (int i = 0; i < skin->brush->edge_count; i++)
        whole += itg_span(at_rest(skin, skin->brush->edges[i][0]), at_rest(skin, skin->brush->edges[i][1]));

    for (int i = 0; i < skin->brush->edge_count && whole > 0 && isfinite(whole); i++) {
        const uint32_t *edge = skin->brush->edges[i];
        itg_vec3 from = posed(skin, edge[0]), to = posed(skin, edge[1]);
        room += count * (itg_span(at_rest(skin, edge[0]), at_rest(skin, edge[1])) / whole);
        int strands = (int)room;
        room -= (float)strands;
        for (int k = 0; k < strands; k++)
            grow(it, itg_mix(from, to, itg_random_range(&it->random, 0, 1)),
                 itg_normalize(itg_v3(to.y - from.y, from.x - to.x, 0)));
    }
}

/* Loose strands are thrown, and then drift down on the wind. */
static void shed(coat *it, const itg_world *world, const itg_fur_hit *hit, float age) {
    const float drag = 5, thrown = itg_coast(drag, age);
    itg_vec3 drift =
        itg_add_scaled(itg_scale(itg_wind_at(world, hit->point), 0.5f), itg_world_settings(world)->gravity, 0.08f);
    itg_random random = {hit->tick + ((uint64_t)(uint32_t)it->fur->seed << 32)};
    bool flat = it->skin.brush;
    for (int i = 0; i < (int)(SHED_BY_A_HIT * it->fur->shedding); i++) {
        itg_vec3 velocity = itg_add_scaled(hit->velocity, scatter(&random, flat), 2 + itg_length(hit->velocity) / 2);
        itg_vec3 place = itg_add_scaled(itg_add_scaled(hit->point, velocity, thrown), drift, age - thrown);
        itg_vec3 root = itg_point_into(&it->pose, place);
        if (flat)
            root.z = it->skin.posed.bounds.max.z;
        itg_vec2 way = itg_direction(360 * itg_random_signed(&random) * (1 + 4 * thrown + age / 3));
        add_strand(it, root, itg_v3(way.x * it->fur->length, way.y * it->fur->length, 0), 1,
                   itg_ease(2 * (1 - age / SHED_SECONDS)));
    }
}

void itg_draw_fur(const itg_world *world, itg_node node, itg_canvas *canvas) {
    double time = itg_canvas_time(canvas);
    float dt = itg_world_dt(world), alpha = itg_clamp((float)(time / dt - (double)itg_world_tick(world) + 1), 0, 1);
    const itg_fur *fur = itg_get(world, node, &itg_fur_type);
    coat it = {canvas, fur, .pose = itg_world_matrix_between(world, node, alpha), .time = time,
               .random = {(uint32_t)fur->seed}};
    if (!read_hide(world, node, alpha, &it.skin))
        return;

    it.bend = itg_scale(itg_normalize(itg_vector_into(&it.pose, fur->bend)), 2 * fur->sway * itg_length(fur->bend));
    it.eye = itg_vector_into(&it.pose, itg_rotate(itg_canvas_view(canvas)->rotation, itg_v3(0, 0, 1)));
    for (int i = 0; i < ITG_FUR_HITS; i++) {
        float ticks = (float)((uint32_t)itg_world_tick(world) + 1 - fur->hits[i].tick) - 1 + alpha;
        it.ages[i] = fur->hits[i].tick ? itg_max(ticks, 0) * dt : INFINITY;
    }

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->shader = "foliage";
    if (itg_canvas_sees(canvas, itg_aabb_grow(it.skin.posed.bounds, 2 * fur->length))) {
        float outline = it.skin.brush ? OUTLINE_SHARE * (float)fur->count : 0;
        if (it.skin.brush)
            grow_on_outline(&it, outline);
        grow_on_faces(&it, (float)fur->count - outline);
    }
    for (int i = 0; i < ITG_FUR_HITS && it.ages[i] < SHED_SECONDS; i++)
        shed(&it, world, &fur->hits[i], it.ages[i]);
    flush(&it);
    *pen = before;
}
