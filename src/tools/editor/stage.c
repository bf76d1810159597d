#include "tools/editor/stage.h"

#include "integral/physics.h"
#include "sim/content/brush.h"
#include "sim/content/content.h"
#include "sim/content/layer.h"
#include "sim/content/model.h"
#include "sim/content/tilemap.h"

static void mark_blobs(itg_store_root *root, itg_store *store) {
    const itg_stage *stage = (const itg_stage *)root;
    itg_each (piece, &stage->pieces)
        itg_store_mark(store, &piece->shape, sizeof piece->shape);
}

void itg_stage_init(itg_stage *stage, itg_engine *engine) {
    *stage = (itg_stage){.root.mark = mark_blobs, .engine = engine, .stale = true};
    itg_store_add_root(itg_world_store(engine->world), &stage->root);
}

static void free_pieces(itg_stage *stage) {
    itg_each (piece, &stage->pieces)
        json_decref(piece->data);
    itg_array_free(&stage->pieces);
    itg_map_free(&stage->index_of);
}

void itg_stage_free(itg_stage *stage) {
    itg_store_remove_root(itg_world_store(stage->engine->world), &stage->root);
    free_pieces(stage);
    itg_map_free(&stage->marks);
    itg_array_free(&stage->changed);
    itg_array_free(&stage->strays);
    itg_array_free(&stage->scratch);
}

itg_piece *itg_stage_piece(const itg_stage *stage, itg_id id) {
    int index = id ? itg_map_number(&stage->index_of, id, -1) : -1;
    return index >= 0 ? &stage->pieces.items[index] : NULL;
}

/* ---- What a node's own description says ---- */

static itg_aabb box_around(itg_vec3 centre, itg_vec3 size) {
    return (itg_aabb){itg_add_scaled(centre, size, -0.5f), itg_add_scaled(centre, size, 0.5f)};
}

static itg_aabb collider_bounds(const itg_document *document, itg_id id) {
    itg_box_collider box;
    itg_sphere_collider ball;
    itg_capsule_collider capsule;
    if (itg_document_component(document, id, &itg_box_collider_type, &box))
        return box_around(box.collider.offset, box.size);
    if (itg_document_component(document, id, &itg_sphere_collider_type, &ball))
        return box_around(ball.collider.offset, itg_scale(itg_v3(2, 2, 2), ball.radius));
    if (!itg_document_component(document, id, &itg_capsule_collider_type, &capsule))
        return ITG_AABB_EMPTY;

    float width = 2 * capsule.radius;
    return box_around(capsule.collider.offset, itg_v3(width, itg_max(capsule.height, width), width));
}

static itg_piece_kind kind_of(const json_t *data) {
    static const char *const components[] = {"brush", "tilemap", "sprite", "text", "camera", "model"};
    for (int kind = 0; kind < ITG_COUNT(components); kind++)
        if (json_object_get(data, components[kind]))
            return (itg_piece_kind)kind;

    for (void *at = json_object_iter((json_t *)data); at; at = json_object_iter_next((json_t *)data, at))
        if (strstr(json_object_iter_key(at), "collider"))
            return ITG_COLLIDER_PIECE;
    return ITG_OTHER_PIECE;
}

static bool measure(const itg_world *world, itg_id id, itg_aabb *bounds) {
    itg_node node = itg_node_with_id(world, id);
    return itg_model_bounds(world, node, bounds) || itg_content_bounds(world, node, bounds);
}

static void read_shape(const itg_engine *engine, itg_piece *piece) {
    itg_brush brush;
    itg_tilemap map;
    piece->shape = 0;
    piece->mesh = NULL;

    if (itg_document_component(engine->document, piece->id, &itg_brush_type, &brush)) {
        piece->shape = brush.points ? brush.points : brush.mesh;
        piece->mesh = itg_brush_shape(itg_world_store(engine->world), &brush);
        piece->bounds = piece->mesh->bounds;
        return;
    }
    if (itg_document_component(engine->document, piece->id, &itg_tilemap_type, &map)) {
        piece->shape = map.tiles;
        piece->layout = itg_tilemap_layout(&map);
    }
    if (!measure(engine->world, piece->id, &piece->bounds))
        piece->bounds = collider_bounds(engine->document, piece->id);
}

static void read_description(const itg_engine *engine, itg_piece *piece, json_t *data) {
    if (piece->data == data)
        return;

    json_decref(piece->data);
    piece->data = json_incref(data);
    piece->kind = kind_of(data);
    piece->is_layer = json_object_get(data, "layer") != NULL;
    piece->is_actor = json_object_get(data, "mover") || json_object_get(data, "body");
    read_shape(engine, piece);
}

/* ---- What it gets from above ---- */

static void inherit(const itg_stage *stage, itg_piece *piece) {
    static const itg_piece top = {.matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .parallax = {1, 1}};
    const itg_piece *parent = itg_stage_piece(stage, piece->parent);
    parent = parent ? parent : &top;

    itg_node_fields own = itg_description_fields(itg_world_store(stage->engine->world), piece->data);
    itg_affine local = itg_affine_from(own.transform);
    piece->matrix = own.screen ? local : itg_affine_mul(&parent->matrix, &local);
    piece->extent = itg_piece_extent(piece, &piece->matrix);
    piece->flags = parent->flags | (unsigned)itg_map_number(&stage->marks, piece->id, 0) |
                   (own.enabled ? 0 : ITG_DISABLED) | (own.screen ? ITG_ON_SCREEN : 0);
    bool parent_leads = parent->is_actor || json_object_get(parent->data, "prefab");
    piece->leader = parent->leader ? parent->leader : parent_leads ? parent->id : 0;
    piece->layer = piece->is_layer ? piece->id : parent->layer;
    piece->parallax = parent->parallax;

    itg_layer layer;
    if (piece->is_layer && itg_document_component(stage->engine->document, piece->id, &itg_layer_type, &layer)) {
        piece->parallax = itg_v2(piece->parallax.x * layer.parallax.x, piece->parallax.y * layer.parallax.y);
        piece->flags |= layer.visible ? 0 : ITG_DISABLED;
    }
}

/* ---- Live nodes ---- */

static bool far_apart(const itg_affine *a, const itg_affine *b) {
    const float slack = 0.02f;
    return itg_length(itg_sub(a->origin, b->origin)) > slack || itg_length(itg_sub(a->x, b->x)) > slack ||
           itg_length(itg_sub(a->y, b->y)) > slack;
}

/* Returns whether its handles have to change. */
static bool look_at_live_node(itg_stage *stage, int index) {
    const itg_world *world = stage->engine->world;
    itg_piece *piece = &stage->pieces.items[index];
    itg_node node = itg_node_with_id(world, piece->id);
    itg_affine live = itg_alive(world, node) ? itg_world_matrix(world, node) : piece->matrix;

    bool was = piece->strayed;
    piece->strayed = far_apart(&live, &piece->matrix);
    piece->live = live;
    if (piece->strayed && !was)
        itg_push(&stage->strays, index);
    return was || piece->strayed;
}

/* An image may have been replaced by one of another size, and a node that was dead had no art to measure. */
static void measure_again(itg_stage *stage, int index) {
    itg_piece *piece = &stage->pieces.items[index];
    itg_aabb bounds;
    if (piece->mesh || !measure(stage->engine->world, piece->id, &bounds))
        return;
    if (!itg_vec3_equal(bounds.min, piece->bounds.min) || !itg_vec3_equal(bounds.max, piece->bounds.max))
        itg_push(&stage->changed, index);
    piece->bounds = bounds;
    piece->extent = itg_piece_extent(piece, &piece->matrix);
}

void itg_stage_watch(itg_stage *stage) {
    int kept = 0;
    for (int i = 0; i < stage->strays.count; i++) {
        int index = stage->strays.items[i];
        look_at_live_node(stage, index);
        itg_push(&stage->changed, index);
        if (stage->pieces.items[index].strayed)
            stage->strays.items[kept++] = index;
    }
    stage->strays.count = kept;

    enum { PATROL = 1000, MEASURED = 50 };
    for (int i = 0; i < itg_mini(MEASURED, stage->pieces.count); i++) {
        stage->measured = (stage->measured + 1) % stage->pieces.count;
        measure_again(stage, stage->measured);
    }
    for (int i = 0; i < itg_mini(PATROL, stage->pieces.count); i++) {
        stage->patrol = (stage->patrol + 1) % stage->pieces.count;
        if (!stage->pieces.items[stage->patrol].strayed && look_at_live_node(stage, stage->patrol))
            itg_push(&stage->changed, stage->patrol);
    }
}

/* ---- Following the Document ---- */

static void count_descendants(itg_stage *stage) {
    for (int index = stage->pieces.count - 1; index >= 0; index--) {
        itg_piece *piece = &stage->pieces.items[index], *parent = itg_stage_piece(stage, piece->parent);
        piece->has_children = piece->below > 0;
        if (parent)
            parent->below += piece->below + 1;
    }
}

static void list_anew(itg_stage *stage) {
    const itg_document *document = stage->engine->document;
    itg_stage old = *stage;
    memset(&stage->pieces, 0, sizeof stage->pieces);
    stage->index_of = (itg_map){0};
    stage->changed.count = stage->strays.count = stage->scratch.count = 0;
    stage->layout++;

    itg_document_descendants(document, 0, &stage->scratch);
    itg_reserve(&stage->pieces, stage->scratch.count);
    itg_each (id, &stage->scratch) {
        const itg_authored *node = itg_document_node(document, *id);
        const itg_piece *known = itg_stage_piece(&old, *id);
        itg_piece piece = known ? *known : (itg_piece){.id = *id};
        json_incref(piece.data);
        piece.parent = node->parent;
        piece.order = node->order;
        piece.strayed = false;
        piece.below = 0;
        read_description(stage->engine, &piece, node->data);
        inherit(stage, &piece);

        itg_map_put(&stage->index_of, *id)->number = stage->pieces.count;
        itg_push(&stage->pieces, piece);
        if (known && known->strayed)
            look_at_live_node(stage, stage->pieces.count - 1);
    }
    free_pieces(&old);
    count_descendants(stage);
}

static void inherit_below(itg_stage *stage, const itg_piece *top) {
    int first = (int)(top - stage->pieces.items);
    for (int index = first; index <= first + top->below; index++) {
        inherit(stage, &stage->pieces.items[index]);
        itg_push(&stage->changed, index);
    }
}

/* False when the tree itself has changed. */
static bool follow_changes(itg_stage *stage) {
    const itg_document *document = stage->engine->document;
    stage->scratch.count = 0;
    if (!itg_document_changes(document, stage->revision, &stage->scratch))
        return false;

    itg_each (id, &stage->scratch) {
        const itg_authored *node = itg_document_node(document, *id);
        itg_piece *piece = itg_stage_piece(stage, *id);
        if (!node || !piece || node->parent != piece->parent || node->order != piece->order)
            return false;

        if (piece->data != node->data) {
            read_description(stage->engine, piece, node->data);
            inherit_below(stage, piece);
        }
    }
    return true;
}

void itg_stage_refresh(itg_stage *stage) {
    int revision = itg_document_revision(stage->engine->document);
    if (stage->stale || (revision != stage->revision && !follow_changes(stage)))
        list_anew(stage);
    stage->revision = revision;
    stage->stale = false;
}

/* ---- Hiding and locking ---- */

bool itg_stage_marked(const itg_stage *stage, itg_id id, unsigned mark) {
    return (unsigned)itg_map_number(&stage->marks, id, 0) & mark;
}

void itg_stage_mark(itg_stage *stage, itg_id id, unsigned mark, bool on) {
    itg_map_entry *entry = itg_map_put(&stage->marks, id);
    entry->number = on ? entry->number | mark : entry->number & ~(int64_t)mark;
    if (entry->number == 0)
        itg_map_remove(&stage->marks, id);

    const itg_piece *piece = itg_stage_piece(stage, id);
    if (piece)
        inherit_below(stage, piece);
}

void itg_stage_unmark_all(itg_stage *stage, unsigned mark) {
    for (int i = 0; i < stage->marks.capacity; i++)
        stage->marks.entries[i].number &= ~(int64_t)mark;
    stage->stale = true;
}

itg_aabb itg_piece_extent(const itg_piece *piece, const itg_affine *matrix) {
    return itg_piece_has_extent(piece) ? itg_aabb_transform(matrix, piece->bounds)
                                       : (itg_aabb){matrix->origin, matrix->origin};
}

itg_aabb itg_piece_whole_extent(const itg_piece *piece) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (const itg_piece *below = piece + 1; !itg_piece_has_extent(piece) && below <= piece + piece->below; below++)
        if (itg_piece_has_extent(below) && !((below->flags ^ piece->flags) & ITG_ON_SCREEN))
            bounds = itg_aabb_union(bounds, below->extent);
    return bounds.min.x <= bounds.max.x ? bounds : piece->extent;
}

int itg_mesh_vertex(const itg_brush_mesh *mesh, uint32_t id) {
    /* Ids nearly always rise from 1 with some left out, so the vertex is at or just before this guess. */
    int guess = id >= 1 && id <= (uint32_t)mesh->vertex_count ? (int)id - 1 : mesh->vertex_count - 1;
    for (int i = 0; i < mesh->vertex_count; i++) {
        int index = (guess - i + mesh->vertex_count) % mesh->vertex_count;
        if (mesh->vertex_ids[index] == id)
            return index;
    }
    return -1;
}
