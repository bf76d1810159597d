/* What persists of a behaviour while its sector is dormant. */
#pragma once

#include "sim/places/places.h"

extern const itg_behaviour_keeper itg_lua_keeper;
