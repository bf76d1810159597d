/* The dials of the engine's own components. */
#include "integral/light.h"
#include "integral/weather.h"
#include "sim/places/room.h"
#include "tools/editor/dials/dials.h"

#define AIM_SECONDS 0.5f /* a velocity is shown as the way that it goes in this long */
#define SUN_ARROW 2.0f

enum { AIM = -1, WIDTH = -2, EXTENT = -3, HEIGHT = -4 };
enum { MOST_POINT_DIALS = 200 };

static float angle_of(itg_vec2 vector) {
    return (float)itg_degrees(itg_atan2(vector.y, vector.x));
}

static json_t *number_field(const char *name, float value) {
    return json_pack("{so}", name, itg_json_float(itg_tidy(value)));
}

/* The z is written even if it is zero, as a missing one would be the default. */
static json_t *vector_field(const char *name, itg_vec2 xy, float z) {
    return json_pack("{so}", name, itg_json_floats((float[]){itg_tidy(xy.x), itg_tidy(xy.y), z}, 3));
}

static json_t *extent_field(const char *name, itg_vec2 corner, float z) {
    return vector_field(name, itg_v2(2 * fabsf(corner.x), 2 * fabsf(corner.y)), z);
}

/* A fan round `aim`, with a dial at its tip and one part of the way along an edge. */
static void add_fan(itg_dial_face *face, itg_vec2 aim, float degrees) {
    float length = itg_length2(aim), first = angle_of(aim) - degrees / 2;
    itg_add_dial_line(face, itg_v2(0, 0), itg_scale2(itg_direction(first), length));
    itg_add_dial_line(face, itg_v2(0, 0), itg_scale2(itg_direction(first + degrees), length));
    itg_add_dial_arc(face, itg_v2(length, length), first, first + degrees);
    itg_add_dial(face, AIM, aim);
    itg_add_dial(face, WIDTH, itg_scale2(itg_direction(first), 0.7f * length));
}

static float fan_width(itg_vec2 aim, itg_vec2 place) {
    return roundf(2 * fabsf(angle_of(itg_v2(itg_dot2(aim, place), itg_cross2(aim, place)))));
}

static void add_resizable_box(itg_dial_face *face, itg_vec3 size) {
    itg_add_dial_box(face, itg_xy(size));
    for (int i = 0; i < 4; i++)
        itg_add_dial(face, i, itg_v2(size.x * (i & 1 ? 0.5f : -0.5f), size.y * (i & 2 ? 0.5f : -0.5f)));
}

/* ---- Particles and wind ---- */

static void lay_out_particles(itg_dial_face *face, const void *component) {
    const itg_particles *emitter = component;
    itg_vec2 half = itg_scale2(itg_xy(emitter->area), 0.5f);
    if (emitter->shape == ITG_EMIT_FROM_BOX)
        itg_add_dial_box(face, itg_xy(emitter->area));
    else
        itg_add_dial_arc(face, half, 0, 360);

    add_fan(face, itg_scale2(itg_xy(emitter->velocity), AIM_SECONDS), emitter->spread);
    itg_add_dial(face, EXTENT, itg_length2(half) > 0 ? itg_v2(half.x, -half.y) : itg_v2(0.5f, 0));
}

static json_t *turn_particles(const void *component, itg_dial_drag drag) {
    const itg_particles *emitter = component;
    if (drag.id == AIM)
        return vector_field("velocity", itg_scale2(drag.place, 1 / AIM_SECONDS), emitter->velocity.z);
    if (drag.id == WIDTH)
        return number_field("spread", fan_width(itg_xy(emitter->velocity), drag.place));
    return extent_field("area", drag.place, emitter->area.z);
}

static void lay_out_wind(itg_dial_face *face, const void *component) {
    itg_vec2 aim = itg_scale2(itg_xy(((const itg_wind *)component)->velocity), AIM_SECONDS);
    itg_add_dial_line(face, itg_v2(0, 0), aim);
    itg_add_dial(face, AIM, aim);
}

static json_t *turn_wind(const void *component, itg_dial_drag drag) {
    return vector_field("velocity", itg_scale2(drag.place, 1 / AIM_SECONDS), ((const itg_wind *)component)->velocity.z);
}

/* ---- Foliage: a dial for each point of its line, and one for its height ---- */

static const itg_vec3 *line_of(itg_store *store, const itg_foliage *foliage, int *count) {
    itg_bytes bytes = itg_store_get(store, foliage->points);
    *count = (int)(bytes.size / sizeof(itg_vec3));
    return bytes.data;
}

static void lay_out_foliage(itg_dial_face *face, const itg_foliage *foliage, float up) {
    int count;
    const itg_vec3 *line = line_of(itg_dial_store(face), foliage, &count);
    if (count == 0)
        return;

    for (int i = 1; i < count; i++)
        itg_add_dial_line(face, itg_xy(line[i - 1]), itg_xy(line[i]));
    for (int i = 0; i < count && count <= MOST_POINT_DIALS; i++)
        itg_add_dial(face, i, itg_xy(line[i]));

    itg_vec2 top = {line[0].x, line[0].y + up * foliage->height};
    itg_add_dial_line(face, itg_xy(line[0]), top);
    itg_add_dial(face, HEIGHT, top);
}

static void lay_out_standing(itg_dial_face *face, const void *component) {
    lay_out_foliage(face, component, 1);
}

static void lay_out_hanging(itg_dial_face *face, const void *component) {
    lay_out_foliage(face, component, -1);
}

static json_t *turn_foliage(const void *component, itg_dial_drag drag) {
    int count;
    const itg_vec3 *line = line_of(drag.store, component, &count);
    if (drag.id == HEIGHT)
        return number_field("height", fabsf(drag.place.y - line[0].y));

    json_t *points = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(points,
                              itg_point_json(i == drag.id ? itg_v3(drag.place.x, drag.place.y, line[i].z) : line[i]));
    return json_pack("{so}", "points", points);
}

/* ---- Lights and rooms ---- */

static void lay_out_light(itg_dial_face *face, const void *component) {
    const itg_light *light = component;
    itg_vec2 heading = itg_direction(angle_of(itg_xy(light->direction)));
    if (light->kind == ITG_SPOT_LIGHT) {
        add_fan(face, itg_scale2(heading, light->radius), light->cone);
    } else if (light->kind == ITG_DIRECTIONAL_LIGHT) {
        itg_add_dial_line(face, itg_v2(0, 0), itg_scale2(heading, SUN_ARROW));
        itg_add_dial(face, AIM, itg_scale2(heading, SUN_ARROW));
    } else {
        itg_add_dial_arc(face, itg_v2(light->radius, light->radius), 0, 360);
        itg_add_dial(face, EXTENT, itg_v2(light->radius, 0));
    }
}

static json_t *turn_light(const void *component, itg_dial_drag drag) {
    const itg_light *light = component;
    if (drag.id == EXTENT)
        return number_field("radius", itg_length2(drag.place));
    if (drag.id == WIDTH)
        return number_field("cone", fan_width(itg_direction(angle_of(itg_xy(light->direction))), drag.place));

    /* It keeps its slant into the scene. */
    float across = itg_length2(itg_xy(light->direction));
    itg_vec2 heading = itg_scale2(itg_direction(angle_of(drag.place)), across > 0 ? across : 1);
    json_t *fields = vector_field("direction", heading, light->direction.z);
    if (light->kind == ITG_SPOT_LIGHT)
        json_object_update_new(fields, number_field("radius", itg_length2(drag.place)));
    return fields;
}

static void lay_out_light_volume(itg_dial_face *face, const void *component) {
    add_resizable_box(face, ((const itg_light_volume *)component)->size);
}

static json_t *turn_light_volume(const void *component, itg_dial_drag drag) {
    return extent_field("size", drag.place, ((const itg_light_volume *)component)->size.z);
}

static void lay_out_room(itg_dial_face *face, const void *component) {
    add_resizable_box(face, ((const itg_room *)component)->size);
}

static json_t *turn_room(const void *component, itg_dial_drag drag) {
    return extent_field("size", drag.place, ((const itg_room *)component)->size.z);
}

const itg_dial_set itg_particles_dials = {&itg_particles_type, lay_out_particles, turn_particles};
const itg_dial_set itg_wind_dials = {&itg_wind_type, lay_out_wind, turn_wind, .unscaled = true};
const itg_dial_set itg_grass_dials = {&itg_grass_type, lay_out_standing, turn_foliage};
const itg_dial_set itg_vines_dials = {&itg_vines_type, lay_out_hanging, turn_foliage};
const itg_dial_set itg_trees_dials = {&itg_trees_type, lay_out_standing, turn_foliage};
const itg_dial_set itg_light_dials = {&itg_light_type, lay_out_light, turn_light, .unscaled = true};
const itg_dial_set itg_light_volume_dials = {&itg_light_volume_type, lay_out_light_volume, turn_light_volume};
const itg_dial_set itg_room_dials = {&itg_room_type, lay_out_room, turn_room};
