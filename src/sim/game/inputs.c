#include "sim/game/inputs.h"

enum { WORDS = sizeof(itg_input) / sizeof(uint32_t) };

static uint32_t word_of(const itg_input *input, uint32_t index) {
    uint32_t word;
    memcpy(&word, (const char *)input + index * sizeof word, sizeof word);
    return word;
}

static void flip(itg_input *input, itg_input_change change) {
    uint32_t word = word_of(input, change.word) ^ change.flipped;
    memcpy((char *)input + change.word * sizeof word, &word, sizeof word);
}

static void show(itg_inputs *inputs, int64_t tick) {
    const itg_input_change *changes = inputs->changes.items;
    while (inputs->applied > 0 && changes[inputs->applied - 1].tick > tick)
        flip(&inputs->shown, changes[--inputs->applied]);
    while (inputs->applied < inputs->changes.count && changes[inputs->applied].tick <= tick)
        flip(&inputs->shown, changes[inputs->applied++]);
}

void itg_inputs_drop(itg_inputs *inputs, int64_t from_tick) {
    show(inputs, from_tick - 1);
    inputs->changes.count = inputs->applied;
    inputs->end = inputs->end < from_tick ? inputs->end : from_tick;
}

void itg_inputs_record(itg_inputs *inputs, int64_t tick, const itg_input *input) {
    itg_input wanted = *input; /* it may be `shown` itself */
    itg_inputs_drop(inputs, tick);
    for (uint32_t word = 0; word < WORDS; word++) {
        uint32_t flipped = word_of(&wanted, word) ^ word_of(&inputs->shown, word);
        if (flipped)
            itg_push(&inputs->changes, (itg_input_change){tick, word, flipped});
    }
    inputs->end = tick + 1;
}

const itg_input *itg_inputs_at(itg_inputs *inputs, int64_t tick) {
    if (tick < 0 || tick >= inputs->end)
        return NULL;
    show(inputs, tick);
    return &inputs->shown;
}
