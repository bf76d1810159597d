/* Physics from C: a ray that sweeps round, and names what it finds. Run build/sonar from the engine's folder. */
#include <integral/integral.h>

#define RANGE 10

typedef struct {
    itg_node found;
    itg_vec3 end;
    float angle;
} sonar;

static const itg_component_type sonar_type;

static void update(itg_world *world, itg_node node, float dt) {
    sonar *self = itg_get(world, node, &sonar_type);
    self->angle = fmodf(self->angle + 120 * dt, 360);
    itg_vec2 heading = itg_direction(self->angle);
    itg_vec3 way = {heading.x, heading.y, 0};

    itg_hit hit = {.distance = RANGE};
    if (itg_raycast(world, itg_world_position(world, node), way, RANGE, (itg_filter){0}, &hit) &&
        !itg_same_node(hit.node, self->found))
        itg_post(world, "print", itg_node_name(world, hit.node), 0);
    self->found = hit.node;
    self->end = itg_scale(way, hit.distance);
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const sonar *self = itg_get(world, node, &sonar_type);
    itg_draw_line(canvas, itg_v3(0, 0, 0), self->end, 2, (itg_color){0.3f, 1, 0.5f, 1});
}

static const itg_component_type sonar_type = {.name = "sonar", .size = sizeof(sonar), .update = update, .draw = draw};

int main(int argument_count, char **arguments) {
    const itg_component_type *const types[] = {&sonar_type, NULL};
    return itg_main(argument_count, arguments, &(itg_program){.folder = "examples/sonar/game", .types = types});
}
