#include "window.h"

#include "core/base/file.h"
#include "core/base/process.h"
#include "core/scene/world.h"
#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "peers/physics/workloads.h"
#include "sim/content/camera.h"

enum { WIDTH = 640, HEIGHT = 360, FRAMES = 35, WARM_UP = 5 };

/* Set only in the runs under Xvfb. */
#define INNER_RUN "BENCH_IN_WINDOW"

void bench_add_3d_camera(itg_world *world) {
    itg_camera *camera = itg_attach(world, itg_spawn(world, ITG_NO_NODE, "camera"), &itg_camera_type);
    camera->fov = 60;
    camera->near_plane = 1;
    camera->far_plane = 200;
}

static void provide_texture(itg_library *library) {
    itg_image image = itg_image_new(4, 4);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            memcpy(itg_image_at(&image, x, y), (uint8_t[]){255, (uint8_t)(85 * x), (uint8_t)(85 * y), 255}, 4);

    itg_buffer png = {0};
    itg_image_encode(&image, &png);
    itg_library_provide(library, BENCH_TEXTURE, png.items, (size_t)png.count);
    itg_array_free(&png);
    itg_image_free(&image);
}

bool bench_add_script(itg_engine *engine, const char *name, itg_error *error) {
    char file[64];
    snprintf(file, sizeof file, "%s.lua", name);
    itg_buffer text = {0};
    if (!itg_file_read(itg_path_join("bench/scripts", file).text, &text, error))
        return false;
    itg_library_provide(engine->library, file, text.items, (size_t)text.count);
    itg_array_free(&text);

    json_t *description = json_pack("{s{ss s{si}}}", "script", "file", file, "props", "scale", scaled(1, 1));
    itg_node node = itg_spawn_described(engine->world, ITG_NO_NODE, description, error);
    json_decref(description);
    return node.slot != 0;
}

double bench_script_check(void *context, itg_engine *engine) {
    (void)context;
    itg_node node = itg_first_child(engine->world, ITG_NO_NODE);
    itg_send(engine->world, (itg_event){.name = itg_intern(engine->world, "report"), .target = node});
    return strtod(itg_node_name(engine->world, node), NULL);
}

typedef struct {
    const bench_scene *scene;
    itg_engine *engine;
    itg_platform *platform;
    itg_renderer *renderer;
    Stopwatch frames, updates;
} session;

static void draw(const session *s) {
    itg_canvas *canvas = itg_renderer_begin(s->renderer, (itg_frame){WIDTH, HEIGHT, 1, {0, 0, 0, 1}});
    itg_draw_world(canvas, s->engine->world, (itg_draw_options){.alpha = 1});
    itg_renderer_show(s->renderer);
}

static bool run_frame(session *s, itg_error *error) {
    double start = itg_clock();
    for (itg_device_event event; itg_platform_poll(s->platform, &event);)
        continue;

    double polled = itg_clock();
    if (!itg_game_tick(s->engine->game, &(itg_input){0}, error) ||
        (s->scene->after_tick && !s->scene->after_tick(s->scene->context, s->engine, error)))
        return false;
    s->updates.laps[s->updates.count++] = (itg_clock() - polled) * 1e3;

    draw(s);
    itg_platform_present(s->platform);
    s->frames.laps[s->frames.count++] = (itg_clock() - start) * 1e3;
    return true;
}

/* The last frame is drawn once more, as a swap leaves nothing to read. */
static bool report(const session *s, itg_error *error) {
    draw(s);
    itg_image picture = itg_renderer_read_shown(s->renderer);
    int lit = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        lit += picture.pixels[4 * i] > 127;

    printf("{\"workload\":\"%s\",\"peer\":\"%s\",\"ms\":%.3f,\"check\":%.2f,\"lit\":%d,\"update_ms\":%.3f}\n",
           s->scene->name, BENCH_PEER, median_ms(s->frames, WARM_UP), s->scene->check(s->scene->context, s->engine),
           lit, median_ms(s->updates, WARM_UP));

    const char *folder = getenv("SHOT");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-%s.png", folder ? folder : "", s->scene->name, BENCH_PEER);
    bool saved = !folder || !*folder || itg_image_save(&picture, path, error);
    itg_image_free(&picture);
    return saved;
}

bool bench_run_scene(const bench_scene *scene, itg_error *error) {
    itg_registry *registry = itg_standard_registry();
    if (scene->system)
        itg_register_system(registry, scene->system);
    session s = {scene, bench_open_engine_with(registry, error)};
    if (!s.engine)
        return false;

    itg_provide(s.engine->world, BENCH_CONTEXT, scene->context);
    provide_texture(s.engine->library);
    s.platform = itg_platform_open((itg_platform_def){.title = scene->name, .width = WIDTH, .height = HEIGHT}, error);
    s.renderer = s.platform ? itg_renderer_new(itg_platform_gl_function, s.engine->library, error) : NULL;
    bool ok = s.renderer && scene->build(scene->context, s.engine, error);
    for (int frame = 1; ok && frame <= FRAMES; frame++)
        ok = run_frame(&s, error);
    ok = ok && report(&s, error);

    itg_renderer_free(s.renderer);
    itg_platform_close(s.platform);
    itg_engine_close(s.engine);
    return ok;
}

bool bench_is_under_xvfb(void) {
    return getenv(INNER_RUN) != NULL;
}

bool bench_run_under_xvfb(const char *name, const char *settings, bench_line *line, itg_error *error) {
    char command[512];
    itg_path self = itg_own_program();
    if (!self.text[0] || setenv("BENCH_PROGRAM", self.text, 1) != 0)
        return itg_fail(error, "it cannot find its own program");

    snprintf(command, sizeof command,
             "%s " INNER_RUN "=1 LP_NUM_THREADS=0 GALLIUM_THREAD=0 DRI_PRIME=0 SDL_VIDEODRIVER=x11 "
             "xvfb-run -a -s '-screen 0 800x600x24 -noreset' \"$BENCH_PROGRAM\" %s",
             settings, name);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c) */
    if (!output)
        return itg_fail(error, "no shell could be started");

    bool found = false;
    while (!found && fgets(line->text, sizeof line->text, output))
        found = line->text[0] == '{';
    return (pclose(output) == 0 && found) ||
           itg_fail(error, "it failed under xvfb-run, from the packages xvfb and xauth");
}

void bench_print_joined(const bench_line *line, const char *field, const bench_line *other) {
    const char *ms = strstr(other->text, "\"ms\":") + strlen("\"ms\":");
    printf("%.*s,\"%s\":%.*s}\n", (int)strcspn(line->text, "}"), line->text, field, (int)strcspn(ms, ","), ms);
}

bool bench_in_window(const bench_scene *scene, itg_error *error) {
    if (bench_is_under_xvfb())
        return bench_run_scene(scene, error);

    bench_line whole, no_gpu;
    if (!bench_run_under_xvfb(scene->name, "", &whole, error) ||
        !bench_run_under_xvfb(scene->name, "SHOT= GALLIUM_NOOP=1", &no_gpu, error))
        return false;
    bench_print_joined(&whole, "no_gpu_ms", &no_gpu);
    return true;
}
