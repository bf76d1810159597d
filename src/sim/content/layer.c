#include "sim/content/layer.h"

static const char *const sort_names[] = {"back_to_front", "front_to_back", "submission", "texture", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_layer, parallax, ITG_VEC2, .min = -1000, .max = 1000,
              .doc = "How far it shifts for each metre that the camera moves: 0 is far away, 1 is with the world."),
    ITG_FIELD(itg_layer, tint, ITG_COLOR, .doc = "Multiplies every colour on it."),
    ITG_FIELD(itg_layer, visible, ITG_BOOL, .doc = "Whether it is drawn. A hidden layer still updates and collides."),
    ITG_FIELD(itg_layer, own_physics, ITG_BOOL,
              .doc = "What is on it touches nothing on other layers. That is always so of a layer with parallax."),
    ITG_FIELD(itg_layer, sort, ITG_CHOICE, .choices = sort_names, .doc = "The order in which things on it are drawn."),
};

const itg_component_type itg_layer_type = {
    .name = "layer",
    .doc = "Gives a node and all below it a parallax, a tint and a drawing order. Its node's z is its depth.",
    .size = sizeof(itg_layer),
    .defaults = &(const itg_layer){.parallax = {1, 1}, .tint = {1, 1, 1, 1}, .visible = true},
    ITG_FIELDS(fields),
};

itg_vec2 itg_parallax_of(const itg_world *world, itg_node node) {
    itg_vec2 parallax = {1, 1};
    for (; node.slot; node = itg_parent(world, node)) {
        const itg_layer *layer = itg_get(world, node, &itg_layer_type);
        if (layer)
            parallax = itg_v2(parallax.x * layer->parallax.x, parallax.y * layer->parallax.y);
    }
    return parallax;
}

itg_vec3 itg_parallax_offset(itg_vec2 parallax, const itg_view *view) {
    return itg_v3(view->position.x * (1 - parallax.x), view->position.y * (1 - parallax.y), 0);
}

itg_vec3 itg_layer_offset(const itg_world *world, itg_node node, const itg_view *view) {
    return itg_on_screen(world, node) ? itg_v3(0, 0, 0) : itg_parallax_offset(itg_parallax_of(world, node), view);
}

bool itg_layer_shows(const itg_world *world, itg_node node) {
    for (; node.slot; node = itg_parent(world, node)) {
        const itg_layer *layer = itg_get(world, node, &itg_layer_type);
        if (layer && !layer->visible)
            return false;
    }
    return true;
}
