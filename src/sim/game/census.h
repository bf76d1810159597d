/* A census is a short hash of every value in a World, by node, component and field name. It is how a replay tells what
 * has diverged, and it does not depend on how the engine lays out its structs.
 *
 * As bytes it is a list of parts. A part is one component of a node, its own fields, or its behaviour's `self`:
 *
 *     KEY (8 bytes)  COUNT (a short number)  (NAME (2 bytes)  VALUE (2 bytes))...
 *
 * The first pair is zero, and stands for the part itself. Fields that have their default are left out. A part that
 * has gone has a count of zero. */
#pragma once

#include "core/scene/world.h"

typedef struct {
    const char *name; /* good until the World next changes */
    uint64_t hash;
    bool is_default;
} itg_reading;

typedef ITG_ARRAY(itg_reading) itg_readings;

/* Scripts provide this as the service "readings". */
typedef struct {
    /* Appends a reading for each value in a behaviour's `self`, or for ITG_NO_NODE in itg.state, in any order. */
    void (*read)(itg_world *world, itg_node node, itg_readings *readings);
} itg_state_reader;

/* A zeroed one has seen nothing, so its first census is whole. */
typedef struct {
    itg_map seen; /* for each part's key, a hash of it and the round in which it was last there */
    uint32_t round;
    itg_readings readings;
    ITG_ARRAY(uint32_t) marks;
    ITG_ARRAY(uint64_t) gone;
} itg_census;

void itg_census_free(itg_census *census);
static inline bool itg_census_is_fresh(const itg_census *census) {
    return census->seen.count == 0;
}
/* Appends the parts that have changed since the last call. */
void itg_census_take(itg_census *census, itg_world *world, itg_buffer *out);
/* A copy that goes on from the same point. */
itg_census itg_census_copy(const itg_census *census);
/* Appends four bytes for each field of each type, so that a later engine can pass over the fields that it has added. */
void itg_census_fields(const itg_registry *registry, itg_buffer *out);

/* What a recording's censuses add up to. A zeroed one is empty. It points into the bytes that it is given. */
typedef struct {
    itg_map parts, fields;
} itg_tally;

void itg_tally_free(itg_tally *tally);
void itg_tally_cover(itg_tally *tally, itg_bytes fields);
/* False if the bytes are no census. */
bool itg_tally_add(itg_tally *tally, itg_bytes census, bool whole);
/* Returns how many values differ in the World, and appends a line for each of the first few, in tree order. */
int itg_tally_compare(const itg_tally *tally, itg_world *world, itg_buffer *lines);
