#include "core/base/hash.h"
#include "tools/import/models/gltf.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

static itg_gltf_numbers attribute(itg_gltf *gltf, const itg_entry *owner, const char *key, int least, int most,
                                  int vertex_count) {
    itg_gltf_numbers numbers = itg_gltf_read_floats(gltf, owner, key, least, most);
    if (!numbers.floats || numbers.count == vertex_count)
        return numbers;
    itg_entry_fail(owner, "%s: it has %d elements, but there are %d positions", key, numbers.count, vertex_count);
    return (itg_gltf_numbers){0};
}

static const void *vectors(itg_gltf *gltf, const itg_entry *owner, const char *key, int width, int vertex_count) {
    return attribute(gltf, owner, key, width, width, vertex_count).floats;
}

static void read_colors(itg_gltf *gltf, const itg_entry *attributes, itg_surface_draft *surface) {
    itg_gltf_numbers linear = attribute(gltf, attributes, "COLOR_0", 3, 4, surface->vertex_count);
    uint8_t(*colors)[4] = linear.floats ? itg_gltf_block(gltf, attributes, (uint64_t)linear.count, 4) : NULL;
    for (int i = 0; colors && i < linear.count; i++) {
        const float *from = linear.floats + (size_t)i * (size_t)linear.width;
        itg_color_bytes(itg_color_from_linear(from, linear.width == 4 ? from[3] : 1), colors[i]);
    }
    surface->colors = (const uint8_t(*)[4])colors;
}

/* Which element of a primitive is the corner of one of its triangles. */
static int corner_of(int mode, int triangle, int corner) {
    if (mode == TRIANGLE_STRIP)
        return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return 3 * triangle + corner;
}

static void read_triangles(itg_gltf *gltf, const itg_entry *primitive, int mode, itg_surface_draft *surface) {
    itg_gltf_numbers listed = itg_gltf_read_wholes(gltf, primitive, "indices", 1);
    int elements = listed.wholes ? listed.count : surface->vertex_count;
    int triangles = mode == TRIANGLES ? elements / 3 : itg_maxi(elements - 2, 0);
    if (mode == TRIANGLES && elements % 3 != 0)
        itg_entry_fail(primitive, "its %d corners do not make whole triangles", elements);

    uint32_t *indices = itg_gltf_block(gltf, primitive, (uint64_t)triangles, sizeof(uint32_t[3]));
    for (int i = 0; indices && i < 3 * triangles; i++) {
        int element = corner_of(mode, i / 3, i % 3);
        indices[i] = listed.wholes ? listed.wholes[element] : (uint32_t)element;
        if (indices[i] >= (uint32_t)surface->vertex_count) {
            itg_entry_fail(primitive, "triangle %d uses vertex %u, but there are only %d", i / 3, indices[i],
                           surface->vertex_count);
            return;
        }
    }
    surface->indices = indices;
    surface->index_count = 3 * triangles;
}

static void read_targets(itg_gltf *gltf, const itg_entry *primitive, int count, itg_surface_draft *surface) {
    int own = itg_entry_count(primitive, "targets");
    if (own == 0)
        return;
    if (own != count)
        itg_entry_fail(primitive, "it has %d morph targets, but another primitive of its mesh has %d", own, count);

    itg_morph_target *targets = itg_gltf_block(gltf, primitive, (uint64_t)count, sizeof *targets);
    for (int i = 0; targets && i < count; i++) {
        itg_entry target = itg_entry_item(primitive, "targets", i);
        targets[i].positions = vectors(gltf, &target, "POSITION", 3, surface->vertex_count);
        targets[i].normals = vectors(gltf, &target, "NORMAL", 3, surface->vertex_count);
    }
    surface->targets = targets;
}

static void read_attributes(itg_gltf *gltf, const itg_entry *attributes, const int *uv_sources,
                            itg_surface_draft *surface) {
    surface->normals = vectors(gltf, attributes, "NORMAL", 3, surface->vertex_count);
    if (surface->normals)
        surface->tangents = vectors(gltf, attributes, "TANGENT", 4, surface->vertex_count);
    for (int set = 0; set < ITG_UV_SETS; set++) {
        char key[32];
        snprintf(key, sizeof key, "TEXCOORD_%d", uv_sources ? uv_sources[set] : set);
        surface->uvs[set] = vectors(gltf, attributes, key, 2, surface->vertex_count);
    }
    read_colors(gltf, attributes, surface);
}

/* False for one that has no triangles. */
static bool read_primitive(itg_gltf *gltf, const itg_entry *primitive, int skin, int target_count,
                           itg_surface_draft *surface) {
    itg_entry_require(primitive, "attributes");
    itg_entry attributes = itg_entry_member(primitive, "attributes");
    int mode = (int)itg_entry_whole(primitive, "mode", 0, TRIANGLE_FAN, TRIANGLES);
    itg_gltf_numbers positions = itg_gltf_read_floats(gltf, &attributes, "POSITION", 3, 3);
    if (mode < TRIANGLES)
        itg_scene_warn(gltf->scene, "points and lines are left out");
    if (mode < TRIANGLES || !positions.floats)
        return false;

    int material = itg_gltf_index(gltf, primitive, "material", "materials");
    *surface = (itg_surface_draft){material == ITG_NONE ? itg_scene_plain_material(gltf->scene) : material,
                                   positions.count, .positions = (const itg_vec3 *)positions.floats};
    read_triangles(gltf, primitive, mode, surface);
    read_attributes(gltf, &attributes, material == ITG_NONE ? NULL : gltf->uv_sources[material], surface);
    read_targets(gltf, primitive, target_count, surface);
    if (skin != ITG_NONE)
        itg_gltf_read_weights(gltf, &attributes, &gltf->scene->skins.items[skin], surface);
    return surface->index_count > 0;
}

static void name_targets(itg_gltf *gltf, const itg_entry *mesh, int index, itg_mesh_parts *parts) {
    for (int i = 0; i < itg_entry_count(mesh, "primitives"); i++) {
        itg_entry primitive = itg_entry_item(mesh, "primitives", i);
        parts->target_count = itg_maxi(parts->target_count, itg_entry_count(&primitive, "targets"));
    }
    if (parts->target_count > ITG_MAX_MORPH_TARGETS)
        itg_entry_fail(mesh, "it has more than %d morph targets", ITG_MAX_MORPH_TARGETS);
    itg_morph_target *targets = itg_gltf_block(gltf, mesh, (uint64_t)parts->target_count, sizeof *targets);
    if (!targets || parts->target_count == 0)
        return;

    float weights[ITG_MAX_MORPH_TARGETS] = {0};
    itg_gltf_floats(mesh, "weights", parts->target_count, weights);
    const json_t *names = json_object_get(itg_entry_get(mesh, "extras"), "targetNames");
    for (int i = 0; i < parts->target_count; i++) {
        const char *name = json_string_value(json_array_get(names, (size_t)i));
        targets[i].name =
            itg_scene_name(gltf->scene, itg_hash("targets", strlen("targets"), (uint64_t)index), name, "target");
        targets[i].weight = weights[i];
    }
    parts->targets = targets;
}

static void read_mesh(itg_gltf *gltf, int index) {
    itg_entry mesh = itg_gltf_item(gltf, "meshes", index);
    itg_mesh_parts parts = {itg_entry_text(&mesh, "name", "")};
    name_targets(gltf, &mesh, index, &parts);

    ITG_ARRAY(itg_surface_draft) surfaces = {0};
    for (int i = 0; i < itg_entry_count(&mesh, "primitives"); i++) {
        itg_entry primitive = itg_entry_item(&mesh, "primitives", i);
        itg_surface_draft surface;
        if (read_primitive(gltf, &primitive, gltf->mesh_skins[index], parts.target_count, &surface))
            itg_push(&surfaces, surface);
    }

    itg_error error;
    parts.surfaces = surfaces.items;
    parts.surface_count = surfaces.count;
    if (itg_entry_ok(&mesh) && !itg_scene_add_mesh(gltf->scene, parts, &error))
        itg_entry_fail(&mesh, "%s", error.message);
    itg_array_free(&surfaces);
}

void itg_gltf_read_meshes(itg_gltf *gltf) {
    for (int i = 0; i < itg_entry_count(&gltf->root, "meshes"); i++)
        read_mesh(gltf, i);
}
