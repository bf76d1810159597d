/* An animation clip, from a file named NAME.clip.json. Times are seconds.
 *
 *     {"format": 1,
 *      "length": 1,                      the last key's or event's time unless given
 *      "loop": "repeat",                 or "once", the default, or "ping_pong"
 *      "wrap": true,                     each track's last key leads round to its first; otherwise both ends hold
 *      "tracks": [{"node": "hips/thigh", a path below the animator's node; that node itself unless given
 *                  "field": "rotation",
 *                  "interpolation": "linear",         or "step" or "curve". A key may have its own, for what follows it
 *                  "keys": [{"time": 0, "value": [0, 0, 0, 1]},
 *                           {"time": 0.5, "value": [0, 0, 0.6, 0.8], "in": [0, 0, 1, 0], "out": [0, 0, 1, 0]}]}],
 *      "events": [{"time": 0.25, "name": "footstep", "value": 1}]}
 *
 * A field is "position", "rotation", "angle" (degrees about Z), "scale", "enabled", "COMPONENT.FIELD", "morph" (a
 * model's morph weights, as one list) or "morph.TARGET". A value is a number or a list of them; anything else, such as
 * true or a text, steps. `in` and `out` are a curve's slopes in units a second, as in glTF; left out, they are smooth
 * and never overshoot. Linear rotations are slerped. Two keys at one time make a jump. */
#pragma once

#include "core/base/json.h"
#include "integral/math.h"
#include "integral/store.h"

#define ITG_CLIP_SUFFIX ".clip.json"

enum { ITG_CLIP_FORMAT = 1, ITG_MAX_TRACK_WIDTH = 256 };

typedef enum { ITG_LOOP_ONCE, ITG_LOOP_REPEAT, ITG_LOOP_PING_PONG } itg_loop;
typedef enum { ITG_KEY_STEP, ITG_KEY_LINEAR, ITG_KEY_CURVE } itg_interpolation;

/* As the file spells them. Both end in NULL. */
extern const char *const itg_loop_names[], *const itg_interpolation_names[];

typedef enum {
    ITG_TRACK_POSITION,
    ITG_TRACK_ROTATION,
    ITG_TRACK_ANGLE,
    ITG_TRACK_SCALE,
    ITG_TRACK_MORPH,
    ITG_TRACK_FIELD,
} itg_track_kind;

typedef struct {
    const char *node, *field;
    uint64_t target; /* a hash of those two, never zero */
    itg_track_kind kind;
    int key_count;
    int width;   /* the numbers in a value: 3 for a position or a scale. Zero if the values are not numbers */
    float cycle; /* the clip's length if it wraps, or zero */
    float *times;
    uint8_t *interpolations; /* an itg_interpolation for what follows each key */
    float *values;           /* `width` for each key */
    float *ins, *outs;       /* likewise, if any key is a curve's */
    float *arcs;             /* of a rotation: the angle from each key's quaternion to the next */
    const json_t *keys;
} itg_track;

typedef struct {
    float time, value;
    const char *name;
} itg_clip_event;

typedef struct {
    float length;
    itg_loop loop;
    itg_track *tracks;
    itg_clip_event *events; /* by time */
    int track_count, event_count;
    json_t *file;
} itg_clip;

/* The clip in a version of a file. It lasts as long as that blob. Errors begin with `path`. */
const itg_clip *itg_clip_from(itg_store *store, itg_blob version, const char *path, itg_error *error);
/* One of the caller's own, which holds a reference to `file`. NULL with an error that names the track and the key. */
itg_clip *itg_clip_new(const json_t *file, itg_error *error);
void itg_clip_free(itg_clip *clip);

/* ---- Sampling (clip_sample.c). It gives the same bits on every machine. ---- */

/* Where in the clip a player is after some time, which may be negative, under the clip's loop. */
float itg_clip_time(const itg_clip *clip, double played);
/* The key that is in force at a time. */
int itg_track_key(const itg_track *track, float time);
/* Writes `width` numbers. A rotation's are of unit length. */
void itg_track_sample(const itg_track *track, float time, float *value);
/* Samples a track of position, rotation, angle or scale into a transform. False for any other. */
bool itg_track_pose(const itg_track *track, float time, itg_transform *pose);

/* ---- Writing (clip_write.c). What is added belongs to what it was added to. ---- */

/* A file with no tracks. A negative length is left out. */
json_t *itg_clip_json(float length, itg_loop loop);
json_t *itg_clip_add_track(json_t *file, const char *node, const char *field, itg_interpolation interpolation);
/* Appends a key. `in` and `out` may be NULL. */
void itg_track_add_key(json_t *track, float time, int width, const float *value, const float *in, const float *out);
/* The same for any value, which it takes. */
json_t *itg_track_add_value(json_t *track, float time, json_t *value);
void itg_clip_add_event(json_t *file, float time, const char *name);
/* Appends a file as the editor and the importers write it: a line for each key. */
void itg_print_clip(itg_buffer *out, const json_t *file);
