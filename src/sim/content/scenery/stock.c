#include "sim/content/scenery/stock.h"

#include "core/scene/world.h"

enum { FEW_MESHES = 256 };

static void release_slabs(itg_stocked *stocked) {
    itg_slab_release(stocked->vertices);
    itg_slab_release(stocked->indices);
    stocked->vertices = stocked->indices = NULL;
}

static bool drop_unused(void *pointer, const void *context) {
    (void)context;
    itg_stocked *stocked = pointer;
    if (stocked->users > 0)
        return false;

    release_slabs(stocked);
    itg_made_mesh_free(&stocked->made);
    itg_mesh_tree_free(stocked->tree);
    itg_array_free(&stocked->extremes);
    itg_free(stocked);
    return true;
}

void itg_stock_free(itg_stock *stock) {
    itg_map_drop(&stock->meshes, drop_unused, NULL);
    assert(stock->meshes.count == 0);
    itg_map_free(&stock->meshes);
    itg_map_free(&stock->index_by_name);
}

void itg_stock_trim(itg_stock *stock) {
    if (stock->meshes.count < 2 * stock->kept + FEW_MESHES)
        return;

    /* Counting what has just gone lets the meshes that only queries use outgrow the limit, and stay. */
    int before = stock->meshes.count;
    itg_map_drop(&stock->meshes, drop_unused, NULL);
    itg_map_clear(&stock->index_by_name);
    stock->kept = itg_maxi(stock->meshes.count, before / 2);
}

static itg_stocked *stocked_at(itg_stock *stock, uint64_t key) {
    itg_map_entry *entry = itg_map_put(&stock->meshes, key | 1);
    if (!entry->pointer) {
        entry->pointer = itg_new(itg_stocked);
        ((itg_stocked *)entry->pointer)->key = key;
    }
    return entry->pointer;
}

/* A file may have a mesh for each of a level's nodes, so they are not searched one by one. */
static const itg_model_mesh *find_mesh(itg_stock *stock, const itg_model *model, itg_blob version, const char *name,
                                       itg_error *error) {
    if (!itg_map_find(&stock->index_by_name, version | 1)) {
        itg_map_put(&stock->index_by_name, version | 1);
        for (int i = 0; i < model->mesh_count; i++)
            itg_map_put(&stock->index_by_name, itg_hash_pair(version, itg_name(model->meshes[i].name)) | 1)->number = i;
    }

    int index = itg_map_number(&stock->index_by_name, itg_hash_pair(version, itg_name(name)) | 1, -1);
    return *name && index >= 0 ? &model->meshes[index] : itg_model_find_mesh(model, name, error);
}

static itg_stocked *stock_shape(itg_stock *stock, const itg_node_model *model) {
    float recipe[] = {(float)model->shape, (float)model->steps, model->size.x, model->size.y, model->size.z};
    itg_stocked *stocked = stocked_at(stock, itg_hash(recipe, sizeof recipe, 0));
    if (!stocked->mesh.positions) {
        itg_make_shape(&stocked->made, model);
        stocked->mesh = itg_made_mesh_view(&stocked->made);
    }
    return stocked;
}

itg_stocked *itg_stock_model(itg_stock *stock, const itg_world *world, const itg_node_model *model, itg_blob version,
                             itg_error *error) {
    if (!model->file)
        return stock_shape(stock, model);

    const char *path = itg_text(world, model->file);
    const itg_model *file =
        version == ITG_MISSING ? NULL : itg_model_from(itg_world_library(world), version, path, error);
    const itg_model_mesh *mesh = file ? find_mesh(stock, file, version, itg_text(world, model->mesh), error) : NULL;
    if (file && !mesh)
        itg_error_prefix(error, "%s", path);
    if (!mesh)
        return NULL;

    /* The version may have been swept and read again since this was stocked. */
    itg_stocked *stocked = stocked_at(stock, itg_hash_pair(version, (uint64_t)(mesh - file->meshes)));
    stocked->mesh = *mesh;
    stocked->model = file;
    return stocked;
}

itg_stocked *itg_stock_brush(itg_stock *stock, const itg_world *world, const itg_brush *brush,
                             const itg_affine *mapping) {
    const itg_brush_mesh *shape = itg_brush_shape(itg_world_store(world), brush);
    if (shape->face_count == 0)
        return NULL;

    uint64_t key = itg_hash(&brush->depth, sizeof brush->depth, itg_hash_pair(brush->points, brush->mesh));
    itg_stocked *stocked = stocked_at(stock, itg_hash(mapping, sizeof *mapping, key));
    if (!stocked->mesh.positions) {
        itg_make_prism(&stocked->made, shape, NULL, brush->depth, mapping);
        stocked->mesh = itg_made_mesh_view(&stocked->made);
    }
    return stocked;
}

void itg_stock_fill_slabs(itg_stock *stock, itg_stocked *stocked) {
    if (stocked->vertices)
        return;

    const itg_model_mesh *mesh = &stocked->mesh;
    itg_solid_instance plain = itg_solid_instance_at(&ITG_AFFINE_IDENTITY, itg_v3(1, 1, 1), 1);
    stocked->vertices = itg_stock_new_slab(stock);
    itg_solid_vertices(mesh, 0, mesh->vertex_count, &plain,
                       itg_slab_edit(stocked->vertices, 0, mesh->vertex_count * (int)sizeof(itg_solid_vertex), 1));

    int size = mesh->index_count * (int)sizeof *mesh->indices;
    stocked->indices = itg_stock_new_slab(stock);
    memcpy(itg_slab_edit(stocked->indices, 0, size, 1), mesh->indices, (size_t)size);
}

void itg_stocked_release(itg_stocked *stocked) {
    if (stocked && --stocked->users == 0)
        release_slabs(stocked);
}
