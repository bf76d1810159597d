/* What the queries of integral/physics.h share with the debug view. */
#pragma once

#include "sim/physics/proxy.h"

/* False if a number is negative or not finite. */
bool itg_probe_shape(itg_probe probe, itg_shape *shape);
