/* The world map: each level's solids, the ground that was reached, and the findings. It needs no GPU. */
#include "core/assets/image.h"
#include "core/draw/font.h"
#include "integral/physics.h"
#include "sim/places/places.h"
#include "tools/routes/search.h"

enum { WIDEST = 2400, TALLEST_LEVEL = 1200, MARGIN = 28, TITLE = 30, LEGEND = 44 };

static const itg_color paper = {0.075f, 0.085f, 0.11f, 1}, rock = {0.24f, 0.27f, 0.33f, 1},
                       ink = {0.88f, 0.9f, 0.94f, 1}, faint = {0.6f, 0.65f, 0.75f, 0.9f}, gold = {1, 0.8f, 0.3f, 1},
                       red = {1, 0.33f, 0.3f, 1};

/* One level's part of the picture. A level with depth is seen from above. */
typedef struct {
    const char *level;
    itg_aabb bounds;
    bool from_above;
    float zoom;
    itg_rect area;
} panel;

typedef struct {
    itg_image image;
    itg_fonts fonts;
    itg_vec2 pen;
    itg_color color;
    float size;
} sheet;

static void blend(itg_image *image, int x, int y, itg_color color, float coverage) {
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return;
    uint8_t *pixel = itg_image_at(image, x, y);
    float channels[] = {color.r, color.g, color.b, 1}, share = itg_clamp(coverage, 0, 1) * color.a;
    for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)(itg_lerp(pixel[i], 255 * channels[i], share) + 0.5f);
}

static void fill(sheet *page, itg_rect area, itg_color color) {
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++)
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++)
            blend(&page->image, x, y, color, 1);
}

static void dot(sheet *page, itg_vec2 centre, float radius, itg_color color) {
    for (int y = (int)(centre.y - radius) - 1; y <= (int)(centre.y + radius) + 1; y++)
        for (int x = (int)(centre.x - radius) - 1; x <= (int)(centre.x + radius) + 1; x++)
            blend(&page->image, x, y, color,
                  radius + 0.5f - itg_length2(itg_sub2(itg_v2((float)x + 0.5f, (float)y + 0.5f), centre)));
}

static void paint_glyph(void *context, itg_placed_glyph glyph) {
    sheet *page = context;
    itg_vec2 at = itg_add2(page->pen, glyph.position);
    itg_glyph_look look = {glyph.glyph.index, page->size, at.x - floorf(at.x)};
    itg_rect box = itg_glyph_bounds(glyph.glyph.font, look);
    int width = (int)box.width, count = width * (int)box.height;
    uint8_t *coverage = itg_alloc((size_t)count + 1);
    itg_glyph_paint(glyph.glyph.font, look, coverage);
    for (int i = 0; i < count; i++)
        blend(&page->image, (int)(floorf(at.x) + box.x) + i % width, (int)(roundf(at.y) + box.y) + i / width,
              page->color, (float)coverage[i] / 255);
    itg_free(coverage);
}

/* Returns its width. */
static float write(sheet *page, itg_vec2 at, const char *text, float size, itg_color color) {
    page->pen = at;
    page->color = color;
    page->size = size;
    itg_font_lay_out(&page->fonts, text, &(itg_text_style){.size = size, .vertical_align = ITG_ALIGN_MIDDLE},
                     paint_glyph, page);
    return itg_font_measure(&page->fonts, text, size, 0).x;
}

static itg_vec2 pixel_of(const panel *view, itg_vec3 point) {
    float down = view->from_above ? point.z - view->bounds.min.z : view->bounds.max.y - point.y;
    return itg_v2(view->area.x + (point.x - view->bounds.min.x) * view->zoom, view->area.y + down * view->zoom);
}

static bool is_solid(const itg_world *world, const panel *view, itg_vec2 offset, float *shade) {
    itg_hit hit;
    itg_aabb box = view->bounds;
    if (view->from_above) {
        itg_vec3 above = {box.min.x + offset.x, box.max.y, box.min.z + offset.y};
        bool found = itg_raycast(world, above, itg_v3(0, -1, 0), box.max.y - box.min.y, ITG_ANY_SOLID, &hit);
        *shade = found ? 1 - 0.7f * hit.distance / (box.max.y - box.min.y) : 0;
        return found;
    }
    itg_vec3 ahead = {box.min.x + offset.x, box.max.y - offset.y, (box.min.z + box.max.z) / 2 + 3};
    *shade = 1;
    return itg_raycast(world, ahead, itg_v3(0, 0, -1), 3.05f, ITG_ANY_SOLID, &hit) &&
           !itg_get(world, hit.node, &itg_mover_type);
}

static void paint_solids(sheet *page, const panel *view, itg_engine *engine) {
    if (!itg_game_load_level(engine->game, view->level, NULL))
        return;
    itg_each (sector, &itg_world_atlas(engine->world)->sectors)
        itg_sector_load(engine->world, sector);

    for (int y = 0; y < (int)view->area.height; y++) {
        for (int x = 0; x < (int)view->area.width; x++) {
            float shade;
            if (is_solid(engine->world, view, itg_v2(((float)x + 0.5f) / view->zoom, ((float)y + 0.5f) / view->zoom),
                         &shade))
                blend(&page->image, (int)view->area.x + x, (int)view->area.y + y, rock, shade);
        }
    }
}

static void paint_sectors(sheet *page, const panel *view, const itg_survey *survey) {
    itg_map corners = {0}; /* how many names begin at each */
    write(page, itg_v2(view->area.x, view->area.y - TITLE / 2.0f), view->level, 16, ink);
    itg_each (sector, &survey->sectors) {
        if (view->from_above || strcmp(sector->level.text, view->level) != 0 || !itg_sector_is_bounded(sector))
            continue;
        itg_vec2 corner =
            pixel_of(view, itg_v3(sector->bounds.min.x, itg_min(sector->bounds.max.y, view->bounds.max.y), 0));
        itg_vec2 foot = pixel_of(view, itg_upper(sector->bounds.min, view->bounds.min));
        corner.x = foot.x;
        fill(page, (itg_rect){corner.x, corner.y, 1, foot.y - corner.y}, (itg_color){1, 1, 1, 0.14f});
        int64_t line = itg_map_put(&corners, itg_hash(&corner, sizeof corner, 0) | 1)->number++;
        write(page, itg_v2(corner.x + 5, corner.y + 10 + 15 * (float)line), sector->name.text, 12, faint);
    }
    itg_map_free(&corners);
}

static void paint_findings(sheet *page, const panel *view, const json_t *report) {
    size_t index;
    const json_t *item;
    json_array_foreach (json_object_get(report, "ground"), index, item) {
        itg_vec2 at = pixel_of(view, itg_finding_position(item));
        if (strcmp(itg_finding_text(item, "level"), view->level) == 0)
            dot(page, at, itg_clamp(0.4f * view->zoom, 1.5f, 4), itg_ground_color(item));
    }
    json_array_foreach (json_object_get(report, "findings"), index, item) {
        const char *kind = itg_finding_text(item, "kind"), *gives = itg_finding_text(item, "gives");
        if (strcmp(itg_finding_text(item, "level"), view->level) != 0 || strcmp(kind, "sector") == 0)
            continue;

        bool fault = itg_finding_is_fault(item), is_pickup = strcmp(kind, "pickup") == 0;
        bool minor = !*gives && (is_pickup || strcmp(kind, "checkpoint") == 0);
        itg_vec2 at = pixel_of(view, itg_finding_position(item));
        float radius = minor && !fault ? 2.5f : 5;
        dot(page, at, radius + 1.5f, paper);
        dot(page, at, radius, fault ? red : is_pickup ? gold : ink);
        if (!minor)
            write(page, itg_v2(at.x + 8, at.y - 9),
                  *gives                ? gives
                  : fault && !is_pickup ? itg_finding_text(item, "verdict")
                                        : kind,
                  12, fault ? red : ink);
    }
}

static void paint_legend(sheet *page, const json_t *report) {
    size_t index;
    const json_t *spot;
    itg_map shown = {0};
    itg_vec2 at = {MARGIN, (float)page->image.height - LEGEND / 2.0f};
    json_array_foreach (json_object_get(report, "ground"), index, spot) {
        itg_buffer text = {0};
        if (json_is_true(json_object_get(spot, "trapped")))
            itg_append_text(&text, "no way back");
        else
            itg_append_names(&text, json_object_get(spot, "with"), " + ");
        if (itg_map_put(&shown, itg_name(text.items))->number++ == 0) {
            dot(page, at, 4, itg_ground_color(spot));
            at.x += write(page, itg_v2(at.x + 10, at.y), text.items, 13, ink) + 36;
        }
        itg_array_free(&text);
    }
    itg_map_free(&shown);
}

/* Its area is empty if the level has nothing to show. */
static panel panel_for(const itg_search *search, const itg_surveyed_sector *first, float top) {
    panel view = {first->level.text, ITG_AABB_EMPTY};
    itg_each (stand, &search->stands)
        if (stand->level == first->level_key && !stand->falling)
            view.bounds = itg_aabb_include(view.bounds, stand->position);
    view.from_above = view.bounds.max.z - view.bounds.min.z > 2;
    itg_each (mark, &search->survey.marks)
        if (search->survey.sectors.items[mark->sector].level_key == first->level_key)
            view.bounds = itg_aabb_include(view.bounds, mark->position);
    if (view.bounds.min.x > view.bounds.max.x)
        return view;

    view.bounds = itg_aabb_grow(view.bounds, 7);
    itg_vec3 size = itg_sub(view.bounds.max, view.bounds.min);
    float height = view.from_above ? size.z : size.y;
    view.zoom = itg_min(12, itg_min(WIDEST / size.x, TALLEST_LEVEL / height));
    view.area = (itg_rect){MARGIN, top + TITLE, ceilf(size.x * view.zoom), ceilf(height * view.zoom)};
    return view;
}

bool itg_draw_routes(const itg_search *search, const json_t *report, const char *path, itg_error *error) {
    ITG_ARRAY(panel) panels = {0};
    itg_vec2 size = {480, MARGIN / 2.0f};
    itg_each (sector, &search->survey.sectors) {
        bool is_first = sector == search->survey.sectors.items || sector[-1].level_key != sector->level_key;
        panel view = is_first ? panel_for(search, sector, size.y) : (panel){0};
        if (view.area.width > 0) {
            size = itg_v2(itg_max(size.x, view.area.width), view.area.y + view.area.height + 8);
            itg_push(&panels, view);
        }
    }

    int width = (int)size.x + 2 * MARGIN, height = (int)size.y + LEGEND;
    itg_engine *engine = itg_image_size_allowed(width, height, error) ? itg_routes_open(&search->def, error) : NULL;
    bool ok = engine != NULL;
    if (engine) {
        sheet page = {itg_image_new(width, height), itg_fonts_find((itg_finder){engine->library}, NULL)};
        fill(&page, (itg_rect){0, 0, (float)width, (float)height}, paper);
        itg_each (view, &panels) {
            paint_solids(&page, view, engine);
            paint_sectors(&page, view, &search->survey);
            paint_findings(&page, view, report);
        }
        paint_legend(&page, report);
        ok = itg_image_save(&page.image, path, error);
        itg_image_free(&page.image);
        itg_engine_close(engine);
    }
    itg_array_free(&panels);
    return ok;
}
