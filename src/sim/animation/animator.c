/* The `animator` component, and the calls that direct one. */
#include "core/base/text.h"
#include "sim/animation/playing.h"

_Static_assert(sizeof(itg_animator) <= ITG_MAX_COMPONENT_SIZE, "an animator holds all its own state");

static bool direct(const itg_world *world, itg_node node, int layer, itg_performer *performer, itg_error *error) {
    if (layer < 0 || layer >= ITG_MAX_ANIMATOR_LAYERS)
        return itg_fail(error, "an animator has %d layers", ITG_MAX_ANIMATOR_LAYERS);
    return itg_performer_of(world, node, performer, error);
}

bool itg_animator_play(itg_world *world, itg_node node, const char *name, itg_play_options options, itg_error *error) {
    itg_performer performer;
    itg_motion motion;
    itg_blob named = itg_intern(world, name);
    if (!direct(world, node, options.layer, &performer, error) ||
        !itg_motion_named(&performer, options.layer, named, &motion, error))
        return false;
    if (!isfinite(options.fade) || !isfinite(options.speed) || !(fabsf(options.from) <= 1e9f))
        return itg_fail(error, "fade, speed and from must be finite numbers");
    if (options.mask && !itg_follow_path(world, node, options.mask).slot)
        return itg_fail(error, "mask: there is no node '%s' below '%s'", options.mask, itg_node_name(world, node));

    itg_animation_layer *layer = &performer.animator->layers[options.layer];
    itg_play *newest = &layer->plays[0];
    if (named) {
        layer->mask = options.mask ? itg_intern(world, options.mask) : 0;
        layer->additive = options.additive;
    }
    options.fade = options.fade != 0 ? options.fade : performer.animator->fade;
    if (newest->used && newest->name == named && !options.restart)
        newest->speed = options.speed != 0 ? options.speed : 1;
    else
        itg_begin_play(&performer, named, options);
    itg_world_touch(world);
    return true;
}

bool itg_animator_set_weight(itg_world *world, itg_node node, int layer, float weight, itg_error *error) {
    itg_performer performer;
    if (!direct(world, node, layer, &performer, error))
        return false;
    if (!(weight >= 0 && weight <= 1))
        return itg_fail(error, "a layer's weight is from 0 to 1, not %g", (double)weight);

    performer.animator->layers[layer].weight = weight;
    performer.animator->layers[layer].weighed = true;
    itg_world_touch(world);
    return true;
}

bool itg_animator_seek(itg_world *world, itg_node node, int layer, float seconds, itg_error *error) {
    itg_performer performer;
    itg_motion motion;
    if (!direct(world, node, layer, &performer, error))
        return false;
    if (!(fabsf(seconds) <= 1e9f))
        return itg_fail(error, "the time must be a finite number");

    itg_start_layers(&performer);
    itg_world_touch(world);
    itg_play *play = &performer.animator->layers[layer].plays[0];
    if (!itg_motion_named(&performer, layer, play->name, &motion, error))
        return false;

    double phase = motion.length > 0 ? (double)seconds / motion.length : 0;
    play->phase = motion.loop == ITG_LOOP_ONCE ? itg_phase_share(motion.loop, phase) : phase;
    play->begun = play->finished = false;
    itg_show_pose(world, node);
    return true;
}

itg_playing itg_animator_playing(const itg_world *world, itg_node node, int layer) {
    itg_performer performer;
    itg_motion motion;
    if (!direct(world, node, layer, &performer, NULL))
        return (itg_playing){""};

    const itg_play *play = &performer.animator->layers[layer].plays[0];
    itg_blob name = layer == 0 ? performer.animator->clip : play->name;
    itg_motion_named(&performer, layer, name, &motion, NULL);
    return (itg_playing){itg_text(world, name), (float)(itg_phase_share(motion.loop, play->phase) * motion.length),
                         motion.length, play->finished};
}

/* ---- Checking ---- */

static bool check_clip(const itg_performer *performer, const char *name, itg_error *error) {
    const char *path;
    const itg_clip *clip = itg_clip_named(performer, name, &path, error);
    itg_channel_list found = {0};
    bool sound = clip != NULL;
    for (int i = 0; sound && i < clip->track_count; i++)
        sound = itg_find_channels(performer->world, performer->node, &clip->tracks[i], &found, error) ||
                itg_fail_in(error, "%s", path);
    itg_array_free(&found);
    return sound;
}

static bool check_path(const itg_performer *performer, const char *what, const char *path, itg_error *error) {
    return itg_follow_path(performer->world, performer->node, path).slot ||
           itg_fail(error, "%s: there is no node '%s' below '%s'", what, path,
                    itg_node_name(performer->world, performer->node));
}

static bool check_layer(const itg_performer *performer, const itg_machine_layer *layer, itg_error *error) {
    itg_each (path, &layer->mask)
        if (!check_path(performer, "mask", *path, error))
            return false;
    itg_each (state, &layer->states)
        itg_each (point, &state->points)
            if (!check_clip(performer, point->clip, error))
                return itg_fail_in(error, "state '%s'", state->name);
    return true;
}

bool itg_animator_check(const itg_world *world, itg_node node, itg_error *error) {
    itg_performer performer;
    if (!itg_performer_of(world, node, &performer, error))
        return false;

    const itg_animator *animator = performer.animator;
    const json_t *clips = itg_store_json(itg_world_store(world), animator->clips), *file;
    const char *name;
    json_object_foreach ((json_t *)clips, name, file)
        if (!check_clip(&performer, name, error))
            return false;
    for (int i = 0; i < performer.machine->layer_count; i++)
        if (!check_layer(&performer, &performer.machine->layers[i], error))
            return itg_fail_in(error, "%s", itg_text(world, animator->machine));

    bool plain = animator->clip && !itg_state_named(&performer, 0, animator->clip);
    return (!plain || check_clip(&performer, itg_text(world, animator->clip), error)) &&
           check_path(&performer, "root_motion", itg_text(world, animator->root_motion), error);
}

/* ---- The type ---- */

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_animator *animator = component;
    const json_t *clips = itg_store_json(store, animator->clips), *file;
    if (clips && !json_is_object(clips) && !(json_is_array(clips) && json_array_size(clips) == 0))
        return itg_fail(error, "clips: expected each clip's name and its file, but found %s", itg_json_kind(clips));

    const char *name;
    json_object_foreach ((json_t *)clips, name, file)
        if (!json_is_string(file) || !itg_has_suffix(json_string_value(file), ITG_CLIP_SUFFIX))
            return itg_fail(error, "clips: '%s': expected the path of a file NAME" ITG_CLIP_SUFFIX, name);
    return true;
}

static void changed(itg_world *world, itg_node node, const void *before) {
    const itg_animator *old = before;
    itg_performer performer;
    itg_performer_of(world, node, &performer, NULL);
    itg_animator *animator = performer.animator;
    const itg_play *newest = &animator->layers[0].plays[0];

    /* A new machine begins at its start, unless told what to play. */
    if (animator->machine && animator->machine != old->machine && !animator->clip)
        animator->layers[0] = (itg_animation_layer){0};
    if (newest->used && newest->name != animator->clip)
        itg_begin_play(&performer, animator->clip, (itg_play_options){.fade = animator->fade});
    if (old->root_motion && !old->paused && (animator->paused || !animator->root_motion))
        itg_halt_root_motion(world, node);
}

static const itg_field fields[] = {
    ITG_FIELD(itg_animator, clips, ITG_DATA, .doc = "The name of each of its clips, and its file NAME.clip.json."),
    ITG_FIELD(itg_animator, machine, ITG_ASSET, .asset = "machine",
              .doc = "A file NAME.machine.json, which decides what it plays."),
    ITG_FIELD(itg_animator, clip, ITG_TEXT,
              .doc = "What its first layer plays: a state, one of `clips` or a file. Setting it fades to another."),
    ITG_FIELD(itg_animator, speed, ITG_FLOAT, .min = -1000, .max = 1000,
              .doc = "Multiplies the pace of every clip. Below zero they play backwards."),
    ITG_FIELD(itg_animator, fade, ITG_FLOAT, .min = 0, .doc = "The seconds that a cross-fade takes, unless it says."),
    ITG_FIELD(itg_animator, paused, ITG_BOOL, .doc = "Stops it, and leaves the nodes as they are."),
    ITG_FIELD(itg_animator, root_motion, ITG_TEXT,
              .doc = "The path of a bone whose travel moves the actor instead, through its mover if it has one."),
    ITG_FIELD(itg_animator, root_turns, ITG_BOOL, .doc = "Whether that bone's turn about Y turns the actor too."),
    ITG_FIELD(itg_animator, root_climbs, ITG_BOOL, .doc = "Whether that bone's travel along Y moves the actor too."),
};

const itg_component_type itg_animator_type = {
    .name = "animator",
    .doc = "Plays clips on its node and on those below it.",
    .size = sizeof(itg_animator),
    .defaults = &(const itg_animator){.speed = 1, .fade = 0.15f},
    ITG_FIELDS(fields),
    .check = check,
    .changed = changed,
};
