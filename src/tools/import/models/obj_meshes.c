/* Faces become triangles, over vertices that are shared where all about them is the same. */
#include "core/base/hash.h"
#include "tools/import/models/obj.h"
#include "tools/import/models/polygon.h"

typedef struct {
    uint8_t bytes[4];
} vertex_color;

/* One object. */
typedef struct {
    const itg_obj *obj;
    ITG_ARRAY(itg_vec3) positions, normals, outline;
    ITG_ARRAY(itg_vec2) uvs;
    ITG_ARRAY(vertex_color) colors;
    ITG_ARRAY(uint32_t) indices, corner_vertices;
    ITG_ARRAY(int) triangles;
    ITG_ARRAY(itg_surface_draft) surfaces;
    ITG_ARRAY(itg_vec3) sums; /* of the normals of the faces at a position, in a smoothing group */
    itg_map vertex_by_key, sum_by_key;
    bool textured;
} builder;

static itg_vec3 outline_face(builder *b, const itg_obj_face *face) {
    b->outline.count = 0;
    for (int i = 0; i < face->corner_count; i++)
        itg_push(&b->outline, b->obj->vertices.items[b->obj->corners.items[face->first_corner + i].position].position);
    return itg_polygon_normal(b->outline.items, b->outline.count);
}

static itg_vec3 *sum_at(builder *b, int position, int smoothing) {
    itg_map_entry *entry = itg_map_put(&b->sum_by_key, ((uint64_t)position + 1) << 32 | (uint32_t)smoothing);
    if (entry->number == 0) {
        itg_push(&b->sums, itg_v3(0, 0, 0));
        entry->number = b->sums.count;
    }
    return &b->sums.items[entry->number - 1];
}

static void sum_normals(builder *b, const itg_obj_face *face) {
    itg_vec3 normal = outline_face(b, face);
    for (int i = 0; i < face->corner_count; i++) {
        itg_obj_corner corner = b->obj->corners.items[face->first_corner + i];
        if (corner.normal == ITG_NONE) {
            itg_vec3 *sum = sum_at(b, corner.position, face->smoothing);
            *sum = itg_add(*sum, normal);
        }
    }
}

static uint32_t vertex_for(builder *b, const itg_obj_face *face, itg_obj_corner corner, itg_vec3 flat) {
    const itg_obj *obj = b->obj;
    itg_vec3 normal = corner.normal != ITG_NONE ? obj->normals.items[corner.normal]
                      : face->smoothing         ? *sum_at(b, corner.position, face->smoothing)
                                                : flat;
    uint64_t key = itg_hash(&normal, sizeof normal, itg_hash_pair((uint64_t)corner.position, (uint64_t)corner.uv));
    itg_map_entry *entry = itg_map_put(&b->vertex_by_key, key | 1);
    if (entry->number == 0) {
        vertex_color color;
        memcpy(color.bytes, obj->vertices.items[corner.position].color, sizeof color);
        itg_push(&b->positions, obj->vertices.items[corner.position].position);
        itg_push(&b->normals, normal);
        itg_push(&b->uvs, corner.uv == ITG_NONE ? itg_v2(0, 0) : obj->uvs.items[corner.uv]);
        itg_push(&b->colors, color);
        b->textured = b->textured || corner.uv != ITG_NONE;
        entry->number = b->positions.count;
    }
    return (uint32_t)entry->number - 1;
}

static void add_face(builder *b, const itg_obj_face *face) {
    itg_vec3 flat = itg_normalize(outline_face(b, face));
    b->corner_vertices.count = 0;
    for (int i = 0; i < face->corner_count; i++)
        itg_push(&b->corner_vertices, vertex_for(b, face, b->obj->corners.items[face->first_corner + i], flat));

    itg_set_count(&b->triangles, 3 * (face->corner_count - 2));
    itg_polygon_split(b->outline.items, face->corner_count, (int(*)[3])b->triangles.items);
    itg_each (corner, &b->triangles)
        itg_push(&b->indices, b->corner_vertices.items[*corner]);

    if (b->surfaces.count == 0 || itg_last(&b->surfaces).material != face->material)
        itg_push(&b->surfaces, (itg_surface_draft){face->material});
    itg_last(&b->surfaces).index_count += b->triangles.count;
}

static void free_builder(builder *b) {
    itg_array_free(&b->positions);
    itg_array_free(&b->normals);
    itg_array_free(&b->outline);
    itg_array_free(&b->uvs);
    itg_array_free(&b->colors);
    itg_array_free(&b->indices);
    itg_array_free(&b->corner_vertices);
    itg_array_free(&b->triangles);
    itg_array_free(&b->surfaces);
    itg_array_free(&b->sums);
    itg_map_free(&b->vertex_by_key);
    itg_map_free(&b->sum_by_key);
}

static bool add_object(const itg_obj *obj, const itg_obj_face *faces, int count, itg_error *error) {
    builder b = {obj};
    for (int i = 0; i < count; i++)
        if (faces[i].smoothing)
            sum_normals(&b, &faces[i]);
    for (int i = 0; i < count; i++)
        add_face(&b, &faces[i]);

    const uint32_t *indices = b.indices.items;
    itg_each (surface, &b.surfaces) {
        *surface = (itg_surface_draft){surface->material,
                                       b.positions.count,
                                       surface->index_count,
                                       indices,
                                       b.positions.items,
                                       b.normals.items,
                                       .uvs = {b.textured ? b.uvs.items : NULL},
                                       .colors = obj->colored ? (const uint8_t(*)[4])b.colors.items : NULL};
        indices += surface->index_count;
    }

    const char *name = obj->objects.items[faces->object];
    bool ok = itg_scene_add_mesh(obj->scene, (itg_mesh_parts){name, b.surfaces.items, NULL, b.surfaces.count}, error);
    if (ok) {
        itg_scene_add_node(obj->scene, name, ITG_NONE);
        itg_last(&obj->scene->nodes).mesh = obj->scene->meshes.count - 1;
        itg_last(&obj->scene->nodes).shown = true;
    }
    free_builder(&b);
    return ok || itg_fail_in(error, "the object '%.100s'", name);
}

static int compare_faces(const void *a, const void *b) {
    const itg_obj_face *x = a, *y = b;
    return x->object != y->object ? ITG_COMPARE(x->object, y->object) : ITG_COMPARE(x->material, y->material);
}

bool itg_obj_add_objects(itg_obj *obj, itg_error *error) {
    itg_sort_array(&obj->faces, compare_faces);
    for (int first = 0, end = 0; first < obj->faces.count; first = end) {
        while (end < obj->faces.count && obj->faces.items[end].object == obj->faces.items[first].object)
            end++;
        if (!add_object(obj, obj->faces.items + first, end - first, error))
            return false;
    }
    return true;
}
