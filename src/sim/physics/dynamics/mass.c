#include "sim/physics/dynamics/mass.h"

#include "core/geometry/distance.h"
#include "core/geometry/mesh_tree.h"

/* What is flat or a point weighs as if it were this thick, in metres. */
#define LEAST_THICKNESS 0.01f
/* A mesh that holds less than this share of the cube of its size is flat. */
#define FLAT 1e-4f
#define LEAST_MASS 1e-9f
#define MOST_MASS 1e12f
/* No axis has less than this share of the whole inertia, or a needle would spin without bound about its length. */
#define LEAST_INERTIA_SHARE 1e-4f

const itg_proxy *itg_next_part(const itg_world *world, const itg_physics *physics, itg_node body,
                               const itg_proxy *previous) {
    for (itg_node node = previous ? previous->node : body; node.slot; node = itg_next_below(world, node, body))
        while ((previous = itg_physics_next_on(physics, node, previous)))
            if (previous->driver == ITG_BY_BODY && itg_same_node(previous->owner, body) && !previous->collider.trigger)
                return previous;
    return NULL;
}

static itg_solid solid_box(itg_aabb bounds) {
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = itg_mix(bounds.min, bounds.max, 0.5f);
    itg_vec3 least = {LEAST_THICKNESS, LEAST_THICKNESS, LEAST_THICKNESS};
    itg_shape box = itg_box_shape(&pose, itg_scale(itg_upper(itg_sub(bounds.max, bounds.min), least), 0.5f));
    return itg_shape_solid(&box);
}

/* Solids of density 1, summed about `origin`. */
typedef struct {
    itg_vec3 origin;
    float volume;
    itg_vec3 moment;
    itg_tensor inertia;
} solid_sum;

/* The inertia that a unit mass adds by lying at `p`. */
static itg_tensor inertia_of_point(itg_vec3 p) {
    return (itg_tensor){
        p.y * p.y + p.z * p.z, p.x * p.x + p.z * p.z, p.x * p.x + p.y * p.y, -p.x * p.y, -p.x * p.z, -p.y * p.z,
    };
}

static void add_solid(solid_sum *sum, itg_solid solid) {
    const itg_vec3 *rows = solid.inertia;
    itg_tensor own = {rows[0].x, rows[1].y, rows[2].z, rows[0].y, rows[0].z, rows[1].z};
    itg_vec3 offset = itg_sub(solid.centre, sum->origin);

    sum->volume += solid.volume;
    sum->moment = itg_add_scaled(sum->moment, offset, solid.volume);
    sum->inertia = itg_tensor_add_scaled(sum->inertia, own, 1);
    sum->inertia = itg_tensor_add_scaled(sum->inertia, inertia_of_point(offset), solid.volume);
}

static bool add_piece(void *context, const itg_piece *piece) {
    add_solid(context, itg_shape_solid(&piece->shape));
    return true;
}

/* A triangle of a mesh, with its corners measured from some origin. */
typedef struct {
    itg_vec3 corners[3], total;
    float area;
} facet;

static facet facet_of(const itg_proxy *mesh, int index, itg_vec3 origin) {
    itg_shape triangle = itg_mesh_triangle(&mesh->shape, index);
    facet f = {0};
    for (int i = 0; i < 3; i++) {
        f.corners[i] = itg_add(itg_sub(triangle.frame.origin, origin), triangle.corners[i]);
        f.total = itg_add(f.total, f.corners[i]);
    }
    f.area = itg_length(itg_cross(itg_sub(f.corners[1], f.corners[0]), itg_sub(f.corners[2], f.corners[0]))) / 2;
    return f;
}

/* The tetrahedron between the facet and its origin, which is `apex` from that of the sum. */
static void add_cone(solid_sum *sum, const facet *f, itg_vec3 apex) {
    float volume = fabsf(itg_dot(f->corners[0], itg_cross(f->corners[1], f->corners[2]))) / 6;
    itg_vec3 total = itg_add_scaled(f->total, apex, 4);
    itg_tensor spread = itg_tensor_add_scaled(inertia_of_point(total), inertia_of_point(apex), 1);
    for (int i = 0; i < 3; i++)
        spread = itg_tensor_add_scaled(spread, inertia_of_point(itg_add(apex, f->corners[i])), 1);

    sum->volume += volume;
    sum->moment = itg_add_scaled(sum->moment, total, volume / 4);
    sum->inertia = itg_tensor_add_scaled(sum->inertia, spread, volume / 20);
}

/* A mesh has no inside and may be wound any way, so it is filled from the middle of its surface to each triangle. That
 * is exact for a closed one whose whole surface can be seen from there. A flat one adds nothing. */
static void add_mesh(solid_sum *sum, const itg_proxy *mesh) {
    int count = itg_mesh_tree_count(mesh->shape.mesh);
    itg_vec3 moment = {0};
    float area = 0;
    for (int i = 0; i < count; i++) {
        facet f = facet_of(mesh, i, sum->origin);
        moment = itg_add_scaled(moment, f.total, f.area / 3);
        area += f.area;
    }
    if (!(area > 0))
        return;

    itg_vec3 middle = itg_scale(moment, 1 / area);
    solid_sum filled = *sum;
    for (int i = 0; i < count; i++) {
        facet f = facet_of(mesh, i, itg_add(sum->origin, middle));
        add_cone(&filled, &f, middle);
    }
    if (filled.volume - sum->volume > FLAT * area * sqrtf(area))
        *sum = filled;
}

/* What has no volume weighs as its bounds do. So does a kinematic mesh, which may be huge and placed in every tick. */
static void add_part(solid_sum *sum, const itg_proxy *part, bool kinematic) {
    float before = sum->volume;
    if (part->source != ITG_FROM_MESH)
        itg_proxy_pieces(part, part->bounds, add_piece, sum);
    else if (!kinematic)
        add_mesh(sum, part);

    if (sum->volume == before)
        add_solid(sum, solid_box(part->bounds));
}

itg_core itg_core_of(const itg_proxy *part) {
    if (part->convex) {
        itg_vec3 centre = itg_shape_solid(&part->shape).centre;
        return (itg_core){centre, itg_max(-itg_point_distance(&part->shape, centre).distance, 0)};
    }

    itg_vec3 size = itg_sub(part->bounds.max, part->bounds.min);
    return (itg_core){itg_mix(part->bounds.min, part->bounds.max, 0.5f), itg_min(itg_min(size.x, size.y), size.z) / 2};
}

static float reach_from(itg_vec3 centre, const itg_proxy *part) {
    const itg_shape *shape = &part->shape;
    if (part->convex && shape->kind == ITG_SHAPE_BOX && !shape->distorted)
        return itg_length(itg_sub(shape->frame.origin, centre)) + itg_length(shape->half);
    return itg_length(itg_upper(itg_sub(part->bounds.max, centre), itg_sub(centre, part->bounds.min)));
}

static itg_mass weigh(const solid_sum *sum, const itg_body *body) {
    itg_vec3 offset = itg_scale(sum->moment, 1 / sum->volume);
    itg_mass mass = {
        .mass = itg_clamp(body->mass > 0 ? body->mass : body->density * sum->volume, LEAST_MASS, MOST_MASS),
        .centre = itg_add(sum->origin, offset),
    };

    itg_tensor central = itg_tensor_add_scaled(sum->inertia, inertia_of_point(offset), -sum->volume);
    itg_tensor inverse = itg_tensor_inverse(&central);
    float least = LEAST_INERTIA_SHARE * itg_tensor_trace(&central), spin = itg_tensor_trace(&inverse);
    if (spin == 0 || spin * least > 1)
        central = itg_tensor_add_scaled(central, (itg_tensor){1, 1, 1}, least);
    mass.inertia = itg_tensor_add_scaled((itg_tensor){0}, central, mass.mass / sum->volume);
    return mass;
}

itg_mass itg_measure_body(const itg_world *world, const itg_physics *physics, itg_node node, const itg_body *body) {
    const itg_proxy *first = itg_next_part(world, physics, node, NULL);
    solid_sum sum = {.origin = itg_world_position(world, node)};
    for (const itg_proxy *part = first; part; part = itg_next_part(world, physics, node, part))
        add_part(&sum, part, body->kinematic);

    /* With no colliders, or sizes beyond a float, it weighs as a metre cube about its node. */
    if (!(sum.volume > FLT_MIN) || !isfinite(itg_tensor_trace(&sum.inertia)))
        sum = (solid_sum){.origin = sum.origin, .volume = 1, .inertia = {1.0f / 6, 1.0f / 6, 1.0f / 6}};

    itg_mass mass = weigh(&sum, body);
    mass.thickness = first ? FLT_MAX : 0;
    for (const itg_proxy *part = first; part; part = itg_next_part(world, physics, node, part)) {
        mass.radius = itg_max(mass.radius, reach_from(mass.centre, part));
        mass.thickness = itg_min(mass.thickness, itg_max(itg_core_of(part).radius, LEAST_THICKNESS / 2));
    }
    return mass;
}

/* Held to the plane, a body turns as if on an axle along Z: its inertia about Z is all that counts. */
static float inverse_inertia_about_z(const itg_tensor *inverse) {
    float about_z = itg_tensor_inverse(inverse).zz;
    return about_z > 0 ? 1 / about_z : 0;
}

itg_response itg_response_of(const itg_body *body, float mass, const itg_tensor *inverse_inertia) {
    if (body->kinematic)
        return (itg_response){0};

    itg_response response = {.inverse_mass = 1 / mass, .inverse_mass_z = body->plane ? 0 : 1 / mass};
    if (body->lock_rotation)
        return response;
    if (body->plane)
        response.inverse_inertia.zz = inverse_inertia_about_z(inverse_inertia);
    else
        response.inverse_inertia = *inverse_inertia;
    return response;
}
