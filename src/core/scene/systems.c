#include "core/scene/systems.h"

#include "core/scene/state.h"

void *itg_system_state(const itg_world *world, const itg_system *system) {
    for (int i = 0; i < world->system_states.count; i++)
        if (world->registry->systems.items[i] == system)
            return world->system_states.items[i];
    return NULL;
}
