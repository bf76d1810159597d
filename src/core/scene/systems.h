/* For calls that come thousands of times a tick. */
#pragma once

#include "integral/component.h"

/* What the system's `create` returned, or NULL. It is quicker than asking itg_service for it by name. */
void *itg_system_state(const itg_world *world, const itg_system *system);
