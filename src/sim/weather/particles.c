#include "sim/weather/particles.h"

#include "core/draw/canvas.h"
#include "sim/content/layer.h"
#include "sim/content/posed.h"
#include "sim/weather/specks.h"
#include "sim/weather/state.h"
#include "sim/weather/wind.h"

enum { MOST_PARTICLES = 30000 }; /* that one emitter draws */

typedef struct {
    const itg_particles *emitter;
    itg_flight flight;
    itg_wind wind;
    const itg_shelter *shelter;
    itg_specks *specks;
    uint64_t seed;
    double time, tick_rate;
    int drawn;
    itg_posed_surface surface; /* that they are born on, if it has triangles */

    itg_emitter_mark now;
    itg_vec3 scale;
    itg_vec3 nudge; /* how far an edit has moved the emitter since the last tick, which its particles follow */
    const itg_emitter_mark *marks;
    int mark_count;
} emission;

static double time_of(const emission *e, int mark) {
    return mark < e->mark_count ? (double)e->marks[mark].tick / e->tick_rate : e->time;
}

static itg_affine pose_at(const emission *e, double time) {
    if (e->emitter->attached)
        return itg_affine_from((itg_transform){e->now.position, e->now.rotation, e->scale});

    int next = 0;
    while (next < e->mark_count && time_of(e, next) <= time)
        next++;

    const itg_emitter_mark *from = &e->marks[itg_maxi(next - 1, 0)];
    const itg_emitter_mark *to = next < e->mark_count ? &e->marks[next] : &e->now;
    double start = time_of(e, itg_maxi(next - 1, 0)), span = time_of(e, next) - start;
    float along = span > 0 ? itg_clamp((float)((time - start) / span), 0, 1) : 0;

    itg_vec3 end = to == &e->now ? to->position : itg_add(to->position, e->nudge);
    itg_vec3 position = itg_mix(itg_add(from->position, e->nudge), end, along);
    itg_quat rotation = itg_slerp(from->rotation, to->rotation, along);
    return itg_affine_from((itg_transform){position, rotation, e->scale});
}

/* ---- Birth ---- */

static itg_vec3 place_in_area(const emission *e, itg_random *random) {
    const itg_particles *emitter = e->emitter;
    itg_vec3 place;
    if (e->surface.triangle_count > 0) {
        place.x = itg_random_range(random, 0, 1);
        place.y = itg_random_range(random, 0, 1);
        place.z = itg_random_range(random, 0, 1);
        return itg_surface_point(&e->surface, place);
    }

    do {
        place.x = itg_random_signed(random);
        place.y = itg_random_signed(random);
        place.z = emitter->area.z > 0 && !emitter->plane ? itg_random_signed(random) : 0;
    } while (emitter->shape != ITG_EMIT_FROM_BOX && itg_length(place) > 1);

    place = emitter->shape == ITG_EMIT_FROM_RING ? itg_normalize(place) : place;
    return itg_mul(place, itg_scale(emitter->area, 0.5f));
}

/* Evenly over a fan, or over a cone if it is not kept to the plane. */
static itg_vec3 launch_velocity(const itg_particles *emitter, itg_random *random) {
    itg_vec3 velocity = emitter->velocity;
    if (emitter->plane) {
        itg_vec2 turned = itg_turn(itg_xy(velocity), itg_direction(emitter->spread / 2 * itg_random_signed(random)));
        return itg_v3(turned.x, turned.y, 0);
    }

    float cosine = itg_random_range(random, itg_direction(emitter->spread / 2).x, 1);
    itg_vec3 other = fabsf(velocity.x) > fabsf(velocity.y) ? itg_v3(0, 1, 0) : itg_v3(1, 0, 0);
    itg_vec3 first = itg_scale(itg_normalize(itg_cross(velocity, other)), itg_length(velocity));
    itg_vec3 second = itg_cross(itg_normalize(velocity), first);
    itg_vec2 round = itg_scale2(itg_direction(itg_random_range(random, 0, 360)), sqrtf(1 - cosine * cosine));
    return itg_add_scaled(itg_add_scaled(itg_scale(velocity, cosine), first, round.x), second, round.y);
}

static float varied(const itg_particles *emitter, itg_random *random) {
    return 1 + emitter->variety * itg_random_signed(random);
}

/* ---- Life ---- */

static void add_particle(const emission *e, itg_particle particle, float progress, itg_random *random) {
    const itg_particles *emitter = e->emitter;
    float size = itg_lerp(emitter->size, emitter->end_size, progress) * varied(emitter, random);
    itg_color color = itg_mix_colors(emitter->color, emitter->end_color, progress);
    if (progress < emitter->fade_in)
        color = itg_fade(color, progress / emitter->fade_in);

    float speed = itg_length(particle.velocity);
    if (emitter->stretch > 0 && speed > 0) {
        itg_vec3 head = itg_add_scaled(particle.position, particle.velocity, size / 2 / speed);
        itg_add_streak(e->specks, itg_add_scaled(head, particle.velocity, -emitter->stretch - size / speed), head, size,
                       color);
        return;
    }

    itg_vec2 turn = {1, 0};
    if (emitter->spin > 0) {
        float start = itg_random_range(random, 0, 360);
        turn = itg_direction(start + emitter->spin * itg_random_signed(random) * particle.moving);
    }
    itg_add_speck(e->specks, particle.position, size, turn, color);
}

static void draw_particle(emission *e, uint64_t number, double birth) {
    const itg_particles *emitter = e->emitter;
    itg_random random = {itg_hash_pair(e->seed, number)};
    float age = (float)(e->time - birth), life = emitter->life * varied(emitter, &random);
    e->drawn++;
    if (age < 0 || age >= life)
        return;

    itg_affine pose = pose_at(e, birth);
    itg_particle particle = {itg_affine_point(&pose, place_in_area(e, &random))};
    particle.velocity = itg_affine_vector(&pose, launch_velocity(emitter, &random));
    particle.velocity = itg_scale(particle.velocity, varied(emitter, &random));

    bool blown = emitter->wind > 0 && !itg_interior_at(e->shelter, particle.position);
    itg_flight *flight = &e->flight;
    flight->wind =
        itg_scale(itg_wind_blowing(&e->wind, particle.position, birth + life / 3), blown ? emitter->wind : 0);
    flight->flutter.x = itg_random_signed(&random);
    flight->flutter.y = itg_random_signed(&random);
    flight->flutter.z = itg_random_signed(&random);
    if (itg_fly(flight, &particle, age))
        add_particle(e, particle, age / life, &random);
}

/* Those that flowed between a mark and the next. A prewarmed emitter has flowed for ever before its first. */
static void draw_flow(emission *e, int index) {
    const itg_emitter_mark *mark = &e->marks[index];
    double marked = time_of(e, index), start = e->time - itg_longest_life(e->emitter);
    if (index > 0 || mark->born > 0 || !e->emitter->prewarm)
        start = fmax(start, marked);

    double end = mark->born + mark->flow * (fmin(time_of(e, index + 1), e->time) - marked);
    int64_t number = (int64_t)ceil(mark->born + mark->flow * (start - marked));
    for (; mark->flow > 0 && (double)number < end && e->drawn < MOST_PARTICLES; number++)
        draw_particle(e, (uint64_t)number, marked + ((double)number - mark->born) / mark->flow);
}

static void draw_burst(emission *e, int index) {
    const itg_burst *burst = &e->emitter->bursts[index];
    double birth = (double)(e->now.tick - ((uint32_t)e->now.tick - burst->tick)) / e->tick_rate;
    if (e->time - birth > itg_longest_life(e->emitter))
        return;

    uint32_t serial = e->emitter->bursts_ever - (uint32_t)(e->emitter->burst_count - index);
    for (int i = 0; i < burst->count && e->drawn < MOST_PARTICLES; i++)
        draw_particle(e, itg_hash_pair(serial, (uint64_t)i), birth);
}

/* Round wherever a living particle may be. */
static itg_aabb reach_of(const emission *e) {
    const itg_particles *emitter = e->emitter;
    itg_aabb path = {e->now.position, e->now.position};
    for (int i = 0; i < e->mark_count; i++)
        path = itg_aabb_include(path, itg_add(e->marks[i].position, e->nudge));

    itg_vec3 scale = itg_abs(e->scale);
    float life = itg_longest_life(emitter), most = 1 + emitter->variety,
          largest = itg_max(scale.x, itg_max(scale.y, scale.z));
    float speed = itg_length(emitter->velocity) * most * largest + itg_length(e->flight.gravity) * life / 2 +
                  itg_length(e->wind.velocity) * (1 + e->wind.gusts) * emitter->wind;
    itg_vec3 half = e->surface.triangle_count > 0
                        ? itg_upper(itg_abs(e->surface.bounds.min), itg_abs(e->surface.bounds.max))
                        : itg_scale(emitter->area, 0.5f);
    return itg_aabb_grow(path, speed * (life + emitter->stretch) + itg_length(half) * largest + 4 * emitter->flutter +
                                   itg_max(emitter->size, emitter->end_size) * most);
}

static void begin_emission(emission *e, const itg_world *world, itg_node node, const itg_affine *pose) {
    const itg_particles *emitter = e->emitter;
    e->flight = (itg_flight){world, emitter, {.ignore = node}};
    e->flight.gravity = itg_scale(itg_world_settings(world)->gravity, emitter->gravity_scale);
    e->wind = itg_world_wind(world);
    if (emitter->plane)
        e->flight.gravity.z = e->wind.velocity.z = 0;

    itg_id id = itg_node_id(world, node);
    e->seed = itg_hash_pair((uint32_t)emitter->seed, id ? id : itg_hash(&node, sizeof node, 0));
    e->tick_rate = itg_world_settings(world)->tick_rate;
    e->scale = itg_affine_decompose(pose).scale;
    e->now = itg_emitter_now(world, emitter, pose);

    /* A rate that was edited while the game is paused shows at once, as if it had always been so. */
    bool has_past = emitter->mark_count > 0 && (emitter->last_rate == emitter->rate || !emitter->prewarm);
    e->marks = has_past ? emitter->marks : &e->now;
    e->mark_count = has_past ? emitter->mark_count : 1;
    if (has_past)
        e->nudge = itg_sub(itg_world_position(world, node), emitter->last_position);
}

static void draw_emission(emission *e, itg_canvas *canvas, const char *image) {
    itg_specks specks;
    itg_specks_begin(&specks, canvas, image);
    e->specks = &specks;
    for (int i = 0; i < e->mark_count; i++)
        draw_flow(e, i);
    for (int i = 0; i < e->emitter->burst_count; i++)
        draw_burst(e, i);
    itg_specks_flush(&specks);
    e->specks = NULL;
}

void itg_draw_particles(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_particles *emitter = itg_get(world, node, &itg_particles_type);
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    if (pen->space != ITG_WORLD_SPACE)
        return;

    itg_affine pose = pen->transform;
    pen->transform = ITG_AFFINE_IDENTITY;
    pen->transform.origin = itg_layer_offset(world, node, itg_canvas_view(canvas));
    pose.origin = itg_sub(pose.origin, pen->transform.origin);

    itg_shelter *shelter = &itg_weather_state_of(world)->shelter;
    emission e = {emitter, .shelter = shelter, .time = itg_canvas_time(canvas)};
    begin_emission(&e, world, node, &pose);
    const itg_posing_service *posing = itg_service(world, ITG_POSING_SERVICE);
    if (posing && emitter->shape == ITG_EMIT_FROM_MESH)
        e.surface = posing->surface(world, node, itg_drawn_alpha(world, canvas));

    itg_surface glowing = {emitter->blend == ITG_BLEND_ADDITIVE ? ITG_UNLIT : ITG_LIT, .glow = emitter->glow};
    pen->blend = (itg_blend)emitter->blend;
    pen->surface = emitter->glow > 0 ? &glowing : pen->surface;
    if (itg_canvas_sees(canvas, reach_of(&e))) {
        itg_shelter_survey(shelter, world, itg_v3(0, 0, 0));
        draw_emission(&e, canvas, itg_text(world, emitter->image));
    }
    *pen = before;
}
