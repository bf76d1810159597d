/* The peers' characters as a game would have them: a node for each bone, a model with a skin, and an animator. An
 * update is a whole tick, and then each character's posed vertices. */
#include "window.h"

#include "core/assets/clip.h"
#include "core/assets/model.h"
#include "integral/animation.h"
#include "peers/physics/workloads.h"

enum { BONES = 20, KEYS = 4, ROWS = 100, COLUMNS = 5, VERTICES = ROWS * COLUMNS, INDICES = 6 * 99 * 4 };

#define BONE_LENGTH 0.1f

typedef struct {
    itg_node top, tip;
} character;

typedef ITG_ARRAY(character) cast;
typedef char bone_name[8];

static void provide(itg_library *library, const char *path, itg_buffer *bytes) {
    itg_library_provide(library, path, bytes->items, (size_t)bytes->count);
    itg_array_free(bytes);
}

static void provide_clip(itg_library *library, const char *const *bones) {
    json_t *file = itg_clip_json(1, ITG_LOOP_REPEAT);
    json_object_set_new(file, "wrap", json_true());
    for (int bone = 0; bone < BONES; bone++) {
        json_t *track = itg_clip_add_track(file, bones[bone], "rotation", ITG_KEY_LINEAR);
        for (int key = 0; key < KEYS; key++) {
            float q[4] = {0, 0, 0, 1};
            for (int i = 0; i < 3; i++)
                q[i] = (float)uniform(-0.15, 0.15);
            itg_track_add_key(track, (float)key / KEYS, 4, q, NULL, NULL);
        }
    }

    itg_buffer text = {0};
    itg_print_clip(&text, file);
    provide(library, "sway.clip.json", &text);
    json_decref(file);
}

typedef struct {
    itg_vec3 positions[VERTICES], normals[VERTICES];
    itg_vec2 uvs[VERTICES];
    uint16_t joints[VERTICES][4];
    float weights[VERTICES][4];
    uint32_t indices[INDICES];
} ribbon;

static void shape_ribbon(ribbon *mesh) {
    uint32_t *index = mesh->indices;
    for (int i = 0; i < VERTICES; i++) {
        int row = i / COLUMNS, column = i % COLUMNS, first = itg_mini(itg_maxi(row / 5 - 2, 0), 16);
        mesh->positions[i] = itg_v3((float)(0.1 * column - 0.2), (float)(0.02 * row), 0);
        mesh->normals[i] = itg_v3(0, 0, 1);
        mesh->uvs[i] = itg_v2((float)column / COLUMNS, (float)row / ROWS);
        for (int j = 0; j < 4; j++) { /* the heaviest first */
            mesh->joints[i][j] = (uint16_t)(first + (int[]){1, 2, 0, 3}[j]);
            mesh->weights[i][j] = j < 2 ? 0.375f : 0.125f;
        }
        for (int j = 0; j < 6 && column < COLUMNS - 1 && row < ROWS - 1; j++)
            *index++ = (uint32_t)(i + (int[]){0, 1, 5, 1, 6, 5}[j]);
    }
}

static void provide_model(itg_library *library, const char *const *bones) {
    ribbon *shape = itg_new(ribbon);
    shape_ribbon(shape);
    itg_affine binds[BONES];
    for (int i = 0; i < BONES; i++)
        binds[i] = (itg_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -BONE_LENGTH * (float)i, 0}};

    itg_model_material material = itg_model_material_default();
    material.name = "texels";
    material.double_sided = true;
    material.maps[ITG_MAP_COLOR].image = BENCH_TEXTURE;
    material.maps[ITG_MAP_COLOR].filter = ITG_FILTER_NEAREST;
    itg_model_mesh mesh = {"ribbon",
                           VERTICES,
                           INDICES,
                           1,
                           .positions = shape->positions,
                           .normals = shape->normals,
                           .indices = shape->indices,
                           .parts = &(itg_model_part){0, INDICES, 0},
                           .uvs = {shape->uvs},
                           .joints = shape->joints,
                           .weights = shape->weights};
    itg_model model = {&mesh, &material, &(itg_model_skin){"chain", BONES, bones, binds}, 1, 1, 1};
    itg_buffer data = {0}, text = {0};
    itg_model_write_data(&model, &data);
    itg_model_write(&model, "ribbon.bin", &data, &text);
    provide(library, "ribbon.bin", &data);
    provide(library, "ribbon.model.json", &text);
    itg_free(shape);
}

static bool add_character(itg_world *world, const char *const *bones, cast *characters, itg_error *error) {
    double depth = uniform(20, 30), x = uniform(-0.9, 0.9) * depth, y = uniform(-0.5, 0.5) * depth;
    json_t *description = json_pack("{s[fff] s{ss} s{} s{}}", "position", x, y, -depth, "model", "file",
                                    "ribbon.model.json", "skin", "animator");
    itg_node top = itg_spawn_described(world, ITG_NO_NODE, description, error), bone = top;
    json_decref(description);
    for (int i = 0; top.slot && i < BONES; i++) {
        bone = itg_spawn(world, bone, bones[i]);
        itg_set_position(world, bone, itg_v3(0, i > 0 ? BONE_LENGTH : 0, 0));
    }

    itg_push(characters, (character){top, bone});
    return top.slot &&
           itg_animator_play(world, top, "sway.clip.json", (itg_play_options){.from = (float)uniform(0, 1)}, error);
}

static bool build(void *characters, itg_engine *engine, itg_error *error) {
    bone_name names[BONES];
    const char *bones[BONES];
    for (int i = 0; i < BONES; i++) {
        snprintf(names[i], sizeof names[i], "bone%d", i);
        bones[i] = names[i];
    }

    bench_add_3d_camera(engine->world);
    provide_clip(engine->library, bones);
    provide_model(engine->library, bones);
    for (int i = 0; i < scaled(200, 1); i++)
        if (!add_character(engine->world, bones, characters, error))
            return false;
    return true;
}

static bool skin_all(void *context, itg_engine *engine, itg_error *error) {
    const cast *characters = context;
    itg_each (one, characters)
        if (itg_pose_mesh(engine->world, one->top).vertex_count != VERTICES)
            return itg_fail(error, "a character has no posed mesh");
    return true;
}

static double sum_of_heights(void *context, itg_engine *engine) {
    const cast *characters = context;
    const itg_world *world = engine->world;
    double sum = 0;
    itg_each (one, characters)
        sum += itg_world_position(world, one->tip).y - itg_world_position(world, one->top).y;
    return sum;
}

bool bench_skinning(itg_error *error) {
    cast characters = {0};
    bench_scene scene = {"skinning", &characters, build, .after_tick = skin_all, .check = sum_of_heights};
    bool ok = bench_in_window(&scene, error);
    itg_array_free(&characters);
    return ok;
}
