/* Buffers, and the calls that draw solids from them. */
#include "device/gpu/gl.h"

enum { POSITION, NORMAL, UVS, COLOR, FIRST_ROW, FIRST_NORMAL_AXIS = FIRST_ROW + 3, TINT = FIRST_NORMAL_AXIS + 3 };

/* The binding of indices belongs to a layout, so the solids' own is taken up first. */
static void take_solid_layout(itg_gpu *gpu) {
    const itg_gl *gl = &gpu->gl;
    bool fresh = gpu->solid_layout == 0;
    if (fresh)
        gl->GenVertexArrays(1, &gpu->solid_layout);
    gl->BindVertexArray(gpu->solid_layout);

    for (GLuint input = 0; fresh && input <= TINT; input++) {
        gl->EnableVertexAttribArray(input);
        gl->VertexAttribDivisor(input, input >= FIRST_ROW);
    }
}

static GLenum bind(itg_gpu *gpu, itg_gpu_buffer *buffer, itg_gpu_buffer_kind kind) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER};
    if (!buffer->name)
        gpu->gl.GenBuffers(1, &buffer->name);
    if (kind == ITG_GPU_INDICES) {
        take_solid_layout(gpu);
        gpu->settled = false;
    }

    if (kind == ITG_GPU_SCENE)
        gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, buffer->name);
    else
        gpu->gl.BindBuffer(targets[kind], buffer->name);
    return targets[kind];
}

void itg_gpu_buffer_write(itg_gpu *gpu, itg_gpu_buffer *buffer, itg_gpu_buffer_kind kind, const void *bytes, int size) {
    GLenum usage = buffer->name ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    gpu->gl.BufferData(bind(gpu, buffer, kind), size, bytes, usage);
    buffer->size = size;
}

void itg_gpu_buffer_patch(itg_gpu *gpu, itg_gpu_buffer *buffer, itg_gpu_buffer_kind kind, const void *bytes, int offset,
                          int size) {
    assert(offset + size <= buffer->size);
    gpu->gl.BufferSubData(bind(gpu, buffer, kind), offset, size, (const char *)bytes + offset);
}

void itg_gpu_buffer_free(itg_gpu *gpu, itg_gpu_buffer *buffer) {
    gpu->gl.DeleteBuffers(1, &buffer->name);
    gpu->settled = false;
    *buffer = (itg_gpu_buffer){0};
}

static void point_floats(const itg_gl *gl, GLuint input, int count, size_t stride, size_t offset) {
    gl->VertexAttribPointer(input, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, itg_gl_offset(offset));
}

static void point_vertices(const itg_gl *gl, const itg_gpu_solid *solid) {
    size_t stride = sizeof(itg_solid_vertex);
    gl->BindBuffer(GL_ARRAY_BUFFER, solid->vertices);
    point_floats(gl, POSITION, 3, stride, offsetof(itg_solid_vertex, position));
    point_floats(gl, NORMAL, 3, stride, offsetof(itg_solid_vertex, normal));
    point_floats(gl, UVS, 4, stride, offsetof(itg_solid_vertex, uvs));
    gl->VertexAttribPointer(COLOR, 4, GL_UNSIGNED_SHORT, GL_TRUE, (GLsizei)stride,
                            itg_gl_offset(offsetof(itg_solid_vertex, color)));
}

static void point_posed(const itg_gl *gl, const itg_gpu_solid *solid) {
    gl->BindBuffer(GL_ARRAY_BUFFER, solid->vectors);
    point_floats(gl, POSITION, 3, sizeof(itg_vec3), (size_t)(solid->posed_positions - 1) * sizeof(itg_vec3));
    if (solid->posed_normals)
        point_floats(gl, NORMAL, 3, sizeof(itg_vec3), (size_t)(solid->posed_normals - 1) * sizeof(itg_vec3));
}

static void point_instances(const itg_gl *gl, const itg_gpu_solid *solid) {
    size_t stride = sizeof(itg_solid_instance), start = (size_t)solid->first_instance * stride;
    gl->BindBuffer(GL_ARRAY_BUFFER, solid->instances);
    for (GLuint i = 0; i < 3; i++) {
        point_floats(gl, FIRST_ROW + i, 4, stride, start + offsetof(itg_solid_instance, rows) + i * sizeof(float[4]));
        point_floats(gl, FIRST_NORMAL_AXIS + i, 3, stride,
                     start + offsetof(itg_solid_instance, normals) + i * sizeof(itg_vec3));
    }
    point_floats(gl, TINT, 4, stride, start + offsetof(itg_solid_instance, color));
}

void itg_gpu_draw_solid(itg_gpu *gpu, const itg_gpu_call *call, const itg_gpu_call *last) {
    const itg_gl *gl = &gpu->gl;
    const itg_gpu_solid *solid = &call->solid, *before = last && last->solid.vertices ? &last->solid : NULL;
    if (!before)
        take_solid_layout(gpu);

    if (!before || solid->vertices != before->vertices || (before->posed_positions && !solid->posed_positions) ||
        (before->posed_normals && !solid->posed_normals))
        point_vertices(gl, solid);
    if (solid->posed_positions)
        point_posed(gl, solid);
    if (!before || solid->instances != before->instances || solid->first_instance != before->first_instance)
        point_instances(gl, solid);
    if (!before || solid->indices != before->indices)
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, solid->indices);

    gl->DrawElementsInstanced(GL_TRIANGLES, call->index_count, GL_UNSIGNED_INT,
                              itg_gl_offset((size_t)call->first_index * sizeof(uint32_t)), solid->instance_count);
}
