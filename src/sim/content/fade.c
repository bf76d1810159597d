#include "sim/content/fade.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_fading, opacity, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "At 0 nothing is drawn, but all still collides."),
};

const itg_component_type itg_fade_type = {
    .name = "fade",
    .doc = "Makes a node and all below it translucent. A room gives one to each of its looks.",
    .size = sizeof(itg_fading),
    .defaults = &(const itg_fading){1},
    ITG_FIELDS(fields),
};

float itg_opacity(const itg_world *world, itg_node node) {
    const itg_fading *fade = itg_get(world, node, &itg_fade_type);
    return fade ? fade->opacity : 1;
}

void itg_set_opacity(itg_world *world, itg_node node, float opacity) {
    if (!itg_alive(world, node) || opacity == itg_opacity(world, node))
        return;
    ((itg_fading *)itg_attach(world, node, &itg_fade_type))->opacity = opacity;
    itg_mark_changed(world, node, &itg_fade_type);
}
