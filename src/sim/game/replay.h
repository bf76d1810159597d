/* Replay files: what came into a game from outside, from tick 0, as a list of entries in the order of their ticks.
 * There is no snapshot in one, so nothing in it depends on how an engine lays out its memory. docs/replays.md gives
 * the bytes. recording.h makes a replay of a game, and playback.h plays one. */
#pragma once

#include "core/base/buffer.h"
#include "integral/store.h"

#define ITG_REPLAY_SUFFIX ".replay"

enum { ITG_REPLAY_FORMAT = 1, ITG_REPLAY_MAX_BYTES = 256 << 20, ITG_REPLAY_MAX_TICKS = 1 << 30 };

/* The numbers are in files: add kinds at the end. Each comment lists the members that the kind uses. */
typedef enum {
    ITG_REPLAY_END, /* its tick is the replay's length */

    /* At tick 0, about the whole replay. */
    ITG_REPLAY_ENGINE,    /* name: the version that wrote it */
    ITG_REPLAY_LEVEL,     /* name: the one that the game began in, if not its settings' */
    ITG_REPLAY_PARAMETER, /* name, data */
    ITG_REPLAY_FILE,      /* name, number: a file that was read, and its hash */
    ITG_REPLAY_BASE,      /* name, data: what a file that later changed held at first. Number 1: it was missing */
    ITG_REPLAY_FOCUS,     /* number: the tick from which it is worth watching */
    ITG_REPLAY_FIELDS,    /* data: the fields that its censuses cover; see census.h */
    ITG_REPLAY_PULSES,    /* data: the low two bytes of itg_world_pulse after each tick */

    /* Input, each held until the next of its kind. Numbers are the bits of one float, or of x and then y. */
    ITG_REPLAY_ACTION,  /* player, name, number */
    ITG_REPLAY_POINTER, /* player, number */
    ITG_REPLAY_TEXT,    /* player, data */
    ITG_REPLAY_VIEW,    /* number */
    ITG_REPLAY_JOINED,  /* number: a set of bits */
    ITG_REPLAY_SIGNALS, /* number: a set of bits */
    ITG_REPLAY_FACT,    /* name, data: for this tick alone. Number 1: there was no such thing */

    /* Between ticks, in their order. */
    ITG_REPLAY_EDIT,       /* name, number, data: a file, a node's id or 0 for its head, and the new JSON or nothing */
    ITG_REPLAY_RELOAD,     /* name, data: a file's new bytes. Number 1: it went missing */
    ITG_REPLAY_LOAD_LEVEL, /* name */
    ITG_REPLAY_RESPAWN,    /* number: a node's id */
    ITG_REPLAY_WATCH,      /* data: the names of the sectors that the editor looked at, each followed by a NUL */
    ITG_REPLAY_OUTSIDE,    /* something that a replay cannot carry wrote to the World here */
    ITG_REPLAY_CENSUS,     /* data: see census.h. Number 1: it is whole, rather than the changes since the last */
    ITG_REPLAY_FAILURE,    /* name: why the game stopped */
    ITG_REPLAY_BRING,      /* number, data: a node's slot, and the bits of the x, y and z at which the editor put it */

    ITG_REPLAY_KIND_COUNT
} itg_replay_kind;

typedef struct {
    itg_replay_kind kind;
    int64_t tick;
    int player; /* from 0 */
    uint64_t number;
    const char *name; /* UTF-8; never NULL once read */
    itg_bytes data;   /* followed by a NUL once read, but not aligned */
} itg_replay_entry;

/* A zeroed one is empty. */
typedef struct {
    itg_buffer entries; /* encoded */
    int64_t ticks;      /* of the last entry */
} itg_replay;

void itg_replay_free(itg_replay *replay);

/* Ticks must not go back, and the last entry must be ITG_REPLAY_END. */
void itg_replay_add(itg_replay *replay, itg_replay_entry entry);
/* Appends the file's bytes. It fails only if they are too many. */
bool itg_replay_encode(const itg_replay *replay, itg_buffer *file, itg_error *error);
/* Makes the file's folder if need be. */
bool itg_replay_save(const itg_replay *replay, const char *path, itg_error *error);

/* Both check the whole file, and every number in it against its limits. On failure the replay is empty. */
bool itg_replay_decode(itg_replay *replay, const void *file, size_t size, itg_error *error);
bool itg_replay_load(itg_replay *replay, const char *path, itg_error *error);

/* Entries point into the replay. */
typedef struct {
    itg_reader reader;
    itg_replay_entry entry;
} itg_replay_cursor;

itg_replay_cursor itg_replay_start(const itg_replay *replay);
/* Moves `entry` on. False after the last. */
bool itg_replay_next(itg_replay_cursor *cursor);
/* The first entry of a kind. Without one, `entry` is blank. */
bool itg_replay_find(const itg_replay *replay, itg_replay_kind kind, itg_replay_entry *entry);

/* Between an entry's number and one float, with y zero, or two. */
uint64_t itg_replay_number(float x, float y);
float itg_replay_x(uint64_t number);
float itg_replay_y(uint64_t number);
