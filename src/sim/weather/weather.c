/* `weather`. Space is cut into cells, and each lets fall a few drops again and again, seeded by the cell and the time.
 * So only the cells near the view cost anything, and no drop is ever stored. */
#include "core/draw/canvas.h"
#include "sim/content/layer.h"
#include "sim/places/room.h"
#include "sim/weather/drops.h"
#include "sim/weather/state.h"
#include "sim/weather/wind.h"

#define CELL 3.0f
#define REACH 24.0f        /* how far round a perspective view it falls */
#define LONGEST_PATH 24.0f /* of a drop through its life */
#define FARTHEST 1e6f      /* beyond this, floats are too coarse to place a drop */

enum { MOST_CELLS = 400 }; /* to a curtain of a flat view. A wider view has larger cells, and so sparser drops */

/* The curtains that give a flat view its depth. */
typedef struct {
    float depth; /* as a share of the component's */
    float parallax, size, speed, share, opacity;
} flat_curtain;

static const flat_curtain flat_curtains[] = {
    {.depth = -1, .parallax = 0.7f, .size = 0.6f, .speed = 0.7f, .share = 0.5f, .opacity = 0.65f},
    {.depth = 0, .parallax = 1, .size = 1, .speed = 1, .share = 0.42f, .opacity = 1},
    {.depth = 0.5f, .parallax = 1.25f, .size = 1.7f, .speed = 1.35f, .share = 0.08f, .opacity = 0.7f},
};

typedef struct {
    const itg_weather *weather;
    const itg_fall *fall;
    itg_wind wind;
    double time;
    itg_canvas *canvas;
    float amount, life;

    /* Of the curtain that is being drawn. */
    itg_curtain curtain;
    float speed;   /* as a share of the kind's */
    itg_vec3 cell; /* its size; a flat curtain's has no z */
} shower;

/* The most that a drop's speed may be along each axis. */
static itg_vec3 fastest(const shower *s) {
    itg_vec3 speeds = itg_scale(itg_abs(s->wind.velocity), 1 + s->wind.gusts);
    return itg_v3(speeds.x, speeds.y + 1.2f * s->fall->speed * s->weather->speed, speeds.z);
}

/* In a gale, drops would reach the view from very many cells. Their life is cut by halves, as any change reshuffles
 * them, and a wind that a script varies should seldom do that. */
static float life_in_this_wind(const shower *s) {
    float life = s->fall->life;
    while (itg_length(fastest(s)) * life > LONGEST_PATH)
        life /= 2;
    return life;
}

/* How far a drop may be, at any time in its life, from the cell that it passes halfway. */
static itg_vec3 wandering(const shower *s) {
    itg_vec3 far = itg_scale(fastest(s), s->speed * s->life / 2);
    return itg_v3(far.x + 1, far.y + 1, s->cell.z > 0 ? far.z + 1 : 0);
}

/* From its streak's tail to the place where it may still be splashing. */
static bool may_be_seen(const shower *s, const itg_drop *drop) {
    float seconds = s->curtain.splashes ? s->fall->linger : s->fall->linger / 3;
    itg_vec3 earlier = itg_add_scaled(drop->position, drop->velocity, -seconds);
    itg_aabb path = {itg_lower(earlier, drop->position), itg_upper(earlier, drop->position)};
    return itg_canvas_sees(s->canvas, itg_aabb_grow(path, 0.5f));
}

static void draw_drop(const shower *s, itg_vec3 corner, uint64_t seed, float opacity) {
    double lives = s->time / s->life + itg_random_unit(&(itg_random){seed}), life = floor(lives);
    float progress = (float)(lives - life);
    itg_drop drop = {.age = progress * s->life, .random = {itg_hash_pair(seed, (uint64_t)life)}};
    drop.opacity = opacity * itg_min(8 * itg_min(progress, 1 - progress), 1);

    itg_vec3 halfway = corner;
    halfway.x += itg_random_range(&drop.random, 0, s->cell.x);
    halfway.y += itg_random_range(&drop.random, 0, s->cell.y);
    halfway.z += itg_random_range(&drop.random, 0, s->cell.z);

    float since_halfway = drop.age - s->life / 2;
    itg_vec3 velocity = itg_wind_blowing(&s->wind, halfway, s->time - since_halfway);
    velocity.y -= s->fall->speed * s->weather->speed * itg_random_range(&drop.random, 0.85f, 1.15f);
    velocity.z = s->cell.z > 0 ? velocity.z : 0;
    drop.velocity = itg_scale(velocity, s->speed);
    drop.position = itg_add_scaled(halfway, drop.velocity, since_halfway);

    if (itg_length(drop.velocity) > 0 && may_be_seen(s, &drop))
        (s->weather->kind == ITG_RAIN ? itg_draw_raindrop : itg_draw_snowflake)(&s->curtain, drop);
}

/* A fraction of a drop is a fainter one, so that the amount can change smoothly. */
static void draw_cell(const shower *s, itg_vec3 corner, float drops) {
    uint64_t seed = itg_hash(&corner, sizeof corner, (uint64_t)s->weather->kind);
    for (int i = 0; (float)i < drops; i++)
        draw_drop(s, corner, itg_hash_pair(seed, (uint64_t)i), itg_min(drops - (float)i, 1));
}

/* The indices of the cells, along one axis, that hold some of a range. */
typedef struct {
    int first, last;
} cell_range;

static cell_range cells_between(float low, float high, float size) {
    if (!(low > -FARTHEST && high < FARTHEST))
        return (cell_range){0, -1};
    return (cell_range){(int)floorf(low / size), (int)floorf(high / size)};
}

static void draw_seen_cells(shower *s, float z, float drops) {
    itg_aabb seen;
    if (!itg_canvas_seen_area(s->canvas, &seen))
        return;

    s->cell = itg_v3(CELL, CELL, 0);
    itg_vec3 margin = wandering(s), low = itg_sub(seen.min, margin), high = itg_add(seen.max, margin);
    while ((seen.max.x - seen.min.x + s->cell.x) * (seen.max.y - seen.min.y + s->cell.y) >
           MOST_CELLS * s->cell.x * s->cell.y)
        s->cell = itg_scale(s->cell, 2);

    cell_range columns = cells_between(low.x, high.x, s->cell.x), rows = cells_between(low.y, high.y, s->cell.y);
    for (int row = rows.first; row <= rows.last; row++)
        for (int column = columns.first; column <= columns.last; column++)
            draw_cell(s, itg_v3((float)column * s->cell.x, (float)row * s->cell.y, z), drops);
    itg_specks_flush(s->curtain.specks);
}

/* Whatever its parallax, a curtain stops at the scenery that it appears beside: no rain shows under a roof. */
static void draw_flat(shower *s, float z) {
    itg_pen *pen = itg_canvas_pen(s->canvas);
    itg_vec3 origin = pen->transform.origin, view = itg_sub(itg_canvas_view(s->canvas)->position, origin);

    for (int i = 0; i < ITG_COUNT(flat_curtains); i++) {
        const flat_curtain *flat = &flat_curtains[i];
        itg_vec3 shift = {view.x * (1 - flat->parallax), view.y * (1 - flat->parallax), 0};
        float depth = flat->depth * s->weather->depth;
        pen->transform.origin = itg_add(origin, shift);

        s->speed = flat->speed;
        s->curtain.to_scenery = itg_v3(shift.x, shift.y, -depth);
        s->curtain.color = itg_fade(s->weather->color, flat->opacity);
        s->curtain.size = s->weather->size * flat->size;
        s->curtain.splashes = s->weather->splashes && flat->depth == 0;
        s->curtain.before_facades = depth > 0;
        draw_seen_cells(s, z + depth, s->amount * s->fall->crowd * flat->share * CELL * CELL);
    }
}

/* It thins with distance, where more cells crowd into the same part of the picture. */
static void draw_cell_in_depth(const shower *s, itg_vec3 corner, itg_vec3 eye) {
    itg_vec3 margin = wandering(s), far_corner = itg_add(corner, s->cell);
    float distance = itg_length(itg_sub(itg_mix(corner, far_corner, 0.5f), eye)) / REACH;
    float thinning = (1 - distance) / (1 + 6 * distance);
    if (thinning > 0 && itg_canvas_sees(s->canvas, (itg_aabb){itg_sub(corner, margin), itg_add(far_corner, margin)}))
        draw_cell(s, corner, s->amount * s->fall->crowd * thinning * CELL * CELL * CELL / 2);
}

static void draw_round_eye(shower *s) {
    itg_vec3 eye = itg_sub(itg_canvas_view(s->canvas)->position, itg_canvas_pen(s->canvas)->transform.origin);
    s->speed = 1;
    s->cell = itg_v3(CELL, CELL, CELL);
    s->curtain.color = s->weather->color;
    s->curtain.size = 0.6f * s->weather->size;
    s->curtain.splashes = s->weather->splashes;

    cell_range columns = cells_between(eye.x - REACH, eye.x + REACH, CELL);
    cell_range rows = cells_between(eye.y - REACH, eye.y + REACH, CELL);
    cell_range slabs = cells_between(eye.z - REACH, eye.z + REACH, CELL);
    for (int slab = slabs.first; slab <= slabs.last; slab++) {
        for (int row = rows.first; row <= rows.last; row++)
            for (int column = columns.first; column <= columns.last; column++)
                draw_cell_in_depth(s, itg_scale(itg_v3((float)column, (float)row, (float)slab), CELL), eye);
        itg_specks_flush(s->curtain.specks);
    }
}

/* How much of the view's weather is this node's: a room's, or else the level's. */
static float share_of_view(const itg_world *world, itg_node node) {
    itg_node own_room = itg_get(world, node, &itg_room_type) ? node : ITG_NO_NODE;
    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    float share = 0;
    for (int i = 0, count = itg_view_rooms(world, shares); i < count; i++)
        if (itg_same_node(itg_room_with(world, shares[i].room, &itg_weather_type), own_room))
            share += shares[i].weight;
    return share;
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_weather *weather = itg_get(world, node, &itg_weather_type);
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    float amount = weather->amount * share_of_view(world, node);
    if (amount <= 0 || pen->space != ITG_WORLD_SPACE)
        return;

    itg_shelter *shelter = &itg_weather_state_of(world)->shelter;
    pen->transform = ITG_AFFINE_IDENTITY;
    pen->transform.origin = itg_layer_offset(world, node, itg_canvas_view(canvas));
    itg_shelter_survey(shelter, world, pen->transform.origin);

    itg_specks specks;
    itg_specks_begin(&specks, canvas, NULL);
    shower s = {weather, &itg_falls[weather->kind],    itg_world_wind(world), itg_canvas_time(canvas), canvas,
                amount,  .curtain = {&specks, shelter}};
    s.life = life_in_this_wind(&s);
    if (itg_canvas_view(canvas)->fov > 0)
        draw_round_eye(&s);
    else
        draw_flat(&s, before.transform.origin.z);
    *pen = before;
}

static const char *const kind_names[] = {"rain", "snow", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_weather, kind, ITG_CHOICE, .choices = kind_names, .doc = "What falls."),
    ITG_FIELD(itg_weather, amount, ITG_FLOAT, .min = 0, .max = 4,
              .doc = "How much: 0 is a clear sky, and 1 a downpour."),
    ITG_FIELD(itg_weather, color, ITG_COLOR, .doc = "Its colour in full light."),
    ITG_FIELD(itg_weather, speed, ITG_FLOAT, .min = 0.05f, .max = 4, .doc = "Multiplies how fast it falls."),
    ITG_FIELD(itg_weather, size, ITG_FLOAT, .min = 0.05f, .max = 10,
              .doc = "Multiplies the size of a drop or a flake."),
    ITG_FIELD(itg_weather, depth, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "In a flat view, some falls this many metres behind its node, and some half as far in front."),
    ITG_FIELD(itg_weather, splashes, ITG_BOOL, .doc = "Whether rain splashes, and snow lies a moment, where it lands."),
};

const itg_component_type itg_weather_type = {
    .name = "weather",
    .doc = "Rain or snow. On a room's node it is that room's, and that of the rooms inside; otherwise the level's.",
    .size = sizeof(itg_weather),
    .defaults =
        &(const itg_weather){
            .color = {0.86f, 0.92f, 1, 1}, .amount = 0.6f, .speed = 1, .size = 1, .depth = 4, .splashes = true},
    ITG_FIELDS(fields),
    .draw = draw,
};
