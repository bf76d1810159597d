/* A World in play, with its history: the tick, the journal's patches, levels, snapshots and rewinding. */
#pragma once

#include "sim/document/document.h"

typedef struct itg_game itg_game;

typedef struct {
    const char *level;        /* NULL for the one in the settings */
    const json_t *parameters; /* an object of texts, or NULL */
    int census_interval;      /* for replays that check themselves: the ticks between censuses, or zero for no checks */
    bool bare;                /* with no level at all, as for menus */
} itg_game_def;

enum { ITG_USUAL_CENSUS_INTERVAL = 60 };

/* A World at tick 0 with the level loaded. It follows the Document's journal and never reads the Document itself.
 * The registry must have itg_streaming_system. */
itg_game *itg_game_new(const itg_document *document, itg_game_def def, itg_error *error);
void itg_game_free(itg_game *game);

/* The same World for the game's whole life. */
itg_world *itg_game_world(const itg_game *game);

/* History's clock, by which every tick here is counted. It is itg_world_tick unless the game has used itg_turn_back. */
int64_t itg_game_now(const itg_game *game);

/* Applies the patches that the World has not read. Call it after a command, so that the edit shows at once even while
 * paused. In the past, this forks history. */
void itg_game_read_journal(itg_game *game);

/* Reads the journal and runs one tick. With NULL for `input`, it takes what was recorded for that tick before a rewind,
 * or else holds the last input. A tick that fails is rolled back. Its messages are in the World's outbox. */
bool itg_game_tick(itg_game *game, const itg_input *input, itg_error *error);

/* Shows the World as it was at a tick from itg_game_first_tick to itg_game_last_tick. Ticking from there forks history.
 */
bool itg_game_seek(itg_game *game, int64_t tick, itg_error *error);
int64_t itg_game_first_tick(const itg_game *game);
int64_t itg_game_last_tick(const itg_game *game);
/* The input with which a tick began, good until the next call. NULL past the last that was recorded. */
const itg_input *itg_game_input(itg_game *game, int64_t tick);
int64_t itg_game_input_end(const itg_game *game);
/* Repeats a game's history from a tick up to the one that it shows, in `scout`, another game of the same Document,
 * calling `visit` at both ends and each tick between. The scout's own history then starts there. */
bool itg_game_retrace(itg_game *scout, itg_game *game, int64_t from, void (*visit)(itg_world *world, void *context),
                      void *context, itg_error *error);
/* What its snapshots and its record of input hold. */
size_t itg_game_history_bytes(const itg_game *game);

/* Where itg_fact gets an answer that is not yet on record. */
typedef struct {
    /* Appends the answer, or returns false if there is no such thing. */
    bool (*answer)(void *context, const char *name, itg_buffer *out);
    void *context;
} itg_fact_source;

/* Returns the one before. At first there is none, and no fact is so. */
itg_fact_source itg_game_set_facts(itg_game *game, itg_fact_source source);

/* Between ticks: replaces every node with the level's, as itg_load_level does at the end of one. */
bool itg_game_load_level(itg_game *game, const char *name, itg_error *error);
/* Between ticks: puts an authored node, and all below it, back as authored, alive or not. */
void itg_game_respawn(itg_game *game, itg_id id);
/* Between ticks: puts a node at a place in the world, at rest, and has the camera cut rather than glide. */
void itg_game_bring(itg_game *game, itg_node node, itg_vec3 place);
/* Between ticks: itg_sectors_watch. A replay carries these four, but no other write between ticks. */
void itg_game_watch_sectors(itg_game *game, const itg_sector *const *sectors, int count);
/* Sends "exiting", then destroys every node. */
bool itg_game_finish(itg_game *game, itg_error *error);

/* A snapshot may be restored into any game of the same Document; that game's history then starts there.
 * Free every snapshot before the library. */
typedef struct itg_snapshot itg_snapshot;

itg_snapshot *itg_game_snapshot(itg_game *game, itg_error *error);
bool itg_game_restore(itg_game *game, const itg_snapshot *snapshot, itg_error *error);
void itg_snapshot_free(itg_snapshot *snapshot);
