/* Rays. A solid is met in its own space, where it is never distorted; distances along the ray carry over unchanged. */
#include "core/geometry/hull.h"
#include "core/geometry/mesh_parts.h"
#include "core/geometry/sweep.h"

typedef struct {
    vec origin, direction;
} line;

/* The stretch of a line that is inside a convex solid. It is empty if it ends before it begins. */
typedef struct {
    double begins, ends;
    vec normal; /* where it begins; of any length */
} stretch;

static const stretch all_of_it = {-INFINITY, INFINITY}, none_of_it = {INFINITY, -INFINITY};

static void keep_below_plane(stretch *inside, line l, vec normal, double offset) {
    double height = vec_dot(normal, l.origin) - offset, rise = vec_dot(normal, l.direction);
    if (rise > 0) {
        inside->ends = lesser(inside->ends, -height / rise);
    } else if (rise == 0) {
        inside->ends = height > 0 ? -INFINITY : inside->ends;
    } else if (-height / rise > inside->begins) {
        inside->begins = -height / rise;
        inside->normal = normal;
    }
}

static void keep_between_planes(stretch *inside, line l, vec normal, double half) {
    keep_below_plane(inside, l, normal, half);
    keep_below_plane(inside, l, vec_negate(normal), half);
}

static bool is_empty(stretch s) {
    return s.begins > s.ends || s.ends == -INFINITY;
}

static stretch through_box(line l, itg_vec3 half) {
    stretch inside = all_of_it;
    keep_between_planes(&inside, l, (vec){1, 0, 0}, half.x);
    keep_between_planes(&inside, l, (vec){0, 1, 0}, half.y);
    keep_between_planes(&inside, l, (vec){0, 0, 1}, half.z);
    return inside;
}

static stretch through_hull(line l, const itg_hull *hull) {
    stretch inside = all_of_it;
    for (const itg_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        keep_below_plane(&inside, l, vec_from(face->normal), face->offset);
    return inside;
}

static stretch through_ball(line l, double radius) {
    double speed_squared = vec_square(l.direction);
    if (speed_squared == 0)
        return vec_square(l.origin) <= radius * radius ? all_of_it : none_of_it;

    double middle = -vec_dot(l.origin, l.direction) / speed_squared;
    double room = radius * radius - vec_square(vec_add_scaled(l.origin, l.direction, middle));
    if (room < 0)
        return none_of_it;

    double half = sqrt(room / speed_squared);
    return (stretch){middle - half, middle + half, vec_add_scaled(l.origin, l.direction, middle - half)};
}

static stretch joined(stretch a, stretch b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    stretch first = b.begins < a.begins ? b : a;
    return (stretch){first.begins, greater(a.ends, b.ends), first.normal};
}

static stretch through_capsule(line l, double radius, double half) {
    if (half == 0)
        return through_ball(l, radius);

    stretch tube = through_ball((line){{l.origin.x, 0, l.origin.z}, {l.direction.x, 0, l.direction.z}}, radius);
    keep_between_planes(&tube, l, (vec){0, 1, 0}, half);
    stretch top = through_ball((line){vec_sub(l.origin, (vec){0, half, 0}), l.direction}, radius);
    stretch bottom = through_ball((line){vec_add(l.origin, (vec){0, half, 0}), l.direction}, radius);
    return joined(joined(top, bottom), tube);
}

/* `normal` may have any length and face either way. */
static inline itg_ray_hit hit_at(const itg_ray *ray, double distance, vec normal, int triangle) {
    vec direction = vec_from(ray->direction);
    normal = vec_square(normal) > 0 ? normal : direction;
    normal = vec_scale(normal, copysign(1 / vec_length(normal), -vec_dot(normal, direction)));
    return (itg_ray_hit){(float)distance, vec_rounded(vec_add_scaled(vec_from(ray->origin), direction, distance)),
                         vec_rounded_normal(normal), triangle, false};
}

static bool cast_at_solid(const itg_ray *ray, const itg_shape *solid, const itg_way_in *way, itg_ray_hit *hit) {
    line l = {itg_point_within(way, ray->origin), basis_project(&way->dual, vec_from(ray->direction))};
    stretch inside = solid->kind == ITG_SHAPE_BOX    ? through_box(l, solid->half)
                     : solid->kind == ITG_SHAPE_HULL ? through_hull(l, solid->hull)
                                                     : through_capsule(l, solid->radius, solid->half_segment);

    /* A ray that begins on the surface and leaves it hits nothing. */
    if (is_empty(inside) || inside.begins > ray->length || inside.ends <= 0)
        return false;

    bool began_inside = inside.begins < 0;
    *hit = began_inside ? hit_at(ray, 0, vec_from(ray->direction), -1)
                        : hit_at(ray, fabs(inside.begins), basis_apply(&way->dual, inside.normal), -1);
    hit->inside = began_inside;
    return true;
}

/* For a convex shape with little or no inside: sweeps a point at it. */
static bool cast_at_flat(const itg_ray *ray, const itg_shape *flat, itg_ray_hit *hit) {
    vec direction = vec_from(ray->direction);
    itg_shape tip = itg_point_shape(ray->origin);
    itg_convex_approach approach = itg_approach_start(&tip, direction, flat, INFINITY);
    bool inside = approach.gap.distance < -1e-6, leaving = vec_dot(approach.gap.normal, direction) <= 0;
    if (!inside && (leaving || !itg_approach_until(&approach, 0, ray->length)))
        return false;

    *hit = hit_at(ray, approach.arrival, inside ? direction : approach.gap.normal, -1);
    hit->inside = inside;
    return true;
}

/* Triangles are sheared so that the ray runs along an axis through the origin. Those that share a corner shear it
 * alike, and which side of an edge the origin is on is then known exactly, so no ray slips between them. */
typedef struct {
    int x, y, z; /* the ray runs most along z */
    itg_lanes origin[3];
    itg_lanes shear_x, shear_y;
    double slowness; /* along z */
} ray_view;

typedef struct {
    double distance;
    const itg_packet *packet; /* NULL until there is a hit */
    int lane;
} packet_hit;

static inline ray_view view_along(itg_vec3 origin, itg_vec3 direction) {
    static const int axes[5] = {0, 1, 2, 0, 1};
    itg_lanes from = itg_lanes_from(origin), along = itg_lanes_from(direction), size = itg_lanes_abs(along);
    int z = __builtin_ctz(itg_lanes_bits(size == itg_lanes_greatest(size)) | 4), x = axes[z + 1], y = axes[z + 2];
    return (ray_view){x,
                      y,
                      z,
                      {itg_lanes_all(from[x]), itg_lanes_all(from[y]), itg_lanes_all(from[z])},
                      itg_lanes_all(along[x] / along[z]),
                      itg_lanes_all(along[y] / along[z]),
                      1.0 / along[z]};
}

typedef struct {
    itg_lanes x[3], y[3], z[3]; /* by corner */
} sheared_packet;

/* Products of floats are exact in doubles, so these signs are. Returns NaN for a miss. */
static inline double exact_depth(const sheared_packet *s, int lane) {
    double weights[3], depth = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        weights[i] = (double)s->x[j][lane] * s->y[k][lane] - (double)s->y[j][lane] * s->x[k][lane];
        depth += weights[i] * s->z[i][lane];
    }

    double least = lesser(lesser(weights[0], weights[1]), weights[2]);
    double most = greater(greater(weights[0], weights[1]), weights[2]);
    return (least < 0) != (most > 0) ? depth / (weights[0] + weights[1] + weights[2]) : NAN;
}

static inline __attribute__((always_inline)) void cast_at_packet(const ray_view *view, const itg_packet *packet,
                                                                 packet_hit *best) {
    sheared_packet s;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        s.z[i] = itg_packet_lanes(packet, i, view->z) - view->origin[2];
        s.x[i] = itg_packet_lanes(packet, i, view->x) - view->origin[0] - view->shear_x * s.z[i];
        s.y[i] = itg_packet_lanes(packet, i, view->y) - view->origin[1] - view->shear_y * s.z[i];
    }

    /* Rounding can turn one of these into zero but never flips its sign, so no hit is lost. */
    itg_lanes u = s.x[1] * s.y[2] - s.y[1] * s.x[2], v = s.x[2] * s.y[0] - s.y[2] * s.x[0];
    itg_lanes w = s.x[0] * s.y[1] - s.y[0] * s.x[1];
    itg_lane_flags within = (itg_lanes_min(itg_lanes_min(u, v), w) >= 0) | (itg_lanes_max(itg_lanes_max(u, v), w) <= 0);

    for (unsigned lanes = itg_lanes_bits(within); lanes;) {
        int lane = itg_take_bit(&lanes);
        double distance = exact_depth(&s, lane) * view->slowness;
        if (distance >= 0 && distance <= best->distance && packet->triangles[lane] >= 0)
            *best = (packet_hit){fabs(distance), packet, lane};
    }
}

static vec corner_in(const itg_packet *packet, int corner, int lane) {
    const float *vertex = (const float *)packet + packet->corners[corner][lane];
    return (vec){vertex[0], vertex[1], vertex[2]};
}

/* Rounding may let a ray hit a flat triangle, which then faces it as best a line can. */
static inline vec normal_at(packet_hit hit, itg_vec3 direction) {
    vec a = corner_in(hit.packet, 0, hit.lane), b = corner_in(hit.packet, 1, hit.lane);
    vec area = vec_area(a, b, corner_in(hit.packet, 2, hit.lane)), edge = vec_sub(b, a);
    return vec_square(area) > 0 ? area : vec_cross(edge, vec_cross(edge, vec_from(direction)));
}

static bool cast_at_triangle(const itg_ray *ray, const itg_shape *triangle, itg_ray_hit *hit) {
    const struct {
        itg_packet packet;
        itg_vec3 vertices[3];
    } leaf = {{{0, -1, -1, -1}, {{7, 7, 7, 7}, {10, 10, 10, 10}, {13, 13, 13, 13}}},
              {triangle->corners[0], triangle->corners[1], triangle->corners[2]}};

    ray_view view = view_along(itg_sub(ray->origin, triangle->frame.origin), ray->direction);
    packet_hit best = {ray->length};
    cast_at_packet(&view, (const void *)&leaf, &best);
    if (best.packet)
        *hit = hit_at(ray, best.distance, normal_at(best, ray->direction), -1);
    return best.packet;
}

typedef struct {
    itg_ray_query ray;
    const itg_mesh_tree *mesh;
} mesh_query;

/* Asks for all four children from memory before it is known which are wanted, so that the waits run together. */
static inline unsigned fetch_and_score(const void *query, const itg_branch *branch, float limit, itg_lanes *scores) {
    const mesh_query *q = query;
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        int32_t child = branch->children[lane];
        if (child >= 0) {
            const char *start = (const char *)&q->mesh->wide.branches.items[child];
            __builtin_prefetch(start);
            __builtin_prefetch(start + 64);
        } else if (child != ITG_NO_CHILD) {
            const char *start = (const char *)itg_packet_at(q->mesh, ~child);
            __builtin_prefetch(start - 64);
            __builtin_prefetch(start);
            __builtin_prefetch(start + 64);
        }
    }
    return itg_score_by_ray(&q->ray, branch, limit, scores);
}

/* The ray is in the mesh's own space. */
static packet_hit cast_through_tree(const itg_mesh_tree *mesh, itg_vec3 origin, itg_vec3 direction, float length) {
    mesh_query query;
    query.mesh = mesh;
    itg_ray_query_start(&query.ray, origin, direction, itg_v3(0, 0, 0));
    ray_view view = view_along(origin, direction);

    packet_hit best = {length};
    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &mesh->wide);
    for (int leaf; (leaf = itg_tree_walk_next(&walk, &mesh->wide, fetch_and_score, &query, (float)best.distance)) >= 0;)
        cast_at_packet(&view, itg_packet_at(mesh, leaf), &best);
    return best;
}

/* `dual` is that of itg_way_in. */
static bool cast_at_mesh(const itg_ray *ray, const itg_mesh_tree *mesh, const itg_affine *dual, itg_ray_hit *hit) {
    itg_vec3 direction = itg_along_axes(dual, ray->direction);
    packet_hit best =
        cast_through_tree(mesh, itg_along_axes(dual, itg_sub(ray->origin, dual->origin)), direction, ray->length);
    if (best.packet) {
        itg_vec3 normal = itg_affine_vector(dual, vec_rounded(normal_at(best, direction)));
        *hit = hit_at(ray, best.distance, vec_from(normal), best.packet->triangles[best.lane]);
    }
    return best.packet;
}

/* A pose that flattens a mesh leaves no way into its tree. */
static bool cast_at_every_triangle(itg_ray ray, const itg_shape *mesh, itg_ray_hit *hit) {
    bool found = false;
    for (int i = 0; i < mesh->mesh->triangle_count; i++) {
        itg_shape triangle = itg_mesh_triangle(mesh, i);
        if (cast_at_triangle(&ray, &triangle, hit)) {
            hit->triangle = i;
            ray.length = hit->distance;
            found = true;
        }
    }
    return found;
}

static bool cast_at_distorted_mesh(const itg_ray *ray, const itg_shape *mesh, itg_ray_hit *hit) {
    itg_way_in way = itg_way_into(mesh);
    itg_affine dual = {vec_rounded(way.dual.x), vec_rounded(way.dual.y), vec_rounded(way.dual.z), way.origin};
    return way.exists ? cast_at_mesh(ray, mesh->mesh, &dual, hit) : cast_at_every_triangle(*ray, mesh, hit);
}

static bool cast_at_convex(const itg_ray *ray, const itg_shape *convex, itg_ray_hit *hit) {
    itg_way_in way = itg_way_into(convex);
    bool flat = !way.exists || (convex->kind == ITG_SHAPE_HULL && convex->hull->thin);
    return flat ? cast_at_flat(ray, convex, hit) : cast_at_solid(ray, convex, &way, hit);
}

bool itg_cast_ray(const itg_ray *ray, const itg_shape *target, itg_ray_hit *hit) {
    if (target->kind == ITG_SHAPE_MESH)
        return target->distorted ? cast_at_distorted_mesh(ray, target, hit)
                                 : cast_at_mesh(ray, target->mesh, &target->frame, hit);
    return target->kind == ITG_SHAPE_TRIANGLE ? cast_at_triangle(ray, target, hit) : cast_at_convex(ray, target, hit);
}
