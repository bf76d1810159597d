#include "core/draw/canvas.h"
#include "core/geometry/hull.h"
#include "sim/physics/query.h"
#include "sim/physics/state.h"

#define LINE_WIDTH 1.5f
#define NORMAL_LENGTH 0.4f

enum { ARC_SEGMENTS = 16, QUERY_TICKS = 30 };

const char *const itg_show_names[] = {"shapes", "contacts", "trees", "queries", NULL};

static const itg_color still_color = {0.35f, 0.85f, 0.45f, 1}, body_color = {1, 0.65f, 0.2f, 1},
                       mover_color = {0.3f, 0.75f, 1, 1}, trigger_color = {0.9f, 0.45f, 1, 1},
                       one_way_color = {1, 0.95f, 0.35f, 1}, contact_color = {1, 0.3f, 0.3f, 1},
                       miss_color = {0.75f, 0.75f, 0.8f, 1};

void itg_physics_show(const itg_world *world, unsigned parts) {
    itg_physics_of(world)->debug.shown = parts;
}

unsigned itg_physics_shown(const itg_world *world) {
    return itg_physics_of(world)->debug.shown;
}

/* ---- Wire frames ---- */

typedef struct {
    itg_canvas *canvas;
    const itg_affine *frame;
    itg_color color;
} wire;

static void draw_edge(const wire *w, itg_vec3 from, itg_vec3 to) {
    itg_draw_line(w->canvas, itg_affine_point(w->frame, from), itg_affine_point(w->frame, to), LINE_WIDTH, w->color);
}

static void draw_box(const wire *w, itg_aabb box) {
    itg_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            itg_v3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y, (i & 4 ? box.max : box.min).z);
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(i & axis))
                draw_edge(w, corners[i], corners[i | axis]);
}

/* Half a turn, from `centre + from` through `centre + through`. */
static void draw_arc(const wire *w, itg_vec3 centre, itg_vec3 from, itg_vec3 through) {
    itg_vec3 last = itg_add(centre, from);
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        itg_vec2 turn = itg_direction(180.0 * i / ARC_SEGMENTS);
        itg_vec3 next = itg_add_scaled(itg_add_scaled(centre, from, turn.x), through, turn.y);
        draw_edge(w, last, next);
        last = next;
    }
}

static void draw_capsule(const wire *w, float radius, float half_segment) {
    itg_vec3 x = {radius, 0, 0}, z = {0, 0, radius};
    for (int end = -1; end <= 1; end += 2) {
        itg_vec3 centre = {0, end * half_segment, 0}, tip = {0, end * radius, 0};
        draw_arc(w, centre, x, tip);
        draw_arc(w, centre, z, tip);
        draw_arc(w, centre, x, z);
        draw_arc(w, centre, x, itg_negate(z));
        draw_edge(w, itg_add_scaled(centre, x, end), itg_sub(itg_scale(x, end), centre));
        draw_edge(w, itg_add_scaled(centre, z, end), itg_sub(itg_scale(z, end), centre));
    }
}

static void draw_hull(const wire *w, const itg_hull *hull) {
    for (const itg_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (int i = 0; i < face->count; i++) {
            int from = hull->corners[face->first + i], to = hull->corners[face->first + (i + 1) % face->count];
            if (from < to)
                draw_edge(w, hull->vertices[from], hull->vertices[to]);
        }
    }
}

static void draw_convex(itg_canvas *canvas, const itg_shape *shape, itg_color color) {
    wire w = {canvas, &shape->frame, color};
    if (shape->kind == ITG_SHAPE_BOX) {
        draw_box(&w, (itg_aabb){itg_negate(shape->half), shape->half});
    } else if (shape->kind == ITG_SHAPE_HULL) {
        draw_hull(&w, shape->hull);
    } else if (shape->kind == ITG_SHAPE_TRIANGLE) {
        itg_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = itg_add(shape->frame.origin, shape->corners[i]);
        itg_draw_path(canvas, corners, 3, true, LINE_WIDTH, color);
    } else if (shape->radius > 0) {
        draw_capsule(&w, shape->radius, shape->half_segment);
    }
}

/* ---- The parts ---- */

typedef struct {
    itg_canvas *canvas;
    const itg_proxy *proxy;
} proxy_drawing;

static bool draw_piece(void *context, const itg_piece *piece) {
    const proxy_drawing *drawing = context;
    const itg_color by_driver[] = {still_color, body_color, mover_color};
    itg_color color = piece->one_way ? one_way_color : by_driver[drawing->proxy->driver];
    if (itg_canvas_sees(drawing->canvas, itg_shape_bounds(&piece->shape)))
        draw_convex(drawing->canvas, &piece->shape, drawing->proxy->collider.trigger ? trigger_color : color);
    return true;
}

/* A box round all that the view can see. */
static itg_aabb sight_bounds(const itg_view *view) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        itg_rect frame = view->viewport;
        itg_sight sight = itg_view_ray(
            view, itg_v2(frame.x + (corner & 1 ? frame.width : 0), frame.y + (corner & 2 ? frame.height : 0)));
        bounds = itg_aabb_include(bounds, sight.origin);
        bounds = itg_aabb_include(bounds, itg_add_scaled(sight.origin, sight.direction, 2 * view->far_plane));
    }
    return bounds;
}

static void draw_shapes(const itg_physics *physics, itg_canvas *canvas) {
    itg_aabb seen = sight_bounds(itg_canvas_view(canvas));
    itg_each (proxy, &physics->proxies)
        if (proxy->leaf)
            itg_proxy_pieces(proxy, seen, draw_piece, &(proxy_drawing){canvas, proxy});
}

static void draw_normal(itg_canvas *canvas, itg_vec3 point, itg_vec3 normal, itg_color color) {
    itg_draw_circle(canvas, point, 3 * fabsf(itg_view_pixel_size(itg_canvas_view(canvas), point)), 0, color);
    itg_draw_line(canvas, point, itg_add_scaled(point, normal, NORMAL_LENGTH), LINE_WIDTH, color);
}

static void draw_branch(void *context, itg_aabb bounds, int depth) {
    if (itg_canvas_sees(context, bounds))
        draw_box(&(wire){context, &ITG_AFFINE_IDENTITY, {0.6f, 0.65f, 1, 0.6f / (1 + depth)}}, bounds);
}

static void draw_query(itg_canvas *canvas, const itg_query_record *query, int64_t age) {
    itg_color color = query->found ? contact_color : miss_color;
    color.a = 1 - (float)age / QUERY_TICKS;
    itg_draw_line(canvas, query->probe.position, query->end, LINE_WIDTH, color);
    if (query->found)
        draw_normal(canvas, query->end, query->normal, color);

    itg_probe probe = query->probe;
    probe.position = query->end;
    itg_shape shape;
    if (itg_probe_shape(probe, &shape))
        draw_convex(canvas, &shape, color);
}

static void draw_queries(const itg_physics *physics, itg_canvas *canvas) {
    const itg_debug_state *debug = &physics->debug;
    for (uint64_t i = 0; i < debug->query_count && i < ITG_REMEMBERED_QUERIES; i++) {
        int64_t age = itg_world_tick(physics->world) - debug->queries[i].tick;
        if (age >= 0 && age < QUERY_TICKS)
            draw_query(canvas, &debug->queries[i], age);
    }
}

void itg_physics_draw(const itg_world *world, itg_canvas *canvas) {
    const itg_physics *physics = itg_physics_of(world);
    unsigned shown = physics->debug.shown;
    if (!shown)
        return;

    itg_canvas_begin_pass(canvas, (itg_pass){.view = *itg_canvas_view(canvas), .time = itg_canvas_time(canvas)});
    for (int tree = 0; tree < ITG_TREE_COUNT && shown & ITG_SHOW_TREES; tree++)
        itg_box_tree_branches(physics->trees[tree], draw_branch, canvas);
    if (shown & ITG_SHOW_SHAPES)
        draw_shapes(physics, canvas);
    if (shown & ITG_SHOW_CONTACTS)
        itg_each (touch, &physics->touches)
            draw_normal(canvas, touch->contact.point, touch->contact.normal, contact_color);
    if (shown & ITG_SHOW_QUERIES)
        draw_queries(physics, canvas);
}
