#include "sim/lighting/lighting.h"

#include "core/scene/world.h"
#include "sim/content/camera.h"
#include "sim/content/content.h"
#include "sim/lighting/blockers.h"
#include "sim/lighting/mood.h"

/* The brightness at which the eye leaves the picture as it is. */
#define RESTING_BRIGHTNESS 0.5f
/* The eye averages the light at its point and this many metres to each side. */
#define METER_RADIUS 1.5f
/* A twentieth of a change is left after this many of its time constants. */
#define TIME_CONSTANTS 3.0

/* Natural logarithms of exposures. */
typedef struct {
    float now, wanted;
} eye;

typedef struct {
    itg_lighting_service service;
    ITG_ARRAY(eye) eyes; /* one while something adapts, and otherwise none */
    itg_lighting scratch;
    itg_blockers blockers;
} lighting_state;

static lighting_state *state_of(const itg_world *world) {
    return itg_service(world, ITG_LIGHTING_SERVICE);
}

bool itg_world_is_lit(const itg_world *world) {
    return itg_any_active(world, &itg_environment_type) || itg_any_active(world, &itg_light_type) ||
           itg_any_active(world, &itg_light_volume_type);
}

static void gather(const itg_gathering *gathering, const itg_mood *mood) {
    gathering->lighting->atmosphere = mood->atmosphere;
    itg_gather_lamps(gathering, mood->sunlight);
}

/* ---- Brightness ---- */

/* Layers count as they would appear to a camera at the point, so that the answer depends on no camera. */
static const itg_lighting *lighting_around(const itg_world *world, itg_vec3 point, float radius, const itg_mood *mood) {
    itg_lighting *lighting = &state_of(world)->scratch;
    itg_aabb area = itg_aabb_around(point, radius);
    itg_lighting_clear(lighting);
    itg_gathering gathering = {world, lighting, area, &(itg_view){.position = point}, 1};
    gather(&gathering, mood);
    if (itg_world_is_spatial(world))
        itg_gather_blockers(&gathering, &state_of(world)->blockers);
    else
        itg_gather_casters(&gathering);
    return lighting;
}

itg_vec3 itg_light_color_at(const itg_world *world, itg_vec3 point) {
    if (!itg_world_is_lit(world))
        return itg_v3(1, 1, 1);

    itg_mood mood = itg_mood_at(world, point);
    return itg_light_at(lighting_around(world, point, 0, &mood), point);
}

float itg_brightness(const itg_world *world, itg_vec3 point) {
    return itg_luminance(itg_light_color_at(world, point));
}

/* ---- The eye ---- */

/* What the active camera follows, or else the middle of its view. */
static itg_vec3 metered_point(const itg_world *world) {
    itg_node node = itg_active_camera(world);
    const itg_camera *camera = itg_get(world, node, &itg_camera_type);
    itg_node target = camera ? itg_follow(world, camera->target) : ITG_NO_NODE;
    if (target.slot)
        return itg_world_position(world, target);

    itg_vec3 position = itg_world_position(world, node);
    return itg_v3(position.x, position.y, camera && camera->fov > 0 ? position.z : 0);
}

/* Going only half of the way, in stops, leaves dark places darker than bright ones. */
static float wanted_exposure(const itg_world *world, const itg_mood *mood) {
    static const itg_vec3 offsets[] = {{0, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    itg_vec3 point = metered_point(world);
    const itg_lighting *lighting = lighting_around(world, point, METER_RADIUS, mood);

    float sum = 0;
    for (int i = 0; i < ITG_COUNT(offsets); i++)
        sum += itg_luminance(itg_light_at(lighting, itg_add_scaled(point, offsets[i], METER_RADIUS)));

    float exposure = sqrtf(RESTING_BRIGHTNESS * ITG_COUNT(offsets) / itg_max(sum, FLT_EPSILON));
    return (float)itg_ln(itg_clamp(exposure, 1 / mood->most_exposure, mood->most_exposure));
}

/* An eye that has only just opened has already adapted. */
static eye eye_in(const itg_world *world, const itg_mood *mood) {
    const lighting_state *state = state_of(world);
    if (mood->adapting > 0 && state->eyes.count > 0)
        return state->eyes.items[0];

    float wanted = mood->adapting > 0 ? wanted_exposure(world, mood) : 0;
    return (eye){wanted, wanted};
}

static void adapt(itg_world *world, void *pointer) {
    lighting_state *state = pointer;
    itg_mood mood = itg_any_active(world, &itg_environment_type) ? itg_view_mood(world) : (itg_mood){0};
    bool opening = state->eyes.count == 0;
    state->eyes.count = 0;
    if (mood.adapting == 0)
        return;

    float wanted = wanted_exposure(world, &mood), before = opening ? wanted : state->eyes.items[0].now;
    float seconds = wanted > before ? mood.dark_seconds : mood.bright_seconds;
    float left = seconds > 0 ? (float)itg_exp(-TIME_CONSTANTS * itg_world_dt(world) / seconds) : 0;
    itg_push(&state->eyes, (eye){itg_lerp(wanted, before, left), wanted});
}

float itg_eye_exposure(const itg_world *world) {
    itg_mood mood = itg_view_mood(world);
    return (float)itg_exp(eye_in(world, &mood).now * mood.adapting);
}

static itg_vec3 seen_exposure(const itg_world *world, const itg_mood *mood) {
    eye e = eye_in(world, mood);
    itg_vec3 tint = itg_mix(itg_v3(1, 1, 1), mood->dark_tint, itg_clamp(e.wanted - e.now, 0, 1) * mood->adapting);
    return itg_scale(itg_mul(mood->atmosphere.exposure, tint), (float)itg_exp(e.now * mood->adapting));
}

/* ---- Drawing ---- */

static bool light_pass(const itg_world *world, itg_canvas *canvas, const itg_draw_options *options) {
    if (!itg_world_is_lit(world))
        return false;

    itg_mood mood = itg_view_mood(world);
    mood.atmosphere.exposure = seen_exposure(world, &mood);

    const itg_view *view = itg_canvas_view(canvas);
    bool spatial = itg_canvas_in_3d(canvas);
    itg_aabb area = spatial
                        ? itg_aabb_around(view->position, view->far_plane)
                        : itg_lit_area(view, view->position.z - view->far_plane, view->position.z + view->far_plane);
    itg_gathering gathering = {world, itg_canvas_light_pass(canvas), area, options->without_parallax ? NULL : view,
                               options->alpha};
    gather(&gathering, &mood);
    if (spatial)
        itg_canvas_set_sky_image(canvas, itg_text(world, itg_view_sky_image(world)));
    else
        itg_gather_casters(&gathering);
    return true;
}

static void *create(itg_world *world) {
    lighting_state *state = itg_new(lighting_state);
    state->service.light_pass = light_pass;
    itg_world_track(world, "eyes", &state->eyes);
    return state;
}

static void destroy(void *pointer) {
    lighting_state *state = pointer;
    itg_array_free(&state->eyes);
    itg_lighting_free(&state->scratch);
    itg_array_free(&state->blockers.all);
    itg_free(state);
}

const itg_system itg_lighting_system = {
    .name = ITG_LIGHTING_SERVICE, .create = create, .destroy = destroy, .finish = adapt};
