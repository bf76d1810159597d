#include "device/audio/buses.h"

#include "device/audio/hearing.h"

#define SPEECH_DUCKS_MUSIC_BY 0.6f

itg_buses itg_standard_buses(void) {
    static const char *const names[] = {"master", "music", "effects", "ambience", "voice", "interface"};
    itg_buses buses = {.count = ITG_COUNT(names)};
    for (int i = 0; i < ITG_MAX_BUSES; i++) {
        buses.names[i] = i < buses.count ? itg_name(names[i]) : 0;
        buses.players_volumes[i] = 1;
    }
    return buses;
}

int itg_bus_named(itg_buses *buses, itg_blob name) {
    for (int i = 0; i < buses->count; i++)
        if (buses->names[i] == name)
            return i;
    if (!name || buses->count == ITG_MAX_BUSES)
        return ITG_EFFECTS_BUS;

    buses->names[buses->count] = name;
    return buses->count++;
}

static itg_bus_setting standard_setting(const itg_buses *buses, int bus) {
    /* The player who turns the effects down means the game's own buses too. */
    float shared = bus > ITG_INTERFACE_BUS ? buses->players_volumes[ITG_EFFECTS_BUS] : 1;
    return (itg_bus_setting){
        .volume = buses->players_volumes[bus] * shared,
        .reverb = bus != ITG_MUSIC_BUS && bus != ITG_INTERFACE_BUS,
        .duck = bus == ITG_MUSIC_BUS ? SPEECH_DUCKS_MUSIC_BY : 0,
        .ducked_by = ITG_VOICE_BUS,
    };
}

void itg_buses_follow(itg_buses *buses, const itg_world *world, itg_mixer *mixer) {
    itg_bus_setting settings[ITG_MAX_BUSES];
    for (int i = 0; i < ITG_MAX_BUSES; i++)
        settings[i] = standard_setting(buses, i);

    itg_components all = itg_all(world, &itg_bus_type);
    for (int i = 0; i < all.count; i++) {
        const itg_bus *bus = (const itg_bus *)all.items + i;
        float share = itg_share_heard(world, all.nodes[i]);
        itg_bus_setting *setting = &settings[itg_bus_named(buses, bus->name)];
        setting->volume *= 1 + (bus->volume - 1) * share;
        setting->reverb *= 1 + (bus->reverb - 1) * share;
        if (bus->ducked_by && share > 0) {
            setting->ducked_by = itg_bus_named(buses, bus->ducked_by);
            setting->duck = bus->duck * share;
        }
    }

    for (int i = 0; i < ITG_MAX_BUSES; i++)
        itg_mixer_set_bus(mixer, i, settings[i]);
}
