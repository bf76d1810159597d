/* A field that is a list or data reads as a copy, so `brush.points[1] = corner` changes nothing. Lua does not report a
 * write to a plain table, so this mistake is looked for in the source. There a component is known only by its name,
 * which a script's own table may share, so it gets a warning and not an error. */
#pragma once

#include "core/scene/world.h"

/* Tells the World's log of each such line, once. */
void itg_lua_warn_of_lost_writes(const itg_world *world, const char *file, const char *source);
