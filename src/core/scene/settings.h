/* The game's settings, from game.json. */
#pragma once

#include "core/scene/description.h"

/* Like itg_component_decode, but passes over "format", and fills in the standard actions if there are none. */
bool itg_settings_decode(itg_store *store, const json_t *file, itg_leniency leniency, itg_settings *settings,
                         itg_error *error);
