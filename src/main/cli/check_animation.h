/* Whether each animator and skin finds the bones, the clips and the fields that it names. */
#pragma once

#include "core/scene/world.h"
#include "sim/document/document.h"

/* Both put the nodes in `world`, which never ticks, for as long as it takes, and log each problem once. */
void itg_check_animated_sectors(const itg_document *document, itg_world *world, itg_log *log);
/* `nodes` are those of a prefab's file, which must be sound. One that holds other prefabs is left to its instances. */
void itg_check_animated_prefab(const char *path, const json_t *nodes, itg_world *world, itg_log *log);
