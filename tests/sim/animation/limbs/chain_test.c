#include "core/base/hash.h"
#include "sim/animation/limbs/chain.h"
#include "support/test.h"

enum { TRIALS = 2000 };

static itg_vec3 random_vector(itg_random *random, float size, bool flat) {
    itg_vec3 vector;
    vector.x = itg_random_range(random, -size, size);
    vector.y = itg_random_range(random, -size, size);
    vector.z = flat ? 0 : itg_random_range(random, -size, size);
    return vector;
}

static bool one_in(itg_random *random, unsigned odds) {
    return itg_random_bits(random) % odds == 0;
}

/* Often dead straight or folded right back, which is where solvers stick. */
static itg_quat random_turn(itg_random *random, bool flat) {
    itg_vec3 axis = flat ? itg_v3(0, 0, 1) : random_vector(random, 1, false);
    float angle = itg_random_range(random, -180, 180);
    return itg_quat_from_axis(axis, one_in(random, 2) ? 0 : one_in(random, 3) ? 180 : angle);
}

static itg_chain random_chain(itg_random *random, int longest, bool flat) {
    itg_chain chain = {.count = 1 + (int)(itg_random_bits(random) % (unsigned)longest)};
    float size = itg_random_range(random, 0.5f, 2);
    itg_transform frame = {random_vector(random, 20, false), .scale = {size, size, size}};
    frame.rotation = random_turn(random, flat);
    frame.scale.x *= one_in(random, 2) ? -1 : 1;
    chain.frame = itg_affine_from(frame);

    bool alike = one_in(random, 2);
    for (int i = 0; i < chain.count; i++) {
        chain.bones[i] = (itg_transform){chain.tip, random_turn(random, flat), {1, 1, 1}};
        chain.bones[i].scale.y = one_in(random, 8) ? -1 : 1;
        chain.tip = itg_v3(alike ? 1 : itg_random_range(random, 0.1f, 1.5f), 0, 0);
    }
    return chain;
}

static itg_vec3 joint_of(const itg_chain *chain, int index) {
    itg_chain_layout layout;
    itg_chain_lay_out(chain, false, &layout);
    return itg_affine_point(&chain->frame, layout.points[index]);
}

static float least_miss(const itg_chain *chain, itg_vec3 target) {
    float sum = 0, longest = 0, distance = itg_span(joint_of(chain, 0), target);
    for (int i = 0; i < chain->count; i++) {
        float length = itg_span(joint_of(chain, i), joint_of(chain, i + 1));
        sum += length;
        longest = itg_max(longest, length);
    }
    return itg_max(itg_max(distance - sum, 2 * longest - sum - distance), 0);
}

TEST(any_chain_gets_as_near_as_it_can_and_flat_ones_stay_flat) {
    itg_random random = {7};
    for (int trial = 0; trial < TRIALS; trial++) {
        bool flat = trial % 2;
        itg_chain chain = random_chain(&random, trial % 50 < 2 ? 30 : 6, flat);
        itg_vec3 root = joint_of(&chain, 0), offset = random_vector(&random, (float)chain.count, flat);
        if (one_in(&random, 3)) /* in line: ahead, behind or at the root */
            offset = itg_scale(itg_sub(joint_of(&chain, chain.count), root), (float)(trial % 7 - 3) / 3);
        itg_chain_goal goal = {itg_add(root, offset), itg_add(root, random_vector(&random, 3, flat)),
                               .has_pole = one_in(&random, 2)};

        float least = least_miss(&chain, goal.target), told = itg_chain_solve(&chain, goal);
        assert_near(itg_span(joint_of(&chain, chain.count), goal.target), least, 1e-3);
        assert_near(told, least, 1e-3);
        for (int i = 0; flat && i < chain.count; i++)
            assert_near(fabsf(chain.bones[i].rotation.x) + fabsf(chain.bones[i].rotation.y), 0, 1e-5);
    }
}

TEST(a_flat_chain_ignores_depth) {
    itg_random random = {8};
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        itg_chain chain = random_chain(&random, 5, true);
        itg_vec3 target = itg_add(joint_of(&chain, 0), random_vector(&random, 2, true));
        float least = least_miss(&chain, target);
        for (int i = 0; i < chain.count; i++)
            chain.bones[i].position.z = 0.1f;

        itg_chain_solve(&chain, (itg_chain_goal){itg_v3(target.x, target.y, 9), .plane = true});
        assert_near(itg_length(itg_flattened(itg_sub(joint_of(&chain, chain.count), target))), least, 1e-3);
    }
}

/* Each target is where some pose puts the tip, so it is known to be in reach. */
TEST(stretched_bones_reach) {
    itg_random random = {9};
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        itg_chain chain = random_chain(&random, 4, trial % 2);
        chain.frame.y = itg_scale(chain.frame.y, 1.7f);
        chain.bones[0].scale.x = itg_random_range(&random, 0.7f, 1.4f);
        itg_vec3 target = joint_of(&chain, chain.count);
        for (int i = 0; i < chain.count; i++)
            chain.bones[i].rotation = random_turn(&random, trial % 2);
        assert_near(itg_chain_solve(&chain, (itg_chain_goal){target}), 0, 1e-3);
    }
}

TEST(limited_bones_reach_within_their_limits) {
    itg_random random = {10};
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        bool flat = trial % 2;
        itg_chain chain = random_chain(&random, 3, flat), posed = chain;
        itg_bone_limit limits[3];
        for (int i = flat ? 0 : 1; i < chain.count; i++) {
            float min = itg_random_range(&random, -120, 0);
            limits[i] = (itg_bone_limit){ITG_QUAT_IDENTITY, {0, 0, 1}, min, min + itg_random_range(&random, 20, 150)};
            chain.limits[i] = &limits[i];
            posed.bones[i].rotation = itg_limit_between(&limits[i], itg_random_range(&random, 0, 1));
        }

        assert_near(itg_chain_solve(&chain, (itg_chain_goal){joint_of(&posed, posed.count)}), 0, 1e-3);
        for (int i = flat ? 0 : 1; i < chain.count; i++) {
            float angle = itg_quat_angle(chain.bones[i].rotation);
            require(angle > limits[i].min - 0.01f && angle < limits[i].max + 0.01f && chain.bones[i].rotation.x == 0);
        }
    }
}

TEST(a_cone_holds_the_swing_and_the_twist) {
    itg_bone_limit limit = {ITG_QUAT_IDENTITY, {1, 0, 0}, -10, 10, 30};
    itg_quat wild = itg_quat_mul(itg_quat_from_axis(itg_v3(0, 0, 1), 80), itg_quat_from_axis(limit.axis, 50));
    itg_quat held = itg_quat_mul(itg_quat_from_axis(itg_v3(0, 0, 1), 30), itg_quat_from_axis(limit.axis, 10));
    assert_near(itg_turn_size(itg_quat_mul(itg_limit_rotation(&limit, wild), itg_quat_inverse(held))), 0, 0.01);
}
