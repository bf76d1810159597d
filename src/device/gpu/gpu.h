/* The one seam over OpenGL: the part of ES 3.0 that WebGL 2 and desktop 3.3 share. Colours are premultiplied.
 * The context must be current for every call, and nothing else may change its state. */
#pragma once

#include "core/draw/draw_list.h"

typedef struct itg_gpu itg_gpu;

/* Finds a GL function by name, as SDL_GL_GetProcAddress does. */
typedef void *(*itg_gl_getter)(const char *name);

/* It makes no object in the context yet. */
itg_gpu *itg_gpu_new(itg_gl_getter getter, itg_error *error);
void itg_gpu_free(itg_gpu *gpu);

/* The longest side of a texture or a target. */
int itg_gpu_max_size(const itg_gpu *gpu);
/* Whether it draws on the processor, where every look-up in a shader counts. */
bool itg_gpu_is_software(const itg_gpu *gpu);

/* Each kind of object below is none when zeroed. Freeing one zeroes it, and freeing none does nothing. */

typedef struct {
    uint32_t name;
} itg_gpu_texture;

/* Premultiplies the pixels as it copies them. No side may be above the maximum. */
itg_gpu_texture itg_gpu_texture_new(itg_gpu *gpu, const itg_image *image, bool mipmaps);
/* The same with mipmaps, and with the pixels as they are. */
itg_gpu_texture itg_gpu_map_new(itg_gpu *gpu, const itg_image *image);
/* Makes the texture if it is none, and fills it with one byte of red a texel. The width is a multiple of four. */
void itg_gpu_table_write(itg_gpu *gpu, itg_gpu_texture *texture, const uint8_t *bytes, int width, int height);
void itg_gpu_texture_free(itg_gpu *gpu, itg_gpu_texture *texture);

typedef struct {
    uint32_t layout, buffers[2]; /* the vertices, and any indices */
} itg_gpu_mesh;

/* Makes the mesh if it is none, and replaces what it holds. */
void itg_gpu_mesh_write(itg_gpu *gpu, itg_gpu_mesh *mesh, const itg_packed_vertex *vertices, int vertex_count,
                        const uint32_t *indices, int index_count);
/* The same for triangles with no indices, whose vertices are each `vectors` inputs of four floats. */
void itg_gpu_mesh_write_vectors(itg_gpu *gpu, itg_gpu_mesh *mesh, const void *vertices, int vectors, int vertex_count);
void itg_gpu_mesh_free(itg_gpu *gpu, itg_gpu_mesh *mesh);

typedef struct {
    uint32_t name;
    int size;
} itg_gpu_buffer;

/* The scene's buffer that was written last is what every shader reads as the uniform block itg_scene_block. */
typedef enum { ITG_GPU_VERTICES, ITG_GPU_INDICES, ITG_GPU_SCENE } itg_gpu_buffer_kind;

/* Makes the buffer if it is none, and replaces what it holds. With no bytes it only makes room. */
void itg_gpu_buffer_write(itg_gpu *gpu, itg_gpu_buffer *buffer, itg_gpu_buffer_kind kind, const void *bytes, int size);
/* Copies a part of `bytes` to the same place in the buffer. */
void itg_gpu_buffer_patch(itg_gpu *gpu, itg_gpu_buffer *buffer, itg_gpu_buffer_kind kind, const void *bytes, int offset,
                          int size);
void itg_gpu_buffer_free(itg_gpu *gpu, itg_gpu_buffer *buffer);

typedef struct {
    uint32_t name;
    int uniforms;
} itg_gpu_program;

/* Sources have no #version line, and `defines`, unless NULL, comes before both stages. Both may read
 * `uniform vec4 itg_uniforms[]`, and a call's textures as the samplers itg_image, itg_image1 and so on.
 * The fragment stage is `preamble` and then `file`, and an error begins "PATH:LINE", counting the lines of `file`
 * alone. */
typedef struct {
    const char *vertex, *preamble, *file, *path, *defines;
} itg_gpu_sources;

bool itg_gpu_program_new(itg_gpu *gpu, itg_gpu_sources sources, itg_gpu_program *program, itg_error *error);
void itg_gpu_program_free(itg_gpu *gpu, itg_gpu_program *program);

typedef enum {
    ITG_GPU_COLOR,
    ITG_GPU_HDR,      /* half floats; bytes, on a device that cannot draw to those */
    ITG_GPU_MASK,     /* one byte of red */
    ITG_GPU_NO_COLOR, /* for a target that has only depth */
} itg_gpu_format;

typedef struct {
    int width, height;
    int samples; /* it takes the most that the device has, up to these */
    itg_gpu_format format;
    int has_depth;
} itg_gpu_target_def;

typedef struct {
    int width, height;
    int samples;             /* what it got: 1 without multisampling */
    itg_gpu_texture texture; /* what has been drawn, once resolved */
    itg_gpu_texture depth;   /* likewise */
    itg_gpu_target_def asked;
    uint32_t framebuffers[2];   /* the plain one, and any multisampled one */
    uint32_t sample_storage[2]; /* colour and depth */
} itg_gpu_target;

/* Makes it afresh, unless it is that already. On failure it is none. Begin or resume a target afterwards. */
bool itg_gpu_target_fit(itg_gpu *gpu, itg_gpu_target *target, itg_gpu_target_def def, itg_error *error);
void itg_gpu_target_free(itg_gpu *gpu, itg_gpu_target *target);

static inline itg_gpu_target itg_gpu_window(int width, int height) {
    return (itg_gpu_target){width, height, 1};
}

/* Clears a target and sends the draws that follow to it. */
void itg_gpu_begin(itg_gpu *gpu, const itg_gpu_target *target, itg_color clear);
/* The same, keeping what it holds. */
void itg_gpu_resume(itg_gpu *gpu, const itg_gpu_target *target);
/* Until a target is next begun or resumed, clip space fills only these pixels, counted from the bottom left. */
void itg_gpu_narrow(itg_gpu *gpu, itg_rect pixels);
/* Sets the depth of some pixels, counted from the top left, to the farthest. */
void itg_gpu_clear_depth(itg_gpu *gpu, itg_rect pixels);
/* The size of the target that is being drawn to. */
itg_vec2 itg_gpu_drawing_size(const itg_gpu *gpu);

enum { ITG_GPU_MAX_TEXTURES = 8 };

typedef struct {
    itg_gpu_texture texture;
    itg_sampling sampling;
    uint32_t sampler; /* unless zero, in place of `sampling` */
} itg_gpu_binding;

/* For a material's map, whose texels may be square when large but are smooth when small, unless it is `linear`. */
uint32_t itg_gpu_map_sampler(itg_gpu *gpu, itg_image_filter filter, itg_wrap wrap_u, itg_wrap wrap_v);
/* Compares with a texture of depths. */
uint32_t itg_gpu_shadow_sampler(itg_gpu *gpu);

/* A zeroed one ignores depth and draws both sides. */
typedef struct {
    bool tests_depth, writes_depth, skips_color;
    bool recedes;          /* its depths are a little farther, as a shadow map's must be */
    bool culls, clockwise; /* leaves out the backs of triangles; which are wound the other way */
} itg_gpu_raster;

/* Buffers by name. Its inputs are an itg_solid_vertex's members, and then an itg_solid_instance's. */
typedef struct {
    uint32_t vertices, indices, instances, vectors;
    int first_instance, instance_count;
    int posed_positions, posed_normals; /* places in `vectors`, counting from 1; or zero */
} itg_gpu_solid;

typedef struct {
    itg_gpu_program program;
    const float (*uniforms)[4];
    int uniform_count;
    itg_gpu_binding textures[ITG_GPU_MAX_TEXTURES]; /* those that the program does not read may be none */
    itg_blend blend;
    itg_rect clip; /* whole pixels within the target, from its top left */
    itg_gpu_mesh mesh;
    int first_index, index_count; /* of vertices, in a mesh with no indices */
    itg_gpu_raster raster;
    itg_gpu_solid solid; /* if it has vertices, in place of `mesh` */
} itg_gpu_call;

void itg_gpu_draw(itg_gpu *gpu, const itg_gpu_call *call);

/* These end the drawing to a target that is not the window. */
void itg_gpu_resolve(itg_gpu *gpu, const itg_gpu_target *target);
void itg_gpu_copy_to_window(itg_gpu *gpu, const itg_gpu_target *target);
/* Puts the target's top left at (x, y) of the image, with straight alpha, leaving out what does not fit. The
 * target may be the window. */
void itg_gpu_read(itg_gpu *gpu, const itg_gpu_target *target, itg_image *image, int x, int y);
