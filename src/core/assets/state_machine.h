/* What an animator plays when, from a file named NAME.machine.json. docs/animation.md explains each key.
 *
 *     {"format": 1,
 *      "parameters": {"speed": 0, "grounded": true, "attack": "trigger"},
 *      "layers": [{"name": "body", "start": "move", "weight": 1, "mask": ["spine"], "additive": false,
 *                  "states": {"move": {"blend": "speed",
 *                                      "clips": [{"clip": "idle", "at": 0}, {"clip": "run", "at": 5}]},
 *                             "swing": {"clip": "swing", "speed": 1.5, "loop": "once"},
 *                             "nothing": {}},
 *                  "transitions": [{"from": "move", "to": "swing", "when": ["attack", "speed < 1"], "fade": 0.1},
 *                                  {"from": ["swing"], "to": "move", "after": 1}]}]} */
#pragma once

#include "core/assets/clip.h"

#define ITG_MACHINE_SUFFIX ".machine.json"

enum { ITG_MACHINE_FORMAT = 1, ITG_MACHINE_LAYERS = 4, ITG_MACHINE_PARAMETERS = 32 };

typedef struct {
    const char *name;
    uint32_t key; /* a hash of it, never zero */
    float start;
    bool flag, trigger;
} itg_machine_parameter;

/* A number, or a parameter's value. */
typedef struct {
    float number;
    int parameter; /* or -1 */
} itg_amount;

typedef struct {
    const char *clip; /* one of the animator's `clips`, or a file */
    float at;
} itg_blend_point;

typedef struct {
    const char *name;
    itg_blob key;
    ITG_ARRAY(itg_blend_point) points; /* by `at`; one for a plain clip */
    itg_amount blend, speed;
    int loop; /* an itg_loop, or -1 for the clip's own */
} itg_machine_state;

typedef struct {
    int parameter;
    float value;
    bool below, equal, above; /* which of them satisfy it */
} itg_condition;

typedef struct {
    ITG_ARRAY(int) from; /* with none, every state but `to` */
    int to;
    ITG_ARRAY(itg_condition) conditions;
    float after; /* how many times through the state it waits for */
    float fade;  /* negative for the animator's own */
} itg_transition;

typedef struct {
    const char *name;
    ITG_ARRAY(itg_machine_state) states;
    ITG_ARRAY(itg_transition) transitions;
    ITG_ARRAY(const char *) mask;
    itg_amount weight;
    int start;
    bool additive;
} itg_machine_layer;

typedef struct {
    itg_machine_parameter parameters[ITG_MACHINE_PARAMETERS];
    itg_machine_layer layers[ITG_MACHINE_LAYERS];
    int parameter_count, layer_count;
    json_t *file;
} itg_state_machine;

/* The machine in a version of a file. It lasts as long as that blob. Errors begin with `path`. */
const itg_state_machine *itg_state_machine_from(itg_store *store, itg_blob version, const char *path, itg_error *error);
/* An index, or -1 with an error that suggests the nearest name. */
int itg_machine_parameter_named(const itg_state_machine *machine, const char *name, itg_error *error);

/* Appends a file as the editor writes it: a line for each state and transition. */
void itg_print_state_machine(itg_buffer *out, const json_t *file);
