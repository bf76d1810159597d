#include "sim/content/sprite.h"

#include "core/assets/tileset.h"
#include "core/draw/canvas.h"
#include "core/scene/world.h"

/* A sprite's art before it is sized and flipped. */
typedef struct {
    const char *image;
    itg_rect source;
    itg_vec2 pixels_per_unit;
    itg_vec2 offset; /* in the art's pixels */
} art;

static art tile_art(const itg_world *world, const itg_sprite *sprite, double time) {
    const char *path = itg_text(world, sprite->tileset);
    itg_error error;
    const itg_tileset *tileset = itg_tileset_latest(itg_world_library(world), path, &error);
    const itg_tile *tile = tileset ? itg_tileset_tile(tileset, sprite->tile) : NULL;
    if (tile) {
        tile = itg_tile_shown(tileset, tile, time);
        return (art){tile->image, tile->source, tileset->pixels_per_metre, tileset->offset};
    }

    if (tileset)
        itg_error_set(&error, "%s: there is no tile %d", path, sprite->tile);
    itg_log_once(itg_world_log(world), ITG_PROBLEM, "%s", error.message);
    return (art){ITG_CHECKER, {0, 0, ITG_CHECKER_SIZE, ITG_CHECKER_SIZE}, {ITG_CHECKER_SIZE, ITG_CHECKER_SIZE}};
}

static itg_vec2 image_size(const itg_world *world, const char *path) {
    itg_blob version = itg_library_latest(itg_world_library(world), path, NULL);
    const itg_image *image = itg_image_from(itg_world_store(world), version, path, NULL);
    return image ? itg_v2((float)image->width, (float)image->height) : itg_v2(ITG_CHECKER_SIZE, ITG_CHECKER_SIZE);
}

/* The canvas, if there is one, knows an image's size without a search. */
static art image_art(const itg_world *world, const itg_sprite *sprite, itg_canvas *canvas) {
    float scale = sprite->pixels_per_metre;
    art found = {itg_text(world, sprite->image), sprite->source, {scale, scale}};
    if (found.source.width > 0 && found.source.height > 0)
        return found;

    itg_vec2 size = found.pixels_per_unit;
    if (sprite->image)
        size = canvas ? itg_canvas_image_size(canvas, found.image) : image_size(world, found.image);
    found.source = (itg_rect){0, 0, size.x, size.y};
    return found;
}

/* Where only one side is given, the other keeps the art's shape. */
static itg_vec2 fitted_size(itg_vec2 given, itg_vec2 natural) {
    if (given.x == 0 && given.y == 0)
        return natural;
    return itg_v2(given.x > 0 ? given.x : given.y * natural.x / natural.y,
                  given.y > 0 ? given.y : given.x * natural.y / natural.x);
}

static itg_sprite_look place_art(const itg_sprite *sprite, art a, bool on_screen) {
    itg_vec2 pixels = {a.source.width, a.source.height}, scale = on_screen ? itg_v2(1, 1) : a.pixels_per_unit;
    itg_vec2 size = fitted_size(sprite->size, itg_v2(pixels.x / scale.x, pixels.y / scale.y));
    itg_vec2 offset = {a.offset.x * size.x / pixels.x, a.offset.y * size.y / pixels.y * (on_screen ? 1 : -1)};
    if (sprite->flip_diagonal)
        size = itg_v2(size.y * scale.y / scale.x, size.x * scale.x / scale.y);

    itg_rect box = {offset.x - sprite->origin.x * size.x, offset.y - sprite->origin.y * size.y, size.x, size.y};
    uint32_t flips = (sprite->flip_x ? ITG_FLIP_X : 0) | (sprite->flip_y ? ITG_FLIP_Y : 0) |
                     (sprite->flip_diagonal ? ITG_FLIP_DIAGONAL : 0);
    return (itg_sprite_look){a.image, a.source,
                             itg_art_placement(pixels, on_screen ? itg_rect_upside_down(box) : box, flips)};
}

itg_sprite_look itg_sprite_look_at(const itg_world *world, itg_node node, double time) {
    const itg_sprite *sprite = itg_get(world, node, &itg_sprite_type);
    if (!sprite)
        return (itg_sprite_look){"", .placement = ITG_AFFINE_IDENTITY};

    art a = sprite->tileset ? tile_art(world, sprite, time) : image_art(world, sprite, NULL);
    return place_art(sprite, a, itg_on_screen(world, node));
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_sprite *sprite = itg_get(world, node, &itg_sprite_type);
    if (!sprite->visible)
        return;

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    art a = sprite->tileset ? tile_art(world, sprite, itg_canvas_time(canvas)) : image_art(world, sprite, canvas);
    itg_sprite_look look = place_art(sprite, a, pen->space != ITG_WORLD_SPACE);
    pen->blend = (itg_blend)sprite->blend;
    pen->shader = sprite->shader ? itg_text(world, sprite->shader) : NULL;

    bool turned = sprite->flip_diagonal;
    if (sprite->repeat_x || sprite->repeat_y)
        itg_draw_repeated(canvas, look.image, look.source, &look.placement, sprite->tint,
                          turned ? sprite->repeat_y : sprite->repeat_x, turned ? sprite->repeat_x : sprite->repeat_y);
    else
        itg_draw_placed(canvas, look.image, look.source, &look.placement, sprite->tint);
    *pen = before;
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_sprite *sprite = component;
    if (sprite->image && sprite->tileset)
        return itg_fail(error, "tileset: a sprite shows either an image or a tile, so clear `image` first");
    return true;
}

static const itg_field fields[] = {
    ITG_FIELD(itg_sprite, image, ITG_ASSET, .asset = "image", .doc = "Its art. With none it is a plain rectangle."),
    ITG_FIELD(itg_sprite, source, ITG_RECT, .min = 0, .max = 65535,
              .doc = "The part of the image to show, in pixels from its top left. A zero size is all of it."),
    ITG_FIELD(itg_sprite, tileset, ITG_ASSET, .asset = "tileset", .doc = "Shows one of its tiles instead of an image."),
    ITG_FIELD(itg_sprite, tile, ITG_INT, .min = 0, .doc = "That tile's id. An animated tile plays."),
    ITG_FIELD(itg_sprite, tint, ITG_COLOR, .doc = "Multiplies its colours."),
    ITG_FIELD(itg_sprite, origin, ITG_VEC2,
              .doc = "The point of it that is at the node: (0, 0) is its bottom left, or its top left on the screen."),
    ITG_FIELD(itg_sprite, size, ITG_VEC2, .min = 0, .doc = "Its width and height. A zero follows the art."),
    ITG_FIELD(itg_sprite, pixels_per_metre, ITG_FLOAT, .positive = true,
              .doc = "The scale of an image that has no size. On the screen a pixel is one unit."),
    ITG_FIELD(itg_sprite, flip_x, ITG_BOOL, .doc = "Mirrors the art left to right, in place."),
    ITG_FIELD(itg_sprite, flip_y, ITG_BOOL, .doc = "Mirrors the art top to bottom, in place."),
    ITG_FIELD(itg_sprite, flip_diagonal, ITG_BOOL, .doc = "Swaps the art's x and y, before the other flips."),
    ITG_FIELD(itg_sprite, repeat_x, ITG_BOOL, .doc = "Repeats it without end to the left and the right."),
    ITG_FIELD(itg_sprite, repeat_y, ITG_BOOL, .doc = "Repeats it without end upwards and downwards."),
    ITG_FIELD(itg_sprite, blend, ITG_CHOICE, .choices = itg_blend_names, .doc = "How it mixes with what is behind."),
    ITG_FIELD(itg_sprite, shader, ITG_ASSET, .asset = "shader", .doc = "The NAME of a file shaders/NAME.glsl."),
    ITG_FIELD(itg_sprite, visible, ITG_BOOL, .doc = "Whether it is drawn."),
};

const itg_component_type itg_sprite_type = {
    .name = "sprite",
    .doc = "An image, a part of one, or a tile.",
    .size = sizeof(itg_sprite),
    .defaults =
        &(const itg_sprite){.tint = {1, 1, 1, 1}, .origin = {0.5f, 0.5f}, .pixels_per_metre = 16, .visible = true},
    ITG_FIELDS(fields),
    .check = check,
    .draw = draw,
};
