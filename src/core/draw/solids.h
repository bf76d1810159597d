/* Solids: meshes that are drawn with a depth buffer and lit by their normals. */
#pragma once

#include "core/assets/model.h"
#include "core/base/buffer.h"
#include "integral/draw.h"

/* A view is flat if it is orthographic and looks along Z. Any other is a 3D view. */
bool itg_view_is_flat(const itg_view *view);

/* Bytes of which the device keeps a copy. A slab lasts while anything holds it. */
typedef struct {
    uint64_t serial; /* no two share one */
    itg_buffer bytes;
    int holders;
    /* A copy of the revision `since`, or of a later one, lacks only the bytes from `changed_from` to `changed_to`. */
    uint64_t revision, since;
    int changed_from, changed_to;
} itg_slab;

/* Empty, and held once. */
itg_slab *itg_slab_new(uint64_t serial);
/* Takes NULL too. */
void itg_slab_release(itg_slab *slab);
/* Bytes to write to, which may reach past its end. `frame` is any number that rises as frames are drawn. */
void *itg_slab_edit(itg_slab *slab, int offset, int size, uint64_t frame);

typedef struct {
    itg_vec3 position, normal;
    itg_vec2 uvs[ITG_UV_SETS];
    uint16_t color[4]; /* linear, with straight alpha */
} itg_solid_vertex;

typedef struct {
    float rows[3][4];    /* of its matrix */
    itg_vec3 normals[3]; /* where the axes of its normals land */
    itg_vec3 color;      /* linear */
    float alpha;
} itg_solid_instance;

itg_solid_instance itg_solid_instance_at(const itg_affine *matrix, itg_vec3 color, float alpha);

static inline bool itg_affine_mirrors(const itg_affine *matrix) {
    return itg_dot(itg_cross(matrix->x, matrix->y), matrix->z) < 0;
}

/* Writes `count` of a mesh's vertices, from `first`, as an instance shows them. */
void itg_solid_vertices(const itg_model_mesh *mesh, int first, int count, const itg_solid_instance *instance,
                        itg_solid_vertex *out);

/* A map with this filter is sampled as the file beside its image says. */
#define ITG_FILTER_OF_IMAGE ITG_FILTER_COUNT

/* A material but for its colour, which is in the instances and the vertices. */
typedef struct {
    uint64_t key; /* equal for equal looks */
    itg_material_map maps[ITG_MAP_COUNT];
    itg_vec3 emission; /* linear */
    itg_vec3 glow;     /* the same, times its own colour map */
    float metallic, roughness, alpha_cutoff;
    itg_alpha_mode alpha_mode;
    bool double_sided, unlit, casts_shadow;
} itg_solid_look;

typedef struct {
    const itg_solid_look *look;
    itg_slab *vertices, *indices; /* of itg_solid_vertex and of uint32_t */
    int first_index, index_count;
    itg_slab *instances; /* of itg_solid_instance; NULL for just `instance` */
    itg_solid_instance instance;
    bool mirrored;                      /* its instances are */
    itg_aabb bounds;                    /* in the world */
    int posed_positions, posed_normals; /* from itg_canvas_keep_vectors, in place of the vertices' own; or zero */
} itg_solid_def;

/* False if something there would neither be seen nor throw a shadow. */
bool itg_canvas_wants_solid(const itg_canvas *canvas, itg_aabb bounds, bool casts_shadow);
/* Copies them for this frame, and returns a number above zero that stands for them. */
int itg_canvas_keep_vectors(itg_canvas *canvas, const itg_vec3 *vectors, int count);
/* Of the pen, only its clip counts. Solids that differ only in their `instance` become one draw call. In a flat view a
 * solid takes its place among sprites by its instance's z. */
void itg_draw_solid(itg_canvas *canvas, const itg_solid_def *def);
