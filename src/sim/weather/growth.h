/* Plants as they have grown: triangles that hang on a skeleton of joints, which the wind turns. */
#pragma once

#include "core/base/array.h"
#include "sim/weather/bed.h"
#include "sim/weather/curves.h"

/* Indices of joints and vertices count from the first of their plant. A plant's first joint is its root. */
typedef struct {
    int parent;
    itg_vec2 offset; /* from its parent, at rest */
    itg_vec2 rest;
    float give;  /* the radians that it turns by for each metre a second of wind across it */
    float phase; /* of its flutter, in turns */
    bool leafy;
} itg_plant_joint;

typedef struct {
    int joint;
    itg_vec2 offset, uv;
    itg_color color;
} itg_plant_vertex;

typedef struct {
    itg_root root;
    itg_aabb bounds; /* at rest */
    float pace;      /* flutters a second */
    float leaf_size; /* of those that it drops */
    float leaves;    /* how many it drops, on average, when it is stirred */
    int first_joint, joint_count, first_vertex, vertex_count, first_index, index_count;
} itg_plant;

typedef struct {
    uint64_t recipe;
    ITG_ARRAY(itg_plant) plants; /* from back to front */
    ITG_ARRAY(itg_plant_joint) joints;
    ITG_ARRAY(itg_plant_vertex) vertices;
    ITG_ARRAY(uint32_t) indices;
} itg_growth;

/* Replaces what was there. */
void itg_grow_bed(itg_growth *growth, const itg_bed *bed);
void itg_growth_free(itg_growth *growth);

/* The corners of a leaf's quad, from its stalk, and their uvs for data/shaders/foliage.glsl. */
void itg_leaf_corners(itg_vec2 reach, float width, itg_vec2 corners[4], itg_vec2 uvs[4]);

/* ---- For the files that shape each kind. These add to the last plant, which begins with only its root. ---- */

typedef struct {
    itg_growth *growth;
    const itg_foliage *foliage;
    itg_plant *plant;
    itg_random random;
} itg_seedling;

static inline float itg_between(itg_seedling *seedling, float low, float high) {
    return itg_random_range(&seedling->random, low, high);
}

/* From 0 at the back of its bed to 1 at the front. */
static inline float itg_nearness(const itg_seedling *seedling) {
    return (float)(seedling->plant->root.seed >> 40) * 0x1p-24f;
}

/* Angles are in degrees from +X towards +Y. */
static inline itg_vec2 itg_reach(float angle, float length) {
    return itg_scale2(itg_direction(angle), length);
}

int itg_add_plant_joint(itg_seedling *seedling, int parent, itg_vec2 offset, float give);

/* The growing end of a blade, a vine or a branch. */
typedef struct {
    int joint;
    uint32_t vertex;
} itg_stem;

/* How a stem is at one place along it. */
typedef struct {
    float angle, width;
    itg_color left, right;
} itg_stem_ring;

itg_stem itg_begin_stem(itg_seedling *seedling, int joint, itg_stem_ring ring);
void itg_extend_stem(itg_seedling *seedling, itg_stem *stem, float length, float give, itg_stem_ring ring);

typedef struct {
    itg_vec2 stalk; /* from its joint */
    itg_vec2 reach; /* from its stalk to its point */
    float width;
    itg_color base, tip;
} itg_leaf;

void itg_add_leaf(itg_seedling *seedling, int joint, itg_leaf leaf);
void itg_add_blossom(itg_seedling *seedling, int joint, itg_vec2 centre, float radius, itg_color color);

void itg_shape_grass(itg_seedling *seedling);
void itg_shape_vine(itg_seedling *seedling);
void itg_shape_tree(itg_seedling *seedling);
