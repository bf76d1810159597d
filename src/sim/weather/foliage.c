/* `grass`, `vines` and `trees`. */
#include "sim/weather/state.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_foliage, points, ITG_POINTS,
              .doc = "The line that it grows along. With none, it follows the edges of its node's brush."),
    ITG_FIELD(itg_foliage, height, ITG_FLOAT, .min = 0.01f, .max = 100,
              .doc = "How tall a plant is, or how long a vine, in metres."),
    ITG_FIELD(itg_foliage, density, ITG_FLOAT, .min = 0, .max = 200, .doc = "How many plants grow on each metre."),
    ITG_FIELD(itg_foliage, variety, ITG_FLOAT, .min = 0, .max = 0.95f,
              .doc = "The most that their heights differ from `height`, as a share of it."),
    ITG_FIELD(itg_foliage, color, ITG_COLOR, .doc = "Its colour at the root and in the shade."),
    ITG_FIELD(itg_foliage, tip_color, ITG_COLOR, .doc = "Its colour at the tips."),
    ITG_FIELD(itg_foliage, accent_color, ITG_COLOR, .doc = "The colour of its flowers, or of a tree's bark."),
    ITG_FIELD(itg_foliage, flowers, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of its blades or leaves that bear a flower."),
    ITG_FIELD(itg_foliage, sway, ITG_FLOAT, .min = 0, .max = 10, .doc = "Multiplies how far the wind bends it."),
    ITG_FIELD(itg_foliage, touchable, ITG_BOOL, .doc = "Whether movers and bodies bend it, and raise \"brushed\"."),
    ITG_FIELD(itg_foliage, shedding, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "Multiplies how many leaves it drops when it is brushed."),
    ITG_FIELD(itg_foliage, seed, ITG_INT, .doc = "Another number grows other plants."),
};

static void draw_grass(const itg_world *world, itg_node node, itg_canvas *canvas) {
    itg_draw_bed(world, node, ITG_GRASS, canvas);
}

static void draw_vines(const itg_world *world, itg_node node, itg_canvas *canvas) {
    itg_draw_bed(world, node, ITG_VINES, canvas);
}

static void draw_trees(const itg_world *world, itg_node node, itg_canvas *canvas) {
    itg_draw_bed(world, node, ITG_TREES, canvas);
}

const itg_component_type itg_grass_type = {
    .name = "grass",
    .doc = "Grass along a line, or on the top of its node's brush. It sways in the wind and bends when brushed.",
    .size = sizeof(itg_foliage),
    .defaults = &(const itg_foliage){.color = {0.1f, 0.27f, 0.22f, 1},
                                     .tip_color = {0.6f, 0.8f, 0.38f, 1},
                                     .accent_color = {1, 0.94f, 0.88f, 1},
                                     .height = 0.45f,
                                     .density = 32,
                                     .variety = 0.6f,
                                     .flowers = 0.02f,
                                     .sway = 1,
                                     .shedding = 1,
                                     .touchable = true},
    ITG_FIELDS(fields),
    .draw = draw_grass,
};

const itg_component_type itg_vines_type = {
    .name = "vines",
    .doc = "Vines that hang from a line, or from the underside of its node's brush.",
    .size = sizeof(itg_foliage),
    .defaults = &(const itg_foliage){.color = {0.1f, 0.29f, 0.23f, 1},
                                     .tip_color = {0.48f, 0.74f, 0.38f, 1},
                                     .accent_color = {0.93f, 0.72f, 0.95f, 1},
                                     .height = 1.6f,
                                     .density = 3,
                                     .variety = 0.85f,
                                     .flowers = 0.04f,
                                     .sway = 1,
                                     .shedding = 1,
                                     .touchable = true},
    ITG_FIELDS(fields),
    .draw = draw_vines,
};

const itg_component_type itg_trees_type = {
    .name = "trees",
    .doc = "Trees along a line, or on the top of its node's brush. With neither, one tree stands at the node.",
    .size = sizeof(itg_foliage),
    .defaults = &(const itg_foliage){.color = {0.07f, 0.22f, 0.21f, 1},
                                     .tip_color = {0.55f, 0.76f, 0.36f, 1},
                                     .accent_color = {0.25f, 0.18f, 0.17f, 1},
                                     .height = 5.5f,
                                     .density = 0.2f,
                                     .variety = 0.35f,
                                     .sway = 1,
                                     .shedding = 1,
                                     .touchable = true},
    ITG_FIELDS(fields),
    .draw = draw_trees,
};
