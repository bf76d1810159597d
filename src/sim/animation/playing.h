/* How an animator's parts work together. A step takes each layer through its transitions (animator_machine.c), moves
 * its plays on (plays.c), and lists the clips that then have a share in the pose. Their tracks are matched to channels
 * (channels.c), and mixed and written to the nodes (blender.c). */
#pragma once

#include "core/scene/world.h"
#include "sim/animation/animation.h"

/* What a play's name stands for at the moment: no clip, one, or two in step with each other. */
typedef struct {
    const itg_clip *clips[2]; /* the heavier first */
    const char *paths[2];
    float shares[2];
    int count;
    float length, speed;
    itg_loop loop;
} itg_motion;

/* A clip's part in a pose. */
typedef struct {
    const itg_clip *clip;
    const char *path;
    int layer;
    float weight;
    itg_loop loop;
    double before, phase;
    int first_track; /* in the blender's `bound` */
} itg_part;

/* An animator for the length of one call. `animator` is good until a hook runs. */
typedef struct {
    itg_world *world;
    itg_node node;
    itg_animator *animator;
    const itg_state_machine *machine; /* never NULL, but it may be empty */
    itg_part parts[2 * ITG_MAX_PLAYS * ITG_MAX_ANIMATOR_LAYERS];
    int part_count;
} itg_performer;

/* ---- animator_machine.c ---- */

/* Fails if the node has no animator, leaving `animator` NULL, or if its machine cannot be read. */
bool itg_performer_of(const itg_world *world, itg_node node, itg_performer *performer, itg_error *error);
/* Puts a problem that the animator plays on in spite of in the log, once. */
void itg_complain(const itg_world *world, itg_node node, const char *component, const itg_error *error);
float itg_amount_now(const itg_performer *performer, itg_amount amount);
/* The state of that name in the machine's layer, or NULL. */
const itg_machine_state *itg_state_named(const itg_performer *performer, int layer, itg_blob name);
/* Starts the layers that have yet to start. */
void itg_start_layers(itg_performer *performer);
/* Takes the first transition that applies in each layer, and clears the triggers. */
void itg_take_transitions(itg_performer *performer);

/* ---- plays.c ---- */

bool itg_motion_named(const itg_performer *performer, int layer, itg_blob name, itg_motion *motion, itg_error *error);
/* One of `clips`, or a file, whose path it gives too. */
const itg_clip *itg_clip_named(const itg_performer *performer, const char *name, const char **path, itg_error *error);
/* `options.fade` is in seconds, with no default. */
void itg_begin_play(itg_performer *performer, itg_blob name, itg_play_options options);
/* Moves every play on, queues the events that it passes, and lists the parts. With no time it only lists them. */
void itg_advance_plays(itg_performer *performer, float dt);
/* The share of a clip's length at which it stands in a phase. */
double itg_phase_share(itg_loop loop, double phase);

/* ---- channels.c ---- */

/* One value that clips move. The animator keeps them in a blob, in which several may stand for the same value. */
typedef struct {
    uint64_t key; /* of the track that it was made for; zero for the later ones of a list of morph weights */
    itg_node node;
    int32_t kind;        /* itg_track_kind, but never an angle */
    int32_t type, field; /* places in the registry, where -1 is the node's own, and in the type; or a morph target */
    int32_t unused;
    itg_value rest; /* as it was before any clip moved it. A whole number is held as a float */
} itg_channel;

typedef struct {
    const itg_channel *items;
    int count;
    int *owners; /* for each, the first that stands for the same value */
    itg_map by_key;
} itg_channels;

typedef ITG_ARRAY(itg_channel) itg_channel_list;
typedef ITG_ARRAY(int) itg_indices;

/* Appends the channels that a track of an animator moves. */
bool itg_find_channels(const itg_world *world, itg_node animator, const itg_track *track, itg_channel_list *found,
                       itg_error *error);
/* Lists in `bound` the first channel of each track of each part, or -1, and makes any that are new. */
const itg_channels *itg_bind_parts(itg_performer *performer, itg_indices *bound, itg_channel_list *scratch);
const itg_component_type *itg_channel_type(const itg_world *world, const itg_channel *channel);

/* ---- root_motion.c ---- */

/* How far the first layer's clips have carried the root bone from their first frames, in its parent's space. */
typedef struct {
    itg_node bone;
    itg_vec3 offset;
    itg_quat turn;
} itg_root_drift;

/* Moves the actor by what its root bone has covered since the last step. */
itg_root_drift itg_take_root_motion(itg_performer *performer, const itg_channels *channels, const int *bound, float dt);
/* Stops the mover that root motion was driving, if there is one. */
void itg_halt_root_motion(itg_world *world, itg_node node);

/* ---- blender.c ---- */

typedef struct {
    itg_value value;     /* what the layers so far come to */
    itg_value sum, step; /* of this layer's samples that blend, and the heaviest of those that do not */
    float summed, stepped, step_weight;
    int layer;    /* the last to touch it, counting from 1 */
    bool several; /* samples are in the sum */
    bool held;    /* by a play that has not faded out */
} itg_blended;

/* Room to work in. A zeroed one is ready. */
typedef struct {
    ITG_ARRAY(itg_blended) mixed;
    ITG_ARRAY(itg_node) mask;
    itg_indices bound;
    itg_channel_list found;
    bool busy;
} itg_blender;

/* Writes the pose of the performer's parts to the nodes. */
void itg_blend_pose(itg_blender *blender, itg_performer *performer, float dt);
void itg_blender_free(itg_blender *blender);

/* ---- system.c ---- */

/* Poses an animator as it stands, with no time passing. */
void itg_show_pose(itg_world *world, itg_node node);
