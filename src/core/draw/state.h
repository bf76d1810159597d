/* The inside of a canvas, for the files of this folder. */
#pragma once

#include "core/draw/draw_list.h"

/* Where a pass's index lies in the more significant half of a sort key. */
enum { ITG_PASS_SHIFT = 35 };

/* Triangles that share a material and a place in the order. */
typedef struct {
    itg_batch batch;
    uint64_t key[2]; /* the second is the more significant */
} itg_draw_item;

typedef ITG_ARRAY(uint32_t) itg_index_list;

/* Four planes. What is seen lies where no plane's sum of the coordinates and its offset is negative. */
typedef struct {
    float x[4], y[4], z[4], offset[4];
} itg_view_sides;

/* False when all of the box that is spanned by three edges from a corner lies outside, or is not a number. */
static inline bool itg_sides_admit(const itg_view_sides *sides, itg_vec3 corner, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    int admitting = 0;
    for (int i = 0; i < 4; i++) {
        itg_vec3 normal = {sides->x[i], sides->y[i], sides->z[i]};
        float along_a = itg_dot(normal, a), along_b = itg_dot(normal, b), along_c = itg_dot(normal, c);
        float reach = along_a + along_b + along_c + fabsf(along_a) + fabsf(along_b) + fabsf(along_c);
        admitting += itg_dot(normal, corner) + sides->offset[i] + reach / 2 >= 0;
    }
    return admitting == 4;
}

typedef struct {
    itg_texture *page; /* NULL for a glyph that covers nothing */
    itg_rect source;
    itg_vec2 corner; /* the source's top left, in pixels from the glyph's origin */
} itg_painted_glyph;

typedef struct {
    itg_map indices;
    ITG_ARRAY(itg_painted_glyph) glyphs;
    itg_texture *page;
    int page_count, x, y, shelf_height;
    itg_buffer coverage;
} itg_glyph_atlas;

typedef struct {
    itg_solid_call solid;
    itg_solid_instance instance;
    uint64_t kind; /* equal for those that one draw call can show */
    int pass;
} itg_gathered_solid;

typedef struct {
    uint64_t finish, leader;
    int index;
} itg_solid_rank;

typedef struct {
    ITG_ARRAY(itg_gathered_solid) ordered, opaque; /* those that have items, and those that need no order */
    ITG_ARRAY(itg_finish) finishes;
    ITG_ARRAY(itg_vec3) vectors;
    ITG_ARRAY(itg_slab *) held;
    itg_map finish_by_key, leaders;

    ITG_ARRAY(itg_solid_rank) ranks;
    ITG_ARRAY(itg_solid_call) listed; /* the ordered ones come first */
    ITG_ARRAY(itg_solid_instance) instances;
} itg_solid_store;

struct itg_canvas {
    itg_library *library;
    int64_t frame;
    uint64_t serial; /* the last that was given to a mesh or a texture's revision */
    itg_vec2 size;

    itg_pen pen;
    itg_group group;
    uint32_t order;
    ITG_ARRAY(itg_pass) passes;
    itg_view_sides world_sides, frame_sides;
    float zoom; /* the view's */
    bool facing_back;
    itg_vec3 view_back; /* the view's +Z */
    itg_solid_store solids;

    ITG_ARRAY(itg_packed_vertex) vertices;
    itg_index_list indices;
    ITG_ARRAY(itg_draw_item) items;
    ITG_ARRAY(itg_mesh_use) mesh_uses;
    int sealed_items; /* these take no more triangles */
    bool recording;

    itg_index_list ranks[2], sorted_indices;
    ITG_ARRAY(itg_batch) batches;

    ITG_ARRAY(itg_lighting *) lightings; /* the first `lit_passes` are in use */
    int lit_passes;
    ITG_ARRAY(itg_batch_surface) surfaces; /* the first are the plain ones, in the order of itg_light_response */

    itg_map textures, meshes, shader_names;
    itg_glyph_atlas atlas;
};

/* The pen, worked out once for many triangles. */
typedef struct {
    itg_canvas *canvas;
    itg_material material;
    itg_affine matrix; /* to a batch's positions */
    const itg_view_sides *sides;
    /* An opaque thing of this area or more is worth a draw call of its own to spare it the blending. */
    float least_unblended_area;
} itg_stroke;

itg_stroke itg_stroke_begin(itg_canvas *canvas, itg_texture *texture);
/* How long one of the frame's pixels is, in the units of a batch's positions. */
float itg_canvas_pixel_size(const itg_canvas *canvas, itg_vec3 position);

/* The caller fills both arrays at once, adding `first` to each index. */
typedef struct {
    itg_packed_vertex *vertices;
    uint32_t *indices;
    uint32_t first;
} itg_reserved;

itg_reserved itg_canvas_add(itg_canvas *canvas, const itg_material *material, float z, int vertex_count,
                            int index_count);
/* Its four vertices go round it. */
itg_packed_vertex *itg_canvas_add_quad(itg_canvas *canvas, const itg_material *material, float z);
itg_draw_item itg_canvas_item(const itg_canvas *canvas, const itg_material *material, float z);

static inline itg_pass *itg_canvas_pass(const itg_canvas *canvas) {
    return &itg_last(&canvas->passes);
}

/* A colour under the pen, as a vertex holds it. */
static inline itg_packed_color itg_pack_color(const itg_pen *pen, itg_color color) {
    color = itg_tinted(color, pen->tint);
    float channels[] = {color.r, color.g, color.b, 1};
    float scale = 255 * (pen->blend == ITG_BLEND_OPAQUE ? 1 : itg_clamp(color.a, 0, 1));

    itg_packed_color packed = 0;
    for (int i = 0; i < 4; i++)
        packed |= (uint32_t)(int)(itg_clamp(channels[i], 0, 1) * scale + 0.5f) << 8 * i;
    return packed;
}

/* NULL for no name. */
itg_texture *itg_canvas_texture(itg_canvas *canvas, const char *name);
/* Makes one that has no file, or makes it afresh: transparent, and of that size. */
itg_texture *itg_canvas_blank_texture(itg_canvas *canvas, const char *name, int width, int height);
/* Brings it up to date with its files, once a frame. */
void itg_texture_refresh(itg_canvas *canvas, itg_texture *texture);
/* True of no texture too. */
bool itg_texture_opaque(itg_texture *texture, itg_rect part);
void itg_canvas_make_checker(itg_canvas *canvas);
void itg_canvas_free_textures(itg_canvas *canvas);

/* A source rectangle stretched over the parallelogram from `corner`, where its top left lies. Returns its four
 * vertices, or NULL when it cannot be seen. */
itg_packed_vertex *itg_stroke_art(const itg_stroke *stroke, itg_rect source, itg_vec3 corner, itg_vec3 across,
                                  itg_vec3 down, itg_color tint);

/* The index of the pen's surface. */
int itg_canvas_surface(itg_canvas *canvas);
void itg_canvas_reset_surfaces(itg_canvas *canvas);
void itg_canvas_free_surfaces(itg_canvas *canvas);
void itg_canvas_find_planes(itg_canvas *canvas);

void itg_canvas_drop_meshes(itg_canvas *canvas, int64_t unused_since);
/* Between frames, forgets every glyph if they have come to fill too many pages. */
void itg_glyph_atlas_trim(itg_glyph_atlas *atlas);
void itg_glyph_atlas_free(itg_glyph_atlas *atlas);

void itg_canvas_list_solids(itg_canvas *canvas);
void itg_solid_store_clear(itg_solid_store *store);
void itg_solid_store_free(itg_solid_store *store);
