/* The GL functions that the engine uses, and the state that it keeps beside them. */
#pragma once

#include "device/gpu/gpu.h"

#include <GLES3/gl3.h>

/* clang-format off */
#define ITG_GL_FUNCTIONS(X)                                                                                            \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler)               \
    X(BindTexture) X(BindVertexArray) X(BlendFunc) X(BlitFramebuffer) X(BufferData) X(CheckFramebufferStatus) X(Clear) \
    X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers)             \
    X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays)  \
    X(Disable) X(DrawArrays) X(DrawElements) X(Enable) X(EnableVertexAttribArray) X(FramebufferRenderbuffer)           \
    X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenSamplers) X(GenTextures)         \
    X(GenVertexArrays) X(GenerateMipmap) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog)       \
    X(GetShaderiv) X(GetString) X(GetUniformLocation) X(LinkProgram) X(ReadPixels) X(RenderbufferStorageMultisample)   \
    X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D) X(Uniform1i) X(Uniform4fv) X(UseProgram)             \
    X(VertexAttribPointer) X(Viewport) X(BindBufferBase) X(BufferSubData) X(ColorMask) X(DepthFunc) X(DepthMask)       \
    X(DrawBuffers) X(DrawElementsInstanced) X(FrontFace) X(GetUniformBlockIndex) X(PolygonOffset) X(ReadBuffer)        \
    X(UniformBlockBinding) X(VertexAttribDivisor)
/* clang-format on */

#define ITG_GL_MEMBER(name) __typeof__(gl##name) *name; /* NOLINT(bugprone-macro-parentheses) */

typedef struct {
    ITG_GL_FUNCTIONS(ITG_GL_MEMBER)
} itg_gl;

enum { ITG_GPU_MAX_UNIFORMS = 32 };

struct itg_gpu {
    itg_gl gl;
    bool embedded; /* ES or WebGL, rather than desktop GL */
    int max_size, max_samples;
    bool software;

    /* Each is made when it is first wanted. */
    GLuint samplers[ITG_FILTER_COUNT][ITG_WRAP_COUNT];
    GLuint map_samplers[ITG_FILTER_COUNT][ITG_WRAP_COUNT][ITG_WRAP_COUNT], shadow_sampler;
    GLuint solid_layout;

    itg_vec2 target_size;
    itg_gpu_binding bound[ITG_GPU_MAX_TEXTURES];
    /* The last draw, so that the next sets only what differs. Whatever else binds something clears `settled`. */
    bool settled;
    itg_gpu_call last;
    float last_uniforms[ITG_GPU_MAX_UNIFORMS][4];
};

/* The last step of itg_gpu_draw. `last` is NULL unless what that call set still holds. */
void itg_gpu_draw_solid(itg_gpu *gpu, const itg_gpu_call *call, const itg_gpu_call *last);

/* GL takes an offset into a buffer as a pointer. */
static inline const void *itg_gl_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}
