#include "core/assets/mesh_draft.h"

#include "core/assets/outline.h"
#include "core/base/map.h"

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

itg_draft itg_draft_of(const itg_brush_mesh *mesh) {
    itg_draft draft = {.has_uvs = mesh->has_uvs};
    for (int i = 0; i < mesh->vertex_count; i++) {
        itg_push(&draft.vertices, (itg_draft_vertex){mesh->vertex_ids[i], mesh->vertices[i]});
        draft.last_vertex_id = later(draft.last_vertex_id, mesh->vertex_ids[i]);
    }
    for (int i = 0; i < mesh->face_count; i++) {
        const uint32_t *face = mesh->faces[i];
        itg_push(&draft.faces, (itg_draft_face){mesh->face_ids[i], {(int)face[0], (int)face[1], (int)face[2]}});
        draft.last_face_id = later(draft.last_face_id, mesh->face_ids[i]);
    }
    return draft;
}

void itg_draft_free(itg_draft *draft) {
    itg_array_free(&draft->vertices);
    itg_array_free(&draft->faces);
}

int itg_draft_find(const itg_draft *draft, uint32_t id) {
    if (id >= 1 && id <= (uint32_t)draft->vertices.count && draft->vertices.items[id - 1].id == id)
        return (int)id - 1;
    for (int i = 0; i < draft->vertices.count; i++)
        if (draft->vertices.items[i].id == id)
            return i;
    return -1;
}

int itg_draft_face_along(const itg_draft *draft, int from, int to, int *opposite) {
    for (int face = 0; face < draft->faces.count; face++) {
        const int *corners = draft->faces.items[face].corners;
        for (int side = 0; side < 3; side++) {
            if (corners[side] != from || corners[(side + 1) % 3] != to)
                continue;
            if (opposite)
                *opposite = corners[(side + 2) % 3];
            return face;
        }
    }
    return -1;
}

void itg_draft_prune(itg_draft *draft) {
    int *moved_to = itg_new_array(int, draft->vertices.count), kept = 0;
    itg_each (face, &draft->faces)
        for (int i = 0; i < 3; i++)
            moved_to[face->corners[i]] = 1;

    for (int i = 0; i < draft->vertices.count; i++) {
        if (moved_to[i]) {
            moved_to[i] = kept;
            draft->vertices.items[kept++] = draft->vertices.items[i];
        }
    }
    draft->vertices.count = kept;

    itg_each (face, &draft->faces)
        for (int i = 0; i < 3; i++)
            face->corners[i] = moved_to[face->corners[i]];
    itg_free(moved_to);
}

static bool is_plain(const itg_draft *draft) {
    itg_each (each, &draft->vertices) {
        itg_color color = each->vertex.color;
        if (color.r != 1 || color.g != 1 || color.b != 1 || color.a != 1)
            return false;
    }
    return !draft->has_uvs;
}

static uint64_t side_key(int from, int to) {
    return (uint64_t)from << 32 | (uint64_t)to;
}

/* Follows the boundary from the first vertex. False unless it comes back after passing every vertex once. */
static bool walk_boundary(const itg_draft *draft, itg_draft_indices *ring) {
    itg_map sides = {0}, next = {0};
    itg_each (face, &draft->faces)
        for (int i = 0; i < 3; i++)
            itg_map_put(&sides, side_key(face->corners[i], face->corners[(i + 1) % 3]));
    itg_each (face, &draft->faces)
        for (int i = 0; i < 3; i++)
            if (!itg_map_find(&sides, side_key(face->corners[(i + 1) % 3], face->corners[i])))
                itg_map_put(&next, (uint64_t)face->corners[i] + 1)->number = face->corners[(i + 1) % 3];

    int at = 0;
    do {
        itg_push(ring, at);
        at = itg_map_number(&next, (uint64_t)at + 1, -1);
    } while (at > 0 && ring->count < draft->vertices.count);

    itg_map_free(&sides);
    itg_map_free(&next);
    return at == 0 && ring->count == draft->vertices.count;
}

/* An outline that was written clockwise stays so. */
static void keep_direction(itg_draft_indices *ring) {
    int rising = 0;
    for (int i = 0; i < ring->count; i++)
        rising += ring->items[i] < ring->items[(i + 1) % ring->count];
    for (int low = 1, high = ring->count - 1; 2 * rising < ring->count && low < high; low++, high--) {
        int swapped = ring->items[low];
        ring->items[low] = ring->items[high];
        ring->items[high] = swapped;
    }
}

bool itg_draft_outline(const itg_draft *draft, itg_draft_indices *ring) {
    ring->count = 0;
    if (draft->faces.count != draft->vertices.count - 2 || !is_plain(draft) || !walk_boundary(draft, ring))
        return false;
    keep_direction(ring);

    itg_vec3 *points = itg_new_array(itg_vec3, ring->count);
    for (int i = 0; i < ring->count; i++)
        points[i] = itg_draft_position(draft, ring->items[i]);
    bool simple = itg_outline_check(points, ring->count, NULL);
    itg_free(points);
    return simple;
}

json_t *itg_draft_json(const itg_draft *draft) {
    json_t *vertices = json_array(), *faces = json_array();
    const itg_draft_vertex *all = draft->vertices.items;
    itg_each (each, &draft->vertices)
        json_array_append_new(vertices, itg_mesh_vertex_json(each->id, each->vertex, draft->has_uvs));
    itg_each (face, &draft->faces) {
        uint32_t corners[] = {all[face->corners[0]].id, all[face->corners[1]].id, all[face->corners[2]].id};
        json_array_append_new(faces, itg_mesh_face_json(face->id, corners));
    }
    return json_pack("{soso}", "vertices", vertices, "faces", faces);
}
