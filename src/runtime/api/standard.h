/* The engine's own component types and systems. */
#pragma once

#include "core/scene/registry.h"

/* A registry of them all, to which a game may add its own. */
itg_registry *itg_standard_registry(void);
