/* Moving, shadowed lights among casters on five layers, all in view. Run it with GALLIUM_NOOP=1 to leave out the
 * rasteriser. The time is the process's, on every thread, and covers the tick and the whole frame. */
#include "bench.h"

#include "core/base/hash.h"
#include "core/scene/world.h"
#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "integral/light.h"
#include "sim/content/brush.h"
#include "sim/content/camera.h"
#include "sim/content/layer.h"

#include <time.h>

enum { LIGHTS = 64, EDGES = 2000, LAYERS = 5, WIDTH = 1280, HEIGHT = 720, WARM_UP = 10, FRAMES = 200 };

#define VIEW_HEIGHT 27.0f
#define LAYER_GAP 1.5f

static itg_vec3 somewhere(itg_random *random, float z) {
    float half = VIEW_HEIGHT / 2, x = itg_random_range(random, -half, half) * WIDTH / HEIGHT;
    return itg_v3(x, itg_random_range(random, -half, half), z);
}

static void add_layer(itg_world *world, itg_random *random, int index) {
    static const itg_vec3 square[] = {{-0.4f, -0.4f, 0}, {0.4f, -0.4f, 0}, {0.4f, 0.4f, 0}, {-0.4f, 0.4f, 0}};
    itg_node layer = itg_spawn(world, ITG_NO_NODE, "layer");
    itg_set_position(world, layer, itg_v3(0, 0, -LAYER_GAP * (float)index));
    itg_attach(world, layer, &itg_layer_type);

    for (int i = 0; i < EDGES / LAYERS / ITG_COUNT(square); i++) {
        itg_node node = itg_spawn(world, layer, "caster");
        itg_set_position(world, node, somewhere(random, 0));
        itg_set_rotation(world, node, itg_quat_from_axis(itg_v3(0, 0, 1), itg_random_range(random, 0, 90)));
        itg_brush *brush = itg_attach(world, node, &itg_brush_type);
        brush->points = itg_store_put(itg_world_store(world), square, sizeof square);
        brush->solid = false;
    }
}

/* Each light is level with some layer, so it throws both kinds of shadow. */
static void build_scene(itg_world *world) {
    itg_random random = {5};
    itg_camera *camera = itg_attach(world, itg_spawn(world, ITG_NO_NODE, "camera"), &itg_camera_type);
    camera->height = VIEW_HEIGHT;
    for (int i = 0; i < LAYERS; i++)
        add_layer(world, &random, i);

    for (int i = 0; i < LIGHTS; i++) {
        itg_node node = itg_spawn(world, ITG_NO_NODE, "light");
        itg_set_position(world, node, somewhere(&random, -LAYER_GAP * (float)(i % LAYERS)));
        itg_light *light = itg_attach(world, node, &itg_light_type);
        light->radius = 8;
        light->intensity = 0.4f;
    }
}

static void move_lights(itg_world *world, int frame) {
    itg_components lights = itg_all(world, &itg_light_type);
    for (int i = 0; i < lights.count; i++) {
        itg_vec2 step = itg_scale2(itg_direction(3.0 * frame + 50.0 * i), 0.1f);
        itg_set_position(world, lights.nodes[i],
                         itg_add(itg_world_position(world, lights.nodes[i]), itg_v3(step.x, step.y, 0)));
    }
}

static bool run_frames(itg_engine *engine, itg_renderer *renderer, itg_error *error) {
    clock_t start = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        start = frame == 0 ? clock() : start;
        move_lights(engine->world, frame);
        if (!itg_world_step(engine->world, &(itg_input){0}, error))
            return false;

        itg_canvas *canvas = itg_renderer_begin(renderer, (itg_frame){WIDTH, HEIGHT, 1, {0, 0, 0, 1}});
        itg_draw_world(canvas, engine->world, (itg_draw_options){.alpha = 0.5f});
        itg_renderer_show(renderer);
    }

    itg_render_statistics statistics = itg_renderer_statistics(renderer);
    printf("{\"workload\":\"lights\",\"peer\":\"%s\",\"ms\":%.2f,\"draw_calls\":%d,\"check\":%d}\n", BENCH_PEER,
           (double)(clock() - start) / CLOCKS_PER_SEC * 1e3 / FRAMES, statistics.draw_calls, statistics.triangles);
    return true;
}

bool bench_lights(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    itg_platform *platform = itg_platform_open((itg_platform_def){.headless = true}, error);
    bool ok = platform && itg_platform_need_graphics(platform, error);
    itg_renderer *renderer = ok ? itg_renderer_new(itg_platform_gl_function, engine->library, error) : NULL;
    if (renderer)
        build_scene(engine->world);

    ok = renderer && run_frames(engine, renderer, error);
    itg_renderer_free(renderer);
    itg_platform_close(platform);
    itg_engine_close(engine);
    return ok;
}
