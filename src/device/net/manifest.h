/* A list of a game's files with their hashes, so that two machines can tell whether they have the same game. */
#pragma once

#include "core/base/buffer.h"
#include "integral/store.h"

/* Every file that can bear on play: not tests/, replays, Markdown or what is hidden. `folder` may be NULL. */
void itg_manifest_of(const char *folder, itg_buffer *manifest);
/* Appends a line for each of the first few files that differ. The host's may hold anything. */
void itg_manifest_compare(itg_bytes own, itg_bytes hosts, itg_buffer *lines);
