/* Clips, state machines and skins. Bones are ordinary nodes, and a pose is their local transforms.
 * docs/animation.md has the files' formats. */
#pragma once

#include "integral/physics.h"

enum { ITG_MAX_ANIMATOR_LAYERS = 4, ITG_MAX_PLAYS = 4, ITG_MAX_ANIMATOR_PARAMETERS = 32 };

/* A state or a clip that has a share in a layer. */
typedef struct {
    itg_blob name; /* zero lets the layers below show */
    double phase;  /* how many times through it has been */
    float share, speed;
    bool used, begun, finished, spent, unused[4];
} itg_play;

typedef struct {
    itg_play plays[ITG_MAX_PLAYS]; /* the newest first; the others are fading out */
    itg_blob mask;
    float fade_rate, weight;
    bool additive, weighed, unused[6];
} itg_animation_layer;

/* `animator`: plays clips on its node and those below, after the updates and before physics. */
typedef struct {
    itg_blob clips;       /* JSON: each clip's name, and its file */
    itg_blob machine;     /* a file */
    itg_blob clip;        /* what the first layer plays */
    itg_blob root_motion; /* a bone's path */
    float speed, fade;
    bool paused, root_turns, root_climbs, unused[5];

    /* The engine's own. */
    itg_blob channels;
    itg_animation_layer layers[ITG_MAX_ANIMATOR_LAYERS];
    uint32_t parameter_keys[ITG_MAX_ANIMATOR_PARAMETERS];
    float parameters[ITG_MAX_ANIMATOR_PARAMETERS];
} itg_animator;

/* `skin`: makes its node's model or brush follow bones. */
typedef struct {
    itg_blob name;           /* of one of the model file's skins */
    itg_blob skeleton;       /* the path to the node that bones' paths start from */
    itg_blob bones, weights; /* JSON */
    bool blocks_rays, unused[7];

    /* The engine's own: the bones as they were found, and what from. */
    itg_blob rig;
    uint64_t rig_stamp;
} itg_skin;

extern const itg_component_type itg_animator_type, itg_skin_type;

/* A clip's events are queued for the animator's node under their own names. So is "clip_finished", when a clip that
 * plays once reaches its end; its `value` is the layer, from 1. Each has these `flags`, and its `data` is the name of
 * what was playing. */
enum { ITG_CLIP_EVENT = 1 << 12 };

/* A zeroed one plays on the first layer, at its own pace, with the animator's `fade`. */
typedef struct {
    int layer;        /* from 0 */
    float fade;       /* seconds; negative for none */
    float speed;      /* zero stands for 1; a negative one plays backwards, from the end */
    float from;       /* seconds into it */
    const char *mask; /* a path: the layer moves only that node and those below */
    bool additive;    /* the layer adds how the clip differs from the rest pose */
    bool restart;     /* even if it is playing already */
} itg_play_options;

/* `name` is a state of the machine's layer, one of `clips`, or a clip's file; "" fades the layer out.
 * These fail, and change nothing, for a node with no animator or a name that it does not know. */
bool itg_animator_play(itg_world *world, itg_node node, const char *name, itg_play_options options, itg_error *error);
bool itg_animator_set_weight(itg_world *world, itg_node node, int layer, float weight, itg_error *error);
/* Moves the layer's newest play to a time, passing no events, and shows that pose at once. */
bool itg_animator_seek(itg_world *world, itg_node node, int layer, float seconds, itg_error *error);
/* A machine's parameters. True is 1. A trigger stays set until the animator next steps. */
bool itg_animator_set(itg_world *world, itg_node node, const char *parameter, float value, itg_error *error);
bool itg_animator_get(const itg_world *world, itg_node node, const char *parameter, float *value, itg_error *error);
/* The layer that the machine gives a name, or -1 with an error. */
int itg_animator_layer(const itg_world *world, itg_node node, const char *name, itg_error *error);

typedef struct {
    const char *name;   /* "" when nothing plays */
    float time, length; /* in seconds */
    bool finished;
} itg_playing;

itg_playing itg_animator_playing(const itg_world *world, itg_node node, int layer);

/* The vertices of a node's model or brush as they are posed now, in the node's space. They are worked out on demand,
 * and are good until the World changes or the node is next drawn. With no skin or morph they are the mesh's own. */
typedef struct {
    const itg_vec3 *positions;
    const uint32_t *indices; /* triangles */
    int vertex_count, index_count;
    itg_aabb bounds;
} itg_posed_mesh;

itg_posed_mesh itg_pose_mesh(const itg_world *world, itg_node node);

/* Where a ray first meets that mesh, from either side, in the world. A brush is as thick as its `depth`. */
bool itg_pose_raycast(const itg_world *world, itg_node node, itg_vec3 origin, itg_vec3 direction, float length,
                      itg_hit *hit);
/* The nearest point of it within `reach`. The distance is zero inside a brush. */
bool itg_pose_closest_point(const itg_world *world, itg_node node, itg_vec3 point, float reach, itg_hit *hit);

/* The weight that one of a model's morph targets has now. Setting it changes the model's `weights`, which show while
 * no clip moves that target. Both fail for a name that the mesh lacks. */
bool itg_morph_weight(const itg_world *world, itg_node node, const char *target, float *weight, itg_error *error);
bool itg_set_morph_weight(itg_world *world, itg_node node, const char *target, float weight, itg_error *error);
