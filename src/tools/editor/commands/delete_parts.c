/* Deleting vertices, edges and triangles. An outline closes over the corners that it loses; a mesh loses each face that
 * has a deleted part, and then each vertex that no face uses. A brush with no shape left goes altogether. */
#include "tools/editor/commands.h"

static bool face_goes(const itg_brush_mesh *mesh, int face, const itg_selection *parts) {
    uint64_t owner = parts->items[0].owner;
    uint32_t ids[3];
    for (int i = 0; i < 3; i++)
        ids[i] = mesh->vertex_ids[mesh->faces[face][i]];

    for (int i = 0; i < 3; i++)
        if (itg_selection_has(parts, itg_vertex_key(owner, ids[i])) ||
            itg_selection_has(parts, itg_edge_key(owner, ids[i], ids[(i + 1) % 3])))
            return true;
    return itg_selection_has(parts, itg_triangle_key(owner, ids[0], ids[1], ids[2]));
}

/* The brush's fields that change, or NULL if nothing is left. */
static json_t *mesh_without(const itg_brush_mesh *mesh, const itg_selection *parts) {
    json_t *whole = itg_brush_mesh_json(mesh), *faces = json_array(), *vertices = json_array();
    bool *used = itg_new_array(bool, mesh->vertex_count);
    for (int face = 0; face < mesh->face_count; face++) {
        if (face_goes(mesh, face, parts))
            continue;
        json_array_append(faces, json_array_get(json_object_get(whole, "faces"), (size_t)face));
        for (int i = 0; i < 3; i++)
            used[mesh->faces[face][i]] = true;
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        if (used[i])
            json_array_append(vertices, json_array_get(json_object_get(whole, "vertices"), (size_t)i));
    itg_free(used);

    json_object_set_new(whole, "vertices", vertices);
    json_object_set_new(whole, "faces", faces);
    json_t *fields = json_array_size(faces) > 0 ? json_pack("{s[]sO}", "points", "mesh", whole) : NULL;
    json_decref(whole);
    return fields;
}

static json_t *outline_without(const json_t *points, const itg_selection *corners) {
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(points); i++)
        if (!itg_selection_has(corners, itg_vertex_key(corners->items[0].owner, (uint32_t)i + 1)))
            json_array_append(kept, json_array_get(points, i));

    json_t *fields = json_array_size(kept) >= 3 ? json_pack("{sO}", "points", kept) : NULL;
    json_decref(kept);
    return fields;
}

static bool delete_from(itg_editor *editor, const itg_piece *piece, const itg_selection *parts, itg_error *error) {
    const json_t *points = json_object_get(json_object_get(piece->data, "brush"), "points");
    bool corners = json_array_size(points) > 0 && parts->items[0].kind == ITG_VERTEX_HANDLE;
    json_t *fields = corners ? outline_without(points, parts) : mesh_without(piece->mesh, parts);

    bool done = fields                ? itg_document_set_fields(editor->document, piece->id, "brush", fields, error)
                : piece->has_children ? itg_document_set(editor->document, piece->id, "brush", NULL, error)
                                      : itg_document_remove(editor->document, piece->id, error);
    json_decref(fields);
    return done;
}

bool itg_editor_delete_parts(itg_editor *editor, itg_error *error) {
    itg_each (id, &editor->owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        itg_selection parts = itg_selection_of(&editor->selection, *id);
        if (piece && piece->mesh && parts.items[0].kind != ITG_NODE_HANDLE &&
            !delete_from(editor, piece, &parts, error))
            return false;
    }
    return true;
}
