#include "sim/content/surface.h"

#include "core/draw/lighting.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_node_surface, lit, ITG_BOOL,
              .doc = "Whether light and fog change it. If not, nor do they the nodes below that have no surface."),
    ITG_FIELD(itg_node_surface, normal_map, ITG_ASSET, .asset = "image",
              .doc = "An image laid out like its art, of which way each pixel faces: red is right and green is up."),
    ITG_FIELD(itg_node_surface, emissive, ITG_COLOR, .doc = "The colour in which its art shines, even in the dark."),
    ITG_FIELD(itg_node_surface, glow, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "Multiplies `emissive`. Above 1 it blooms."),
};

const itg_component_type itg_surface_type = {
    .name = "surface",
    .doc = "How a node's sprite, brush, tile map or text takes light.",
    .size = sizeof(itg_node_surface),
    .defaults = &(const itg_node_surface){.emissive = {0, 0, 0, 1}, .glow = 1, .lit = true},
    ITG_FIELDS(fields),
};

itg_surface itg_surface_for_pen(const itg_world *world, const itg_node_surface *surface) {
    return (itg_surface){
        .response = surface->lit ? ITG_LIT : ITG_UNLIT,
        .emission = itg_scale(itg_linear_color(surface->emissive), surface->glow),
        .normal_map = itg_text(world, surface->normal_map),
    };
}
