/* The parsers that we wrote, as targets for fuzzing. `./dev fuzz` gives them to libFuzzer, and quick_test.c to a seeded
 * mutator. Each goes on to use what it has parsed, and mends any checksum first, so that mutations reach past it. */
#pragma once

#include "core/base/file.h"
#include "integral/store.h"

typedef ITG_ARRAY(itg_buffer) fuzz_inputs;

typedef struct {
    const char *name;
    /* Sound inputs to start from. `folder` is the target's own, and holds a copy of files/. */
    void (*seed)(const char *folder, fuzz_inputs *seeds);
    /* Whether the input was accepted. It aborts if an accepted one breaks a promise. */
    bool (*run)(const char *folder, itg_bytes input);
} fuzz_target;

/* Ends in NULL. */
extern const fuzz_target *const fuzz_targets[];

extern const fuzz_target fuzz_level, fuzz_mesh, fuzz_po, fuzz_replay, fuzz_pack, fuzz_save, fuzz_packets, fuzz_tmx,
    fuzz_tmj, fuzz_ldtk, fuzz_gltf, fuzz_obj, fuzz_aseprite;

/* Copies files/ into a folder, and makes that a game with one empty level. */
void fuzz_furnish(const char *folder);
/* Makes a game with one empty level. */
void fuzz_new_game(const char *folder);
/* Without syncing, which would be most of the time. */
void fuzz_write(const char *folder, const char *name, itg_bytes bytes);
void fuzz_add_file(fuzz_inputs *seeds, const char *folder, const char *name);
void fuzz_inputs_free(fuzz_inputs *inputs);

/* Opens a game, ticks it and draws it. False if it does not open. */
bool fuzz_play(const char *folder, itg_error *error);

/* Changes a number, a quoted word, a line or a byte: text gets further that way than by bytes alone. */
void fuzz_mutate(itg_buffer *input, uint64_t seed);

static inline itg_bytes fuzz_bytes(const itg_buffer *buffer) {
    return (itg_bytes){itg_buffer_text(buffer), (size_t)buffer->count};
}
