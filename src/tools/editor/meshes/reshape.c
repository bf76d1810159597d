#include "tools/editor/meshes/reshape.h"

#include "tools/editor/parts.h"
#include "tools/editor/selecting.h"

const itg_piece *itg_selected_brush(const itg_editor *editor) {
    itg_each (id, &editor->owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        if (piece && piece->mesh && !(piece->flags & ITG_LOCKED))
            return piece;
    }
    return NULL;
}

bool itg_any_brush_selected(const itg_editor *editor) {
    return itg_selected_brush(editor) != NULL;
}

itg_vec2 itg_piece_pixel(const itg_editor *editor, const itg_piece *piece, itg_vec3 local) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    return itg_lens_pixel(&lens, itg_affine_point(&piece->matrix, local));
}

itg_vec3 itg_piece_local(const itg_piece *piece, itg_vec3 point) {
    itg_affine to_local;
    itg_affine_invert(&piece->matrix, &to_local);
    itg_vec3 local = itg_affine_point(&to_local, point);
    return itg_v3(itg_tidy(local.x), itg_tidy(local.y), 0);
}

itg_vec3 itg_piece_point(const itg_editor *editor, const itg_piece *piece, itg_vec2 pixel) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    return itg_piece_local(piece, itg_lens_point(&lens, pixel, piece->matrix.origin.z));
}

float itg_share_along(itg_vec2 from, itg_vec2 to, itg_vec2 point) {
    itg_vec2 span = itg_sub2(to, from);
    float square = itg_dot2(span, span);
    return square > 0 ? itg_clamp(itg_dot2(itg_sub2(point, from), span) / square, 0, 1) : 0;
}

static bool face_is_at(const itg_brush_mesh *mesh, int face, itg_vec2 point, float reach) {
    int inside = 0;
    for (int side = 0; side < 3; side++) {
        itg_vec2 from = itg_xy(mesh->vertices[mesh->faces[face][side]].position);
        itg_vec2 to = itg_xy(mesh->vertices[mesh->faces[face][(side + 1) % 3]].position);
        itg_vec2 span = itg_sub2(to, from), arm = itg_sub2(point, from);
        if (itg_length2(itg_sub2(arm, itg_scale2(span, itg_share_along(from, to, point)))) <= reach)
            return true;
        inside += itg_cross2(span, arm) > 0;
    }
    return inside == 3;
}

static bool brush_is_at(const itg_editor *editor, const itg_piece *piece, itg_vec2 pixel) {
    itg_vec3 point = itg_piece_point(editor, piece, pixel);
    itg_vec3 beside = itg_piece_point(editor, piece, itg_v2(pixel.x + editor->gesture.reach, pixel.y));
    float reach = itg_length(itg_sub(beside, point));
    for (int face = 0; face < piece->mesh->face_count; face++)
        if (face_is_at(piece->mesh, face, itg_xy(point), reach))
            return true;
    return false;
}

const itg_piece *itg_brush_at(const itg_editor *editor, itg_vec2 pixel) {
    const itg_piece *found = NULL;
    itg_each (index, &editor->viewport.in_view) {
        const itg_piece *piece = &editor->stage.pieces.items[*index];
        if (!piece->mesh || !itg_viewport_offers(&editor->viewport, piece) || !brush_is_at(editor, piece, pixel))
            continue;
        if (itg_selection_of(&editor->selection, piece->id).count > 0)
            return piece;

        bool is_backdrop = itg_piece_has_parallax(piece) && !itg_editor_home(editor);
        if (!is_backdrop && (!found || piece->matrix.origin.z >= found->matrix.origin.z))
            found = piece;
    }
    return found;
}

typedef struct {
    const itg_editor *editor;
    const itg_piece *piece;
    itg_canvas *canvas;
} wires;

static void draw_part(void *context, itg_handle_key key, const uint32_t indices[3]) {
    const wires *w = context;
    const itg_vertex *vertices = w->piece->mesh->vertices;
    itg_color color = w->editor->preferences.handle_color;
    itg_vec2 first = itg_piece_pixel(w->editor, w->piece, vertices[indices[0]].position);
    if (key.kind == ITG_VERTEX_HANDLE) {
        itg_draw_dot(w->canvas, first, w->editor->viewport.now.handle_size * 0.75f, color);
    } else {
        itg_vec2 second = itg_piece_pixel(w->editor, w->piece, vertices[indices[1]].position);
        itg_draw_line(w->canvas, itg_at_pixel(first), itg_at_pixel(second), w->editor->scale, itg_fade(color, 0.8f));
    }
}

void itg_draw_brush_wires(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece) {
    wires w = {editor, piece, canvas};
    itg_visit_parts(piece->mesh, piece->id, ITG_EDGE_HANDLE, draw_part, &w);
    itg_visit_parts(piece->mesh, piece->id, ITG_VERTEX_HANDLE, draw_part, &w);
}

itg_reshaping itg_reshape_begin(const itg_editor *editor, const itg_piece *piece) {
    itg_reshaping shape = {piece->id, itg_draft_of(piece->mesh), .has_children = piece->has_children};
    shape.is_outline = json_array_size(json_object_get(json_object_get(piece->data, "brush"), "points")) > 0;

    itg_selection own = itg_selection_of(&editor->selection, piece->id);
    itg_each (key, &own)
        itg_push(&shape.parts, *key);
    return shape;
}

itg_draft_indices itg_reshape_vertices(const itg_reshaping *shape) {
    itg_draft_indices indices = {0};
    itg_selection keys = {0};
    itg_selection_vertices(&shape->parts, &keys);
    bool whole = itg_selection_has(&shape->parts, itg_node_key(shape->id));
    for (int i = 0; i < shape->draft.vertices.count; i++)
        if (whole || itg_selection_has(&keys, itg_vertex_key(shape->id, shape->draft.vertices.items[i].id)))
            itg_push(&indices, i);
    itg_array_free(&keys);
    return indices;
}

void itg_reshape_select(itg_reshaping *shape, int vertex) {
    itg_push(&shape->parts, itg_vertex_key(shape->id, shape->draft.vertices.items[vertex].id));
}

/* An outline's vertices are numbered by their order, so its selected parts are named anew. */
static void renumber_parts(itg_reshaping *shape, const itg_draft_indices *ring) {
    itg_map numbers = {0};
    for (int i = 0; i < ring->count; i++)
        itg_map_put(&numbers, shape->draft.vertices.items[ring->items[i]].id)->number = i + 1;

    itg_each (key, &shape->parts) {
        uint32_t ids[3] = {0};
        for (uint32_t i = 0; i < key->kind; i++)
            ids[i] = (uint32_t)itg_map_number(&numbers, key->vertices[i], ring->count + 1);
        if (key->kind == ITG_VERTEX_HANDLE)
            *key = itg_vertex_key(shape->id, ids[0]);
        else if (key->kind == ITG_EDGE_HANDLE)
            *key = itg_edge_key(shape->id, ids[0], ids[1]);
        else if (key->kind == ITG_TRIANGLE_HANDLE)
            *key = itg_triangle_key(shape->id, ids[0], ids[1], ids[2]);
    }
    itg_map_free(&numbers);
}

static json_t *shape_fields(itg_reshaping *shape) {
    itg_draft_indices ring = {0};
    json_t *points = json_array();
    bool stays_outline = shape->is_outline && itg_draft_outline(&shape->draft, &ring);
    for (int i = 0; stays_outline && i < ring.count; i++) {
        itg_vec3 point = itg_draft_position(&shape->draft, ring.items[i]);
        json_array_append_new(points, itg_json_floats((float[]){point.x, point.y, point.z}, point.z != 0 ? 3 : 2));
    }
    if (stays_outline)
        renumber_parts(shape, &ring);
    itg_array_free(&ring);

    return stays_outline ? json_pack("{so}", "points", points)
                         : json_pack("{soso}", "points", points, "mesh", itg_draft_json(&shape->draft));
}

static bool write_shape(itg_document *document, itg_reshaping *shape, itg_error *error) {
    itg_draft_prune(&shape->draft);
    if (shape->draft.faces.count == 0)
        return shape->has_children ? itg_document_set(document, shape->id, "brush", NULL, error)
                                   : itg_document_remove(document, shape->id, error);

    json_t *fields = shape_fields(shape);
    bool written = itg_document_set_fields(document, shape->id, "brush", fields, error);
    json_decref(fields);
    return written;
}

static void select_parts(itg_editor *editor, const itg_reshaping *shape) {
    int kept = 0;
    itg_each (key, &editor->selection)
        if (key->owner != shape->id)
            editor->selection.items[kept++] = *key;
    editor->selection.count = kept;

    itg_each (key, &shape->parts)
        itg_push(&editor->selection, *key);
    itg_selection_tidy(&editor->selection);
    itg_editor_commit_selection(editor);
}

bool itg_reshape_end(itg_editor *editor, itg_reshaping *shape, bool done, itg_error *error) {
    done = done && write_shape(editor->document, shape, error);
    if (done)
        select_parts(editor, shape);
    itg_draft_free(&shape->draft);
    itg_array_free(&shape->parts);
    itg_editor_refresh(editor);
    return done;
}

void itg_reshape_selected(itg_editor *editor, const char *label, itg_reshape_edit *edit, int argument) {
    itg_ids owners = {0};
    itg_each (id, &editor->owners)
        itg_push(&owners, *id);

    itg_error error;
    bool done = true;
    itg_document_begin(editor->document, label);
    itg_each (id, &owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        if (done && piece && piece->mesh && !(piece->flags & ITG_LOCKED)) {
            itg_reshaping shape = itg_reshape_begin(editor, piece);
            done = itg_reshape_end(editor, &shape, edit(editor, &shape, argument, &error), &error);
        }
    }
    itg_editor_finish(editor, done, &error);
    itg_array_free(&owners);
}
