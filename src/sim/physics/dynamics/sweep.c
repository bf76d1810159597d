/* The last guard against tunnelling. Contacts stop whatever was seen coming, but a body can be struck, turned aside or
 * squeezed within a step. So a small ball at the heart of each fast part is swept along its path, and the body goes no
 * farther than that can. The next step's contacts then find it on its own side of the wall. */
#include "sim/physics/dynamics/joints.h"

/* The ball's radius, as a share of the part's thickness. A part that moves less than the rest of it needs no sweep. */
#define HEART 0.5f

typedef struct {
    const itg_dynamics *dynamics;
    const itg_proxy *part;
    itg_shape heart;
    itg_vec3 path;
    itg_aabb bounds;
    float fraction; /* of the path that is clear */
} sweep;

static bool sweep_piece(void *context, const itg_piece *piece) {
    sweep *s = context;
    itg_sweep_hit hit;
    if (!piece->one_way && itg_cast_shape(&s->heart, s->path, 0, &piece->shape, &hit))
        s->fraction = itg_min(s->fraction, hit.fraction);
    return true;
}

static bool sweep_proxy(void *context, const itg_proxy *proxy) {
    sweep *s = context;
    const itg_dynamics *dynamics = s->dynamics;
    int body = itg_body_index(dynamics, proxy->owner);
    bool still = !dynamics->bodies.items[body].dynamic && itg_vec3_zero(dynamics->motions.items[body].shift);
    if (still && itg_physics_may_collide(dynamics->physics, s->part, proxy) && !itg_joined(dynamics, s->part, proxy))
        itg_proxy_pieces(proxy, s->bounds, sweep_piece, s);
    return true;
}

static float clear_fraction(const itg_dynamics *dynamics, const itg_proxy *part, const itg_body_state *state,
                            const itg_motion *motion) {
    itg_core core = itg_core_of(part);
    itg_vec3 arm = itg_sub(core.centre, state->centre);
    itg_vec3 swung = itg_sub(itg_rotate(itg_quat_turned(ITG_QUAT_IDENTITY, motion->turn), arm), arm);
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = core.centre;

    sweep s = {dynamics, part, itg_sphere_shape(&pose, HEART * core.radius), itg_add(motion->shift, swung)};
    s.bounds = itg_aabb_include((itg_aabb){core.centre, core.centre}, itg_add(core.centre, s.path));
    s.bounds = itg_aabb_grow(s.bounds, core.radius);
    s.fraction = 1;
    itg_physics_visit(dynamics->physics, s.bounds, &ITG_ANY_SOLID, sweep_proxy, &s);
    return s.fraction;
}

void itg_stop_at_walls(itg_dynamics *dynamics) {
    for (int i = 1; i < dynamics->bodies.count; i++) {
        const itg_rigid *body = &dynamics->bodies.items[i];
        itg_motion *motion = &dynamics->motions.items[i];
        float safe = (1 - HEART) * body->state->thickness;
        float swing = body->part_count > 1 ? itg_length(motion->turn) * body->state->radius : 0;
        if (body->effort == ITG_UNSOLVED || itg_length(motion->shift) + swing < safe)
            continue;

        /* A part that is not convex may be hollow where its heart would be. */
        float fraction = 1;
        for (int part = body->first_part; part < body->first_part + body->part_count; part++)
            if (dynamics->parts.items[part]->convex)
                fraction =
                    itg_min(fraction, clear_fraction(dynamics, dynamics->parts.items[part], body->state, motion));
        motion->shift = itg_scale(motion->shift, fraction);
        motion->turn = itg_scale(motion->turn, fraction);
    }
}
