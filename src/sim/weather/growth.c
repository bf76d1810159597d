#include "sim/weather/growth.h"

#define LENS_LENGTH 4096.0f /* as in data/shaders/foliage.glsl */
#define STEM_SCALE 32.0f    /* from a stem's width to how far along the lens it lies */

enum { MOST_VERTICES = 400000, PETALS = 5 };

static itg_plant_joint *joint_at(const itg_seedling *seedling, int index) {
    return &seedling->growth->joints.items[seedling->plant->first_joint + index];
}

int itg_add_plant_joint(itg_seedling *seedling, int parent, itg_vec2 offset, float give) {
    /* Each lags behind its parent, so that a ripple runs along a stem. */
    const itg_plant_joint *above = joint_at(seedling, parent);
    itg_plant_joint joint = {parent, offset, itg_add2(above->rest, offset), give,
                             above->phase - itg_between(seedling, 0.02f, 0.16f)};
    itg_push(&seedling->growth->joints, joint);
    return seedling->plant->joint_count++;
}

static uint32_t add_vertex(itg_seedling *seedling, itg_plant_vertex vertex) {
    itg_plant *plant = seedling->plant;
    itg_vec2 rest = itg_add2(joint_at(seedling, vertex.joint)->rest, vertex.offset);
    plant->bounds = itg_aabb_include(plant->bounds, itg_v3(rest.x, rest.y, 0));
    itg_push(&seedling->growth->vertices, vertex);
    return (uint32_t)plant->vertex_count++;
}

static void add_triangle(itg_seedling *seedling, uint32_t a, uint32_t b, uint32_t c) {
    itg_push(&seedling->growth->indices, a);
    itg_push(&seedling->growth->indices, b);
    itg_push(&seedling->growth->indices, c);
    seedling->plant->index_count += 3;
}

itg_stem itg_begin_stem(itg_seedling *seedling, int joint, itg_stem_ring ring) {
    itg_vec2 left = itg_reach(ring.angle + 90, ring.width / 2);
    float along = itg_min(ring.width * STEM_SCALE, LENS_LENGTH / 4), side = along * (1 - along / LENS_LENGTH);
    itg_stem stem = {joint, add_vertex(seedling, (itg_plant_vertex){joint, left, {-side, along}, ring.left})};
    if (ring.width > 0)
        add_vertex(seedling, (itg_plant_vertex){joint, itg_scale2(left, -1), {side, along}, ring.right});
    return stem;
}

void itg_extend_stem(itg_seedling *seedling, itg_stem *stem, float length, float give, itg_stem_ring ring) {
    uint32_t last = stem->vertex;
    int joint = itg_add_plant_joint(seedling, stem->joint, itg_reach(ring.angle, length), give);
    *stem = itg_begin_stem(seedling, joint, ring);

    add_triangle(seedling, last, last + 1, stem->vertex);
    if (ring.width > 0)
        add_triangle(seedling, last + 1, stem->vertex + 1, stem->vertex);
}

void itg_leaf_corners(itg_vec2 reach, float width, itg_vec2 corners[4], itg_vec2 uvs[4]) {
    itg_vec2 side = itg_scale2(itg_v2(reach.y, -reach.x), width / 2 / itg_max(itg_length2(reach), 1e-6f));
    for (int i = 0; i < 4; i++) {
        float across = i == 1 || i == 2 ? 1 : -1, along = i >= 2 ? 1 : 0;
        corners[i] = itg_add2(itg_scale2(side, across), itg_scale2(reach, along));
        uvs[i] = itg_v2(across * LENS_LENGTH / 4, along * LENS_LENGTH);
    }
}

void itg_add_leaf(itg_seedling *seedling, int joint, itg_leaf leaf) {
    itg_vec2 corners[4], uvs[4];
    itg_leaf_corners(leaf.reach, leaf.width, corners, uvs);

    uint32_t first = (uint32_t)seedling->plant->vertex_count;
    for (int i = 0; i < 4; i++)
        add_vertex(seedling,
                   (itg_plant_vertex){joint, itg_add2(leaf.stalk, corners[i]), uvs[i], i < 2 ? leaf.base : leaf.tip});
    add_triangle(seedling, first, first + 1, first + 2);
    add_triangle(seedling, first, first + 2, first + 3);
    joint_at(seedling, joint)->leafy = true;
}

void itg_add_blossom(itg_seedling *seedling, int joint, itg_vec2 centre, float radius, itg_color color) {
    itg_color heart = itg_mix_colors(color, (itg_color){1, 0.85f, 0.4f, color.a}, 0.7f);
    float angle = itg_between(seedling, 0, 360);
    for (int i = 0; i < PETALS; i++) {
        itg_vec2 reach = itg_reach(angle + 360.0f * (float)i / PETALS, radius);
        itg_vec2 stalk = itg_add2(centre, itg_scale2(reach, -0.25f));
        itg_add_leaf(seedling, joint, (itg_leaf){stalk, itg_scale2(reach, 1.25f), 0.85f * radius, heart, color});
    }
}

typedef struct {
    itg_growth *growth;
    const itg_bed *bed;
} sowing;

static bool grow_plant(void *context, itg_root root) {
    static void (*const shapers[])(itg_seedling *) = {itg_shape_grass, itg_shape_vine, itg_shape_tree};
    const sowing *sown = context;
    itg_growth *growth = sown->growth;
    itg_push(&growth->plants,
             (itg_plant){root, ITG_AABB_EMPTY, .first_joint = growth->joints.count, .joint_count = 1,
                         .first_vertex = growth->vertices.count, .first_index = growth->indices.count});

    itg_seedling seedling = {growth, sown->bed->foliage, &itg_last(&growth->plants), {root.seed}};
    itg_push(&growth->joints, (itg_plant_joint){.rest = root.position, .phase = itg_between(&seedling, 0, 1)});
    shapers[sown->bed->kind](&seedling);
    return growth->vertices.count < MOST_VERTICES;
}

static int by_seed(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_plant *)a)->root.seed, ((const itg_plant *)b)->root.seed);
}

void itg_grow_bed(itg_growth *growth, const itg_bed *bed) {
    growth->recipe = bed->recipe;
    growth->plants.count = growth->joints.count = growth->vertices.count = growth->indices.count = 0;
    itg_visit_roots(bed, grow_plant, &(sowing){growth, bed});
    itg_sort_array(&growth->plants, by_seed);
}

void itg_growth_free(itg_growth *growth) {
    itg_array_free(&growth->plants);
    itg_array_free(&growth->joints);
    itg_array_free(&growth->vertices);
    itg_array_free(&growth->indices);
}
