/* A game in C: one component type of its own, which its level uses and Lua could too. From the engine's folder:
 *
 *     build/orbit
 *     build/orbit --headless --ticks 600 --param laps=2
 */
#include <integral/integral.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    float radius, period;
    itg_color color;
    int32_t ticks; /* left out of the table, so private; snapshots keep it all the same */
} orbit;

static const itg_field orbit_fields[] = {
    ITG_FIELD(orbit, radius, ITG_FLOAT, .min = 0, .doc = "How far it keeps from its parent, in metres."),
    ITG_FIELD(orbit, period, ITG_FLOAT, .min = 0.1f, .max = 1e4f, .doc = "How long a lap takes, in seconds."),
    ITG_FIELD(orbit, color, ITG_COLOR, .doc = "The colour of its disc."),
};

static const itg_component_type orbit_type;

static void finish_lap(itg_world *world, itg_node node, int lap) {
    char line[128];
    snprintf(line, sizeof line, "%s: lap %d", itg_node_name(world, node), lap);
    itg_post(world, "print", line, 0);

    const char *laps = itg_parameter(world, "laps");
    if (laps && lap == strtol(laps, NULL, 10))
        itg_post(world, "quit", "", 0);
}

static void update(itg_world *world, itg_node node, float dt) {
    orbit *self = itg_get(world, node, &orbit_type);
    int lap_ticks = itg_maxi(1, (int)roundf(self->period / dt));
    self->ticks++;

    itg_vec2 offset = itg_scale2(itg_direction(360.0 * self->ticks / lap_ticks), self->radius);
    itg_set_position(world, node, itg_v3(offset.x, offset.y, 0));
    if (self->ticks % lap_ticks == 0)
        finish_lap(world, node, self->ticks / lap_ticks);
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const orbit *self = itg_get(world, node, &orbit_type);
    itg_draw_circle(canvas, itg_v3(0, 0, 0), self->radius / 6, 0, self->color);
}

static const itg_component_type orbit_type = {
    .name = "orbit",
    .doc = "A disc that circles its parent.",
    .size = sizeof(orbit),
    .defaults = &(const orbit){.radius = 1, .period = 1, .color = {1, 1, 1, 1}},
    ITG_FIELDS(orbit_fields),
    .update = update,
    .draw = draw,
};

int main(int argument_count, char **arguments) {
    const itg_component_type *const types[] = {&orbit_type, NULL};
    return itg_main(argument_count, arguments, &(itg_program){.folder = "examples/orbit/game", .types = types});
}
