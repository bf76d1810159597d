/* Every tick's input, as the words that changed. A tick like the last costs nothing, and a moving pointer little. */
#pragma once

#include "core/base/array.h"
#include "integral/input.h"

/* The bits that flipped, so that one change serves for going either way. */
typedef struct {
    int64_t tick;
    uint32_t word, flipped;
} itg_input_change;

/* A zeroed one is empty. Free `changes`. */
typedef struct {
    ITG_ARRAY(itg_input_change) changes;
    int64_t end; /* the first tick with no input */
    int applied; /* how many of the changes `shown` has had */
    itg_input shown;
} itg_inputs;

/* Drops those of all later ticks. */
void itg_inputs_record(itg_inputs *inputs, int64_t tick, const itg_input *input);
/* NULL from `end` on; otherwise good until the next call. It is quickest near the tick that was last asked for. */
const itg_input *itg_inputs_at(itg_inputs *inputs, int64_t tick);
void itg_inputs_drop(itg_inputs *inputs, int64_t from_tick);
