/* One open game, with no device: its files, its Document and its World. */
#pragma once

#include "sim/game/game.h"
#include "sim/game/replay.h"

typedef struct {
    itg_log log;
    itg_registry *registry;
    itg_library *library;
    itg_document *document;
    itg_game *game;
    itg_world *world;
    bool of_replay;             /* it was opened for one, so nothing that its game does may write a file */
    ITG_ARRAY(itg_blob) loaded; /* scratch */
} itg_engine;

typedef struct {
    const char *folder;     /* NULL for an empty game that has no files and cannot be saved */
    itg_registry *registry; /* the engine takes it, even if opening fails */
    FILE *echo;             /* where warnings and problems are printed, or NULL */
    itg_game_def game;
    /* NULL, or one that gives the level, the parameters and the files that it carries. The game then cannot be saved.
     * playback.h plays it. */
    const itg_replay *replay;
} itg_engine_def;

itg_engine *itg_engine_open(itg_engine_def def, itg_error *error);
void itg_engine_close(itg_engine *engine);

/* Brings the World up to date with the Document's commands, and the Document to the World's level and sectors. */
void itg_engine_sync(itg_engine *engine);
/* Also looks for changed files. A few times a second is enough. */
void itg_engine_poll(itg_engine *engine);
