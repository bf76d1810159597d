/* The shapes of a blade of grass and of a vine. */
#include "sim/weather/growth.h"

#define VINE_STEP 0.16f

enum { BLADE_STEPS = 3, MOST_VINE_STEPS = 120, TUFT_LEAVES = 5 };

/* Those at the back are in the shade of the rest. */
static itg_color green(const itg_seedling *seedling, float tipward) {
    itg_color color = itg_mix_colors(seedling->foliage->color, seedling->foliage->tip_color, tipward);
    return itg_shaded(color, itg_lerp(0.62f, 1.05f, itg_nearness(seedling)));
}

static bool flowers(itg_seedling *seedling) {
    return itg_between(seedling, 0, 1) < seedling->foliage->flowers;
}

/* Returns the joint at its tip. */
static int add_blade(itg_seedling *seedling, float length, float width, float lean, float tip_width) {
    static const float taper[BLADE_STEPS] = {0.85f, 0.55f, 0};
    float ripeness = itg_between(seedling, 0.65f, 1), angle = 90 - 0.35f * lean;
    itg_color color = green(seedling, 0);

    /* It starts a little below the edge, to hide where the two meet. */
    int foot = itg_add_plant_joint(seedling, 0, itg_v2(0, -length * itg_between(seedling, 0.04f, 0.22f)), 0);
    itg_stem stem = itg_begin_stem(seedling, foot, (itg_stem_ring){angle, width, color, color});
    for (int i = 0; i < BLADE_STEPS; i++) {
        float along = (float)(i + 1) / BLADE_STEPS;
        color = green(seedling, along * ripeness);
        angle -= 0.6f * lean * along;
        itg_extend_stem(seedling, &stem, 1.1f * length / BLADE_STEPS, 0.045f + 0.055f * along,
                        (itg_stem_ring){angle, itg_max(width * taper[i], tip_width), color, color});
    }
    return stem.joint;
}

void itg_shape_grass(itg_seedling *seedling) {
    itg_plant *plant = seedling->plant;
    float height = plant->root.height * itg_lerp(1.15f, 0.75f, itg_nearness(seedling));
    float girth = sqrtf(seedling->foliage->height);
    plant->pace = itg_between(seedling, 0.7f, 1.2f);
    plant->leaf_size = 0.16f * girth;
    plant->leaves = 0.04f;

    if (flowers(seedling)) {
        int top = add_blade(seedling, 1.3f * height, 0.04f * girth, itg_between(seedling, -12, 12), 0.035f * girth);
        itg_add_blossom(seedling, top, itg_v2(0, 0), girth * itg_between(seedling, 0.07f, 0.12f),
                        seedling->foliage->accent_color);
        return;
    }

    float lean = 14 * itg_noise(plant->root.position.x * 2.5, 3) + itg_between(seedling, -26, 26);
    add_blade(seedling, height, girth * itg_between(seedling, 0.08f, 0.13f), lean, 0);
}

static void add_vine_leaf(itg_seedling *seedling, int joint, float angle, float size, float tipward) {
    size *= itg_between(seedling, 0.75f, 1.2f);
    tipward *= itg_between(seedling, 0.6f, 1);
    itg_add_leaf(seedling, joint,
                 (itg_leaf){.reach = itg_reach(angle, size),
                            .width = 0.58f * size,
                            .base = green(seedling, 0.4f * tipward),
                            .tip = green(seedling, tipward)});
}

void itg_shape_vine(itg_seedling *seedling) {
    itg_plant *plant = seedling->plant;
    int steps = (int)itg_clamp(plant->root.height / VINE_STEP, 2, MOST_VINE_STEPS);
    float step = plant->root.height / (float)steps, twist = itg_between(seedling, 0, 1);
    plant->pace = itg_between(seedling, 0.3f, 0.45f);
    plant->leaf_size = 1.3f * step;
    plant->leaves = 0.5f;

    itg_color bark = itg_shaded(green(seedling, 0.1f), 0.85f);
    itg_stem stem = itg_begin_stem(seedling, 0, (itg_stem_ring){-90, 0.34f * step, bark, bark});
    for (int i = 0; i < steps; i++) {
        float along = (float)(i + 1) / (float)steps, side = i % 2 ? 1 : -1;
        float angle = -90 + 13 * itg_wave(twist + 0.13 * i);
        itg_extend_stem(seedling, &stem, step, (i == 0 ? 0.025f : 0) + 0.09f / (float)steps,
                        (itg_stem_ring){angle, step * itg_lerp(0.32f, 0.2f, along), bark, bark});

        float spread = i == steps - 1 ? 10 : itg_between(seedling, 35, 75);
        add_vine_leaf(seedling, stem.joint, angle + side * spread, step * itg_lerp(1.75f, 1.1f, along),
                      itg_lerp(0.55f, 1, along));
        if (flowers(seedling))
            itg_add_blossom(seedling, stem.joint, itg_v2(-side * 0.3f * step, 0), 0.45f * step,
                            seedling->foliage->accent_color);
    }

    for (int i = 0; i < TUFT_LEAVES; i++)
        add_vine_leaf(seedling, 0, itg_between(seedling, -195, 15), 1.7f * step, 0.6f);
}
