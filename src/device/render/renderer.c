#include "device/render/renderer.h"

#include "device/render/residents.h"
#include "device/render/uniforms.h"
#include "sim/physics/debug.h"

/* A capture is drawn in pieces no larger than this, which bounds its memory on the device. */
enum { LARGEST_PIECE = 4096 };

struct itg_renderer {
    itg_gpu *gpu;
    itg_canvas *canvas;
    itg_residents residents;
    itg_gpu_mesh stream; /* the draw list's own triangles */
    itg_gpu_target target;
    int samples_asked; /* for that target */
    itg_frame frame;
    itg_render_statistics statistics;
};

itg_renderer *itg_renderer_new(itg_gl_getter getter, itg_library *library, itg_error *error) {
    itg_gpu *gpu = itg_gpu_new(getter, error);
    if (!gpu)
        return NULL;

    itg_renderer *renderer = itg_new(itg_renderer);
    renderer->gpu = gpu;
    renderer->canvas = itg_canvas_new(library);
    if (!itg_residents_start(&renderer->residents, gpu, library, error)) {
        itg_renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void itg_renderer_free(itg_renderer *renderer) {
    if (!renderer)
        return;

    itg_residents_stop(&renderer->residents);
    itg_gpu_mesh_free(renderer->gpu, &renderer->stream);
    itg_gpu_target_free(renderer->gpu, &renderer->target);
    itg_gpu_free(renderer->gpu);
    itg_canvas_free(renderer->canvas);
    itg_free(renderer);
}

itg_canvas *itg_renderer_begin(itg_renderer *renderer, itg_frame frame) {
    renderer->frame = frame;
    renderer->statistics = (itg_render_statistics){0};
    itg_residents_next_frame(&renderer->residents);
    itg_canvas_begin_frame(renderer->canvas, frame.width, frame.height);
    return renderer->canvas;
}

itg_render_statistics itg_renderer_statistics(const itg_renderer *renderer) {
    itg_render_statistics statistics = renderer->statistics;
    statistics.uploads = renderer->residents.uploads;
    return statistics;
}

static void draw_batch(itg_renderer *renderer, const itg_draw_list *list, const itg_batch *batch, itg_rect piece) {
    const itg_material *material = &batch->material;
    itg_rect clip = itg_rect_overlap(material->clip, piece);
    if (clip.width == 0 || clip.height == 0)
        return;

    itg_residents *residents = &renderer->residents;
    const itg_uniforms uniforms = itg_batch_uniforms(list, batch, piece);
    itg_gpu_call call = {
        .program = itg_resident_program(residents, material),
        .uniforms = uniforms.values,
        .uniform_count = ITG_UNIFORM_COUNT,
        .texture = itg_resident_texture(residents, material->texture),
        .sampling = material->texture ? material->texture->sampling : (itg_sampling){0},
        .blend = material->blend,
        .clip = {clip.x - piece.x, clip.y - piece.y, clip.width, clip.height},
        .mesh = batch->mesh_use < 0 ? renderer->stream
                                    : itg_resident_mesh(residents, list->mesh_uses[batch->mesh_use].mesh),
        .first_index = batch->first_index,
        .index_count = batch->index_count,
    };
    itg_gpu_draw(renderer->gpu, &call);
    renderer->statistics.draw_calls++;
    renderer->statistics.triangles += batch->index_count / 3;
}

/* The target's top left shows the frame's pixel (x, y). */
static void draw_piece(itg_renderer *renderer, const itg_draw_list *list, const itg_gpu_target *target, int x, int y) {
    itg_gpu_begin(renderer->gpu, target, itg_premultiplied(renderer->frame.background));
    itg_rect piece = {(float)x, (float)y, (float)target->width, (float)target->height};
    for (int i = 0; i < list->batch_count; i++)
        draw_batch(renderer, list, &list->batches[i], piece);
    renderer->statistics.multisampling = target->samples;
}

static itg_draw_list send_list(itg_renderer *renderer) {
    itg_draw_list list = itg_canvas_finish(renderer->canvas);
    itg_gpu_mesh_write(renderer->gpu, &renderer->stream, list.vertices, list.vertex_count, list.indices,
                       list.index_count);
    return list;
}

static bool fit_target(itg_renderer *renderer, int width, int height, itg_error *error) {
    int samples = renderer->frame.multisampling;
    if (renderer->target.width == width && renderer->target.height == height && renderer->samples_asked == samples)
        return true;

    renderer->samples_asked = samples;
    itg_gpu_target_free(renderer->gpu, &renderer->target);
    return itg_gpu_target_new(renderer->gpu, width, height, samples, &renderer->target, error);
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
    draw_piece(renderer, &list, &target, 0, 0);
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
    for (int y = 0; y < frame.height; y += side) {
        for (int x = 0; x < frame.width; x += side) {
            draw_piece(renderer, &list, &renderer->target, x, y);
            itg_gpu_read(renderer->gpu, &renderer->target, image, x, y);
        }
    }
    return true;
}

bool itg_renderer_screenshot(itg_renderer *renderer, const itg_world *world, const char *path, int width, int height,
                             itg_error *error) {
    if (!itg_image_size_allowed(width, height, error))
        return itg_fail_in(error, "%s", path);

    const itg_settings *settings = itg_world_settings(world);
    itg_frame frame = {width, height, settings->multisampling, settings->background};
    itg_canvas *canvas = itg_renderer_begin(renderer, frame);
    itg_draw_world(canvas, world, (itg_draw_options){.alpha = 1});
    itg_physics_draw(world, canvas);

    itg_image image = {0};
    bool saved = itg_renderer_capture(renderer, &image, error) && itg_image_save(&image, path, error);
    itg_image_free(&image);
    return saved;
}
