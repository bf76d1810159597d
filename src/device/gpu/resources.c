/* Textures and meshes. */
#include "device/gpu/gl.h"

static itg_image premultiplied(const itg_image *image) {
    itg_image copy = itg_image_new(image->width, image->height);
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < size; i += 4) {
        unsigned alpha = copy.pixels[i + 3] = image->pixels[i + 3];
        for (size_t channel = i; channel < i + 3; channel++)
            copy.pixels[channel] = (uint8_t)((image->pixels[channel] * alpha + 127) / 255);
    }
    return copy;
}

static void bind_texture(itg_gpu *gpu, itg_gpu_texture *texture) {
    if (!texture->name)
        gpu->gl.GenTextures(1, &texture->name);
    gpu->gl.BindTexture(GL_TEXTURE_2D, texture->name);
    gpu->settled = false;
}

static itg_gpu_texture upload(itg_gpu *gpu, const itg_image *image, bool mipmaps) {
    assert(image->width <= gpu->max_size && image->height <= gpu->max_size);
    itg_gpu_texture texture = {0};
    bind_texture(gpu, &texture);
    gpu->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       image->pixels);
    if (mipmaps)
        gpu->gl.GenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

itg_gpu_texture itg_gpu_texture_new(itg_gpu *gpu, const itg_image *image, bool mipmaps) {
    itg_image copy = premultiplied(image);
    itg_gpu_texture texture = upload(gpu, &copy, mipmaps);
    itg_image_free(&copy);
    return texture;
}

itg_gpu_texture itg_gpu_map_new(itg_gpu *gpu, const itg_image *image) {
    return upload(gpu, image, true);
}

void itg_gpu_table_write(itg_gpu *gpu, itg_gpu_texture *texture, const uint8_t *bytes, int width, int height) {
    bind_texture(gpu, texture);
    gpu->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, bytes);
}

void itg_gpu_texture_free(itg_gpu *gpu, itg_gpu_texture *texture) {
    gpu->gl.DeleteTextures(1, &texture->name);
    gpu->settled = false;
    *texture = (itg_gpu_texture){0};
}

static void describe_vertices(const itg_gl *gl) {
    static const struct {
        GLint count;
        GLenum type;
        GLboolean normalized;
        size_t offset;
    } inputs[] = {
        {3, GL_FLOAT, GL_FALSE, offsetof(itg_packed_vertex, position)},
        {2, GL_FLOAT, GL_FALSE, offsetof(itg_packed_vertex, texel)},
        {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(itg_packed_vertex, color)},
        {4, GL_UNSIGNED_SHORT, GL_FALSE, offsetof(itg_packed_vertex, limits)},
    };

    for (GLuint i = 0; i < ITG_COUNT(inputs); i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, inputs[i].count, inputs[i].type, inputs[i].normalized, sizeof(itg_packed_vertex),
                                itg_gl_offset(inputs[i].offset));
    }
}

void itg_gpu_mesh_write(itg_gpu *gpu, itg_gpu_mesh *mesh, const itg_packed_vertex *vertices, int vertex_count,
                        const uint32_t *indices, int index_count) {
    const itg_gl *gl = &gpu->gl;
    bool fresh = mesh->layout == 0;
    if (fresh) {
        gl->GenVertexArrays(1, &mesh->layout);
        gl->GenBuffers(2, mesh->buffers);
    }

    gl->BindVertexArray(mesh->layout);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    gpu->settled = false;
    if (fresh)
        describe_vertices(gl);

    /* A mesh that is written a second time will be written again. */
    GLenum usage = fresh ? GL_STATIC_DRAW : GL_STREAM_DRAW;
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)vertex_count * sizeof *vertices), vertices, usage);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)((size_t)index_count * sizeof *indices), indices, usage);
}

void itg_gpu_mesh_write_vectors(itg_gpu *gpu, itg_gpu_mesh *mesh, const void *vertices, int vectors, int vertex_count) {
    const itg_gl *gl = &gpu->gl;
    size_t vector = 4 * sizeof(float), stride = (size_t)vectors * vector;
    bool fresh = mesh->layout == 0;
    if (fresh) {
        gl->GenVertexArrays(1, &mesh->layout);
        gl->GenBuffers(1, mesh->buffers);
    }

    gl->BindVertexArray(mesh->layout);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    gpu->settled = false;
    for (GLuint i = 0; fresh && i < (GLuint)vectors; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, itg_gl_offset(i * vector));
    }
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)vertex_count * stride), vertices,
                   fresh ? GL_STATIC_DRAW : GL_STREAM_DRAW);
}

void itg_gpu_mesh_free(itg_gpu *gpu, itg_gpu_mesh *mesh) {
    gpu->gl.DeleteVertexArrays(1, &mesh->layout);
    gpu->gl.DeleteBuffers(2, mesh->buffers);
    gpu->settled = false;
    *mesh = (itg_gpu_mesh){0};
}
