#include "sim/content/text.h"

#include "core/draw/font.h"
#include "core/scene/world.h"
#include "sim/content/language.h"
#include "sim/content/surface.h"

#define SIZE_ON_SCREEN 24.0f
#define SIZE_IN_WORLD 0.5f

itg_text_style itg_text_block_style(const itg_world *world, itg_node node) {
    const itg_text_block *block = itg_get(world, node, &itg_text_type);
    if (!block)
        return (itg_text_style){0};

    float usual_size = itg_on_screen(world, node) ? SIZE_ON_SCREEN : SIZE_IN_WORLD;
    return (itg_text_style){
        .font = itg_text(world, block->font),
        .size = block->size > 0 ? block->size : usual_size,
        .wrap = block->wrap,
        .color = block->color,
        .align = (itg_align)block->align,
        .vertical_align = (itg_vertical_align)block->vertical_align,
    };
}

bool itg_measure_text(const itg_world *world, const char *text, const itg_text_style *style, itg_vec2 *size,
                      itg_error *error) {
    const char *path = style->font && *style->font ? style->font : ITG_DEFAULT_FONT;
    itg_blob version = itg_world_file(world, path, error);
    const itg_font *font = version == ITG_MISSING ? NULL : itg_font_from(itg_world_store(world), version, path, error);
    if (!font)
        return false;

    itg_fonts fonts = itg_fonts_find(itg_wording_of_tick(world).finder, style->font);
    *size = itg_font_measure(&fonts, text, style->size, style->wrap);
    return true;
}

const char *itg_text_block_words(const itg_world *world, const itg_text_block *block) {
    return itg_catalog_translate(itg_wording_of_view(world).catalog, itg_text(world, block->text));
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_text_block *block = itg_get(world, node, &itg_text_type);
    itg_text_style style = itg_text_block_style(world, node);
    if (!block->visible)
        return;

    /* Words stay sharp and readable whatever the light and the render scale, unless their node asks to be lit. */
    static const itg_surface overlaid = {ITG_OVERLAID};
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    if (!itg_get(world, node, &itg_surface_type))
        pen->surface = &overlaid;
    itg_draw_text(canvas, itg_text_block_words(world, block), itg_v3(0, 0, 0), &style);
    *pen = before;
}

static const itg_field fields[] = {
    ITG_FIELD(itg_text_block, text, ITG_TEXT, .doc = "What it says, before translation."),
    ITG_FIELD(itg_text_block, font, ITG_ASSET, .asset = "font",
              .doc = "A TrueType or OpenType file, or the built-in font."),
    ITG_FIELD(itg_text_block, size, ITG_FLOAT, .min = 0,
              .doc = "The size of an em. Zero is 24 units on the screen, and half a metre in the world."),
    ITG_FIELD(itg_text_block, color, ITG_COLOR, .doc = "Its colour."),
    ITG_FIELD(itg_text_block, align, ITG_CHOICE, .choices = itg_align_names,
              .doc = "Which part of each line is at the node."),
    ITG_FIELD(itg_text_block, vertical_align, ITG_CHOICE, .choices = itg_vertical_align_names,
              .doc = "Which part of the whole block is at the node."),
    ITG_FIELD(itg_text_block, wrap, ITG_FLOAT, .min = 0, .doc = "The widest that a line may be. Zero never wraps."),
    ITG_FIELD(itg_text_block, visible, ITG_BOOL, .doc = "Whether it is drawn."),
};

const itg_component_type itg_text_type = {
    .name = "text",
    .doc = "Words, in the world or on the screen.",
    .size = sizeof(itg_text_block),
    .defaults = &(const itg_text_block){.color = {1, 1, 1, 1}, .visible = true},
    ITG_FIELDS(fields),
    .draw = draw,
};
