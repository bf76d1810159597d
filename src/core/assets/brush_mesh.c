#include "core/assets/brush_mesh.h"

#include "core/assets/members.h"
#include "core/assets/outline.h"
#include "core/base/map.h"

#include <limits.h>

/* A blob is this header, then the vertices, then the faces. */
typedef struct {
    int32_t vertex_count, face_count, has_uvs;
} stored_header;

typedef struct {
    uint32_t id;
    itg_vertex vertex;
} stored_vertex;

typedef struct {
    uint32_t id, corners[3];
} stored_face;

static itg_brush_mesh *new_mesh(int vertex_count, int face_count) {
    itg_brush_mesh *mesh = itg_new(itg_brush_mesh);
    *mesh = (itg_brush_mesh){
        .vertex_count = vertex_count,
        .face_count = face_count,
        .vertices = itg_new_array(itg_vertex, vertex_count),
        .faces = itg_alloc(sizeof *mesh->faces * (size_t)face_count),
        .vertex_ids = itg_new_array(uint32_t, vertex_count),
        .face_ids = itg_new_array(uint32_t, face_count),
        .edges = itg_alloc(sizeof *mesh->edges * 3 * (size_t)face_count),
        .bounds = ITG_AABB_EMPTY,
    };
    return mesh;
}

static void destroy_mesh(void *derived) {
    itg_brush_mesh *mesh = derived;
    itg_free(mesh->vertices);
    itg_free(mesh->faces);
    itg_free(mesh->vertex_ids);
    itg_free(mesh->face_ids);
    itg_free(mesh->edges);
    itg_free(mesh);
}

static uint64_t side_key(const uint32_t face[3], int side) {
    uint64_t from = face[side], to = face[(side + 1) % 3];
    return from < to ? from << 32 | to : to << 32 | from;
}

static void find_boundary(itg_brush_mesh *mesh) {
    itg_map uses = {0};
    for (int i = 0; i < 3 * mesh->face_count; i++)
        itg_map_put(&uses, side_key(mesh->faces[i / 3], i % 3))->number++;

    for (int i = 0; i < 3 * mesh->face_count; i++) {
        const uint32_t *face = mesh->faces[i / 3];
        if (itg_map_number(&uses, side_key(face, i % 3), 0) == 1)
            memcpy(mesh->edges[mesh->edge_count++], (uint32_t[]){face[i % 3], face[(i + 1) % 3]}, sizeof *mesh->edges);
    }
    itg_map_free(&uses);
}

static itg_brush_mesh *finish_mesh(itg_brush_mesh *mesh) {
    for (int i = 0; i < mesh->vertex_count; i++)
        mesh->bounds = itg_aabb_include(mesh->bounds, mesh->vertices[i].position);
    find_boundary(mesh);
    return mesh;
}

static void *make_from_outline(itg_bytes bytes, itg_error *error) {
    const itg_vec3 *points = bytes.data;
    int count = (int)(bytes.size / sizeof *points);
    itg_brush_mesh *mesh = new_mesh(count, itg_maxi(count - 2, 0));
    if (!itg_triangulate(points, count, mesh->faces, error)) {
        destroy_mesh(mesh);
        return NULL;
    }

    for (int i = 0; i < count; i++) {
        mesh->vertices[i] = (itg_vertex){.position = points[i], .color = ITG_WHITE};
        mesh->vertex_ids[i] = (uint32_t)i + 1;
    }
    for (int i = 0; i < mesh->face_count; i++)
        mesh->face_ids[i] = (uint32_t)i + 1;
    return finish_mesh(mesh);
}

static void *make_from_blob(itg_bytes bytes, itg_error *error) {
    (void)error;
    itg_reader reader = itg_reader_of(bytes.data, bytes.size);
    stored_header header;
    itg_read(&reader, &header, sizeof header);

    itg_brush_mesh *mesh = new_mesh(header.vertex_count, header.face_count);
    mesh->has_uvs = header.has_uvs;
    for (int i = 0; i < mesh->vertex_count; i++) {
        itg_read(&reader, &mesh->vertex_ids[i], sizeof *mesh->vertex_ids);
        itg_read(&reader, &mesh->vertices[i], sizeof *mesh->vertices);
    }
    for (int i = 0; i < mesh->face_count; i++) {
        itg_read(&reader, &mesh->face_ids[i], sizeof *mesh->face_ids);
        itg_read(&reader, mesh->faces[i], sizeof *mesh->faces);
    }
    return finish_mesh(mesh);
}

const itg_brush_mesh *itg_mesh_of_outline(itg_store *store, itg_blob points, itg_error *error) {
    static const itg_derivation as_outline = {make_from_outline, destroy_mesh};
    return itg_store_derive(store, points, &as_outline, error);
}

const itg_brush_mesh *itg_mesh_of_blob(itg_store *store, itg_blob mesh) {
    static const itg_derivation as_mesh = {make_from_blob, destroy_mesh};
    return itg_store_derive(store, mesh, &as_mesh, NULL);
}

/* ---- JSON ---- */

typedef struct {
    ITG_ARRAY(stored_vertex) vertices;
    ITG_ARRAY(stored_face) faces;
    itg_map vertex_indices, face_indices; /* by id */
    bool has_uvs;
} decoder;

static bool read_id(const json_t *json, itg_map *indices, uint32_t *id, itg_error *error) {
    int number = 0, index = indices->count;
    if (!itg_member_whole(json, "id", 1, INT_MAX, &number, error))
        return false;

    *id = (uint32_t)number;
    if (itg_map_find(indices, *id))
        return itg_fail(error, "the id %d is used twice", number);
    itg_map_put(indices, *id)->number = index;
    return true;
}

static bool read_vertex(decoder *d, const json_t *json, itg_error *error) {
    stored_vertex stored = {.vertex.color = ITG_WHITE};
    float position[3] = {0};
    if (!itg_members_present(json, (const char *[]){"id", "position", NULL}, error) ||
        !read_id(json, &d->vertex_indices, &stored.id, error) ||
        !itg_member_numbers(json, "position", 2, 3, position, error) ||
        !itg_member_pair(json, "uv", &stored.vertex.uv, error) ||
        !itg_member_color(json, "color", &stored.vertex.color, error))
        return false;

    stored.vertex.position = itg_v3(position[0], position[1], position[2]);
    d->has_uvs |= json_object_get(json, "uv") != NULL;
    itg_push(&d->vertices, stored);
    return true;
}

static bool read_corners(const decoder *d, const json_t *list, uint32_t corners[3], itg_error *error) {
    if (json_array_size(list) != 3)
        return itg_fail(error, "expected a list of 3 vertex ids");

    itg_vec3 places[3];
    for (size_t i = 0; i < 3; i++) {
        int id;
        if (!itg_json_whole(json_array_get(list, i), 1, INT_MAX, &id, error))
            return false;
        int index = itg_map_number(&d->vertex_indices, (uint64_t)id, -1);
        if (index < 0 || index >= d->vertices.count)
            return itg_fail(error, "there is no vertex with the id %d", id);
        corners[i] = (uint32_t)index;
        places[i] = d->vertices.items[index].vertex.position;
    }
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return itg_fail(error, "a vertex is named twice");

    if (itg_winding(places[0], places[1], places[2]) < 0)
        memcpy(corners, (uint32_t[]){corners[0], corners[2], corners[1]}, 3 * sizeof *corners);
    return true;
}

static bool read_face(decoder *d, const json_t *json, itg_error *error) {
    stored_face face;
    if (!itg_members_present(json, (const char *[]){"id", "corners", NULL}, error) ||
        !read_id(json, &d->face_indices, &face.id, error))
        return false;
    if (!read_corners(d, json_object_get(json, "corners"), face.corners, error))
        return itg_fail_in(error, "corners");

    itg_push(&d->faces, face);
    return true;
}

static bool read_mesh(decoder *d, const json_t *json, itg_error *error) {
    const json_t *vertices, *faces;
    if (!itg_members_present(json, (const char *[]){"vertices", NULL}, error) ||
        !itg_member_list(json, "vertices", &vertices, error) || !itg_member_list(json, "faces", &faces, error))
        return false;

    for (size_t i = 0; i < json_array_size(vertices); i++)
        if (!read_vertex(d, json_array_get(vertices, i), error))
            return itg_fail_in(error, "vertex %zu", i + 1);
    for (size_t i = 0; i < json_array_size(faces); i++)
        if (!read_face(d, json_array_get(faces, i), error))
            return itg_fail_in(error, "face %zu", i + 1);
    return true;
}

bool itg_brush_mesh_decode(const json_t *json, itg_buffer *out, itg_error *error) {
    decoder d = {0};
    bool read = read_mesh(&d, json, error);
    if (read) {
        itg_append(out, &(stored_header){d.vertices.count, d.faces.count, d.has_uvs}, sizeof(stored_header));
        itg_each (vertex, &d.vertices)
            itg_append(out, vertex, sizeof *vertex);
        itg_each (face, &d.faces)
            itg_append(out, face, sizeof *face);
    }

    itg_array_free(&d.vertices);
    itg_array_free(&d.faces);
    itg_map_free(&d.vertex_indices);
    itg_map_free(&d.face_indices);
    return read;
}

json_t *itg_mesh_vertex_json(uint32_t id, itg_vertex vertex, bool with_uv) {
    itg_vec3 p = vertex.position;
    itg_color c = vertex.color;

    json_t *json = json_pack("{sIso}", "id", (json_int_t)id, "position",
                             itg_json_floats((float[]){p.x, p.y, p.z}, p.z != 0 ? 3 : 2));
    if (with_uv)
        json_object_set_new(json, "uv", itg_json_floats((float[]){vertex.uv.x, vertex.uv.y}, 2));
    if (c.r != 1 || c.g != 1 || c.b != 1 || c.a != 1)
        json_object_set_new(json, "color", itg_json_floats((float[]){c.r, c.g, c.b, c.a}, c.a != 1 ? 4 : 3));
    return json;
}

json_t *itg_mesh_face_json(uint32_t id, const uint32_t corners[3]) {
    return json_pack("{sIs[III]}", "id", (json_int_t)id, "corners", (json_int_t)corners[0], (json_int_t)corners[1],
                     (json_int_t)corners[2]);
}

json_t *itg_brush_mesh_json(const itg_brush_mesh *mesh) {
    json_t *vertices = json_array(), *faces = json_array();
    const uint32_t *ids = mesh->vertex_ids;
    for (int i = 0; i < mesh->vertex_count; i++)
        json_array_append_new(vertices, itg_mesh_vertex_json(ids[i], mesh->vertices[i], mesh->has_uvs));
    for (int i = 0; i < mesh->face_count; i++) {
        uint32_t corners[] = {ids[mesh->faces[i][0]], ids[mesh->faces[i][1]], ids[mesh->faces[i][2]]};
        json_array_append_new(faces, itg_mesh_face_json(mesh->face_ids[i], corners));
    }
    return json_pack("{soso}", "vertices", vertices, "faces", faces);
}

json_t *itg_brush_mesh_encode(itg_bytes bytes) {
    itg_brush_mesh *mesh = make_from_blob(bytes, NULL);
    json_t *json = itg_brush_mesh_json(mesh);
    destroy_mesh(mesh);
    return json;
}
