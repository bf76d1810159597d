/* Framebuffers: making, clearing, showing and reading them. */
#include "device/gpu/gl.h"

enum { PLAIN, MULTISAMPLED };

typedef struct {
    GLenum sized, channels, type;
} gl_format;

static const gl_format formats[] = {
    [ITG_GPU_COLOR] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [ITG_GPU_HDR] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [ITG_GPU_MASK] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [ITG_GPU_NO_COLOR] = {0},
};

static const gl_format depth_format = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};

static void attach_texture(const itg_gl *gl, const itg_gpu_target *target, itg_gpu_texture *texture, gl_format format,
                           GLenum attachment) {
    if (!texture->name)
        gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format.sized, target->width, target->height, 0, format.channels,
                   format.type, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture->name, 0);
}

static bool attach_textures(const itg_gl *gl, itg_gpu_target *target, gl_format format) {
    if (!target->framebuffers[PLAIN])
        gl->GenFramebuffers(1, &target->framebuffers[PLAIN]);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[PLAIN]);

    if (target->asked.format == ITG_GPU_NO_COLOR) {
        gl->DrawBuffers(1, (GLenum[]){GL_NONE});
        gl->ReadBuffer(GL_NONE);
    } else {
        attach_texture(gl, target, &target->texture, format, GL_COLOR_ATTACHMENT0);
    }
    if (target->asked.has_depth)
        attach_texture(gl, target, &target->depth, depth_format, GL_DEPTH_ATTACHMENT);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool attach_samples(const itg_gl *gl, itg_gpu_target *target, gl_format format, int samples) {
    if (!target->framebuffers[MULTISAMPLED]) {
        gl->GenFramebuffers(1, &target->framebuffers[MULTISAMPLED]);
        gl->GenRenderbuffers(2, target->sample_storage);
    }

    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[MULTISAMPLED]);
    for (int depth = 0; depth <= (target->asked.has_depth != 0); depth++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, target->sample_storage[depth]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, depth ? depth_format.sized : format.sized,
                                           target->width, target->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                    target->sample_storage[depth]);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_storage(const itg_gpu *gpu, itg_gpu_target *target, gl_format format) {
    if (!attach_textures(&gpu->gl, target, format))
        return false;

    for (int samples = itg_mini(target->asked.samples, gpu->max_samples); samples > 1 && target->samples <= 1;
         samples /= 2)
        if (attach_samples(&gpu->gl, target, format, samples))
            gpu->gl.GetIntegerv(GL_SAMPLES, &target->samples);
    target->samples = itg_maxi(target->samples, 1);
    return true;
}

bool itg_gpu_target_fit(itg_gpu *gpu, itg_gpu_target *target, itg_gpu_target_def def, itg_error *error) {
    if (target->framebuffers[PLAIN] && memcmp(&target->asked, &def, sizeof def) == 0)
        return true;

    itg_gpu_target_free(gpu, target);
    *target = (itg_gpu_target){def.width, def.height, 1, .asked = def};
    if (def.width <= gpu->max_size && def.height <= gpu->max_size &&
        (make_storage(gpu, target, formats[def.format]) || make_storage(gpu, target, formats[ITG_GPU_COLOR])))
        return true;

    itg_gpu_target_free(gpu, target);
    return itg_fail(error, "the graphics device cannot draw %d by %d pixels", def.width, def.height);
}

void itg_gpu_target_free(itg_gpu *gpu, itg_gpu_target *target) {
    gpu->gl.DeleteFramebuffers(2, target->framebuffers);
    gpu->gl.DeleteRenderbuffers(2, target->sample_storage);
    itg_gpu_texture_free(gpu, &target->depth);
    itg_gpu_texture_free(gpu, &target->texture);
    *target = (itg_gpu_target){0};
}

static void stop_clipping(itg_gpu *gpu) {
    gpu->gl.Disable(GL_SCISSOR_TEST);
    gpu->settled = false;
}

void itg_gpu_resume(itg_gpu *gpu, const itg_gpu_target *target) {
    gpu->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[target->samples > 1 ? MULTISAMPLED : PLAIN]);
    gpu->gl.Viewport(0, 0, target->width, target->height);
    gpu->target_size = itg_v2((float)target->width, (float)target->height);
    stop_clipping(gpu);
}

static GLbitfield buffers_of(const itg_gpu_target *target) {
    return GL_COLOR_BUFFER_BIT | (target->depth.name ? GL_DEPTH_BUFFER_BIT : 0);
}

void itg_gpu_begin(itg_gpu *gpu, const itg_gpu_target *target, itg_color clear) {
    itg_gpu_resume(gpu, target);
    gpu->gl.ClearColor(clear.r, clear.g, clear.b, clear.a);
    gpu->gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gpu->gl.DepthMask(GL_TRUE);
    gpu->gl.Clear(buffers_of(target));
}

void itg_gpu_narrow(itg_gpu *gpu, itg_rect pixels) {
    gpu->gl.Viewport((int)pixels.x, (int)pixels.y, (int)pixels.width, (int)pixels.height);
}

itg_vec2 itg_gpu_drawing_size(const itg_gpu *gpu) {
    return gpu->target_size;
}

static void copy(const itg_gl *gl, const itg_gpu_target *target, GLuint from, GLuint to) {
    int width = target->width, height = target->height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, to ? buffers_of(target) : GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
}

void itg_gpu_resolve(itg_gpu *gpu, const itg_gpu_target *target) {
    stop_clipping(gpu);
    if (target->samples > 1)
        copy(&gpu->gl, target, target->framebuffers[MULTISAMPLED], target->framebuffers[PLAIN]);
}

/* Samples may be resolved only into their own format, which the window's need not be. */
void itg_gpu_copy_to_window(itg_gpu *gpu, const itg_gpu_target *target) {
    itg_gpu_resolve(gpu, target);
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
    itg_gpu_resolve(gpu, target);
    gpu->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[PLAIN]);
    gpu->gl.ReadPixels(0, target->height - height, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels);

    for (int row = 0; row < height; row++)
        unpremultiply(itg_image_at(image, x, y + row), itg_image_at(&upside_down, 0, height - 1 - row), width);
    itg_image_free(&upside_down);
}
