#include "sim/weather/drops.h"

#include "core/draw/canvas.h"

#define STREAK_SECONDS 0.055f /* a raindrop is drawn as its path through this long */
#define STREAK_WIDTH 0.04f
#define SPLASHING 0.3f /* the share of drops that splash: all of them would make a white line of the ground */
#define FLAKE_SIZE 0.14f
#define FLUTTER 0.3f /* how far a flake swings to each side */

enum { DROPLETS = 4 };

const itg_fall itg_falls[] = {
    [ITG_RAIN] = {.speed = 14, .life = 0.7f, .linger = 0.28f, .crowd = 6},
    [ITG_SNOW] = {.speed = 1.3f, .life = 5, .linger = 1.2f, .crowd = 7},
};

/* Where it lands. One that is in front of a facade passes everything, and fades with it. */
static itg_landing land(const itg_curtain *curtain, itg_drop *drop, float beyond) {
    itg_vec3 point = itg_add(drop->position, curtain->to_scenery);
    const itg_interior *behind = curtain->before_facades ? itg_interior_at(curtain->shelter, point) : NULL;
    if (!behind)
        return itg_find_landing(curtain->shelter, point, itg_normalize(drop->velocity), beyond);

    drop->opacity *= behind->facade;
    return (itg_landing){behind->facade > 0 ? INFINITY : -INFINITY};
}

static bool leaves_a_mark(const itg_curtain *curtain, itg_landing landing) {
    return curtain->splashes && !itg_vec3_equal(landing.normal, itg_v3(0, 0, 0));
}

static bool is_outdoors(const itg_curtain *curtain, itg_vec3 point) {
    return !itg_interior_at(curtain->shelter, itg_add(point, curtain->to_scenery));
}

/* A flash that spreads along the surface, and droplets that leap from it. */
static void draw_splash(const itg_curtain *curtain, itg_drop drop, itg_vec3 point, itg_vec3 normal, float age) {
    float progress = age / itg_falls[ITG_RAIN].linger, size = curtain->size;
    itg_color color = itg_fade(curtain->color, 0.9f * drop.opacity * (1 - progress * progress));
    itg_vec3 along = itg_normalize(itg_cross(normal, curtain->specks->back));

    itg_vec3 middle = itg_add_scaled(point, normal, 0.02f * size);
    float spread = (0.06f + 0.2f * sqrtf(progress)) * size;
    itg_add_streak(curtain->specks, itg_add_scaled(middle, along, -spread), itg_add_scaled(middle, along, spread),
                   0.05f * size, itg_fade(color, 0.7f * (1 - progress)));

    for (int i = 0; i < DROPLETS; i++) {
        float sideways = 1.3f * itg_random_signed(&drop.random), leap = itg_random_range(&drop.random, 1.4f, 2.8f);
        itg_vec3 offset = itg_add_scaled(itg_scale(along, sideways * age), normal, leap * age);
        offset.y -= 7 * age * age;

        itg_vec3 droplet = itg_add_scaled(point, offset, size);
        if (itg_dot(offset, normal) > 0 && is_outdoors(curtain, droplet))
            itg_add_speck(curtain->specks, droplet, 0.06f * size, itg_v2(1, 0), color);
    }
}

void itg_draw_raindrop(const itg_curtain *curtain, itg_drop drop) {
    itg_landing landing = land(curtain, &drop, 0);
    itg_vec3 direction = itg_normalize(drop.velocity);
    float speed = itg_length(drop.velocity), bulk = itg_random_range(&drop.random, 0.6f, 1.2f);

    float head = itg_min(landing.distance, 0), tail = -speed * STREAK_SECONDS * bulk * sqrtf(curtain->size);
    if (head > tail)
        itg_add_streak(curtain->specks, itg_add_scaled(drop.position, direction, tail),
                       itg_add_scaled(drop.position, direction, head), STREAK_WIDTH * curtain->size,
                       itg_fade(curtain->color, 0.5f * bulk * drop.opacity));

    float since = -landing.distance / speed;
    bool splashes = itg_random_unit(&drop.random) < SPLASHING && leaves_a_mark(curtain, landing);
    if (splashes && since >= 0 && since < itg_falls[ITG_RAIN].linger)
        draw_splash(curtain, drop, itg_add_scaled(drop.position, direction, head), landing.normal, since);
}

void itg_draw_snowflake(const itg_curtain *curtain, itg_drop drop) {
    /* It swings less over the last metre, so that it comes to rest just where its straight path ends. */
    itg_landing landing = land(curtain, &drop, 1);
    float since = itg_max(-landing.distance / itg_length(drop.velocity), 0);
    float left = 1 - since / itg_falls[ITG_SNOW].linger;
    if (since > 0 && (left <= 0 || !leaves_a_mark(curtain, landing)))
        return;

    float bulk = itg_random_range(&drop.random, 0.7f, 1.15f), pace = itg_random_range(&drop.random, 0.2f, 0.5f);
    float swing = itg_wave(pace * drop.age + itg_random_unit(&drop.random)) * itg_ease(landing.distance);
    itg_vec3 point = itg_add_scaled(drop.position, itg_normalize(drop.velocity), itg_min(landing.distance, 0));
    point.x += FLUTTER * swing;

    if (is_outdoors(curtain, point) || (curtain->before_facades && !is_outdoors(curtain, drop.position)))
        itg_add_speck(curtain->specks, point, FLAKE_SIZE * bulk * bulk * curtain->size, itg_v2(1, 0),
                      itg_fade(curtain->color, drop.opacity * left));
}
