/* Static models, each a node with a mesh of its own, read from a model file as a game's are. */
#include "window.h"

#include "core/scene/world.h"
#include "peers/physics/workloads.h"
#include "sim/content/model.h"

#define FILE_NAME "quads" ITG_MODEL_SUFFIX
#define DATA_NAME "quads.bin"

typedef struct {
    char name[16];
    itg_vec3 origin, corners[4];
} quad;

static const itg_vec2 uvs[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static quad make_quad(int index) {
    quad q;
    snprintf(q.name, sizeof q.name, "%d", index);
    double distance = uniform(50, 100), x = uniform(-0.9, 0.9) * distance, y = uniform(-0.5, 0.5) * distance;
    q.origin = itg_v3((float)x, (float)y, (float)-distance);
    for (int i = 0; i < 4; i++) {
        q.corners[i].x = (float)((2 * uvs[i].x - 1) * uniform(0.3, 0.5));
        q.corners[i].y = (float)((1 - 2 * uvs[i].y) * uniform(0.3, 0.5));
        q.corners[i].z = (float)uniform(-0.2, 0.2);
    }
    return q;
}

static void provide_model(itg_library *library, const quad *quads, int count) {
    static const itg_vec3 normals[] = {{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {0, 0, -1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const itg_model_part part = {0, 6, 0};
    itg_model_mesh *meshes = itg_new_array(itg_model_mesh, count);
    for (int i = 0; i < count; i++)
        meshes[i] =
            (itg_model_mesh){quads[i].name, 4, 6, 1, 0, quads[i].corners, normals, indices, &part, .uvs = {uvs}};

    itg_model_material material = itg_model_material_default();
    material.name = "paper";
    material.double_sided = true;
    material.maps[ITG_MAP_COLOR].image = BENCH_TEXTURE;
    material.maps[ITG_MAP_COLOR].filter = ITG_FILTER_NEAREST;

    itg_model model = {meshes, &material, .mesh_count = count, .material_count = 1};
    itg_buffer data = {0}, text = {0};
    itg_model_write_data(&model, &data);
    itg_model_write(&model, DATA_NAME, &data, &text);
    itg_library_provide(library, DATA_NAME, data.items, (size_t)data.count);
    itg_library_provide(library, FILE_NAME, text.items, (size_t)text.count);
    itg_array_free(&data);
    itg_array_free(&text);
    itg_free(meshes);
}

static bool build(void *context, itg_engine *engine, itg_error *error) {
    (void)context;
    itg_world *world = engine->world;
    int count = scaled(10000, 1);
    quad *quads = itg_new_array(quad, count);
    for (int i = 0; i < count; i++)
        quads[i] = make_quad(i);
    provide_model(engine->library, quads, count);

    bench_add_3d_camera(world);
    for (int i = 0; i < count; i++) {
        itg_node node = itg_spawn(world, ITG_NO_NODE, "model");
        itg_set_position(world, node, quads[i].origin);
        itg_node_model *model = itg_attach(world, node, &itg_model_type);
        model->file = itg_store_put_text(itg_world_store(world), FILE_NAME);
        model->mesh = itg_store_put_text(itg_world_store(world), quads[i].name);
    }
    itg_free(quads);
    return itg_model_latest(engine->library, FILE_NAME, error) != NULL;
}

static double sum_distances(void *context, itg_engine *engine) {
    (void)context;
    itg_components all = itg_all(engine->world, &itg_model_type);
    double sum = 0;
    for (int i = 0; i < all.count; i++)
        sum -= itg_world_position(engine->world, all.nodes[i]).z;
    return sum;
}

bool bench_models(itg_error *error) {
    return bench_in_window(&(bench_scene){"models", .build = build, .check = sum_distances}, error);
}
