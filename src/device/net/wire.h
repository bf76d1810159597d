/* One player's input as it travels: whole numbers, so that none can be infinite, and only those that changed. */
#pragma once

#include "core/base/buffer.h"
#include "integral/world.h"

enum {
    ITG_WIRE_POINTER = ITG_MAX_ACTIONS,
    ITG_WIRE_VIEW = ITG_WIRE_POINTER + 2,
    ITG_WIRE_SIGNALS = ITG_WIRE_VIEW + 2,
    ITG_WIRE_WORDS,
    ITG_MAX_WIRE_CHANGES = ITG_WIRE_WORDS + 1, /* with the text */
};

typedef struct {
    int32_t words[ITG_WIRE_WORDS];
    char text[sizeof((itg_player_input){0}.text)];
} itg_wire_input;

/* How far from zero each word may be. An action goes to 1, unless the game binds the mouse's motion to it. Only the
 * host has a view and signals. */
typedef struct {
    int32_t words[ITG_WIRE_WORDS];
} itg_wire_limits;

itg_wire_limits itg_wire_limits_of(const itg_world *world, bool host);

/* Both use input.players[0]. The first rounds, and keeps to the limits. */
itg_wire_input itg_wire_from_input(const itg_input *input, const itg_wire_limits *limits);
itg_input itg_wire_to_input(const itg_wire_input *wire);

/* Appends what takes one tick's input to the next's, and returns how many changes that is. */
int itg_wire_write(itg_buffer *out, const itg_wire_input *before, const itg_wire_input *after);
/* Makes that many changes. False if they are cut short, or go beyond a limit. */
bool itg_wire_read(itg_reader *reader, int changes, const itg_wire_limits *limits, itg_wire_input *wire);
