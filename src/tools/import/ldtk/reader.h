/* What the parts of the LDtk reader share. */
#pragma once

#include "tools/import/entry.h"
#include "tools/import/ldtk/project.h"

enum { ITG_LDTK_MOST_PIXELS = 1 << 24, ITG_LDTK_LARGEST_GRID = 4096, ITG_LDTK_MOST_TILES = 1 << 20 };

/* A member that must be there. */
int itg_ldtk_whole(const itg_entry *entry, const char *key, int low, int high);
/* A list of exactly that many numbers. An absent one leaves `numbers` as they are. */
void itg_ldtk_numbers(const itg_entry *entry, const char *key, float *numbers, int count);
itg_color itg_ldtk_color(const itg_entry *entry, const char *key);
/* The tileset whose uid a member gives; NULL if the member is absent. */
const itg_ldtk_tileset *itg_ldtk_tileset_at(const itg_ldtk_project *project, const itg_entry *entry, const char *key);
/* The entry's "fieldInstances", checked. */
const json_t *itg_ldtk_read_fields(const itg_entry *entry);

void itg_ldtk_read_layer(const itg_ldtk_project *project, itg_entry *entry, itg_ldtk_layer *layer);
