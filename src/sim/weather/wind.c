#include "sim/weather/wind.h"

#include "sim/places/room.h"
#include "sim/weather/curves.h"

static const itg_wind breeze = {.velocity = {1.5f, 0, 0}, .gusts = 0.7f, .gust_size = 12, .gust_time = 2.5f};

static const itg_field fields[] = {
    ITG_FIELD(itg_wind, velocity, ITG_VEC3, .min = -100, .max = 100, .doc = "Its average, in metres a second."),
    ITG_FIELD(itg_wind, gusts, ITG_FLOAT, .min = 0, .max = 4,
              .doc = "The most that it strays from that, as a share of it. Zero is a steady wind."),
    ITG_FIELD(itg_wind, gust_size, ITG_FLOAT, .min = 0.1f, .doc = "How long a gust is, in metres."),
    ITG_FIELD(itg_wind, gust_time, ITG_FLOAT, .min = 0.05f, .doc = "How many seconds a gust takes to pass."),
};

const itg_component_type itg_wind_type = {
    .name = "wind",
    .doc = "The one wind that moves rain, snow, particles and foliage. With none, there is a light breeze.",
    .size = sizeof(itg_wind),
    .defaults = &breeze,
    ITG_FIELDS(fields),
};

itg_wind itg_world_wind(const itg_world *world) {
    itg_components all = itg_all(world, &itg_wind_type);
    for (int i = 0; i < all.count; i++)
        if (itg_active(world, all.nodes[i]))
            return ((const itg_wind *)all.items)[i];
    return breeze;
}

/* Gusts travel downwind, with smaller and quicker ones riding on them. Their pace does not depend on the wind's speed,
 * so a script can change that without making them jump. */
itg_vec3 itg_wind_blowing(const itg_wind *wind, itg_vec3 point, double seconds) {
    double place = (double)itg_dot(point, itg_normalize(wind->velocity)) / wind->gust_size;
    double time = seconds / wind->gust_time;
    float gust = 0.7f * itg_noise(place - time, 1) + 0.3f * itg_noise(3.1 * place - 2.3 * time, 2);
    return itg_scale(wind->velocity, 1 + wind->gusts * gust);
}

itg_vec3 itg_wind_at(const itg_world *world, itg_vec3 point) {
    if (itg_is_indoors(world, point))
        return itg_v3(0, 0, 0);

    itg_wind wind = itg_world_wind(world);
    return itg_wind_blowing(&wind, point, (double)itg_world_tick(world) / itg_world_settings(world)->tick_rate);
}
