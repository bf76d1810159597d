#include "tools/editor/gui_canvas.h"

#include "core/draw/canvas.h"
#include "tools/editor/drawer/thumbnails.h"
#include "tools/editor/panels/panels.h"

#define ATLAS "editor:font"

typedef struct {
    ITG_ARRAY(itg_vertex) vertices;
    ITG_ARRAY(uint32_t) indices;
    int atlas_version;
    itg_canvas *canvas;
    const itg_store *store;
    float scale;
} painter;

static void release(void *state) {
    painter *paint = state;
    itg_array_free(&paint->vertices);
    itg_array_free(&paint->indices);
}

static const itg_editor_part part = {sizeof(painter), release};

itg_gui_texture itg_editor_texture(itg_editor *editor, const char *path) {
    return itg_store_keep(editor->store, itg_store_put_text(editor->store, path));
}

static itg_vertex convert(itg_gui_vertex vertex, float scale) {
    uint32_t bytes = vertex.color;
    itg_color color = {(float)(bytes & 255) / 255, (float)(bytes >> 8 & 255) / 255, (float)(bytes >> 16 & 255) / 255,
                       (float)(bytes >> 24) / 255};
    return (itg_vertex){{vertex.position.x * scale, vertex.position.y * scale, 0}, vertex.uv, color};
}

static void draw_batch(void *context, const itg_gui_batch *batch) {
    painter *paint = context;
    int low = UINT16_MAX, high = 0;
    for (int i = 0; i < batch->index_count; i++) {
        low = itg_mini(low, batch->indices[i]);
        high = itg_maxi(high, batch->indices[i]);
    }

    paint->vertices.count = paint->indices.count = 0;
    for (int i = low; i <= high; i++)
        itg_push(&paint->vertices, convert(batch->vertices[i], paint->scale));
    for (int i = 0; i < batch->index_count; i++)
        itg_push(&paint->indices, (uint32_t)(batch->indices[i] - low));

    itg_pen *pen = itg_canvas_pen(paint->canvas);
    pen->clipped = true;
    pen->clip = batch->clip;
    itg_draw_triangles(paint->canvas, batch->texture ? itg_store_text(paint->store, batch->texture) : ATLAS,
                       paint->vertices.items, paint->vertices.count, paint->indices.items, paint->indices.count);
}

void itg_draw_gui(itg_editor *editor, itg_gui *gui, itg_canvas *canvas, float scale) {
    painter *paint = itg_editor_state(editor, &part);
    itg_gui_atlas atlas = itg_gui_font_atlas(gui);
    if (atlas.version != paint->atlas_version)
        itg_canvas_set_image(canvas, ATLAS, &(itg_image){atlas.width, atlas.height, (uint8_t *)atlas.pixels});

    itg_editor_send_thumbnails(editor, canvas);
    paint->atlas_version = atlas.version;
    paint->canvas = canvas;
    paint->store = editor->store;
    paint->scale = scale;
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_gui_batches(gui, draw_batch, paint);
}
