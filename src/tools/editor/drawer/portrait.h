/* A small picture of some models, painted without the GPU: shaded colours, with no textures. */
#pragma once

#include "core/assets/image.h"
#include "core/base/json.h"
#include "integral/world.h"

enum { ITG_THUMBNAIL_SIDE = 104 };

/* A new image of a prefab's nodes, which has no pixels if none has a model. */
itg_image itg_paint_thumbnail(const itg_world *world, const json_t *nodes);
