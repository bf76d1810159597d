/* Solves a chain by construction, which is exact when its bones are free and evenly scaled. */
#include "sim/animation/limbs/chain.h"

#define NEAR_ENOUGH 2e-5f /* as a share of the chain's length */
#define STRAIGHT 1e-3f    /* likewise: a chain that strays less than this from its chord has no side */

enum { RELAXATIONS = 8, RESTARTS = 12 };

typedef struct {
    int count;
    itg_vec3 points[ITG_MAX_CHAIN_BONES + 1];
    float lengths[ITG_MAX_CHAIN_BONES], total;
    itg_vec3 axis, side; /* towards the target, and the way that it bends */
} figure;

void itg_chain_read(const itg_world *world, itg_node tip, int bones, itg_chain *chain) {
    chain->count = 0;
    for (itg_node node = itg_parent(world, tip); node.slot && chain->count < itg_mini(bones, ITG_MAX_CHAIN_BONES);
         node = itg_parent(world, node))
        chain->count++;

    itg_node node = itg_parent(world, tip);
    for (int i = chain->count - 1; i >= 0; i--, node = itg_parent(world, node)) {
        chain->nodes[i] = node;
        chain->bones[i] = itg_local(world, node);
        chain->limits[i] = itg_get(world, node, &itg_bone_limit_type);
    }
    chain->frame = itg_world_matrix(world, node);
    chain->tip = itg_local(world, tip).position;
}

void itg_chain_lay_out(const itg_chain *chain, bool plane, itg_chain_layout *layout) {
    layout->frames[0] = ITG_AFFINE_IDENTITY;
    for (int i = 0; i < chain->count; i++) {
        itg_affine local = itg_affine_from(chain->bones[i]);
        layout->frames[i + 1] = itg_affine_mul(&layout->frames[i], &local);
        layout->points[i] = layout->frames[i + 1].origin;
    }
    layout->points[chain->count] = itg_affine_point(&layout->frames[chain->count], chain->tip);
    for (int i = 0; plane && i <= chain->count; i++)
        layout->points[i].z = 0;
}

static void measure(const itg_chain *chain, bool plane, figure *shape) {
    itg_chain_layout layout;
    itg_chain_lay_out(chain, plane, &layout);
    shape->count = chain->count;
    shape->total = 0;
    shape->points[0] = layout.points[0];
    for (int i = 0; i < chain->count; i++) {
        shape->points[i + 1] = layout.points[i + 1];
        shape->lengths[i] = itg_span(layout.points[i], layout.points[i + 1]);
        shape->total += shape->lengths[i];
    }
}

static void turn_bone(itg_chain *chain, int index, itg_quat turn) {
    chain->bones[index].rotation = itg_quat_normalize(itg_quat_mul(turn, chain->bones[index].rotation));
}

/* The way that the joints stray from the axis, or zero if they do not. */
static itg_vec3 bulge_of(const figure *shape) {
    itg_vec3 sum = {0, 0, 0};
    for (int i = 1; i < shape->count; i++)
        sum = itg_add(sum, itg_across(itg_sub(shape->points[i], shape->points[0]), shape->axis));
    return itg_length(sum) > STRAIGHT * shape->total ? itg_normalize(sum) : itg_v3(0, 0, 0);
}

static bool lies_flat(const figure *shape, itg_chain_goal goal) {
    float most = fabsf(goal.target.z - shape->points[0].z);
    if (goal.has_pole)
        most = itg_max(most, fabsf(goal.pole.z - shape->points[0].z));
    for (int i = 1; i <= shape->count; i++)
        most = itg_max(most, fabsf(shape->points[i].z - shape->points[0].z));
    return most <= 1e-4f * shape->total;
}

/* A straight chain bends to its own left, which a mirrored first bone reverses. */
static itg_vec3 natural_side(const itg_chain *chain, const figure *shape, itg_vec3 wish) {
    if (itg_length(itg_across(itg_normalize(wish), shape->axis)) > 1e-3f)
        return wish;
    itg_transform first = chain->bones[0];
    return itg_cross(itg_rotate(first.rotation, itg_v3(0, 0, first.scale.x * first.scale.y)), shape->axis);
}

/* Swings the whole chain to point at the target, and then turns its bend towards the pole. */
static void face_goal(itg_chain *chain, itg_chain_goal goal, figure *shape) {
    itg_vec3 root = shape->points[0], chord = itg_sub(shape->points[shape->count], root);
    bool flat = lies_flat(shape, goal), folded = itg_length(chord) <= STRAIGHT * shape->total;
    shape->axis = itg_normalize(itg_sub(goal.target, root));
    if (itg_length(shape->axis) == 0)
        shape->axis = folded ? itg_v3(1, 0, 0) : itg_normalize(chord);
    if (!folded)
        turn_bone(chain, 0, itg_arc(chord, shape->axis));
    measure(chain, goal.plane, shape);

    itg_vec3 bulge = bulge_of(shape), wish = itg_across(itg_sub(goal.pole, root), shape->axis);
    bool bent = itg_length(bulge) > 0, steered = goal.has_pole && itg_length(wish) > 1e-4f * shape->total;
    shape->side = itg_square_to(shape->axis, steered ? wish : bent ? bulge : natural_side(chain, shape, goal.side));
    if (!steered || !bent)
        return;

    if (!flat) {
        turn_bone(chain, 0, itg_quat_from_axis(shape->axis, itg_angle_about(shape->axis, bulge, shape->side)));
        measure(chain, goal.plane, shape);
    } else if (itg_dot(bulge, shape->side) < 0) { /* a twist would turn a drawing over */
        for (int i = 1; i < shape->count; i++)
            shape->points[i] = itg_add_scaled(shape->points[i], shape->side,
                                              -2 * itg_dot(itg_sub(shape->points[i], root), shape->side));
    }
}

static itg_vec3 at_length(itg_vec3 from, itg_vec3 towards, float length) {
    return itg_add_scaled(from, itg_normalize(itg_sub(towards, from)), length);
}

/* Spreads the bend over all the joints: bows the chain, and pulls it to each end in turn. */
static void relax(figure *shape, itg_vec3 end) {
    int last = shape->count;
    itg_vec3 root = shape->points[0], shift = itg_sub(end, shape->points[last]);
    float had = itg_span(root, shape->points[last]), has = itg_span(root, end);
    float bow = 0.45f * sqrtf(itg_max(had * had - has * has, 0)), along = 0;
    for (int i = 1; i < last; i++) {
        along += shape->lengths[i - 1] / shape->total;
        shape->points[i] = itg_add_scaled(shape->points[i], shift, along);
        shape->points[i] = itg_add_scaled(shape->points[i], shape->side, 4 * bow * along * (1 - along));
    }

    shape->points[last] = end;
    for (int round = 0; round < RELAXATIONS; round++) {
        for (int i = last - 1; i > 0; i--)
            shape->points[i] = at_length(shape->points[i + 1], shape->points[i], shape->lengths[i]);
        for (int i = 1; i < last; i++)
            shape->points[i] = at_length(shape->points[i - 1], shape->points[i], shape->lengths[i - 1]);
    }
}

/* The least and the most that the bones from `first` on can span. */
static itg_vec2 range_from(const figure *shape, int first) {
    float sum = 0, longest = 0;
    for (int i = first; i < shape->count; i++) {
        sum += shape->lengths[i];
        longest = itg_max(longest, shape->lengths[i]);
    }
    return itg_v2(itg_max(2 * longest - sum, 0), sum);
}

/* Puts each joint as near to where it is as it can be, with the end still in reach of the bones after it. */
static void close_exactly(figure *shape, itg_vec3 end) {
    for (int i = 1; i < shape->count; i++) {
        itg_vec3 from = shape->points[i - 1], axis = itg_normalize(itg_sub(end, from));
        float length = shape->lengths[i - 1], gap = itg_span(from, end);
        itg_vec3 wish = itg_sub(at_length(from, shape->points[i], length), from);
        if (gap <= 1e-6f * shape->total) {
            shape->points[i] = itg_add(from, itg_length(wish) > 0 ? wish : itg_scale(shape->side, length));
            continue;
        }

        itg_vec2 range = range_from(shape, i);
        double rest = itg_clamp(itg_span(itg_add(from, wish), end), range.x, range.y);
        double along = ((double)gap * gap + (double)length * length - rest * rest) / (2.0 * gap);
        along = fmax(fmin(along, length), -length);
        bool has_side = shape->count > 2 && itg_length(itg_across(wish, axis)) > STRAIGHT * length;
        itg_vec3 side = itg_square_to(axis, has_side ? wish : shape->side);
        shape->points[i] = itg_add_scaled(itg_add_scaled(from, axis, (float)along), side,
                                          (float)sqrt((double)length * length - along * along));
    }
    shape->points[shape->count] = end;
}

static void follow_figure(itg_chain *chain, const figure *shape, bool plane) {
    itg_affine frame = ITG_AFFINE_IDENTITY;
    for (int i = 0; i < chain->count; i++) {
        itg_transform *bone = &chain->bones[i];
        itg_vec3 next = i + 1 < chain->count ? chain->bones[i + 1].position : chain->tip;
        itg_vec3 from = itg_rotate(bone->rotation, itg_mul(next, bone->scale));
        itg_vec3 to = itg_sub(itg_point_into(&frame, shape->points[i + 1]), bone->position);
        turn_bone(chain, i, plane ? itg_arc(itg_flattened(from), itg_flattened(to)) : itg_arc(from, to));

        itg_affine local = itg_affine_from(*bone);
        frame = itg_affine_mul(&frame, &local);
    }
}

static void construct(itg_chain *chain, itg_chain_goal goal, figure *shape) {
    face_goal(chain, goal, shape);
    itg_vec2 range = range_from(shape, 0);
    float distance = itg_clamp(itg_span(shape->points[0], goal.target), range.x, range.y);
    itg_vec3 end = itg_add_scaled(shape->points[0], shape->axis, distance);
    if (shape->count > 2)
        relax(shape, end);
    close_exactly(shape, end);
    follow_figure(chain, shape, goal.plane);
}

static bool is_evenly_scaled(const itg_transform *bone, bool plane) {
    itg_vec3 size = itg_abs(bone->scale);
    return size.x == size.y && (plane || size.x == size.z);
}

/* Limits and stretched bones leave dead ends, so a chain that falls short tries again from other poses. */
static void search(itg_chain *chain, itg_chain_goal goal, float near_enough) {
    float best = itg_chain_refine(chain, goal.target, goal.plane, near_enough);
    for (int restart = 0; restart < RESTARTS && best > 10 * near_enough; restart++) {
        itg_chain other = *chain;
        for (int i = 0; i < other.count; i++) {
            float share = fmodf(0.5f + (float)restart * (0.382f + 0.227f * (float)i), 1);
            if (other.limits[i])
                other.bones[i].rotation = itg_limit_between(other.limits[i], share);
            else
                turn_bone(&other, i, itg_quat_from_axis(itg_v3(0, 0, 1), 120 * (share - 0.5f)));
        }
        float missed = itg_chain_refine(&other, goal.target, goal.plane, near_enough);
        if (missed < best - 10 * near_enough) {
            best = missed;
            *chain = other;
        }
    }
}

float itg_chain_solve(itg_chain *chain, itg_chain_goal goal) {
    itg_chain_goal own = goal;
    own.target = itg_point_into(&chain->frame, goal.target);
    own.pole = itg_point_into(&chain->frame, goal.pole);
    own.side = itg_vector_into(&chain->frame, goal.side);
    if (goal.plane)
        own.target.z = own.pole.z = own.side.z = 0;

    bool limited = false, even = true;
    for (int i = 0; i < chain->count; i++) {
        limited |= chain->limits[i] != NULL;
        even &= is_evenly_scaled(&chain->bones[i], goal.plane);
    }

    figure shape;
    measure(chain, goal.plane, &shape);
    if (shape.total > 0 && isfinite(shape.total) && isfinite(itg_length(own.target) + itg_length(own.pole))) {
        for (int round = 0; round < (even ? 1 : 4); round++)
            construct(chain, own, &shape);
        if (limited || !even)
            search(chain, own, NEAR_ENOUGH * shape.total);
        measure(chain, goal.plane, &shape);
    }
    return itg_length(itg_affine_vector(&chain->frame, itg_sub(own.target, shape.points[shape.count])));
}
