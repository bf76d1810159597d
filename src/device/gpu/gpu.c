/* The device itself, and drawing. */
#include "device/gpu/gl.h"

#define FUNCTION_ENTRY(name) {"gl" #name, offsetof(itg_gl, name)},

static bool load_functions(itg_gl *gl, itg_gl_getter getter, itg_error *error) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {ITG_GL_FUNCTIONS(FUNCTION_ENTRY)};

    for (int i = 0; i < ITG_COUNT(functions); i++) {
        void *address = getter(functions[i].name);
        if (!address)
            return itg_fail(error, "the graphics driver has no %s; OpenGL ES 3.0 or OpenGL 3.3 is needed",
                            functions[i].name);
        memcpy((char *)gl + functions[i].offset, &address, sizeof address);
    }
    return gl->GetString(GL_VERSION) || itg_fail(error, "there is no OpenGL context to draw with");
}

static void read_limits(itg_gpu *gpu) {
    GLint texture = 0, renderbuffer = 0;
    gpu->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    gpu->gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &renderbuffer);
    gpu->gl.GetIntegerv(GL_MAX_SAMPLES, &gpu->max_samples);
    gpu->max_size = itg_mini(texture, renderbuffer);
    gpu->embedded = strstr((const char *)gpu->gl.GetString(GL_VERSION), "OpenGL ES") != NULL;

    const char *name = (const char *)gpu->gl.GetString(GL_RENDERER);
    gpu->software = name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader"));
}

static GLuint sampler_for(itg_gpu *gpu, GLuint *sampler, GLint shrinking, int filter, int wrap_u, int wrap_v) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const itg_gl *gl = &gpu->gl;
    if (*sampler)
        return *sampler;

    gl->GenSamplers(1, sampler);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, shrinking);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filter == ITG_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap_u]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap_v]);
    return *sampler;
}

static GLuint usual_sampler(itg_gpu *gpu, itg_sampling how) {
    static const GLint shrinking[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    return sampler_for(gpu, &gpu->samplers[how.filter][how.wrap], shrinking[how.filter], how.filter, how.wrap,
                       how.wrap);
}

uint32_t itg_gpu_map_sampler(itg_gpu *gpu, itg_image_filter filter, itg_wrap wrap_u, itg_wrap wrap_v) {
    static const GLint shrinking[] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    return sampler_for(gpu, &gpu->map_samplers[filter][wrap_u][wrap_v], shrinking[filter], filter, wrap_u, wrap_v);
}

uint32_t itg_gpu_shadow_sampler(itg_gpu *gpu) {
    if (!gpu->shadow_sampler) {
        sampler_for(gpu, &gpu->shadow_sampler, GL_LINEAR, ITG_FILTER_LINEAR, ITG_WRAP_CLAMP, ITG_WRAP_CLAMP);
        gpu->gl.SamplerParameteri(gpu->shadow_sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    return gpu->shadow_sampler;
}

itg_gpu *itg_gpu_new(itg_gl_getter getter, itg_error *error) {
    itg_gpu *gpu = itg_new(itg_gpu);
    if (!load_functions(&gpu->gl, getter, error)) {
        itg_free(gpu);
        return NULL;
    }

    read_limits(gpu);
    gpu->gl.Disable(GL_DITHER);
    gpu->gl.DepthFunc(GL_LEQUAL);
    gpu->gl.PolygonOffset(1.5f, 4);
    return gpu;
}

void itg_gpu_free(itg_gpu *gpu) {
    if (!gpu)
        return;

    for (int filter = 0; filter < ITG_FILTER_COUNT; filter++) {
        gpu->gl.DeleteSamplers(ITG_WRAP_COUNT, gpu->samplers[filter]);
        for (int wrap = 0; wrap < ITG_WRAP_COUNT; wrap++)
            gpu->gl.DeleteSamplers(ITG_WRAP_COUNT, gpu->map_samplers[filter][wrap]);
    }
    gpu->gl.DeleteSamplers(1, &gpu->shadow_sampler);
    gpu->gl.DeleteVertexArrays(1, &gpu->solid_layout);
    itg_free(gpu);
}

int itg_gpu_max_size(const itg_gpu *gpu) {
    return gpu->max_size;
}

bool itg_gpu_is_software(const itg_gpu *gpu) {
    return gpu->software;
}

static void set_raster(const itg_gl *gl, itg_gpu_raster raster) {
    (raster.tests_depth ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    (raster.recedes ? gl->Enable : gl->Disable)(GL_POLYGON_OFFSET_FILL);
    (raster.culls ? gl->Enable : gl->Disable)(GL_CULL_FACE);
    gl->DepthMask(raster.writes_depth);
    gl->ColorMask(!raster.skips_color, !raster.skips_color, !raster.skips_color, !raster.skips_color);
    gl->FrontFace(raster.clockwise ? GL_CW : GL_CCW);
}

static void set_blend(const itg_gl *gl, itg_blend blend) {
    if (blend == ITG_BLEND_OPAQUE) {
        gl->Disable(GL_BLEND);
        return;
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, blend == ITG_BLEND_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void set_clip(const itg_gpu *gpu, itg_rect clip) {
    gpu->gl.Enable(GL_SCISSOR_TEST);
    gpu->gl.Scissor((int)clip.x, (int)(gpu->target_size.y - clip.y - clip.height), (int)clip.width, (int)clip.height);
}

void itg_gpu_clear_depth(itg_gpu *gpu, itg_rect pixels) {
    set_clip(gpu, pixels);
    gpu->gl.DepthMask(GL_TRUE);
    gpu->gl.Clear(GL_DEPTH_BUFFER_BIT);
    gpu->settled = false;
}

static void set_program(itg_gpu *gpu, const itg_gpu_call *call) {
    assert(call->uniform_count <= ITG_GPU_MAX_UNIFORMS);
    size_t size = (size_t)call->uniform_count * sizeof *call->uniforms;
    bool same = gpu->settled && call->program.name == gpu->last.program.name;
    if (!same)
        gpu->gl.UseProgram(call->program.name);

    if (!same || memcmp(call->uniforms, gpu->last_uniforms, size) != 0) {
        gpu->gl.Uniform4fv(call->program.uniforms, call->uniform_count, call->uniforms[0]);
        memcpy(gpu->last_uniforms, call->uniforms, size);
    }
}

static void set_textures(itg_gpu *gpu, const itg_gpu_binding *textures) {
    if (!gpu->settled)
        memset(gpu->bound, 0, sizeof gpu->bound);

    for (int unit = 0; unit < ITG_GPU_MAX_TEXTURES; unit++) {
        const itg_gpu_binding *wanted = &textures[unit];
        if (!wanted->texture.name || memcmp(wanted, &gpu->bound[unit], sizeof *wanted) == 0)
            continue;

        gpu->gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gpu->gl.BindTexture(GL_TEXTURE_2D, wanted->texture.name);
        gpu->gl.BindSampler((GLuint)unit, wanted->sampler ? wanted->sampler : usual_sampler(gpu, wanted->sampling));
        gpu->bound[unit] = *wanted;
    }
}

void itg_gpu_draw(itg_gpu *gpu, const itg_gpu_call *call) {
    const itg_gl *gl = &gpu->gl;
    const itg_gpu_call *last = gpu->settled ? &gpu->last : NULL;

    set_program(gpu, call);
    set_textures(gpu, call->textures);
    if (!last || call->blend != last->blend)
        set_blend(gl, call->blend);
    if (!last || !itg_same_rect(call->clip, last->clip))
        set_clip(gpu, call->clip);
    if (!last || memcmp(&call->raster, &last->raster, sizeof call->raster) != 0)
        set_raster(gl, call->raster);
    if (call->mesh.layout && (!last || call->mesh.layout != last->mesh.layout))
        gl->BindVertexArray(call->mesh.layout);

    if (call->solid.vertices)
        itg_gpu_draw_solid(gpu, call, last);
    else if (!call->mesh.buffers[1])
        gl->DrawArrays(GL_TRIANGLES, call->first_index, call->index_count);
    else
        gl->DrawElements(GL_TRIANGLES, call->index_count, GL_UNSIGNED_INT,
                         itg_gl_offset((size_t)call->first_index * sizeof(uint32_t)));
    gpu->last = *call;
    gpu->settled = true;
}
