/* What the files of `integral check` share. Nothing here plays the game. */
#pragma once

#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "sim/document/document.h"
#include "sim/document/files.h"

typedef struct {
    const char *folder;
    itg_log log;
    itg_registry *registry;
    itg_library *library;
    itg_store *store;
    itg_world *world; /* empty, for what can only be tried live */
    itg_platform *platform;
    itg_renderer *renderer; /* only once there is a shader to compile */
    itg_map told;           /* what has been said of files, which many nodes may share */
    bool unloadable;        /* the file in hand has a problem that would stop a level from loading */
    ITG_ARRAY(const char *) unloadable_files;
} itg_checker;

/* `place` may be empty. The second passes over a message that it has had before. */
void itg_check_report(itg_checker *check, const char *place, const itg_error *error);
void itg_check_report_once(itg_checker *check, const char *place, const itg_error *error);

/* ---- check_files.c ---- */

void itg_check_settings(itg_checker *check);
/* Passes over any file but a level's, a sector's or a prefab's. */
void itg_check_level_file(itg_checker *check, const char *path);

/* ---- check_assets.c ---- */

/* The files that a component's fields name. */
void itg_check_assets_of(itg_checker *check, const char *place, const itg_component_type *type, const json_t *fields);
void itg_check_tiles(itg_checker *check, const char *place, const json_t *fields);
/* What no node names may still be drawn or required by a script. */
void itg_check_loose_file(itg_checker *check, const char *path);

/* ---- check_levels.c. Both come after itg_check_level_file has seen every file. ---- */

void itg_check_levels(itg_checker *check);
/* A prefab that no level uses may still be spawned by a script. */
void itg_check_prefabs(itg_checker *check, const itg_file_list *files);

/* ---- check_doors.c ---- */

/* Logs each door of a level that leads nowhere or into a wall. */
void itg_check_doors(const itg_document *document, const char *level, itg_log *log);

/* ---- check_animation.c: whether each animator and skin finds the bones, clips and fields that it names ---- */

/* Both put the nodes in `world`, which never ticks, for as long as it takes, and log each problem once. */
void itg_check_animated_sectors(const itg_document *document, itg_world *world, itg_log *log);
/* `nodes` are those of a prefab's file, which must be sound. One that holds other prefabs is left to its instances. */
void itg_check_animated_prefab(const char *path, const json_t *nodes, itg_world *world, itg_log *log);

/* ---- check_words.c ---- */

/* Logs each bad translation file, each phrase that one lacks, and the characters that no font of the game has. */
void itg_check_words(itg_library *library, itg_log *log);
