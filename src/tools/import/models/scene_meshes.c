/* Surfaces become one mesh, in which every vertex has whatever any of them has. */
#include "tools/import/models/scene.h"

enum { MESH_NAMES = 3, LARGEST_VERTEX = 96 };

/* Which of a surface's vertices the mesh takes, and where they go. */
typedef struct {
    const itg_surface_draft *surface;
    uint32_t *sources;
    int first, count;
} vertex_run;

typedef struct {
    itg_scene *scene;
    vertex_run *runs;
    int run_count;
    itg_model_mesh mesh;
} joining;

/* Writes the surface's indices as the mesh will have them. A flat surface shares no vertex between triangles. */
static vertex_run choose_vertices(const itg_surface_draft *surface, int first, uint32_t *indices) {
    vertex_run run = {surface, itg_new_array(uint32_t, surface->index_count + 1), first};
    uint32_t *places = itg_new_array(uint32_t, surface->vertex_count + 1); /* counted from 1 */
    for (int i = 0; i < surface->index_count; i++) {
        uint32_t source = surface->indices[i];
        if (!places[source] || !surface->normals) {
            run.sources[run.count++] = source;
            places[source] = (uint32_t)run.count;
        }
        indices[i] = (uint32_t)first + places[source] - 1;
    }
    itg_free(places);
    return run;
}

static void gather(char *to, const void *from, const vertex_run *run, size_t size) {
    for (int i = 0; from && i < run->count; i++)
        memcpy(to + (size_t)(run->first + i) * size, (const char *)from + run->sources[i] * size, size);
}

static const void *array_in(const itg_surface_draft *surface, size_t member) {
    const void *items;
    memcpy((void *)&items, (const char *)surface + member, sizeof items);
    return items;
}

/* NULL if no surface has that array. Those that lack it get `otherwise`, or with NULL zeroes. */
static void *join_array(joining *j, size_t member, size_t size, const void *otherwise, bool needed) {
    for (int i = 0; i < j->run_count; i++)
        needed = needed || array_in(j->runs[i].surface, member);
    if (!needed)
        return NULL;

    char *items = itg_scene_block(j->scene, (size_t)j->mesh.vertex_count, size);
    for (int i = 0; otherwise && i < j->mesh.vertex_count; i++)
        memcpy(items + (size_t)i * size, otherwise, size);
    for (int i = 0; i < j->run_count; i++)
        gather(items, array_in(j->runs[i].surface, member), &j->runs[i], size);
    return items;
}

#define JOIN(j, array, otherwise, needed)                                                                              \
    join_array(j, offsetof(itg_surface_draft, array), sizeof *(j)->mesh.array, otherwise, needed)

static void join_targets(joining *j, itg_mesh_parts parts) {
    itg_morph_target *targets = itg_scene_block(j->scene, (size_t)parts.target_count, sizeof *targets);
    for (int t = 0; t < parts.target_count; t++) {
        char *positions = itg_scene_block(j->scene, (size_t)j->mesh.vertex_count, sizeof(itg_vec3)), *normals = NULL;
        for (const vertex_run *run = j->runs; run < j->runs + j->run_count; run++) {
            itg_morph_target own = run->surface->targets ? run->surface->targets[t] : (itg_morph_target){0};
            gather(positions, own.positions, run, sizeof(itg_vec3));
            if (!own.normals || !run->surface->normals)
                continue;
            if (!normals)
                normals = itg_scene_block(j->scene, (size_t)j->mesh.vertex_count, sizeof(itg_vec3));
            gather(normals, own.normals, run, sizeof(itg_vec3));
        }
        targets[t] = (itg_morph_target){parts.targets[t].name, parts.targets[t].weight, (itg_vec3 *)positions,
                                        (itg_vec3 *)normals};
    }
    j->mesh.targets = targets;
    j->mesh.target_count = parts.target_count;
}

/* Also for vectors whose square a float cannot hold. Zero stays zero. */
static itg_vec3 unit(itg_vec3 v) {
    float most = itg_max(fabsf(v.x), itg_max(fabsf(v.y), fabsf(v.z)));
    return most > 0 && itg_vec3_finite(v) ? itg_normalize(itg_v3(v.x / most, v.y / most, v.z / most)) : itg_v3(0, 0, 0);
}

static bool is_zero(itg_vec3 v) {
    return itg_vec3_equal(v, itg_v3(0, 0, 0));
}

/* A vertex that has no normal takes that of its first triangle. */
static void finish_normals(const itg_model_mesh *mesh, itg_vec3 *normals) {
    for (int i = 0; i < mesh->vertex_count; i++)
        normals[i] = unit(normals[i]);
    for (int i = 0; i < mesh->index_count; i++) {
        if (!is_zero(normals[mesh->indices[i]]))
            continue;
        const uint32_t *corners = &mesh->indices[i - i % 3];
        itg_vec3 a = mesh->positions[corners[0]], b = mesh->positions[corners[1]], c = mesh->positions[corners[2]];
        itg_vec3 face = unit(itg_cross(itg_sub(b, a), itg_sub(c, a)));
        normals[mesh->indices[i]] = is_zero(face) ? itg_v3(0, 1, 0) : face;
    }
}

/* Sums, at each vertex, the ways that right and up in the image go over its triangles. */
static void sum_slopes(const itg_model_mesh *mesh, itg_model_part part, const itg_vec2 *uvs, itg_tangent *tangents) {
    for (const uint32_t *at = mesh->indices + part.first_index;
         at < mesh->indices + part.first_index + part.index_count; at += 3) {
        itg_vec3 ab = itg_sub(mesh->positions[at[1]], mesh->positions[at[0]]);
        itg_vec3 ac = itg_sub(mesh->positions[at[2]], mesh->positions[at[0]]);
        itg_vec2 b = itg_sub2(uvs[at[1]], uvs[at[0]]), c = itg_sub2(uvs[at[2]], uvs[at[0]]);
        float turn = itg_cross2(b, c) < 0 ? -1.0f : 1.0f;
        itg_vec3 right = unit(itg_scale(itg_sub(itg_scale(ab, c.y), itg_scale(ac, b.y)), turn));
        itg_vec3 up = unit(itg_scale(itg_sub(itg_scale(ab, c.x), itg_scale(ac, b.x)), turn));
        for (int k = 0; k < 3; k++) {
            tangents[at[k]].direction = itg_add(tangents[at[k]].direction, right);
            tangents[at[k]].sign += itg_dot(itg_cross(mesh->normals[at[k]], right), up);
        }
    }
}

static void finish_tangents(const joining *j, itg_tangent *tangents) {
    const itg_model_mesh *mesh = &j->mesh;
    for (int i = 0; i < j->run_count; i++) {
        const itg_surface_draft *surface = j->runs[i].surface;
        const itg_vec2 *uvs = mesh->uvs[j->scene->materials.items[surface->material].maps[ITG_MAP_NORMAL].uv_set];
        if (uvs && !surface->tangents)
            sum_slopes(mesh, mesh->parts[i], uvs, tangents);
    }

    for (int i = 0; i < mesh->vertex_count; i++) {
        itg_vec3 normal = mesh->normals[i], along = unit(tangents[i].direction);
        along = itg_add_scaled(along, normal, -itg_dot(along, normal));
        if (itg_length(along) < 1e-4f)
            along = itg_cross(normal, fabsf(normal.x) < 0.5f ? itg_v3(1, 0, 0) : itg_v3(0, 1, 0));
        tangents[i] = (itg_tangent){unit(along), tangents[i].sign < 0 ? -1.0f : 1.0f};
    }
}

static void join_vertices(joining *j) {
    itg_model_mesh *mesh = &j->mesh;
    mesh->positions = JOIN(j, positions, NULL, true);
    for (int set = 0; set < ITG_UV_SETS; set++)
        mesh->uvs[set] = join_array(j, offsetof(itg_surface_draft, uvs) + (size_t)set * sizeof(const itg_vec2 *),
                                    sizeof(itg_vec2), NULL, false);
    mesh->colors = JOIN(j, colors, ((const uint8_t[]){255, 255, 255, 255}), false);
    mesh->joints = JOIN(j, joints, NULL, false);
    mesh->weights = JOIN(j, weights, ((const float[]){1, 0, 0, 0}), false);

    itg_vec3 *normals = JOIN(j, normals, NULL, true);
    finish_normals(mesh, normals);
    mesh->normals = normals;

    bool bumpy = false;
    for (int i = 0; i < mesh->part_count; i++)
        bumpy = bumpy || j->scene->materials.items[mesh->parts[i].material].maps[ITG_MAP_NORMAL].image;
    itg_tangent *tangents = JOIN(j, tangents, NULL, bumpy);
    if (tangents)
        finish_tangents(j, tangents);
    mesh->tangents = tangents;

    mesh->bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->bounds = itg_aabb_include(mesh->bounds, mesh->positions[i]);
        for (int k = 0; mesh->joints && k < 4; k++)
            mesh->joint_count = itg_maxi(mesh->joint_count, mesh->joints[i][k] + 1);
    }
}

static bool join_indices(joining *j, itg_mesh_parts parts, itg_error *error) {
    uint64_t total = 0, visited = 0;
    for (int i = 0; i < parts.surface_count; i++) {
        total += (uint64_t)parts.surfaces[i].index_count;
        visited += (uint64_t)parts.surfaces[i].vertex_count;
    }
    if (total > ITG_MAX_MODEL_INDICES)
        return itg_fail(error, "it has more than %d triangles", ITG_MAX_MODEL_INDICES / 3);
    if (!itg_scene_afford(j->scene, total * sizeof(uint32_t) + visited, error))
        return false;

    itg_model_mesh *mesh = &j->mesh;
    uint32_t *indices = itg_scene_block(j->scene, (size_t)total, sizeof *indices);
    itg_model_part *runs = itg_scene_block(j->scene, (size_t)parts.surface_count, sizeof *runs);
    for (; j->run_count < parts.surface_count; j->run_count++) {
        const itg_surface_draft *surface = &parts.surfaces[j->run_count];
        j->runs[j->run_count] = choose_vertices(surface, mesh->vertex_count, indices + mesh->index_count);
        runs[mesh->part_count++] = (itg_model_part){mesh->index_count, surface->index_count, surface->material};
        mesh->vertex_count += j->runs[j->run_count].count;
        mesh->index_count += surface->index_count;
    }
    mesh->indices = indices;
    mesh->parts = runs;
    return mesh->vertex_count <= ITG_MAX_MODEL_VERTICES ||
           itg_fail(error, "it has more than %d vertices", ITG_MAX_MODEL_VERTICES);
}

bool itg_scene_add_mesh(itg_scene *scene, itg_mesh_parts parts, itg_error *error) {
    joining j = {scene, itg_new_array(vertex_run, parts.surface_count + 1)};
    uint64_t vertex_size = LARGEST_VERTEX + (uint64_t)parts.target_count * 2 * sizeof(itg_vec3);
    bool ok =
        join_indices(&j, parts, error) && itg_scene_afford(scene, vertex_size * (uint64_t)j.mesh.vertex_count, error);
    if (ok) {
        j.mesh.name = itg_scene_name(scene, MESH_NAMES, parts.name, "mesh");
        join_vertices(&j);
        join_targets(&j, parts);
        itg_push(&scene->meshes, j.mesh);
    }
    for (int i = 0; i < j.run_count; i++)
        itg_free(j.runs[i].sources);
    itg_free(j.runs);
    return ok;
}
