#include "sim/weather/specks.h"

#include "core/draw/canvas.h"
#include "sim/weather/curves.h"

#include <string.h>

/* Anything thinner would flicker as it crossed the pixels, so it is drawn this wide, and fainter to make up for it. */
#define LEAST_PIXELS 2.5f

void itg_specks_begin(itg_specks *specks, itg_canvas *canvas, const char *image) {
    const itg_view *view = itg_canvas_view(canvas);
    specks->canvas = canvas;
    specks->image = image && *image ? image : NULL;
    specks->view = view;
    specks->right = itg_rotate(view->rotation, itg_v3(1, 0, 0));
    specks->up = itg_rotate(view->rotation, itg_v3(0, 1, 0));
    specks->back = itg_rotate(view->rotation, itg_v3(0, 0, 1));
    specks->pixel = (float)(1 / itg_view_zoom(view));
    specks->count = 0;
    itg_canvas_pen(canvas)->shader = specks->image ? NULL : "soft";
}

void itg_specks_flush(itg_specks *specks) {
    uint32_t indices[ITG_SPECKS_AT_ONCE][6];
    for (int i = 0; i < specks->count; i++) {
        uint32_t first = 4 * (uint32_t)i;
        memcpy(indices[i], (uint32_t[]){first, first + 1, first + 2, first, first + 2, first + 3}, sizeof *indices);
    }
    itg_draw_triangles(specks->canvas, specks->image, specks->vertices, 4 * specks->count, (const uint32_t *)indices,
                       6 * specks->count);
    specks->count = 0;
}

static void add_quad(itg_specks *specks, itg_vec3 centre, itg_vec3 right, itg_vec3 up, itg_color color) {
    static const itg_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (specks->count == ITG_SPECKS_AT_ONCE)
        itg_specks_flush(specks);

    itg_vertex *vertices = &specks->vertices[4 * specks->count++];
    for (int i = 0; i < 4; i++) {
        itg_vec2 corner = corners[i];
        itg_vec2 uv = specks->image ? itg_v2((1 + corner.x) / 2, (1 - corner.y) / 2) : corner;
        vertices[i] = (itg_vertex){itg_add_scaled(itg_add_scaled(centre, right, corner.x), up, corner.y), uv, color};
    }
}

static float least_width(const itg_specks *specks, itg_vec3 point) {
    float distance = specks->view->fov > 0 ? itg_dot(itg_sub(specks->view->position, point), specks->back) : 1;
    return LEAST_PIXELS * specks->pixel * distance;
}

void itg_add_speck(itg_specks *specks, itg_vec3 centre, float size, itg_vec2 turn, itg_color color) {
    if (!(size > 0))
        return;

    float drawn = itg_max(size, least_width(specks, centre));
    turn = itg_scale2(turn, drawn / 2);
    add_quad(specks, centre, itg_add_scaled(itg_scale(specks->right, turn.x), specks->up, turn.y),
             itg_add_scaled(itg_scale(specks->up, turn.x), specks->right, -turn.y), itg_fade(color, size / drawn));
}

void itg_add_streak(itg_specks *specks, itg_vec3 tail, itg_vec3 head, float width, itg_color color) {
    if (!(width > 0))
        return;

    itg_vec3 centre = itg_mix(tail, head, 0.5f), up = itg_sub(head, centre);
    itg_vec3 to_eye = specks->view->fov > 0 ? itg_sub(specks->view->position, centre) : specks->back;
    float drawn = itg_max(width, least_width(specks, centre));
    add_quad(specks, centre, itg_scale(itg_normalize(itg_cross(up, to_eye)), drawn / 2), up,
             itg_fade(color, width / drawn));
}
