/* A game's files in one file, as an export carries them. Numbers are little-endian.
 *
 *     header  "ITGPACK\n", format (4 bytes), the index's size (4) and its hash (8)
 *     index   for each file, sorted by path: its hash (8), size (4), stored size (4) and path, ending in a NUL
 *     files   in the same order, each a Zstandard frame, or as it is if both its sizes are equal
 *
 * Only the index is held in memory. A file is checked against its hash whenever it is read. */
#pragma once

#include "core/base/file.h"

#define ITG_PACK_NAME "game.pack"

enum { ITG_PACK_FORMAT = 1, ITG_PACK_MAX = 1000 << 20 };

/* Appends a pack of these files of a folder, whose paths must be sorted. The same files give the same bytes. */
bool itg_pack_write(const char *folder, const itg_file_list *files, itg_buffer *out, itg_error *error);

typedef struct itg_pack itg_pack;

itg_pack *itg_pack_open(const char *path, itg_error *error);
void itg_pack_close(itg_pack *pack);

/* Differs between packs whose files differ. */
uint64_t itg_pack_hash(const itg_pack *pack);
/* Until the pack is closed, its own path reads as a folder of its files (see core/base/mount.h). Returns that path. */
const char *itg_pack_mount(itg_pack *pack);
/* Makes a new folder of its files: all of them, or no folder. */
bool itg_pack_unpack(const itg_pack *pack, const char *folder, itg_error *error);
