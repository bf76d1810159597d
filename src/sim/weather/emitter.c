/* `particles`, and the little of its past that is World state. */
#include "core/scene/world.h"
#include "integral/draw.h"
#include "sim/weather/particles.h"

_Static_assert(sizeof(itg_particles) <= ITG_MAX_COMPONENT_SIZE, "an emitter has too many marks");

/* Some marks are left over for switching on and off. */
enum { MARKS_A_LIFE = ITG_EMITTER_MARKS - 4 };

itg_emitter_mark itg_emitter_now(const itg_world *world, const itg_particles *emitter, const itg_affine *pose) {
    return (itg_emitter_mark){.rotation = itg_affine_decompose(pose).rotation,
                              .position = pose->origin,
                              .flow = emitter->emitting ? emitter->rate : 0,
                              .tick = itg_world_tick(world)};
}

void itg_emit(itg_world *world, itg_node node, int count) {
    itg_particles *emitter = itg_get(world, node, &itg_particles_type);
    if (!emitter || count <= 0)
        return;

    if (emitter->burst_count == ITG_EMITTER_BURSTS)
        memmove(emitter->bursts, emitter->bursts + 1, (size_t)--emitter->burst_count * sizeof *emitter->bursts);
    emitter->bursts[emitter->burst_count++] =
        (itg_burst){(uint32_t)itg_world_tick(world), itg_mini(count, ITG_MAX_BURST)};
    emitter->bursts_ever++;
    itg_mark_changed(world, node, &itg_particles_type);
}

static bool mark_is_due(const itg_world *world, const itg_particles *emitter) {
    if (emitter->mark_count == 0)
        return true;

    /* A burst gets a mark of its own, as an emitter is often moved to where one is wanted. */
    const itg_emitter_mark *last = &emitter->marks[emitter->mark_count - 1];
    bool bursting =
        emitter->burst_count > 0 && emitter->bursts[emitter->burst_count - 1].tick == (uint32_t)itg_world_tick(world);
    return bursting || (last->flow > 0) != (emitter->emitting && emitter->rate > 0) ||
           (float)(itg_world_tick(world) - last->tick) * itg_world_dt(world) >=
               itg_longest_life(emitter) / MARKS_A_LIFE;
}

static void add_mark(const itg_world *world, itg_particles *emitter, itg_emitter_mark mark) {
    if (emitter->mark_count > 0) {
        const itg_emitter_mark *last = &emitter->marks[emitter->mark_count - 1];
        mark.born = last->born + last->flow * (double)(mark.tick - last->tick) / itg_world_settings(world)->tick_rate;
    }

    if (emitter->mark_count == ITG_EMITTER_MARKS)
        memmove(emitter->marks, emitter->marks + 1, (size_t)--emitter->mark_count * sizeof mark);
    emitter->marks[emitter->mark_count++] = mark;
}

/* The first comes as it begins to emit. */
static void burst_when_due(itg_world *world, itg_node node, itg_particles *emitter, float dt) {
    if (!emitter->emitting) {
        emitter->until_burst = 0;
        return;
    }

    if (emitter->until_burst < dt / 2) {
        itg_emit(world, node, emitter->burst);
        emitter->until_burst = FLT_MAX;
    }
    if (emitter->burst_every > 0)
        emitter->until_burst = itg_min(emitter->until_burst, emitter->burst_every) - dt;
}

static void late_update(itg_world *world, itg_node node, float dt) {
    itg_particles *emitter = itg_get(world, node, &itg_particles_type);
    itg_affine pose = itg_world_matrix(world, node);
    burst_when_due(world, node, emitter, dt);
    if (mark_is_due(world, emitter))
        add_mark(world, emitter, itg_emitter_now(world, emitter, &pose));
    emitter->last_position = pose.origin;
    emitter->last_rate = emitter->rate;
}

static void activated(itg_world *world, itg_node node) {
    itg_particles *emitter = itg_get(world, node, &itg_particles_type);
    emitter->mark_count = emitter->burst_count = 0;
    emitter->until_burst = 0;
}

static const char *const shape_names[] = {"box", "ball", "ring", "mesh", NULL};
static const char *const collision_names[] = {"none", "bounce", "stick", "vanish", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_particles, emitting, ITG_BOOL, .doc = "Whether it makes new particles. The old ones live on."),
    ITG_FIELD(itg_particles, rate, ITG_FLOAT, .min = 0, .max = 10000, .doc = "How many it makes a second."),
    ITG_FIELD(itg_particles, burst, ITG_INT, .min = 0, .max = ITG_MAX_BURST,
              .doc = "How many it throws at once as it begins to emit."),
    ITG_FIELD(itg_particles, burst_every, ITG_FLOAT, .min = 0,
              .doc = "The seconds until it throws them again. Zero is never."),
    ITG_FIELD(itg_particles, prewarm, ITG_BOOL, .doc = "It starts as if its `rate` had always been flowing."),
    ITG_FIELD(itg_particles, shape, ITG_CHOICE, .choices = shape_names,
              .doc = "The shape in which they are born. `mesh` is the node's brush or model, as it is posed."),
    ITG_FIELD(itg_particles, area, ITG_VEC3, .min = 0, .max = 10000, .doc = "That shape's whole extents."),
    ITG_FIELD(itg_particles, velocity, ITG_VEC3, .min = -1000, .max = 1000,
              .doc = "How they set off, in metres a second in its node's space."),
    ITG_FIELD(itg_particles, spread, ITG_FLOAT, .min = 0, .max = 360,
              .doc = "The whole width of the fan or cone round that, in degrees."),
    ITG_FIELD(itg_particles, life, ITG_FLOAT, .min = 0.01f, .max = 120, .doc = "How many seconds one lasts."),
    ITG_FIELD(itg_particles, variety, ITG_FLOAT, .min = 0, .max = 0.95f,
              .doc = "The most that one's life, speed and size differ from those given, as a share."),
    ITG_FIELD(itg_particles, gravity_scale, ITG_FLOAT, .min = -100, .max = 100,
              .doc = "Multiplies gravity. Below zero they rise."),
    ITG_FIELD(itg_particles, drag, ITG_FLOAT, .min = 0, .max = 100, .doc = "How quickly they lose speed, per second."),
    ITG_FIELD(itg_particles, wind, ITG_FLOAT, .min = 0, .max = 4,
              .doc = "The share of the wind's speed that they take on."),
    ITG_FIELD(itg_particles, flutter, ITG_FLOAT, .min = 0, .max = 100, .doc = "How many metres they wander by."),
    ITG_FIELD(itg_particles, spin, ITG_FLOAT, .min = 0, .max = 100000,
              .doc = "The most that they turn either way, in degrees a second. With none they stay upright."),
    ITG_FIELD(itg_particles, plane, ITG_BOOL, .doc = "Keeps them to the XY plane."),
    ITG_FIELD(itg_particles, attached, ITG_BOOL, .doc = "They move with its node, rather than trail behind it."),
    ITG_FIELD(itg_particles, collision, ITG_CHOICE, .choices = collision_names,
              .doc = "What one does when it meets a solid collider."),
    ITG_FIELD(itg_particles, restitution, ITG_FLOAT, .min = 0, .max = 1, .doc = "How much speed a bounce keeps."),
    ITG_FIELD(itg_particles, size, ITG_FLOAT, .min = 0, .max = 1000, .doc = "How wide one is at birth, in metres."),
    ITG_FIELD(itg_particles, end_size, ITG_FLOAT, .min = 0, .max = 1000, .doc = "How wide it is at the end."),
    ITG_FIELD(itg_particles, stretch, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "Draws each as a streak of this many seconds of its motion."),
    ITG_FIELD(itg_particles, color, ITG_COLOR, .doc = "One's colour at birth."),
    ITG_FIELD(itg_particles, end_color, ITG_COLOR, .doc = "Its colour at the end."),
    ITG_FIELD(itg_particles, fade_in, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of its life that it takes to appear."),
    ITG_FIELD(itg_particles, image, ITG_ASSET, .asset = "image", .doc = "Their art. With none, each is a soft spot."),
    ITG_FIELD(itg_particles, blend, ITG_CHOICE, .choices = itg_blend_names, .doc = "How they mix with what is behind."),
    ITG_FIELD(itg_particles, glow, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "How brightly they shine in their own colours. Above 1 they bloom."),
    ITG_FIELD(itg_particles, seed, ITG_INT, .doc = "Another number makes other particles."),
};

const itg_component_type itg_particles_type = {
    .name = "particles",
    .doc = "An emitter of sparks, smoke, dust or the like. They are only drawn: nothing in the game can feel them.",
    .size = sizeof(itg_particles),
    .defaults = &(const itg_particles){.color = {1, 1, 1, 1},
                                       .end_color = {1, 1, 1, 0},
                                       .velocity = {0, 2, 0},
                                       .rate = 30,
                                       .life = 1.5f,
                                       .spread = 40,
                                       .variety = 0.4f,
                                       .restitution = 0.45f,
                                       .size = 0.25f,
                                       .end_size = 0.25f,
                                       .emitting = true,
                                       .prewarm = true,
                                       .plane = true},
    ITG_FIELDS(fields),
    .late_update = late_update,
    .activated = activated,
    .draw = itg_draw_particles,
};
