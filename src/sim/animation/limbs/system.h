/* The system that bends poses. It steps after the animator and after physics. */
#pragma once

#include "integral/limbs.h"

extern const itg_system itg_limbs_system;
