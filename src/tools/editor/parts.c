#include "tools/editor/parts.h"

#include "core/base/map.h"

static void visit_edge(const itg_brush_mesh *mesh, uint64_t owner, uint32_t from, uint32_t to, itg_part_visitor *visit,
                       void *context) {
    visit(context, itg_edge_key(owner, mesh->vertex_ids[from], mesh->vertex_ids[to]), (uint32_t[3]){from, to});
}

void itg_visit_inner_edges(const itg_brush_mesh *mesh, uint64_t owner, itg_part_visitor *visit, void *context) {
    itg_map boundary = {0};
    for (int i = 0; i < mesh->edge_count; i++)
        itg_map_put(&boundary, (uint64_t)mesh->edges[i][0] << 32 | mesh->edges[i][1]);

    /* The two faces of an inner edge run along it in opposite directions, so just one has it rising. */
    for (int face = 0; face < mesh->face_count; face++) {
        for (int side = 0; side < 3; side++) {
            uint32_t from = mesh->faces[face][side], to = mesh->faces[face][(side + 1) % 3];
            if (from < to && !itg_map_find(&boundary, (uint64_t)from << 32 | to))
                visit_edge(mesh, owner, from, to, visit, context);
        }
    }
    itg_map_free(&boundary);
}

void itg_visit_parts(const itg_brush_mesh *mesh, uint64_t owner, itg_handle_kind kind, itg_part_visitor *visit,
                     void *context) {
    const uint32_t *ids = mesh->vertex_ids;
    if (kind == ITG_VERTEX_HANDLE) {
        for (int i = 0; i < mesh->vertex_count; i++)
            visit(context, itg_vertex_key(owner, ids[i]), (uint32_t[3]){(uint32_t)i});
    } else if (kind == ITG_EDGE_HANDLE) {
        for (int i = 0; i < mesh->edge_count; i++)
            visit_edge(mesh, owner, mesh->edges[i][0], mesh->edges[i][1], visit, context);
        itg_visit_inner_edges(mesh, owner, visit, context);
    } else if (kind == ITG_TRIANGLE_HANDLE) {
        for (int i = 0; i < mesh->face_count; i++) {
            const uint32_t *face = mesh->faces[i];
            visit(context, itg_triangle_key(owner, ids[face[0]], ids[face[1]], ids[face[2]]), face);
        }
    }
}
