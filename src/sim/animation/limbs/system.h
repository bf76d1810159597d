/* The systems that bend poses, and that take the bends back. */
#pragma once

#include "integral/limbs.h"

/* Steps before the animators, so that they and this tick's bends start from the plain pose. */
extern const itg_system itg_unbending_system;
/* Steps after physics. */
extern const itg_system itg_limbs_system;
