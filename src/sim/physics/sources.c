/* Reading a node's components into proxies. */
#include "core/assets/model.h"
#include "core/base/hash.h"
#include "core/geometry/mesh_tree.h"
#include "sim/content/brush.h"
#include "sim/physics/prisms.h"
#include "sim/physics/state.h"
#include "sim/physics/tiles.h"

/* ---- Shapes that take time to build ---- */

static itg_hull *build_hull(const itg_store *store, const itg_hull_collider *hull) {
    itg_bytes points = itg_store_get(store, hull->points);
    return itg_hull_new(points.data, (int)(points.size / sizeof(itg_vec3)), NULL);
}

static itg_blob model_version(const itg_world *world, const itg_mesh_collider *mesh) {
    return itg_world_file(world, itg_store_text(itg_world_store(world), mesh->model), NULL);
}

static itg_mesh_tree *build_model(const itg_world *world, const itg_mesh_collider *collider) {
    itg_error error;
    const char *path = itg_store_text(itg_world_store(world), collider->model);
    const char *name = itg_store_text(itg_world_store(world), collider->mesh);
    const itg_model *model = itg_model_from(itg_world_library(world), model_version(world, collider), path, &error);
    const itg_model_mesh *mesh = model ? itg_model_find_mesh(model, name, &error) : NULL;
    if (mesh)
        return itg_mesh_tree_new(mesh->positions, mesh->vertex_count, (const int *)mesh->indices, mesh->index_count / 3,
                                 NULL);

    if (model)
        itg_error_prefix(&error, "%s", path);
    itg_log_once(itg_library_log(itg_world_library(world)), ITG_PROBLEM, "%s", error.message);
    return NULL;
}

static itg_mesh_tree *build_mesh(const itg_world *world, const itg_mesh_collider *mesh) {
    if (mesh->model)
        return build_model(world, mesh);

    const itg_store *store = itg_world_store(world);
    itg_bytes points = itg_store_get(store, mesh->points), triangles = itg_store_get(store, mesh->triangles);
    return itg_mesh_tree_new(points.data, (int)(points.size / sizeof(itg_vec3)), triangles.data,
                             (int)(triangles.size / sizeof(int[3])), NULL);
}

static itg_prisms *build_brush(itg_store *store, const itg_brush *brush) {
    const itg_brush_mesh *mesh = itg_brush_shape(store, brush);
    itg_vec3 *points = itg_new_array(itg_vec3, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        points[i] = mesh->vertices[i].position;

    itg_prisms *prisms = itg_new(itg_prisms);
    itg_prisms_add(prisms, points, (const uint32_t *)mesh->faces, mesh->face_count);
    itg_free(points);
    return prisms;
}

static void *build(const itg_world *world, itg_source source, const void *component) {
    switch (source) {
    case ITG_FROM_HULL:
        return build_hull(itg_world_store(world), component);
    case ITG_FROM_MESH:
        return build_mesh(world, component);
    case ITG_FROM_BRUSH:
        return build_brush(itg_world_store(world), component);
    default:
        return itg_tile_shapes_new(world, component);
    }
}

static void destroy(itg_shared_shape *shared) {
    switch (shared->source) {
    case ITG_FROM_HULL:
        itg_hull_free(shared->data);
        break;
    case ITG_FROM_MESH:
        itg_mesh_tree_free(shared->data);
        break;
    case ITG_FROM_BRUSH:
        itg_prisms_clear(shared->data);
        itg_free(shared->data);
        break;
    default:
        itg_tile_shapes_free(shared->data);
    }
    itg_free(shared);
}

/* `identity` is equal for components that build the same thing. */
static bool share(itg_physics *physics, itg_proxy *proxy, uint64_t identity, const void *component) {
    proxy->data_key = itg_hash_pair(identity, proxy->source) | 1;
    itg_shared_shape *shared = itg_map_pointer(&physics->shared, proxy->data_key);
    if (!shared) {
        shared = itg_new(itg_shared_shape);
        *shared = (itg_shared_shape){proxy->source, build(physics->world, proxy->source, component)};
        itg_map_put(&physics->shared, proxy->data_key)->pointer = shared;
    }
    shared->users++;
    proxy->data = shared->data;
    return proxy->data != NULL;
}

void itg_source_release(itg_physics *physics, const itg_proxy *proxy) {
    itg_shared_shape *shared = proxy->data_key ? itg_map_pointer(&physics->shared, proxy->data_key) : NULL;
    if (shared && --shared->users == 0)
        itg_push(&physics->unused_shared, proxy->data_key);
}

void itg_sources_collect(itg_physics *physics) {
    itg_each (key, &physics->unused_shared) {
        itg_shared_shape *shared = itg_map_pointer(&physics->shared, *key);
        if (shared && shared->users == 0) {
            destroy(shared);
            itg_map_remove(&physics->shared, *key);
        }
    }
    physics->unused_shared.count = 0;
}

/* ---- Components ---- */

static itg_collider bare_collider(const itg_world *world, itg_node node) {
    if (itg_type_on(world, node, &itg_collider_type) == &itg_collider_type)
        return *(const itg_collider *)itg_get(world, node, &itg_collider_type);
    return *(const itg_collider *)itg_collider_type.defaults;
}

static bool read_brush(itg_physics *physics, itg_proxy *proxy, const itg_brush *brush) {
    proxy->collider = bare_collider(physics->world, proxy->node);
    proxy->collider.one_way = proxy->collider.one_way || brush->one_way;
    proxy->dimensions.z = brush->depth;
    if (!brush->solid && !proxy->collider.trigger)
        return false;

    share(physics, proxy, itg_hash_pair(brush->points, brush->mesh), brush);
    int count = ((const itg_prisms *)proxy->data)->list.count;
    proxy->convex = count == 1;
    return count > 0;
}

static bool read_tiles(itg_physics *physics, itg_proxy *proxy, const itg_tilemap *map) {
    proxy->collider = bare_collider(physics->world, proxy->node);
    proxy->dimensions.z = map->depth;
    proxy->grid = itg_tile_grid_of(itg_world_store(physics->world), map->tiles);
    proxy->solid = map->solid || proxy->collider.trigger;
    proxy->form = itg_hash_pair(map->tiles, proxy->solid);

    share(physics, proxy, itg_tile_shapes_key(physics->world, map), map);
    return proxy->grid->cell_count > 0 && (proxy->solid || itg_tile_shapes_have_one_way(proxy->data));
}

static bool read_collider(itg_physics *physics, itg_proxy *proxy, const void *component) {
    const itg_capsule_collider *capsule = component;
    const itg_mesh_collider *mesh = component;
    proxy->collider = *(const itg_collider *)component;
    proxy->convex = proxy->source != ITG_FROM_MESH;

    switch (proxy->source) {
    case ITG_FROM_BOX:
        proxy->dimensions = itg_scale(((const itg_box_collider *)component)->size, 0.5f);
        return true;
    case ITG_FROM_SPHERE:
        proxy->dimensions.x = ((const itg_sphere_collider *)component)->radius;
        return true;
    case ITG_FROM_CAPSULE:
        proxy->dimensions = itg_v3(capsule->radius, itg_max(capsule->height / 2 - capsule->radius, 0), 0);
        return true;
    case ITG_FROM_HULL:
        return share(physics, proxy, ((const itg_hull_collider *)component)->points, component);
    default:
        return share(physics, proxy,
                     mesh->model ? itg_hash_pair(model_version(physics->world, mesh), mesh->mesh)
                                 : itg_hash_pair(mesh->points, mesh->triangles),
                     component);
    }
}

bool itg_source_read(itg_physics *physics, itg_node node, itg_source source, itg_proxy *proxy) {
    static const itg_component_type *const types[ITG_SOURCE_LIMIT] = {
        [ITG_FROM_BOX] = &itg_box_collider_type,
        [ITG_FROM_SPHERE] = &itg_sphere_collider_type,
        [ITG_FROM_CAPSULE] = &itg_capsule_collider_type,
        [ITG_FROM_HULL] = &itg_hull_collider_type,
        [ITG_FROM_MESH] = &itg_mesh_collider_type,
        [ITG_FROM_BRUSH] = &itg_brush_type,
        [ITG_FROM_TILES] = &itg_tilemap_type,
    };
    const void *component = types[source] ? itg_get(physics->world, node, types[source]) : NULL;
    if (!component)
        return false;

    *proxy = (itg_proxy){.key = node.slot * ITG_SOURCE_LIMIT + source, .source = source, .node = node};
    bool collides = source == ITG_FROM_BRUSH   ? read_brush(physics, proxy, component)
                    : source == ITG_FROM_TILES ? read_tiles(physics, proxy, component)
                                               : read_collider(physics, proxy, component);
    if (!collides) {
        itg_source_release(physics, proxy);
        return false;
    }

    if (!proxy->collider.layer)
        proxy->collider.layer = physics->default_layer;
    itg_vec3 measures[] = {proxy->dimensions, proxy->collider.offset};
    proxy->form = itg_hash(measures, sizeof measures, proxy->form + proxy->data_key + source);
    return true;
}
