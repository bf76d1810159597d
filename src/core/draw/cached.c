/* Meshes that are recorded once and drawn many times. */
#include "core/draw/state.h"

static void free_mesh(itg_cached_mesh *mesh) {
    itg_array_free(&mesh->vertices);
    itg_array_free(&mesh->indices);
    itg_array_free(&mesh->parts);
    itg_free(mesh);
}

static bool drop_mesh(void *pointer, const void *unused_since) {
    itg_cached_mesh *mesh = pointer;
    bool stale = mesh->used_frame < *(const int64_t *)unused_since;
    if (stale)
        free_mesh(mesh);
    return stale;
}

void itg_canvas_drop_meshes(itg_canvas *canvas, int64_t unused_since) {
    itg_map_drop(&canvas->meshes, drop_mesh, &unused_since);
}

static int by_material(const void *first, const void *second) {
    const itg_material *a = &((const itg_draw_item *)first)->batch.material;
    const itg_material *b = &((const itg_draw_item *)second)->batch.material;
    uint64_t a_key = a->texture ? a->texture->key : 0, b_key = b->texture ? b->texture->key : 0;
    return a_key != b_key ? ITG_COMPARE(a_key, b_key) : ITG_COMPARE(a->blend, b->blend);
}

static void keep_batch(itg_cached_mesh *mesh, const itg_batch *batch, const uint32_t *indices, int first_vertex) {
    itg_texture *texture = batch->material.texture;
    bool opaque = batch->material.blend == ITG_BLEND_OPAQUE;
    if (mesh->parts.count == 0 || itg_last(&mesh->parts).texture != texture || itg_last(&mesh->parts).opaque != opaque)
        itg_push(&mesh->parts, (itg_mesh_part){texture, texture ? texture->revision : 0, opaque, mesh->indices.count});

    itg_last(&mesh->parts).index_count += batch->index_count;
    for (int i = 0; i < batch->index_count; i++)
        itg_push(&mesh->indices, indices[batch->first_index + i] - (uint32_t)first_vertex);
}

typedef struct {
    int vertices, indices, items;
} canvas_mark;

/* Moves what has been drawn since the mark out of the canvas. */
static itg_cached_mesh *take_mesh(itg_canvas *canvas, canvas_mark mark) {
    itg_cached_mesh *mesh = itg_new(itg_cached_mesh);
    mesh->serial = ++canvas->serial;
    itg_reserve(&mesh->vertices, canvas->vertices.count - mark.vertices);
    for (int i = mark.vertices; i < canvas->vertices.count; i++)
        itg_push(&mesh->vertices, canvas->vertices.items[i]);

    itg_reserve(&canvas->items, 1);
    itg_sort(canvas->items.items + mark.items, canvas->items.count - mark.items, sizeof(itg_draw_item), by_material);
    for (int i = mark.items; i < canvas->items.count; i++)
        keep_batch(mesh, &canvas->items.items[i].batch, canvas->indices.items, mark.vertices);

    canvas->vertices.count = mark.vertices;
    canvas->indices.count = mark.indices;
    canvas->items.count = mark.items;
    return mesh;
}

static itg_cached_mesh *record_mesh(itg_canvas *canvas, void (*record)(itg_canvas *canvas, const void *context),
                                    const void *context) {
    assert(!canvas->recording);
    itg_pen pen = canvas->pen;
    canvas_mark mark = {canvas->vertices.count, canvas->indices.count, canvas->items.count};
    canvas->sealed_items = mark.items;
    itg_canvas_use(canvas, ITG_WORLD_SPACE);

    canvas->recording = true;
    record(canvas, context);
    canvas->recording = false;

    canvas->pen = pen;
    return take_mesh(canvas, mark);
}

static bool is_current(itg_canvas *canvas, const itg_cached_mesh *mesh) {
    itg_each (part, &mesh->parts) {
        if (!part->texture)
            continue;
        itg_texture_refresh(canvas, part->texture);
        if (part->texture->revision != part->revision)
            return false;
    }
    return true;
}

static void use_mesh(itg_canvas *canvas, itg_cached_mesh *mesh) {
    itg_stroke stroke = itg_stroke_begin(canvas, NULL);
    itg_color tint = canvas->pen.tint;
    tint.a = stroke.material.blend == ITG_BLEND_OPAQUE ? 1 : tint.a;
    bool may_skip_blending = tint.a >= 1 && stroke.least_unblended_area < INFINITY;

    itg_each (part, &mesh->parts) {
        itg_material material = stroke.material;
        material.texture = part->texture;
        material.blend = part->opaque && may_skip_blending ? ITG_BLEND_OPAQUE : material.blend;

        itg_draw_item item = itg_canvas_item(canvas, &material, itg_canvas_depth(canvas, stroke.matrix.origin));
        item.batch.mesh_use = canvas->mesh_uses.count;
        item.batch.first_index = part->first_index;
        item.batch.index_count = part->index_count;
        itg_push(&canvas->items, item);
    }

    itg_push(&canvas->mesh_uses, (itg_mesh_use){mesh, stroke.matrix, tint});
    canvas->sealed_items = canvas->items.count;
    mesh->used_frame = canvas->frame;
}

void itg_draw_cached(itg_canvas *canvas, uint64_t key, void (*record)(itg_canvas *canvas, const void *context),
                     const void *context) {
    itg_map_entry *entry = itg_map_put(&canvas->meshes, key ? key : 1);
    itg_cached_mesh *mesh = entry->pointer;
    if (mesh && mesh->used_frame != canvas->frame && !is_current(canvas, mesh)) {
        free_mesh(mesh);
        mesh = NULL;
    }

    if (!mesh)
        entry->pointer = mesh = record_mesh(canvas, record, context);
    use_mesh(canvas, mesh);
}
