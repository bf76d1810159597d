/* The last guard against tunnelling. Contacts stop whatever was seen coming, but a body can be struck, turned aside or
 * squeezed within a step. So a small ball at the heart of each fast part is swept along its path, and the body goes no
 * farther than that can. The next step's contacts then find it on its own side of the wall. */
#include "sim/physics/dynamics/contacts.h"
#include "sim/physics/dynamics/foresight.h"
#include "sim/physics/dynamics/joints.h"

/* The ball's radius, as a share of the part's thickness. A part that moves less than the rest of it needs no sweep. */
#define HEART 0.5f
/* The cosine above which two normals are of one wall, and the overlap that is left to the solver, in metres. */
#define SAME_WALL 0.9f
#define LEFT_SUNK 0.002f

/* Where a body is stopped. */
typedef struct {
    float fraction; /* of its path that is clear */
    uint32_t key;   /* of the wall, to break ties */
    itg_vec3 drift; /* of the wall, in this step */
} stop;

typedef struct {
    const itg_dynamics *dynamics;
    const itg_proxy *part;
    itg_shape heart;
    itg_vec3 path;
    stop wall; /* the one being tried */
    stop *first;
} sweep;

typedef struct {
    const itg_shape *wall;
    itg_vec3 path;
    float fraction;
} meeting;

static bool meet_wall(void *context, const itg_piece *own) {
    meeting *m = context;
    itg_sweep_hit hit;
    if (itg_cast_shape(&own->shape, m->path, 0, m->wall, &hit))
        m->fraction = itg_min(m->fraction, hit.fraction);
    return m->fraction > 0;
}

/* How much of the path a part can go before any of its pieces meets the wall. */
static float clear_share(const itg_proxy *part, itg_vec3 path, const itg_shape *wall) {
    meeting m = {wall, path, 1};
    itg_proxy_pieces(part, part->bounds, meet_wall, &m);
    return m.fraction;
}

static bool sweep_piece(void *context, const itg_piece *piece) {
    sweep *s = context;
    itg_vec3 path = itg_sub(s->path, s->wall.drift);
    itg_sweep_hit hit;
    if (piece->one_way || !itg_cast_shape(&s->heart, path, 0, &piece->shape, &hit))
        return true;

    /* A part that is not convex may be hollow at its heart, as a ring is that drops over a post. */
    if (!s->part->convex)
        hit.fraction = itg_max(hit.fraction, clear_share(s->part, path, &piece->shape));

    s->wall.fraction = hit.fraction;
    if (hit.fraction < s->first->fraction || (hit.fraction == s->first->fraction && s->wall.key < s->first->key))
        *s->first = s->wall;
    return true;
}

static itg_aabb bounds_along(const itg_shape *heart, itg_vec3 path) {
    itg_vec3 start = heart->frame.origin;
    return itg_aabb_grow(itg_aabb_include((itg_aabb){start, start}, itg_add(start, path)), heart->radius / HEART);
}

static bool sweep_proxy(void *context, const itg_proxy *proxy) {
    sweep *s = context;
    const itg_dynamics *dynamics = s->dynamics;
    int body = itg_body_index(dynamics, proxy->owner);
    if (dynamics->bodies.items[body].dynamic || !itg_physics_may_collide(dynamics->physics, s->part, proxy) ||
        itg_joined(dynamics, s->part, proxy) || (s->part->source == ITG_FROM_MESH && proxy->source == ITG_FROM_MESH))
        return true;

    s->wall = (stop){.key = proxy->key, .drift = dynamics->motions.items[body].shift};
    itg_proxy_pieces(proxy, bounds_along(&s->heart, itg_sub(s->path, s->wall.drift)), sweep_piece, s);
    return true;
}

static void sweep_part(const itg_dynamics *dynamics, int body, const itg_proxy *part, stop *first) {
    const itg_motion *motion = &dynamics->motions.items[body];
    itg_core core = itg_core_of(part);
    itg_vec3 arm = itg_sub(core.centre, dynamics->bodies.items[body].state->centre);
    itg_vec3 swung = itg_sub(itg_rotate(itg_quat_turned(ITG_QUAT_IDENTITY, motion->turn), arm), arm);
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = core.centre;

    sweep s = {dynamics, part, itg_sphere_shape(&pose, HEART * core.radius), itg_add(motion->shift, swung),
               .first = first};
    itg_physics_visit(dynamics->physics, bounds_along(&s.heart, s.path), &ITG_ANY_SOLID, sweep_proxy, &s);
}

static void stop_body(itg_dynamics *dynamics, int index) {
    const itg_rigid *body = &dynamics->bodies.items[index];
    stop first = {.fraction = 1};
    for (int i = 0; i < body->part_count; i++)
        sweep_part(dynamics, index, dynamics->parts.items[body->first_part + i], &first);
    if (first.fraction == 1)
        return;

    /* For the rest of the step, it goes along with the wall. */
    itg_motion *motion = &dynamics->motions.items[index];
    if (body->state->fields.plane)
        first.drift.z = 0;
    motion->shift = itg_mix(first.drift, motion->shift, first.fraction);
    motion->turn = itg_scale(motion->turn, first.fraction);
}

void itg_stop_at_walls(itg_dynamics *dynamics) {
    for (int i = 1; i < dynamics->bodies.count; i++) {
        const itg_rigid *body = &dynamics->bodies.items[i];
        const itg_motion *motion = &dynamics->motions.items[i];
        float swing = body->part_count > 1 ? itg_length(motion->turn) * body->state->radius : 0;
        if (body->effort != ITG_UNSOLVED && itg_length(motion->shift) + swing >= (1 - HEART) * body->state->thickness)
            stop_body(dynamics, i);
    }
}

/* Where a part will be once its body has made this step's motion. */
static itg_proxy part_after(const itg_proxy *part, const itg_body_state *state, const itg_motion *motion) {
    itg_affine move = itg_affine_from(
        (itg_transform){.rotation = itg_quat_turned(ITG_QUAT_IDENTITY, motion->turn), .scale = {1, 1, 1}});
    move.origin = itg_add(itg_sub(state->centre, itg_affine_vector(&move, state->centre)), motion->shift);

    itg_proxy after = *part;
    after.shape = itg_shape_moved(&part->shape, &move);
    after.bounds = itg_shape_bounds(&after.shape);
    return after;
}

static void lift_out(itg_dynamics *dynamics, int body, const itg_proxy *part, const itg_proxy *wall, itg_vec3 inward) {
    const itg_body_state *state = dynamics->bodies.items[body].state;
    itg_motion *motion = &dynamics->motions.items[body];
    float swing = itg_length(motion->turn) * state->radius;
    if (swing < ITG_CONTACT_MARGIN || dynamics->bodies.items[body].joints)
        return;

    itg_proxy after = part_after(part, state, motion);
    itg_manifold manifolds[ITG_MAX_MANIFOLDS];
    int count = itg_proxies_collide(&after, wall, 0, manifolds, ITG_MAX_MANIFOLDS);
    float depth = 0;
    for (int i = 0; i < count; i++)
        if (itg_dot(manifolds[i].normal, inward) > SAME_WALL)
            depth = itg_max(depth, -itg_least_separation(&manifolds[i]));

    itg_vec3 lift = itg_scale(inward, -itg_clamp(depth - LEFT_SUNK, 0, swing));
    motion->shift = itg_add(motion->shift, state->fields.plane ? itg_v3(lift.x, lift.y, 0) : lift);
}

/* A contact knows only the corners of one face. A hull that tumbles along a wall swings its others in. */
void itg_lift_sunk_corners(itg_dynamics *dynamics) {
    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    for (int i = 0; i < dynamics->contacts.count; i++) {
        const itg_body_contact *contact = &dynamics->contacts.items[i];
        if ((contact->a && contact->b) || contact->hidden ||
            itg_contact_body(dynamics, contact)->effort == ITG_UNSOLVED)
            continue;

        itg_value_pair of = dynamics->contact_of.items[i];
        const itg_proxy *part = &proxies[contact->a ? of.a : of.b], *wall = &proxies[contact->a ? of.b : of.a];
        if (part->convex && part->shape.kind == ITG_SHAPE_HULL)
            lift_out(dynamics, contact->a + contact->b, part, wall,
                     contact->a ? contact->normal : itg_negate(contact->normal));
    }
}
