/* A finished canvas, as a device reads it: sorted batches of triangles. */
#pragma once

#include "core/draw/canvas.h"
#include "core/draw/solids.h"

/* Premultiplied red, green, blue and alpha: a byte each, from the lowest. */
typedef uint32_t itg_packed_color;

typedef struct {
    itg_vec3 position;
    itg_vec2 texel; /* in the image's pixels */
    itg_packed_color color;
    /* The left, top, right and bottom of the texels that may be read: 16 bits each, from the lowest. A zero right or
     * bottom leaves that axis free. */
    uint64_t limits;
} itg_packed_vertex;

/* An image as the canvas knows it. It keeps its address for the canvas's life. */
typedef struct itg_texture {
    char *name;
    uint64_t key;
    uint64_t revision;      /* changes whenever the pixels or the sampling do */
    const itg_image *image; /* a checker, if the file cannot be read */
    itg_sampling sampling;

    itg_image own; /* the pixels of one that has no file */
    itg_blob version;
    int64_t checked_frame;
    itg_map opaque_parts;
    itg_sky_glow glow; /* as a panorama */
    uint64_t glow_revision;
} itg_texture;

/* Its width and height, which are 1 for NULL. */
itg_rect itg_texture_whole(const itg_texture *texture);

typedef struct {
    itg_light_response response;
    itg_vec3 emission;
    float glow;
    itg_texture *normal_map; /* or NULL */
} itg_batch_surface;

typedef struct {
    itg_texture *texture; /* or NULL */
    const char *shader;   /* or NULL. Equal names have equal addresses */
    itg_blend blend;
    itg_rect clip; /* whole pixels of the frame */
    int surface;   /* an index into the list's; it means something only in the world of a lit pass */
    itg_depth_rule depth;
} itg_material;

typedef struct {
    itg_texture *texture;
    uint64_t revision; /* the texture's, when the mesh was recorded */
    bool opaque;
    int first_index, index_count;
} itg_mesh_part;

typedef struct {
    uint64_t serial; /* no two meshes of a canvas ever share one */
    ITG_ARRAY(itg_packed_vertex) vertices;
    ITG_ARRAY(uint32_t) indices;
    ITG_ARRAY(itg_mesh_part) parts;
    int64_t used_frame;
} itg_cached_mesh;

typedef struct {
    const itg_cached_mesh *mesh;
    itg_affine transform;
    itg_color tint;
} itg_mesh_use;

/* A look, with its maps' images found. */
typedef struct {
    itg_solid_look look;
    itg_texture *textures[ITG_MAP_COUNT]; /* each may be NULL */
} itg_finish;

/* One draw call of solids. */
typedef struct {
    int finish;
    const itg_slab *vertices, *indices;
    const itg_slab *instances; /* or NULL for the list's own */
    int first_index, index_count, first_instance, instance_count;
    int posed_positions, posed_normals; /* places in the list's vectors, counting from 1; or zero */
    itg_aabb bounds;
    bool mirrored;
    bool seen;          /* if not, it is here for its shadow */
    uint64_t signature; /* in a lit pass: changes whenever its shadow may */
} itg_solid_call;

/* One draw call. Positions are in metres in ITG_WORLD_SPACE, and in the frame's pixels otherwise. */
typedef struct {
    itg_material material;
    int pass;
    itg_space space;
    int mesh_use; /* or -1 for the list's own vertices and indices */
    int first_index, index_count;
    float z;   /* its depth for light: all of it is in that one's plane */
    int solid; /* unless zero, it is that one of the list's, from 1, and `index_count` counts instances */
} itg_batch;

typedef struct {
    const itg_pass *passes;
    const itg_packed_vertex *vertices;
    const uint32_t *indices;
    const itg_mesh_use *mesh_uses;
    const itg_batch_surface *surfaces;
    const itg_batch *batches;
    int pass_count, vertex_count, index_count, batch_count;

    const itg_solid_call *solids;
    const itg_finish *finishes;
    const itg_solid_instance *instances;
    const itg_vec3 *vectors;
    int instance_count, vector_count;
} itg_draw_list;

/* Good until the canvas next changes. More may be drawn afterwards. */
itg_draw_list itg_canvas_finish(itg_canvas *canvas);
