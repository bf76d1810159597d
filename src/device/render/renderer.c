#include "device/render/renderer.h"

#include "device/render/passes.h"
#include "sim/navigation/navigation.h"
#include "sim/physics/debug.h"

/* A capture is drawn in pieces no larger than this, which bounds its memory on the device. */
enum { LARGEST_PIECE = 4096 };
/* The rows of texels in a light map. */
enum { WINDOW_LIGHT_ROWS = 240, CAPTURE_LIGHT_ROWS = 540 };

struct itg_renderer {
    itg_gpu *gpu;
    itg_canvas *canvas;
    itg_residents residents;
    itg_passes passes;
    itg_gpu_target target;
    itg_frame frame;
    itg_render_statistics statistics;
};

static bool take_device(itg_renderer *renderer, itg_gpu *gpu, itg_library *library, itg_error *error) {
    renderer->gpu = gpu;
    renderer->passes.effects = itg_effects_new(gpu, &renderer->residents);
    return itg_residents_start(&renderer->residents, gpu, library, error);
}

static void release_device(itg_renderer *renderer) {
    itg_residents_stop(&renderer->residents);
    itg_passes_free(&renderer->passes);
    itg_gpu_target_free(renderer->gpu, &renderer->target);
    itg_gpu_free(renderer->gpu);
}

itg_renderer *itg_renderer_new(itg_gl_getter getter, itg_library *library, itg_error *error) {
    itg_gpu *gpu = itg_gpu_new(getter, error);
    if (!gpu)
        return NULL;

    itg_renderer *renderer = itg_new(itg_renderer);
    renderer->canvas = itg_canvas_new(library);
    if (!take_device(renderer, gpu, library, error)) {
        itg_renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void itg_renderer_free(itg_renderer *renderer) {
    if (!renderer)
        return;

    release_device(renderer);
    itg_canvas_free(renderer->canvas);
    itg_free(renderer);
}

bool itg_renderer_renew(itg_renderer *renderer, itg_gl_getter getter, itg_library *library, itg_error *error) {
    itg_gpu *gpu = itg_gpu_new(getter, error);
    if (!gpu)
        return false;

    /* The new context will give out the same names again, so the old ones go before anything is made. */
    release_device(renderer);
    *renderer = (itg_renderer){.canvas = renderer->canvas};
    return take_device(renderer, gpu, library, error);
}

itg_canvas *itg_renderer_begin(itg_renderer *renderer, itg_frame frame) {
    renderer->frame = frame;
    renderer->statistics = (itg_render_statistics){0};
    renderer->passes.effects.draw_calls = renderer->passes.effects.triangles = 0;
    renderer->passes.shadow_maps.redrawn = 0;
    itg_residents_next_frame(&renderer->residents);
    itg_canvas_begin_frame(renderer->canvas, frame.width, frame.height);
    return renderer->canvas;
}

itg_render_statistics itg_renderer_statistics(const itg_renderer *renderer) {
    itg_render_statistics statistics = renderer->statistics;
    statistics.draw_calls = renderer->passes.effects.draw_calls;
    statistics.triangles = renderer->passes.effects.triangles;
    statistics.uploads = renderer->residents.uploads;
    statistics.solid_bytes = renderer->residents.slab_bytes;
    statistics.shadow_maps = renderer->passes.shadow_maps.redrawn;
    return statistics;
}

/* The target's top left shows the frame's pixel (x, y). */
static void draw_piece(itg_renderer *renderer, itg_passes_job job, int x, int y) {
    job.piece = (itg_rect){(float)x, (float)y, (float)job.target->width, (float)job.target->height};
    job.background = renderer->frame.background;
    job.frame_height = (float)renderer->frame.height;
    itg_passes_draw(&renderer->passes, &job);

    renderer->statistics.multisampling = job.target->samples;
    for (int i = 0; i < job.list->pass_count; i++)
        if (job.list->passes[i].lighting)
            renderer->statistics.scale = job.scale;
}

static itg_draw_list send_list(itg_renderer *renderer) {
    itg_draw_list list = itg_canvas_finish(renderer->canvas);
    itg_gpu_mesh_write(renderer->gpu, &renderer->passes.stream, list.vertices, list.vertex_count, list.indices,
                       list.index_count);
    itg_solids_send(&renderer->passes.solids, renderer->gpu, &list);
    return list;
}

static bool fit_target(itg_renderer *renderer, int width, int height, itg_error *error) {
    itg_gpu_target_def def = {width, height, renderer->frame.multisampling, ITG_GPU_COLOR};
    return itg_gpu_target_fit(renderer->gpu, &renderer->target, def, error);
}

void itg_renderer_show(itg_renderer *renderer) {
    itg_frame frame = renderer->frame;
    if (frame.width < 1 || frame.height < 1)
        return;

    /* Without multisampling, a target of our own would only cost a copy of the whole frame. */
    bool indirect = frame.multisampling > 1 && fit_target(renderer, frame.width, frame.height, NULL) &&
                    renderer->target.samples > 1;
    itg_gpu_target target = indirect ? renderer->target : itg_gpu_window(frame.width, frame.height);
    itg_draw_list list = send_list(renderer);
    itg_passes_job job = {&list, &target, .scale = frame.scale > 0 ? itg_min(frame.scale, 1) : 1,
                          .light_rows = WINDOW_LIGHT_ROWS, .lean = itg_gpu_is_software(renderer->gpu)};
    draw_piece(renderer, job, 0, 0);
    if (indirect)
        itg_gpu_copy_to_window(renderer->gpu, &target);
}

bool itg_renderer_capture(itg_renderer *renderer, itg_image *image, itg_error *error) {
    itg_frame frame = renderer->frame;
    int side = itg_mini(itg_gpu_max_size(renderer->gpu), LARGEST_PIECE);
    if (!itg_image_size_allowed(frame.width, frame.height, error) ||
        !fit_target(renderer, itg_mini(frame.width, side), itg_mini(frame.height, side), error))
        return false;

    *image = itg_image_new(frame.width, frame.height);
    itg_draw_list list = send_list(renderer);
    itg_passes_job job = {&list, &renderer->target, .scale = 1, .light_rows = CAPTURE_LIGHT_ROWS};
    for (int y = 0; y < frame.height; y += side) {
        for (int x = 0; x < frame.width; x += side) {
            draw_piece(renderer, job, x, y);
            itg_gpu_read(renderer->gpu, &renderer->target, image, x, y);
        }
    }
    return true;
}

itg_image itg_renderer_read_shown(itg_renderer *renderer) {
    itg_image image = itg_image_new(renderer->frame.width, renderer->frame.height);
    itg_gpu_target window = itg_gpu_window(image.width, image.height);
    itg_gpu_read(renderer->gpu, &window, &image, 0, 0);
    return image;
}

bool itg_renderer_screenshot(itg_renderer *renderer, const itg_world *world, const char *path, int width, int height,
                             itg_error *error) {
    if (!itg_image_size_allowed(width, height, error))
        return itg_fail_in(error, "%s", path);

    const itg_settings *settings = itg_world_settings(world);
    itg_frame frame = {width, height, settings->multisampling, settings->background};
    itg_canvas *canvas = itg_renderer_begin(renderer, frame);
    itg_draw_world(canvas, world, (itg_draw_options){.alpha = 1});
    itg_navigation_draw(world, canvas);
    itg_physics_draw(world, canvas);

    itg_image image = {0};
    bool saved = itg_renderer_capture(renderer, &image, error) && itg_image_save(&image, path, error);
    itg_image_free(&image);
    return saved;
}
