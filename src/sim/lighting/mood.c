#include "sim/lighting/mood.h"

#include "sim/places/room.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_environment, ambient, ITG_COLOR, .doc = "The light that is everywhere. White is full-bright."),
    ITG_FIELD(itg_environment, sunlight, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "Multiplies every directional light: less indoors, and none in a cave."),
    ITG_FIELD(itg_environment, exposure, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "Multiplies the picture before it is tone mapped."),
    ITG_FIELD(itg_environment, bloom, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "How much of what is brighter than white spreads as a glow."),
    ITG_FIELD(itg_environment, auto_exposure, ITG_BOOL, .doc = "Whether the eye adapts to the light at the camera."),
    ITG_FIELD(itg_environment, most_exposure, ITG_FLOAT, .min = 1, .max = 1000,
              .doc = "The most by which the eye brightens the picture, or dims it."),
    ITG_FIELD(itg_environment, dark_seconds, ITG_FLOAT, .min = 0,
              .doc = "How long the eye takes to adapt to the dark, to within a twentieth."),
    ITG_FIELD(itg_environment, bright_seconds, ITG_FLOAT, .min = 0, .doc = "The same for bright light."),
    ITG_FIELD(itg_environment, dark_tint, ITG_COLOR,
              .doc = "Colours the picture until the eye has adapted to the dark."),
    ITG_FIELD(itg_environment, fog_density, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How thick the fog is: 0.1 hides nearly two thirds of what is 10 metres into it."),
    ITG_FIELD(itg_environment, fog_color, ITG_COLOR, .doc = "The colour that distant things fade to."),
    ITG_FIELD(itg_environment, fog_start, ITG_FLOAT,
              .doc = "How many metres are clear: behind z = 0, or from the eye in perspective."),
    ITG_FIELD(itg_environment, fog_height, ITG_FLOAT,
              .doc = "The y above which the fog thins, if it has a `fog_fade`."),
    ITG_FIELD(itg_environment, fog_fade, ITG_FLOAT, .min = 0,
              .doc = "The climb in metres over which it thins to about a third. At zero it never thins."),
    ITG_FIELD(itg_environment, shafts, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "How strongly lights and their shadows show in the fog."),
    ITG_FIELD(itg_environment, sky, ITG_BOOL,
              .doc = "Whether a perspective view shows the sky, or else the background."),
    ITG_FIELD(itg_environment, sky_image, ITG_ASSET, .asset = "image",
              .doc =
                  "A panorama twice as wide as it is tall, in place of the three colours. Its middle lies along -Z."),
    ITG_FIELD(itg_environment, sky_color, ITG_COLOR, .doc = "The sky's colour overhead."),
    ITG_FIELD(itg_environment, horizon_color, ITG_COLOR, .doc = "Its colour at the horizon."),
    ITG_FIELD(itg_environment, ground_color, ITG_COLOR, .doc = "Its colour below the horizon."),
    ITG_FIELD(itg_environment, sky_brightness, ITG_FLOAT, .min = 0, .max = 1000, .doc = "Multiplies the sky."),
    ITG_FIELD(itg_environment, sky_light, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of the ambient light that takes the sky's colours and directions, in a 3D view."),
};

static const itg_environment usual = {
    .ambient = {0.5f, 0.5f, 0.5f, 1},
    .sunlight = 1,
    .exposure = 1,
    .bloom = 0.3f,
    .most_exposure = 4,
    .dark_seconds = 3,
    .bright_seconds = 1,
    .dark_tint = {0.7f, 0.85f, 1, 1},
    .fog_color = {0.6f, 0.66f, 0.74f, 1},
    .shafts = 1,
    .sky_color = {0.3f, 0.52f, 0.86f, 1},
    .horizon_color = {0.8f, 0.86f, 0.92f, 1},
    .ground_color = {0.42f, 0.39f, 0.36f, 1},
    .sky_brightness = 1,
    .sky_light = 0.6f,
    .sky = true,
};

const itg_component_type itg_environment_type = {
    .name = "environment",
    .doc = "Ambient light, exposure, fog and sky: a room's if it is on one, and otherwise the level's.",
    .size = sizeof(itg_environment),
    .defaults = &usual,
    ITG_FIELDS(fields),
};

bool itg_any_active(const itg_world *world, const itg_component_type *type) {
    itg_components all = itg_all(world, type);
    for (int i = 0; i < all.count; i++)
        if (itg_active(world, all.nodes[i]))
            return true;
    return false;
}

static itg_mood mood_of(const itg_environment *environment) {
    itg_fog fog = {
        .color = itg_linear_color(environment->fog_color),
        .density = environment->fog_density,
        .start = environment->fog_start,
        .height = environment->fog_height,
        .fade = environment->fog_fade,
        .shafts = environment->shafts,
    };
    itg_sky sky = {
        .zenith = itg_linear_color(environment->sky_color),
        .horizon = itg_linear_color(environment->horizon_color),
        .ground = itg_linear_color(environment->ground_color),
        .brightness = environment->sky_brightness,
        .shown = environment->sky,
        .light = environment->sky_light,
    };
    itg_vec3 exposure = itg_scale(itg_v3(1, 1, 1), environment->exposure);
    return (itg_mood){
        .atmosphere = {itg_linear_color(environment->ambient), exposure, environment->bloom, fog, sky},
        .sunlight = environment->sunlight,
        .adapting = environment->auto_exposure,
        .most_exposure = environment->most_exposure,
        .dark_seconds = environment->dark_seconds,
        .bright_seconds = environment->bright_seconds,
        .dark_tint = itg_linear_color(environment->dark_tint),
    };
}

/* Or NULL. */
static const itg_environment *environment_of(const itg_world *world, itg_node room) {
    const itg_environment *own =
        itg_get(world, itg_room_with(world, room, &itg_environment_type), &itg_environment_type);
    itg_components all = itg_all(world, &itg_environment_type);
    for (int i = all.count - 1; i >= 0 && !own; i--)
        if (itg_active(world, all.nodes[i]) && !itg_get(world, all.nodes[i], &itg_room_type))
            own = (const itg_environment *)all.items + i;
    return own;
}

static itg_mood room_mood(const itg_world *world, itg_node room) {
    const itg_environment *environment = environment_of(world, room);
    if (environment)
        return mood_of(environment);

    /* With no environment, the lights are all the light that there is. */
    itg_environment none = usual;
    none.ambient = itg_any_active(world, &itg_light_type) ? (itg_color){0, 0, 0, 1} : ITG_WHITE;
    none.sky = false;
    none.sky_light = 0;
    return mood_of(&none);
}

itg_mood itg_mood_at(const itg_world *world, itg_vec3 point) {
    return room_mood(world, itg_room_at(world, point));
}

typedef union {
    itg_mood mood;
    float numbers[sizeof(itg_mood) / sizeof(float)];
} mood_numbers;

itg_mood itg_view_mood(const itg_world *world) {
    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    int count = itg_view_rooms(world, shares);

    mood_numbers sum = {.numbers = {0}};
    for (int i = 0; i < count; i++) {
        mood_numbers part = {room_mood(world, shares[i].room)};
        for (int k = 0; k < ITG_COUNT(sum.numbers); k++)
            sum.numbers[k] += part.numbers[k] * shares[i].weight;
    }
    return sum.mood;
}

itg_blob itg_view_sky_image(const itg_world *world) {
    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    int count = itg_view_rooms(world, shares), most = 0;
    for (int i = 1; i < count; i++)
        most = shares[i].weight > shares[most].weight ? i : most;

    const itg_environment *environment = environment_of(world, count > 0 ? shares[most].room : ITG_NO_NODE);
    return environment ? environment->sky_image : 0;
}
