/* Compiling shaders, and saying where they went wrong. */
#include "core/base/text.h"
#include "device/gpu/gl.h"

/* Drivers begin a message "0:LINE(COLUMN): ", "ERROR: 0:LINE: " or "0(LINE) : ". */
static void explain(const char *log, const char *path, itg_error *error) {
    const char *cause = log + strcspn(log, "0\n"), *after = NULL;
    double line = 0;
    if (cause[0] == '0' && (cause[1] == ':' || cause[1] == '('))
        after = itg_parse_number(cause + 2, &line);
    cause = after ? strstr(after, ": ") : NULL;

    if (cause)
        itg_error_set(error, "%s:%.0f: %.*s", path, line, (int)strcspn(cause + 2, "\n"), cause + 2);
    else
        itg_error_set(error, "%s: %.*s", path, (int)strcspn(log, "\n"), log);
}

/* The first error, which may follow warnings. */
static const char *first_error(const char *log) {
    const char *line = strstr(log, "error");
    line = line ? line : strstr(log, "ERROR");
    while (line && line > log && line[-1] != '\n')
        line--;
    return line ? line : log;
}

static bool attach_stage(const itg_gpu *gpu, GLuint program, GLenum stage, itg_gpu_sources sources, itg_error *error) {
    const itg_gl *gl = &gpu->gl;
    const char *pieces[] = {
        gpu->embedded ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
        sources.defines ? sources.defines : "",
        stage == GL_VERTEX_SHADER ? "" : sources.preamble,
        "\n#line 1\n",
        stage == GL_VERTEX_SHADER ? sources.vertex : sources.file,
    };
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, ITG_COUNT(pieces), pieces, NULL);
    gl->CompileShader(shader);

    GLint compiled = GL_TRUE; /* a lost context gives no answer, and that is not the shader's fault */
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[2048] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        explain(first_error(log), sources.path, error);
    }
    gl->DeleteShader(shader);
    return compiled;
}

static bool link_stages(const itg_gl *gl, GLuint program, const char *path, itg_error *error) {
    GLint linked = GL_TRUE;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        explain(first_error(log), path, error);
    }
    return linked;
}

static void number_samplers(itg_gpu *gpu, GLuint program) {
    gpu->gl.UseProgram(program);
    gpu->settled = false;
    for (int unit = 1; unit < ITG_GPU_MAX_TEXTURES; unit++) {
        char name[32];
        snprintf(name, sizeof name, "itg_image%d", unit);
        gpu->gl.Uniform1i(gpu->gl.GetUniformLocation(program, name), unit);
    }

    GLuint block = gpu->gl.GetUniformBlockIndex(program, "itg_scene_block");
    if (block != GL_INVALID_INDEX)
        gpu->gl.UniformBlockBinding(program, block, 0);
}

bool itg_gpu_program_new(itg_gpu *gpu, itg_gpu_sources sources, itg_gpu_program *program, itg_error *error) {
    const itg_gl *gl = &gpu->gl;
    GLuint name = gl->CreateProgram();
    if (!attach_stage(gpu, name, GL_VERTEX_SHADER, sources, error) ||
        !attach_stage(gpu, name, GL_FRAGMENT_SHADER, sources, error) || !link_stages(gl, name, sources.path, error)) {
        gl->DeleteProgram(name);
        return false;
    }

    number_samplers(gpu, name);
    *program = (itg_gpu_program){name, gl->GetUniformLocation(name, "itg_uniforms")};
    return true;
}

void itg_gpu_program_free(itg_gpu *gpu, itg_gpu_program *program) {
    gpu->gl.DeleteProgram(program->name);
    gpu->settled = false;
    *program = (itg_gpu_program){0};
}
