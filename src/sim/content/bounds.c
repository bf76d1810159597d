/* What a node's content covers. */
#include "sim/content/content.h"

#include "core/draw/font.h"
#include "core/scene/world.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"
#include "sim/content/placing.h"
#include "sim/content/sprite.h"
#include "sim/content/text.h"
#include "sim/content/tilemap.h"

static itg_aabb sprite_bounds(const itg_world *world, itg_node node) {
    itg_sprite_look look = itg_sprite_look_at(world, node, 0);
    return itg_aabb_transform(&look.placement,
                              itg_rect_bounds((itg_rect){0, 0, look.source.width, look.source.height}));
}

static itg_aabb text_bounds(const itg_world *world, itg_node node, const itg_text_block *block) {
    itg_text_style style = itg_text_block_style(world, node);
    itg_fonts fonts = itg_fonts_find((itg_finder){itg_world_library(world)}, style.font);
    itg_vec2 size = itg_font_measure(&fonts, itg_text_block_words(world, block), style.size, style.wrap);

    float height = itg_on_screen(world, node) ? size.y : -size.y;
    return itg_rect_bounds((itg_rect){-size.x * block->align / 2, -height * block->vertical_align / 2, size.x, height});
}

static itg_aabb tilemap_bounds(const itg_world *world, itg_node node, const itg_tilemap *map) {
    itg_aabb bounds = itg_tilemap_bounds(world, map);
    if (!itg_on_screen(world, node))
        return bounds;
    return (itg_aabb){{bounds.min.x, -bounds.max.y, bounds.min.z}, {bounds.max.x, -bounds.min.y, bounds.max.z}};
}

bool itg_content_bounds(const itg_world *world, itg_node node, itg_aabb *bounds) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    const itg_text_block *block = itg_get(world, node, &itg_text_type);

    *bounds = brush ? itg_brush_shape(itg_world_store(world), brush)->bounds : ITG_AABB_EMPTY;
    itg_aabb solid;
    if (itg_model_bounds(world, node, &solid))
        *bounds = itg_aabb_union(*bounds, solid);
    if (map)
        *bounds = itg_aabb_union(*bounds, tilemap_bounds(world, node, map));
    if (block)
        *bounds = itg_aabb_union(*bounds, text_bounds(world, node, block));
    if (itg_get(world, node, &itg_sprite_type))
        *bounds = itg_aabb_union(*bounds, sprite_bounds(world, node));

    itg_rect widget;
    const itg_placing_service *placing = itg_service(world, ITG_PLACING_SERVICE);
    if (placing && placing->bounds(world, node, &widget))
        *bounds = itg_aabb_union(*bounds, itg_rect_bounds(widget));
    return bounds->min.x <= bounds->max.x;
}
