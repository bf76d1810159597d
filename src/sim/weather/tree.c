/* The shape of a tree: a trunk that forks again and again, and a cloud of leaves at the end of each bough. */
#include "sim/weather/growth.h"

enum { FORKS = 3, BOUGH_STEPS = 4, MOST_CLOUDS = 48, SPRAYS = 4, CLOUD_LEAVES = 64 };

typedef struct {
    int joint;
    float radius;
} cloud;

typedef struct {
    itg_seedling *seedling;
    float height;
    cloud clouds[MOST_CLOUDS];
    int cloud_count;
} tree;

typedef struct {
    int joint, forks;
    float angle, length, width;
} bough;

static itg_stem_ring bark_ring(const tree *t, float angle, float width) {
    itg_color bark = t->seedling->foliage->accent_color;
    return (itg_stem_ring){angle, width, itg_shaded(bark, 1.25f), itg_shaded(bark, 0.6f)};
}

static void plan_cloud(tree *t, int joint, float size) {
    if (t->cloud_count < MOST_CLOUDS)
        t->clouds[t->cloud_count++] = (cloud){joint, size * t->height * itg_between(t->seedling, 0.095f, 0.14f)};
}

static void grow_bough(tree *t, bough b, itg_stem stem);

/* One side carries on nearly as the bough went, and the other turns away. */
static void fork_bough(tree *t, bough b, itg_stem stem) {
    itg_seedling *seedling = t->seedling;
    float side = itg_between(seedling, -1, 1) < 0 ? -1 : 1;
    bough minor = {stem.joint, b.forks + 1, b.angle + side * itg_between(seedling, 38, 58),
                   b.length * itg_between(seedling, 0.68f, 0.92f), 0.72f * b.width};
    bough major = {stem.joint, b.forks + 1, b.angle - side * itg_between(seedling, 18, 34),
                   b.length * itg_between(seedling, 0.66f, 0.86f), 0.9f * b.width};

    grow_bough(t, minor, itg_begin_stem(seedling, stem.joint, bark_ring(t, minor.angle, minor.width)));
    grow_bough(t, major, stem);
    if (b.forks == 0) {
        bough leader = {stem.joint, 1, b.angle + side * itg_between(seedling, 2, 14), 1.05f * b.length, 0.7f * b.width};
        grow_bough(t, leader, itg_begin_stem(seedling, stem.joint, bark_ring(t, leader.angle, leader.width)));
    }
}

static void grow_bough(tree *t, bough b, itg_stem stem) {
    itg_seedling *seedling = t->seedling;
    float twist = itg_between(seedling, 0, 1), give = 0.0007f * (float)(1 + b.forks * b.forks);
    for (int i = 0; i < BOUGH_STEPS; i++) {
        /* It winds as it goes, and turns towards the light. */
        b.angle += 12 * itg_wave(twist + 0.22 * i) + 0.05f * (90 - b.angle);
        b.width *= 0.91f;
        itg_extend_stem(seedling, &stem, b.length / BOUGH_STEPS, give, bark_ring(t, b.angle, b.width));
    }

    if (b.forks < FORKS)
        fork_bough(t, b, stem);
    if (b.forks >= FORKS - 1)
        plan_cloud(t, stem.joint, b.forks == FORKS ? 1 : 0.9f);
}

/* `light` runs from 0 in the depths of the crown to 1 on its top. */
static itg_color leaf_color(const tree *t, float light) {
    const itg_foliage *foliage = t->seedling->foliage;
    return itg_mix_colors(foliage->color, foliage->tip_color, itg_clamp(light, 0, 1));
}

/* Leaves are laid from its underside to its top, each lighter than the last, over a few large ones that fill it in. */
static void grow_cloud(const tree *t, cloud c, float light) {
    itg_seedling *seedling = t->seedling;
    itg_color shade = itg_shaded(leaf_color(t, 0.15f * light), 0.85f);
    itg_add_leaf(seedling, c.joint,
                 (itg_leaf){{-c.radius, 0.05f * c.radius}, {2 * c.radius, 0}, 0.8f * c.radius, shade, shade});

    int sprays[SPRAYS];
    for (int i = 0; i < SPRAYS; i++)
        sprays[i] = itg_add_plant_joint(seedling, c.joint, itg_reach(20 + 45 * (float)i, 0.01f), 0.014f);

    for (int i = 0; i < CLOUD_LEAVES; i++) {
        float rise = ((float)i + 0.5f) / CLOUD_LEAVES, across = itg_between(seedling, -1, 1);
        float breadth = sqrtf(1 - (1.3f * rise - 0.35f) * (1.3f * rise - 0.35f));
        itg_vec2 stalk = {0.9f * across * breadth * c.radius, (rise - 0.3f) * 0.85f * c.radius};
        float angle = -90 + across * 75 + copysignf(70 * rise, across) + itg_between(seedling, -25, 25);
        float size = c.radius * itg_between(seedling, 0.27f, 0.42f);
        float lit = light * (rise * 1.05f - 0.12f * across + itg_between(seedling, -0.1f, 0.1f));

        itg_add_leaf(seedling, sprays[i % SPRAYS],
                     (itg_leaf){stalk, itg_reach(angle, size), 0.52f * size, leaf_color(t, lit - 0.08f),
                                leaf_color(t, lit + 0.08f)});
        if (itg_between(seedling, 0, 1) < seedling->foliage->flowers * rise)
            itg_add_blossom(seedling, sprays[i % SPRAYS], stalk, 0.3f * size,
                            itg_mix_colors(seedling->foliage->tip_color, ITG_WHITE, 0.8f));
    }
}

static void grow_crown(tree *t) {
    /* In no order of place, and with the first ones darker, the clouds seem to stand behind each other. */
    for (int i = 0; i < t->cloud_count; i++) {
        cloud *chosen = &t->clouds[i + itg_random_below(&t->seedling->random, t->cloud_count - i)];
        grow_cloud(t, *chosen, itg_lerp(0.4f, 1, (float)(i + 1) / (float)t->cloud_count));
        *chosen = t->clouds[i];
    }
}

void itg_shape_tree(itg_seedling *seedling) {
    itg_plant *plant = seedling->plant;
    tree t = {seedling, plant->root.height};
    plant->pace = itg_between(seedling, 0.35f, 0.5f);
    plant->leaf_size = 0.04f * t.height;
    plant->leaves = 3;

    /* The foot flares, and starts below the ground so that it stands firm on a slope. */
    float width = 0.075f * t.height;
    int foot = itg_add_plant_joint(seedling, 0, itg_v2(0, -0.4f * width), 0);
    itg_stem stem = itg_begin_stem(seedling, foot, bark_ring(&t, 90, 2.1f * width));
    itg_extend_stem(seedling, &stem, 0.65f * width, 0, bark_ring(&t, 90, 1.35f * width));
    itg_extend_stem(seedling, &stem, 0.7f * width, 0, bark_ring(&t, 90, 1.05f * width));

    grow_bough(&t, (bough){stem.joint, 0, itg_between(seedling, 82, 98), 0.25f * t.height, width}, stem);
    grow_crown(&t);
}
