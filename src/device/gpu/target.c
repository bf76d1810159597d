/* Framebuffers: making, clearing, showing and reading them. */
#include "device/gpu/gl.h"

enum { PLAIN, MULTISAMPLED };

static bool attach_storage(const itg_gl *gl, itg_gpu_target *target, int which, int samples) {
    if (!target->framebuffers[which]) {
        gl->GenFramebuffers(1, &target->framebuffers[which]);
        gl->GenRenderbuffers(1, &target->storage[which]);
    }

    gl->BindRenderbuffer(GL_RENDERBUFFER, target->storage[which]);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, target->width, target->height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[which]);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target->storage[which]);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool itg_gpu_target_new(itg_gpu *gpu, int width, int height, int samples, itg_gpu_target *target, itg_error *error) {
    *target = (itg_gpu_target){width, height, 1};
    if (width > gpu->max_size || height > gpu->max_size || !attach_storage(&gpu->gl, target, PLAIN, 0)) {
        itg_gpu_target_free(gpu, target);
        return itg_fail(error, "the graphics device cannot draw %d by %d pixels", width, height);
    }

    for (samples = itg_mini(samples, gpu->max_samples); samples > 1 && target->samples <= 1; samples /= 2)
        if (attach_storage(&gpu->gl, target, MULTISAMPLED, samples))
            gpu->gl.GetIntegerv(GL_SAMPLES, &target->samples);
    target->samples = itg_maxi(target->samples, 1);
    return true;
}

void itg_gpu_target_free(itg_gpu *gpu, itg_gpu_target *target) {
    gpu->gl.DeleteFramebuffers(2, target->framebuffers);
    gpu->gl.DeleteRenderbuffers(2, target->storage);
    *target = (itg_gpu_target){0};
}

static void stop_clipping(itg_gpu *gpu) {
    gpu->gl.Disable(GL_SCISSOR_TEST);
    gpu->settled = false;
}

void itg_gpu_begin(itg_gpu *gpu, const itg_gpu_target *target, itg_color clear) {
    const itg_gl *gl = &gpu->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[target->samples > 1 ? MULTISAMPLED : PLAIN]);
    gl->Viewport(0, 0, target->width, target->height);
    gpu->target_height = target->height;

    stop_clipping(gpu);
    gl->ClearColor(clear.r, clear.g, clear.b, clear.a);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void copy(const itg_gl *gl, const itg_gpu_target *target, GLuint from, GLuint to) {
    int width = target->width, height = target->height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void resolve(itg_gpu *gpu, const itg_gpu_target *target) {
    stop_clipping(gpu);
    if (target->samples > 1)
        copy(&gpu->gl, target, target->framebuffers[MULTISAMPLED], target->framebuffers[PLAIN]);
}

/* Samples may be resolved only into their own format, which the window's need not be. */
void itg_gpu_copy_to_window(itg_gpu *gpu, const itg_gpu_target *target) {
    resolve(gpu, target);
    copy(&gpu->gl, target, target->framebuffers[PLAIN], 0);
}

static void unpremultiply(uint8_t *to, const uint8_t *from, int count) {
    memcpy(to, from, 4 * (size_t)count);
    for (uint8_t *pixel = to; pixel < to + 4 * count; pixel += 4)
        for (int channel = 0, alpha = pixel[3]; channel < 3 && alpha > 0 && alpha < 255; channel++)
            pixel[channel] = (uint8_t)itg_mini((pixel[channel] * 255 + alpha / 2) / alpha, 255);
}

void itg_gpu_read(itg_gpu *gpu, const itg_gpu_target *target, itg_image *image, int x, int y) {
    int width = itg_mini(target->width, image->width - x), height = itg_mini(target->height, image->height - y);
    itg_image upside_down = itg_image_new(width, height);
    resolve(gpu, target);
    gpu->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[PLAIN]);
    gpu->gl.ReadPixels(0, target->height - height, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels);

    for (int row = 0; row < height; row++)
        unpremultiply(itg_image_at(image, x, y + row), itg_image_at(&upside_down, 0, height - 1 - row), width);
    itg_image_free(&upside_down);
}
