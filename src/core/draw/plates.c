#include "core/draw/plates.h"

#include "core/draw/state.h"

enum { CORNER_STEPS = 6, RING = 4 * (CORNER_STEPS + 1), RINGS = 4 };

static void make_ring(itg_vertex *ring, itg_rect rect, float radius, float inset, itg_color color) {
    float corner = itg_max(radius, inset);
    for (int i = 0; i < RING; i++) {
        int quarter = i / (CORNER_STEPS + 1);
        itg_vec2 way = itg_direction(90.0 * quarter + 90.0 * (i % (CORNER_STEPS + 1)) / CORNER_STEPS);
        float x = quarter == 0 || quarter == 3 ? rect.x + rect.width - corner : rect.x + corner;
        float y = quarter < 2 ? rect.y + rect.height - corner : rect.y + corner;
        ring[i] = (itg_vertex){{x + way.x * (corner - inset), y + way.y * (corner - inset), 0}, .color = color};
    }
}

void itg_draw_plate(itg_canvas *canvas, itg_rect rect, float radius, float width, itg_color color) {
    if (color.a <= 0 || rect.width <= 0 || rect.height <= 0)
        return;
    if (radius == 0 && width == 0) {
        itg_draw_rect(canvas, rect, 0, color);
        return;
    }

    float half = itg_min(rect.width, rect.height) / 2;
    itg_affine m = itg_stroke_begin(canvas, NULL).matrix;
    float blur = itg_min(itg_canvas_pixel_size(canvas, m.origin) / itg_max(itg_length(m.x), 1e-9f) / 2, half);
    itg_color clear = {color.r, color.g, color.b, 0};
    const float insets[RINGS] = {-blur, blur, itg_clamp(width - blur, blur, half), itg_min(width + blur, half)};
    int rings = width > 0 ? RINGS : 2, count = 0;

    itg_vertex vertices[RINGS * RING];
    uint32_t indices[RINGS * RING * 6];
    for (int ring = 0; ring < rings; ring++)
        make_ring(vertices + ring * RING, rect, itg_min(radius, half), insets[ring], ring % 3 ? color : clear);
    for (uint32_t i = 0; i < (uint32_t)(rings - 1) * RING; i++, count += 6) {
        uint32_t next = i - i % RING + (i + 1) % RING;
        memcpy(indices + count, (uint32_t[]){i, next, i + RING, next, next + RING, i + RING}, 6 * sizeof *indices);
    }
    for (uint32_t i = RING + 1; width == 0 && i < 2 * RING - 1; i++, count += 3)
        memcpy(indices + count, (uint32_t[]){RING, i, i + 1}, 3 * sizeof *indices);
    itg_draw_triangles(canvas, NULL, vertices, rings * RING, indices, count);
}

/* The four lines that cut one axis, in the image and on the screen. Borders shrink if they do not both fit. */
typedef struct {
    float from[4], to[4];
} cuts;

static cuts cut(float image, float slice_start, float slice_length, float start, float length) {
    float before = itg_min(slice_start, image),
          after = slice_length > 0 ? itg_max(image - before - slice_length, 0) : 0;
    float scale = before + after > length ? length / (before + after) : 1;
    return (cuts){{0, before, image - after, image},
                  {start, start + before * scale, start + length - after * scale, start + length}};
}

void itg_draw_sliced(itg_canvas *canvas, const char *image, itg_rect rect, itg_rect slice, itg_color tint) {
    itg_vec2 size = itg_canvas_image_size(canvas, image);
    cuts x = cut(size.x, slice.x, slice.width, rect.x, rect.width);
    cuts y = cut(size.y, slice.y, slice.height, rect.y, rect.height);

    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            itg_stamp part = {
                .position = {x.to[column], y.to[row], 0},
                .size = {x.to[column + 1] - x.to[column], y.to[row + 1] - y.to[row]},
                .source = {x.from[column], y.from[row], x.from[column + 1] - x.from[column],
                           y.from[row + 1] - y.from[row]},
                .tint = tint,
            };
            if (part.source.width > 0 && part.source.height > 0)
                itg_draw_sprite(canvas, image, &part);
        }
    }
}
