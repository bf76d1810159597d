/* Joint limits, and damped least squares for the chains that cannot be solved by construction. */
#include "sim/animation/limbs/chain.h"

#include <string.h>

#define AT_THE_STOP 0.01f /* degrees */

enum { MOST_STEPS = 150 };

static itg_vec3 axis_of(const itg_bone_limit *limit) {
    return itg_length(limit->axis) > 0 ? itg_normalize(limit->axis) : itg_v3(0, 0, 1);
}

float itg_limit_twist(const itg_bone_limit *limit, itg_quat rotation) {
    itg_quat from_rest = itg_quat_mul(itg_quat_inverse(limit->rest), rotation);
    float sine = itg_dot(itg_v3(from_rest.x, from_rest.y, from_rest.z), axis_of(limit));
    float angle = 2 * (float)itg_degrees(itg_atan2(sine, from_rest.w)), middle = (limit->min + limit->max) / 2;
    return angle - 360 * floorf((angle - middle) / 360 + 0.5f);
}

itg_quat itg_limit_between(const itg_bone_limit *limit, float share) {
    return itg_quat_mul(limit->rest, itg_quat_from_axis(axis_of(limit), itg_lerp(limit->min, limit->max, share)));
}

itg_quat itg_limit_rotation(const itg_bone_limit *limit, itg_quat rotation) {
    itg_quat from_rest = itg_quat_mul(itg_quat_inverse(limit->rest), rotation);
    float angle = itg_limit_twist(limit, rotation);
    itg_quat twist = itg_quat_from_axis(axis_of(limit), itg_clamp(angle, limit->min, limit->max));
    if (limit->swing > 0) {
        itg_quat swing = itg_quat_mul(from_rest, itg_quat_from_axis(axis_of(limit), -angle));
        twist = itg_quat_mul(itg_turn_at_most(swing, limit->swing), twist);
    }
    return itg_quat_normalize(itg_quat_mul(limit->rest, twist));
}

/* One way that a bone can turn. */
typedef struct {
    int bone;
    itg_vec3 axis;   /* in its parent's space */
    itg_vec3 motion; /* of the tip, for each radian */
} freedom;

typedef struct {
    freedom items[3 * ITG_MAX_CHAIN_BONES];
    int count;
} freedoms;

static bool presses_on_stop(const itg_bone_limit *limit, itg_quat rotation, float pull) {
    float angle = itg_limit_twist(limit, rotation);
    return limit->max - limit->min < 360 &&
           (pull > 0 ? angle > limit->max - AT_THE_STOP : angle < limit->min + AT_THE_STOP);
}

static void list_freedoms(const itg_chain *chain, bool plane, itg_vec3 miss, freedoms *list) {
    static const itg_vec3 axes[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    itg_chain_layout layout;
    itg_chain_lay_out(chain, plane, &layout);

    list->count = 0;
    for (int i = 0; i < chain->count; i++) {
        const itg_bone_limit *limit = chain->limits[i];
        bool hinged = limit && limit->swing == 0;
        itg_vec3 arm = itg_vector_into(&layout.frames[i], itg_sub(layout.points[chain->count], layout.points[i]));
        for (int k = 0; k < (hinged || plane ? 1 : 3); k++) {
            itg_vec3 axis = hinged ? itg_rotate(limit->rest, axis_of(limit)) : axes[k];
            itg_vec3 motion = itg_affine_vector(&layout.frames[i], itg_cross(axis, arm));
            if (!hinged || !presses_on_stop(limit, chain->bones[i].rotation, itg_dot(motion, miss)))
                list->items[list->count++] = (freedom){i, axis, motion};
        }
    }
}

static void take_step(itg_chain *chain, const freedoms *list, itg_vec3 miss, float damping) {
    float size = 0;
    itg_affine system = {0};
    for (const freedom *way = list->items; way < list->items + list->count; way++) {
        system.x = itg_add_scaled(system.x, way->motion, way->motion.x);
        system.y = itg_add_scaled(system.y, way->motion, way->motion.y);
        system.z = itg_add_scaled(system.z, way->motion, way->motion.z);
        size += itg_dot(way->motion, way->motion);
    }
    if (!(size > 0) || !isfinite(size))
        return;

    system.x = itg_add_scaled(itg_v3(damping, 0, 0), system.x, 1 / size);
    system.y = itg_add_scaled(itg_v3(0, damping, 0), system.y, 1 / size);
    system.z = itg_add_scaled(itg_v3(0, 0, damping), system.z, 1 / size);
    itg_vec3 pull = itg_vector_into(&system, itg_scale(miss, 1 / size));
    for (const freedom *way = list->items; way < list->items + list->count; way++) {
        itg_vec3 half = itg_scale(way->axis, itg_dot(way->motion, pull) / 2);
        itg_quat *rotation = &chain->bones[way->bone].rotation;
        *rotation = itg_quat_normalize(itg_quat_mul((itg_quat){half.x, half.y, half.z, 1}, *rotation));
    }
}

/* Returns the way from the tip to the target. */
static itg_vec3 keep_to_limits(itg_chain *chain, itg_vec3 target, bool plane) {
    for (int i = 0; i < chain->count; i++)
        if (chain->limits[i])
            chain->bones[i].rotation = itg_limit_rotation(chain->limits[i], chain->bones[i].rotation);

    itg_chain_layout layout;
    itg_chain_lay_out(chain, plane, &layout);
    return itg_sub(target, layout.points[chain->count]);
}

float itg_chain_refine(itg_chain *chain, itg_vec3 target, bool plane, float near_enough) {
    itg_vec3 miss = keep_to_limits(chain, target, plane);
    itg_transform before[ITG_MAX_CHAIN_BONES];
    size_t size = (size_t)chain->count * sizeof *before;
    freedoms list;
    float damping = 0.01f;
    for (int step = 0; step < MOST_STEPS && itg_length(miss) > near_enough && damping < 100; step++) {
        memcpy(before, chain->bones, size);
        list_freedoms(chain, plane, miss, &list);
        take_step(chain, &list, miss, damping);

        itg_vec3 left = keep_to_limits(chain, target, plane);
        if (itg_length(left) < itg_length(miss) - near_enough / 16) {
            miss = left;
            damping = itg_max(damping / 3, 1e-6f);
        } else {
            memcpy(chain->bones, before, size);
            damping *= 4;
        }
    }
    return itg_length(miss);
}
