#include "sim/lighting/blockers.h"

#include "core/scene/world.h"
#include "sim/content/camera.h"

/* In metres: how far towards a directional light blockers are looked for; how far from a point its ray ends, so that
 * the ground does not shadow what lies on it; and the size up to which a thing does not shadow a point inside it. */
#define SUN_REACH 500.0f
#define CLEARANCE 0.01f
#define LARGEST_BODY 4.0f

enum { RAY_STRETCHES = 8, OUTLINE_TURNS = 16, OUTLINE_TILTS = 7, MOST_EXTREMES = OUTLINE_TURNS * OUTLINE_TILTS };

bool itg_world_is_spatial(const itg_world *world) {
    itg_node camera = itg_active_camera(world);
    if (!camera.slot)
        return itg_all(world, &itg_model_type).count > 0;

    itg_view view = itg_camera_screen_view(world, camera);
    return !itg_view_is_flat(&view);
}

static bool part_blocks(const itg_stocked *stocked, int part) {
    return !stocked->model ||
           stocked->model->materials[stocked->mesh.parts[part].material].alpha_mode != ITG_ALPHA_BLEND;
}

/* The mesh of the version that the tick sees, or NULL if the model blocks no light. */
static itg_stocked *blocking_model(const itg_gathering *gathering, const itg_node_model *model, itg_node node,
                                   itg_affine *pose) {
    const itg_world *world = gathering->world;
    if (!model->casts_shadow || !model->visible || model->color.a < 1 || !itg_gathered_pose(gathering, node, pose))
        return NULL;

    itg_blob version = model->file ? itg_world_file(world, itg_text(world, model->file), NULL) : 0;
    return itg_stock_model(itg_stock_of(world), world, model, version, NULL);
}

/* ---- Rays ---- */

typedef struct {
    const itg_stocked *stocked;
    itg_vec3 from, way; /* in the mesh's space, from the lamp */
    bool enters, leaves;
} ray;

static bool triangle_blocks(const itg_stocked *stocked, int triangle) {
    int part = 0;
    while (3 * triangle >= stocked->mesh.parts[part].first_index + stocked->mesh.parts[part].index_count)
        part++;
    return part_blocks(stocked, part);
}

static bool try_triangle(void *context, int triangle) {
    ray *r = context;
    const itg_model_mesh *mesh = &r->stocked->mesh;
    const uint32_t *corners = mesh->indices + 3 * triangle;
    itg_vec3 a = mesh->positions[corners[0]], offset = itg_sub(r->from, a);
    itg_vec3 ab = itg_sub(mesh->positions[corners[1]], a), ac = itg_sub(mesh->positions[corners[2]], a);
    itg_vec3 across = itg_cross(r->way, ac), lifted = itg_cross(offset, ab);

    float facing = itg_dot(ab, across), u = itg_dot(offset, across) / facing, v = itg_dot(r->way, lifted) / facing;
    float along = itg_dot(ac, lifted) / facing;
    if (u >= -1e-6f && v >= -1e-6f && u + v <= 1 + 1e-6f && along > 0 && along < 1 &&
        triangle_blocks(r->stocked, triangle))
        *(facing > 0 ? &r->enters : &r->leaves) = true;
    return !(r->enters && r->leaves);
}

/* The shares of the way between which a ray is inside a box. The first is the greater if it never is. */
static itg_vec2 span_in(itg_aabb box, itg_vec3 from, itg_vec3 way) {
    const float starts[] = {from.x, from.y, from.z}, steps[] = {way.x, way.y, way.z};
    const float lows[] = {box.min.x, box.min.y, box.min.z}, highs[] = {box.max.x, box.max.y, box.max.z};
    itg_vec2 span = {0, 1};
    for (int i = 0; i < 3; i++) {
        float step = fabsf(steps[i]) > 1e-12f ? steps[i] : 1e-12f;
        float a = (lows[i] - starts[i]) / step, b = (highs[i] - starts[i]) / step;
        span = itg_v2(itg_max(span.x, itg_min(a, b)), itg_min(span.y, itg_max(a, b)));
    }
    return span;
}

/* The tree is searched by boxes, so a long ray goes a stretch at a time. */
static void trace(itg_stocked *stocked, ray *r, itg_vec2 span) {
    const itg_model_mesh *mesh = &stocked->mesh;
    if (!stocked->tree)
        stocked->tree = itg_mesh_tree_new(mesh->positions, mesh->vertex_count, (const int *)mesh->indices,
                                          mesh->index_count / 3, NULL);
    if (!stocked->tree)
        return;

    itg_shape shape = itg_mesh_shape(&ITG_AFFINE_IDENTITY, stocked->tree);
    for (int i = 0; i < RAY_STRETCHES; i++) {
        itg_vec3 a = itg_add_scaled(r->from, r->way, itg_lerp(span.x, span.y, (float)i / RAY_STRETCHES));
        itg_vec3 b = itg_add_scaled(r->from, r->way, itg_lerp(span.x, span.y, (float)(i + 1) / RAY_STRETCHES));
        itg_mesh_visit(&shape, itg_aabb_grow((itg_aabb){itg_lower(a, b), itg_upper(a, b)}, 1e-4f), try_triangle, r);
    }
}

/* As in the shadow maps, a lamp shines out through the backs of faces, and the sun does not. */
static bool blocker_blocks(const itg_blocker *blocker, itg_vec3 from, itg_vec3 to, bool directional) {
    itg_vec2 span = span_in(itg_aabb_grow(blocker->bounds, CLEARANCE), from, itg_sub(to, from));
    if (span.x > span.y)
        return false;

    ray r = {blocker->stocked, itg_affine_point(&blocker->inverse, from),
             itg_affine_vector(&blocker->inverse, itg_sub(to, from))};
    trace(blocker->stocked, &r, span);
    bool within = itg_aabb_overlap(blocker->bounds, (itg_aabb){to, to}) &&
                  itg_length(itg_sub(blocker->bounds.max, blocker->bounds.min)) < LARGEST_BODY;
    return r.enters ? r.leaves || !within : r.leaves && directional;
}

static bool blocks(void *context, const itg_lamp *lamp, itg_vec3 point) {
    const itg_blockers *blockers = context;
    itg_vec3 from = lamp->directional ? itg_add_scaled(point, lamp->direction, -SUN_REACH) : lamp->position;
    itg_vec3 to = itg_add_scaled(point, itg_normalize(itg_sub(from, point)), CLEARANCE);
    itg_each (blocker, &blockers->all)
        if (blocker_blocks(blocker, from, to, lamp->directional))
            return true;
    return false;
}

static void add_blocker(itg_blockers *blockers, itg_stocked *stocked, const itg_affine *pose) {
    itg_blocker blocker = {.stocked = stocked};
    if (!stocked || !itg_affine_invert(pose, &blocker.inverse))
        return;
    blocker.bounds = itg_aabb_transform(pose, stocked->mesh.bounds);
    itg_push(&blockers->all, blocker);
}

void itg_gather_blockers(const itg_gathering *gathering, itg_blockers *blockers) {
    const itg_world *world = gathering->world;
    itg_stock *stock = itg_stock_of(world);
    blockers->all.count = 0;
    gathering->lighting->blocks = blocks;
    gathering->lighting->context = blockers;

    bool wanted = false;
    itg_each (lamp, &gathering->lighting->lamps)
        wanted |= lamp->shadows;
    if (!wanted || !stock)
        return;

    itg_stock_trim(stock);
    itg_affine pose;
    itg_components models = itg_all(world, &itg_model_type), brushes = itg_all(world, &itg_brush_type);
    for (int i = 0; i < models.count; i++)
        add_blocker(blockers,
                    blocking_model(gathering, (const itg_node_model *)models.items + i, models.nodes[i], &pose), &pose);
    for (int i = 0; i < brushes.count; i++) {
        const itg_brush *brush = (const itg_brush *)brushes.items + i;
        if (brush->casts_shadow && brush->visible && brush->color.a >= 1 &&
            itg_gathered_pose(gathering, brushes.nodes[i], &pose))
            add_blocker(blockers, itg_stock_brush(stock, world, brush, &ITG_AFFINE_IDENTITY), &pose);
    }
}

/* ---- Outlines, for a flat view ---- */

static void find_extremes(itg_stocked *stocked) {
    const itg_model_mesh *mesh = &stocked->mesh;
    itg_vec3 size = itg_upper(itg_sub(mesh->bounds.max, mesh->bounds.min), itg_v3(1e-6f, 1e-6f, 1e-6f));
    for (int i = 0; i < MOST_EXTREMES; i++) {
        int level = i / OUTLINE_TURNS - OUTLINE_TILTS / 2;
        itg_vec2 turn = itg_direction(360.0 * (i + 0.01) / OUTLINE_TURNS), tilt = itg_direction(28.0 * level + 0.1);
        itg_vec3 way = {turn.x * tilt.x / size.x, turn.y * tilt.x / size.y, tilt.y / size.z}, best = mesh->positions[0];
        for (int k = 1; k < mesh->vertex_count; k++)
            best = itg_dot(mesh->positions[k], way) > itg_dot(best, way) ? mesh->positions[k] : best;
        itg_push(&stocked->extremes, best);
    }
}

static int by_x_then_y(const void *first, const void *second) {
    const itg_vec3 *a = first, *b = second;
    return a->x != b->x ? ITG_COMPARE(a->x, b->x) : ITG_COMPARE(a->y, b->y);
}

/* Andrew's monotone chain. Returns how many corners the hull has, anticlockwise. */
static int wrap(itg_vec3 *points, int count, itg_vec3 *hull) {
    itg_sort(points, count, sizeof *points, by_x_then_y);
    int size = 0;
    for (int upper = 0; upper < 2; upper++, size--) {
        for (int i = 0, start = size; i < count; i++) {
            itg_vec3 next = points[upper ? count - 1 - i : i];
            while (size >= start + 2 &&
                   itg_cross(itg_sub(hull[size - 1], hull[size - 2]), itg_sub(next, hull[size - 1])).z <= 0)
                size--;
            hull[size++] = next;
        }
    }
    return size;
}

static void cast_outline(itg_lighting *lighting, itg_stocked *stocked, const itg_affine *pose, itg_aabb bounds) {
    if (stocked->extremes.count == 0)
        find_extremes(stocked);

    itg_vec3 points[MOST_EXTREMES], hull[2 * MOST_EXTREMES];
    for (int i = 0; i < MOST_EXTREMES; i++)
        points[i] = itg_affine_point(pose, stocked->extremes.items[i]);
    int count = wrap(points, MOST_EXTREMES, hull);

    itg_caster_pen pen = {lighting, ITG_AFFINE_IDENTITY};
    pen.pose.origin.z = (bounds.min.z + bounds.max.z) / 2;
    for (int i = 0; i < count && count >= 3; i++)
        itg_cast_edge(&pen, hull[i], hull[(i + 1) % count]);
    for (int i = 2; i < count; i++)
        itg_cast_face(&pen, hull[0], hull[i - 1], hull[i]);
    itg_cast_finish(&pen, bounds.max.z - bounds.min.z);
}

void itg_cast_models(const itg_gathering *gathering, itg_aabb region) {
    itg_components all = itg_all(gathering->world, &itg_model_type);
    if (all.count == 0 || !itg_stock_of(gathering->world))
        return;

    itg_stock_trim(itg_stock_of(gathering->world));
    for (int i = 0; i < all.count; i++) {
        itg_affine pose;
        itg_stocked *stocked = blocking_model(gathering, (const itg_node_model *)all.items + i, all.nodes[i], &pose);
        if (!stocked || stocked->mesh.vertex_count == 0 ||
            itg_get(gathering->world, all.nodes[i], &itg_shadow_caster_type))
            continue;

        itg_aabb bounds = itg_aabb_transform(&pose, stocked->mesh.bounds);
        if (itg_aabb_overlap(bounds, region))
            cast_outline(gathering->lighting, stocked, &pose, bounds);
    }
}
