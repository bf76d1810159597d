/* The step: find new skins' bones while they are at rest, and then play every animator. */
#include "core/base/text.h"
#include "sim/animation/state.h"

enum { TICKS_BETWEEN_TIDYING = 64 };

static void perform(itg_world *world, itg_animation *animation, itg_node node, float dt) {
    itg_performer performer;
    itg_error error;
    if (!itg_performer_of(world, node, &performer, &error) && performer.animator)
        itg_complain(world, node, "animator", &error);
    if (!performer.animator)
        return;

    itg_start_layers(&performer);
    if (dt > 0)
        itg_take_transitions(&performer);
    itg_advance_plays(&performer, dt);
    itg_blend_pose(&animation->blender, &performer, dt);
}

/* From a copy of the list, since a field that a clip writes may run a script that changes it. */
static void perform_all(itg_world *world, itg_animation *animation, float dt) {
    itg_components all = itg_all(world, &itg_animator_type);
    animation->stepping.count = 0;
    for (int i = 0; i < all.count; i++) {
        const itg_animator *animator = (const itg_animator *)all.items + i;
        bool due = dt > 0 ? !animator->paused : animator->channels != 0;
        if (due && itg_active(world, all.nodes[i]))
            itg_push(&animation->stepping, all.nodes[i]);
    }
    itg_each (node, &animation->stepping)
        perform(world, animation, *node, dt);
}

static void rig_all(itg_world *world, itg_animation *animation) {
    itg_components skins = itg_all(world, &itg_skin_type);
    for (int i = 0; i < skins.count; i++)
        itg_keep_rig(world, skins.nodes[i], &animation->poser.rig);
}

void itg_show_pose(itg_world *world, itg_node node) {
    itg_animation *animation = itg_animation_of(world);
    const itg_animator *animator = itg_get(world, node, &itg_animator_type);
    if (!animator->channels)
        rig_all(world, animation);
    perform(world, animation, node, 0);
}

static void step(itg_world *world, void *state, float dt) {
    itg_animation *animation = state;
    rig_all(world, animation);
    perform_all(world, animation, dt);
    if (itg_world_tick(world) % TICKS_BETWEEN_TIDYING == 0) {
        itg_forget_dead_morphs(world, &animation->morphs);
        itg_poser_tidy(&animation->poser, world);
    }
}

/* An edited clip shows at once, even while the game is paused. */
static void file_changed(itg_world *world, void *state, itg_blob path) {
    const char *text = itg_text(world, path);
    if (itg_has_suffix(text, ITG_CLIP_SUFFIX) || itg_has_suffix(text, ITG_MACHINE_SUFFIX))
        perform_all(world, state, 0);
}

static void *create(itg_world *world) {
    itg_animation *animation = itg_new(itg_animation);
    animation->service = (itg_posing_service){.types = {&itg_skin_type},
                                              .pose = itg_pose_between,
                                              .brush = itg_pose_brush,
                                              .surface = itg_pose_surface,
                                              .raycast = itg_raycast_skins};
    itg_world_track(world, "morphs", &animation->morphs);
    itg_provide(world, ITG_POSING_SERVICE, animation);
    return animation;
}

static void destroy(void *state) {
    itg_animation *animation = state;
    itg_array_free(&animation->morphs);
    itg_array_free(&animation->stepping);
    itg_blender_free(&animation->blender);
    itg_poser_free(&animation->poser);
    itg_free(animation);
}

const itg_system itg_animation_system = {
    .name = "animation", .create = create, .destroy = destroy, .step = step, .file_changed = file_changed};
