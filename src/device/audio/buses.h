/* The mixer's buses by name, and what the World and the player have set them to. */
#pragma once

#include "device/audio/mixer.h"

enum { ITG_MUSIC_BUS = ITG_MASTER_BUS + 1, ITG_EFFECTS_BUS, ITG_AMBIENCE_BUS, ITG_VOICE_BUS, ITG_INTERFACE_BUS };

typedef struct {
    itg_blob names[ITG_MAX_BUSES];
    float players_volumes[ITG_MAX_BUSES];
    int count;
} itg_buses;

itg_buses itg_standard_buses(void);
/* A new name gets a bus of its own while there are any left. Otherwise, and for no name, it is "effects". */
int itg_bus_named(itg_buses *buses, itg_blob name);
void itg_buses_follow(itg_buses *buses, const itg_world *world, itg_mixer *mixer);
