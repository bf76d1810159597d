/* Drawing text: each glyph is painted at the size that it has in the frame, and kept in an atlas. */
#include "core/base/hash.h"
#include "core/draw/badges.h"
#include "core/draw/state.h"

enum {
    PAGE_SIZE = 512,
    MAX_PAGES = 16,
    LARGEST_GLYPH = 256, /* pixels to the em; larger text is magnified */
    SMALL_GLYPH = 32,    /* up to this size, fractions of a pixel show */
};

void itg_glyph_atlas_free(itg_glyph_atlas *atlas) {
    itg_map_free(&atlas->indices);
    itg_array_free(&atlas->glyphs);
    itg_array_free(&atlas->coverage);
    *atlas = (itg_glyph_atlas){0};
}

void itg_glyph_atlas_trim(itg_glyph_atlas *atlas) {
    if (atlas->page_count > MAX_PAGES)
        itg_glyph_atlas_free(atlas);
}

/* Packs in shelves. */
static itg_rect find_room(itg_canvas *canvas, int width, int height) {
    itg_glyph_atlas *atlas = &canvas->atlas;
    if (atlas->x + width > PAGE_SIZE) {
        atlas->y += atlas->shelf_height;
        atlas->x = atlas->shelf_height = 0;
    }
    if (!atlas->page || atlas->y + height > PAGE_SIZE) {
        char name[32];
        snprintf(name, sizeof name, "<glyphs %d>", atlas->page_count++);
        atlas->page = itg_canvas_blank_texture(canvas, name, PAGE_SIZE, PAGE_SIZE);
        atlas->x = atlas->y = atlas->shelf_height = 0;
    }

    itg_rect room = {(float)atlas->x, (float)atlas->y, (float)width, (float)height};
    atlas->x += width;
    atlas->shelf_height = itg_maxi(atlas->shelf_height, height);
    return room;
}

/* It gets a clear border of one pixel, so that its edges stay smooth when it is turned or magnified. */
static itg_painted_glyph paint_glyph(itg_canvas *canvas, const itg_font *font, itg_glyph_look look) {
    itg_rect bounds = itg_glyph_bounds(font, look);
    int width = (int)bounds.width, height = (int)bounds.height;
    if (width < 1 || height < 1 || width + 2 > PAGE_SIZE || height + 2 > PAGE_SIZE)
        return (itg_painted_glyph){0};

    itg_glyph_atlas *atlas = &canvas->atlas;
    atlas->coverage.count = 0;
    itg_set_count(&atlas->coverage, width * height);
    uint8_t *coverage = (uint8_t *)atlas->coverage.items;
    itg_glyph_paint(font, look, coverage);

    itg_rect room = find_room(canvas, width + 2, height + 2);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy(itg_image_at(&atlas->page->own, (int)room.x + 1 + x, (int)room.y + 1 + y),
                   (uint8_t[]){255, 255, 255, coverage[y * width + x]}, 4);
    atlas->page->revision = ++canvas->serial;
    return (itg_painted_glyph){atlas->page, room, {bounds.x - 1, bounds.y - 1}};
}

static itg_painted_glyph find_glyph(itg_canvas *canvas, const itg_font *font, itg_glyph_look look) {
    itg_glyph_atlas *atlas = &canvas->atlas;
    itg_map_entry *entry = itg_map_put(&atlas->indices, itg_hash(&look, sizeof look, itg_font_identity(font)) | 1);
    if (entry->number == 0) {
        itg_push(&atlas->glyphs, paint_glyph(canvas, font, look));
        entry->number = atlas->glyphs.count;
    }
    return atlas->glyphs.items[entry->number - 1];
}

typedef struct {
    itg_stroke stroke;
    itg_color color;
    float size;                    /* at which glyphs are painted */
    float texels_per_unit;         /* of the text's own units */
    itg_vec3 origin, across, down; /* where the text is, and one texel each way */
    bool snapped;                  /* texels fall on the frame's pixels */
    itg_vec2 pixel;                /* where the origin then is in the frame */
    const itg_fonts *fonts;
    const itg_text_style *style;
    itg_vec3 position;
} lettering;

static void place_glyph(void *context, itg_placed_glyph placed) {
    lettering *l = context;
    if (placed.prompt) {
        float down = l->stroke.canvas->pen.space == ITG_WORLD_SPACE ? -placed.position.y : placed.position.y;
        itg_draw_prompt(l->stroke.canvas, l->fonts, placed.prompt,
                        itg_add(l->position, itg_v3(placed.position.x, down, 0)), l->style);
        return;
    }

    itg_vec2 at = itg_scale2(placed.position, l->texels_per_unit);
    itg_glyph_look look = {placed.glyph.index, l->size};
    if (l->snapped) {
        float steps = l->size <= SMALL_GLYPH ? 4 : 1, x = roundf((l->pixel.x + at.x) * steps) / steps;
        look.shift = x - floorf(x);
        at = itg_sub2(itg_v2(floorf(x), roundf(l->pixel.y + at.y)), l->pixel);
    }
    if (!isfinite(at.x + at.y))
        return;

    itg_painted_glyph glyph = find_glyph(l->stroke.canvas, placed.glyph.font, look);
    if (!glyph.page)
        return;

    at = itg_add2(at, glyph.corner);
    l->stroke.material.texture = glyph.page;
    itg_stroke_art(&l->stroke, glyph.source, itg_add_scaled(itg_add_scaled(l->origin, l->across, at.x), l->down, at.y),
                   itg_scale(l->across, glyph.source.width), itg_scale(l->down, glyph.source.height), l->color);
}

/* Whether the text runs straight across the frame, unstretched. If so, gives the pixel of its origin. */
static bool lies_square(const itg_canvas *canvas, lettering *l) {
    itg_vec3 across = l->across, down = l->down;
    l->pixel = itg_xy(l->origin);
    if (canvas->pen.space == ITG_WORLD_SPACE) {
        const itg_view *view = itg_canvas_view(canvas);
        if (view->fov > 0 || !itg_view_project(view, l->origin, &l->pixel))
            return false;
        across = itg_rotate(itg_quat_inverse(view->rotation), across);
        down = itg_negate(itg_rotate(itg_quat_inverse(view->rotation), down));
    }
    return fabsf(across.y) + fabsf(down.x) + fabsf(across.x - down.y) < 1e-4f * across.x;
}

/* Few sizes are used, so that zooming does not paint every glyph anew on each frame. */
static float painted_size(float pixels, bool snapped) {
    if (snapped)
        return pixels <= SMALL_GLYPH ? roundf(2 * pixels) / 2 : roundf(pixels);
    return itg_min(exp2f(ceilf(4 * log2f(pixels)) / 4), LARGEST_GLYPH);
}

/* Without laying it out: no character moves the pen by more than two ems. */
static bool may_be_seen(const itg_canvas *canvas, const char *text, itg_vec3 position, float size) {
    float reach = 2 * size * (float)(strlen(text) + 1);
    return itg_canvas_sees(canvas, itg_aabb_around(position, reach));
}

void itg_draw_text(itg_canvas *canvas, const char *text, itg_vec3 position, const itg_text_style *style) {
    if (!may_be_seen(canvas, text, position, style->size))
        return;

    lettering l = {itg_stroke_begin(canvas, NULL), style->color, .style = style, .position = position};
    const itg_affine *m = &l.stroke.matrix;
    l.origin = itg_affine_point(m, position);
    l.across = m->x;
    l.down = canvas->pen.space == ITG_WORLD_SPACE ? itg_negate(m->y) : m->y;

    float pixels = style->size * itg_length(l.down) / itg_canvas_pixel_size(canvas, l.origin);
    if (!(pixels >= 0.5f && isfinite(pixels)))
        return;

    l.snapped = pixels <= LARGEST_GLYPH && lies_square(canvas, &l);
    l.size = painted_size(pixels, l.snapped);
    l.texels_per_unit = (l.snapped ? pixels : l.size) / style->size;
    l.across = itg_scale(l.across, 1 / l.texels_per_unit);
    l.down = itg_scale(l.down, 1 / l.texels_per_unit);
    itg_fonts fonts = itg_fonts_find((itg_finder){canvas->library}, style->font);
    l.fonts = &fonts;
    itg_font_lay_out(&fonts, text, style, place_glyph, &l);
}
