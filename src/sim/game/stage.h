/* The stage puts what is authored into a World: levels, patches and prefabs, each as of the journal position that the
 * World has reached. */
#pragma once

#include "sim/document/source.h"
#include "sim/places/places.h"

typedef struct {
    itg_prefab_source prefabs;
    itg_sector_source sectors;
    itg_world *world;
    itg_source source;
} itg_stage;

/* Stands at the journal's end, and gives the World its settings. The stage must then stay at its address. */
bool itg_stage_open(itg_stage *stage, const itg_document *document, itg_world *world, itg_error *error);
void itg_stage_close(itg_stage *stage);

/* If the level cannot be read, the World is left as it was. */
bool itg_stage_load_level(itg_stage *stage, const char *name, itg_error *error);
/* Applies the patches up to a later position. */
void itg_stage_read_to(itg_stage *stage, int position);
void itg_stage_respawn(itg_stage *stage, itg_id id);
