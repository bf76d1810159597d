/* Root motion: what a clip makes one bone travel is taken off that bone and given to the actor. */
#include "sim/animation/playing.h"

#define UP ((itg_vec3){0, 1, 0})

/* One clip's tracks for the root bone. Lengths and turns are in the animator's space. */
typedef struct {
    const itg_animator *animator;
    const itg_part *part;
    const itg_track *position, *rotation;
    itg_affine frame; /* from the space of the bone's parent */
    itg_quat frame_turn;
} root_tracks;

typedef struct {
    itg_vec3 offset;
    double yaw; /* degrees */
} stride;

static itg_transform pose_at(const root_tracks *root, double share) {
    itg_transform pose = ITG_TRANSFORM_IDENTITY;
    float time = (float)(share * root->part->clip->length);
    if (root->position)
        itg_track_pose(root->position, time, &pose);
    if (root->rotation && root->animator->root_turns)
        itg_track_pose(root->rotation, time, &pose);
    return pose;
}

/* From the clip's first frame to a share of its length. */
static stride stride_to(const root_tracks *root, double share) {
    itg_transform first = pose_at(root, 0), now = pose_at(root, share);
    itg_vec3 offset = itg_affine_vector(&root->frame, itg_sub(now.position, first.position));
    offset.y = root->animator->root_climbs ? offset.y : 0;

    itg_quat turn = itg_quat_mul(now.rotation, itg_quat_inverse(first.rotation));
    float about_up = itg_rotate(root->frame_turn, itg_v3(turn.x, turn.y, turn.z)).y;
    return (stride){offset, about_up == 0 ? 0 : itg_degrees(2 * itg_atan2(about_up, turn.w))};
}

/* Adds a stretch within one pass, as the actor sees it after what it has covered already. */
static void add_stretch(const root_tracks *root, double from, double to, stride *covered) {
    stride a = stride_to(root, from), b = stride_to(root, to);
    itg_quat facing = itg_quat_from_axis(UP, covered->yaw - a.yaw);
    covered->offset = itg_add(covered->offset, itg_rotate(facing, itg_sub(b.offset, a.offset)));
    covered->yaw += remainder(b.yaw - a.yaw, 360);
}

static stride stride_of_step(const root_tracks *root) {
    const itg_part *part = root->part;
    stride covered = {0};
    if (part->loop != ITG_LOOP_REPEAT) {
        add_stretch(root, itg_phase_share(part->loop, part->before), itg_phase_share(part->loop, part->phase),
                    &covered);
        return covered;
    }

    bool forwards = part->phase >= part->before;
    double from = itg_phase_share(part->loop, part->before);
    for (int laps = (int)fabs(floor(part->phase) - floor(part->before)); laps > 0; laps--) {
        add_stretch(root, from, forwards, &covered);
        from = !forwards;
    }
    add_stretch(root, from, itg_phase_share(part->loop, part->phase), &covered);
    return covered;
}

static bool find_tracks(root_tracks *root, itg_node bone, const itg_channels *channels, const int *bound) {
    root->position = root->rotation = NULL;
    for (int i = 0; i < root->part->clip->track_count; i++) {
        int index = bound[root->part->first_track + i];
        if (index < 0 || !itg_same_node(channels->items[index].node, bone))
            continue;
        if (channels->items[index].kind == ITG_TRACK_POSITION)
            root->position = &root->part->clip->tracks[i];
        if (channels->items[index].kind == ITG_TRACK_ROTATION && root->animator->root_turns)
            root->rotation = &root->part->clip->tracks[i];
    }
    return root->position || root->rotation;
}

/* The nearest node, from the animator's up, that has a mover; or else the animator's. */
static itg_node actor_of(const itg_world *world, itg_node node) {
    for (itg_node above = node; above.slot; above = itg_parent(world, above))
        if (itg_get(world, above, &itg_mover_type))
            return above;
    return node;
}

static bool mirrors(itg_affine m) {
    return itg_dot(m.x, itg_cross(m.y, m.z)) < 0;
}

static void move_actor(itg_world *world, itg_node node, stride step, float dt) {
    itg_node actor = actor_of(world, node);
    itg_affine placed = itg_world_matrix(world, node);
    itg_vec3 offset = itg_affine_vector(&placed, step.offset);
    itg_mover *mover = itg_get(world, actor, &itg_mover_type);
    if (mover)
        mover->velocity = itg_v3(offset.x / dt, step.offset.y != 0 ? offset.y / dt : mover->velocity.y, offset.z / dt);
    else
        itg_set_world_position(world, actor, itg_add(itg_world_position(world, actor), offset));

    if (step.yaw != 0) {
        bool backwards = mirrors(placed) != mirrors(itg_world_matrix(world, itg_parent(world, actor)));
        itg_quat turn = itg_quat_from_axis(UP, backwards ? -step.yaw : step.yaw);
        itg_set_rotation(world, actor, itg_quat_normalize(itg_quat_mul(itg_local(world, actor).rotation, turn)));
    }
}

/* From the space of the bone's parent to the animator's. */
static itg_affine frame_of(const itg_world *world, itg_node bone, itg_node top) {
    itg_affine frame = ITG_AFFINE_IDENTITY;
    for (itg_node above = itg_parent(world, bone); above.slot && !itg_same_node(above, top);
         above = itg_parent(world, above)) {
        itg_affine local = itg_affine_from(itg_local(world, above));
        frame = itg_affine_mul(&local, &frame);
    }
    return frame;
}

itg_root_drift itg_take_root_motion(itg_performer *performer, const itg_channels *channels, const int *bound,
                                    float dt) {
    itg_world *world = performer->world;
    if (!performer->animator->root_motion)
        return (itg_root_drift){0};

    itg_node bone = itg_follow_path(world, performer->node, itg_text(world, performer->animator->root_motion));
    root_tracks root = {performer->animator, .frame = frame_of(world, bone, performer->node)};
    root.frame_turn = itg_affine_decompose(&root.frame).rotation;
    stride step = {0}, drift = {0};
    bool driven = false;
    for (root.part = performer->parts; root.part < performer->parts + performer->part_count; root.part++) {
        if (root.part->layer > 0 || !find_tracks(&root, bone, channels, bound))
            continue;

        float weight = root.part->weight;
        stride own = stride_of_step(&root),
               whole = stride_to(&root, itg_phase_share(root.part->loop, root.part->phase));
        step = (stride){itg_add_scaled(step.offset, own.offset, weight), step.yaw + own.yaw * weight};
        drift = (stride){itg_add_scaled(drift.offset, whole.offset, weight),
                         drift.yaw + remainder(whole.yaw, 360) * weight};
        driven = true;
    }
    if (driven && dt > 0)
        move_actor(world, performer->node, step, dt);

    itg_affine back;
    itg_affine_invert(&root.frame, &back);
    return (itg_root_drift){bone, itg_affine_vector(&back, drift.offset),
                            itg_quat_from_axis(itg_rotate(itg_quat_inverse(root.frame_turn), UP), drift.yaw)};
}

void itg_halt_root_motion(itg_world *world, itg_node node) {
    itg_mover *mover = itg_get(world, actor_of(world, node), &itg_mover_type);
    if (mover)
        mover->velocity = itg_v3(0, mover->velocity.y, 0);
}
