/* One tick, and the hooks that it carries down the tree. */
#include "core/scene/state.h"

/* Starts that spawn nodes that start are followed this far within one phase. */
enum { MOST_START_ROUNDS = 64 };

int itg_visit_lively(itg_world *world) {
    if (world->lively_stale) {
        world->lively.count = 0;
        for (itg_node node = ITG_NO_NODE; (node = itg_next_below(world, node, ITG_NO_NODE)).slot;) {
            itg_type_set types = itg_lively_types(world, node);
            if (itg_types_pop(&types) >= 0)
                itg_push(&world->lively, node);
        }
        world->lively_stale = false;
    }

    int first = world->visits.count;
    itg_each (node, &world->lively)
        itg_push(&world->visits, *node);
    return first;
}

void itg_start_now(itg_world *world, itg_node node) {
    itg_type_set types = itg_lively_types(world, node);
    for (int type; (type = itg_types_pop(&types)) >= 0;) {
        if (world->failed || !itg_active(world, node) || itg_flagged(world, node, ITG_NODE_DYING))
            return;
        if (!itg_has_exactly(world, node, type) || itg_is_started(world, node, type))
            continue;

        itg_types_add(&world->details.items[node.slot].started, type);
        itg_note_write(world);
        if (itg_hooks_of(world, type)->start)
            itg_hooks_of(world, type)->start(world, node);
    }
}

void itg_run_exit(itg_world *world, itg_node node, int type) {
    if (!itg_is_started(world, node, type))
        return;
    itg_types_drop(&world->details.items[node.slot].started, type);
    if (itg_hooks_of(world, type)->exit && !world->failed)
        itg_hooks_of(world, type)->exit(world, node);
}

void itg_run_exits(itg_world *world, itg_node node) {
    itg_type_set types = world->details.items[node.slot].started;
    for (int type; (type = itg_types_pop(&types)) >= 0;)
        itg_run_exit(world, node, type);
}

void itg_restart(itg_world *world, itg_node node, const itg_component_type *type) {
    int index = itg_type_index(world->registry, type);
    itg_run_exit(world, node, index);
    itg_end_subscriptions(world, node, index);
    world->starts_owed = true;
    itg_note_write(world);
}

static void start_new_components(itg_world *world) {
    for (int round = 0; world->starts_owed && round < MOST_START_ROUNDS; round++) {
        world->starts_owed = false;
        int first = itg_visit_lively(world);
        for (int i = first, end = world->visits.count; i < end; i++)
            itg_start_now(world, world->visits.items[i]);
        world->visits.count = first;
    }
}

static void update_node(itg_world *world, itg_node node, bool late, float dt) {
    itg_type_set types = itg_lively_types(world, node);
    for (int type; (type = itg_types_pop(&types)) >= 0;) {
        void (*update)(itg_world *, itg_node, float) =
            late ? itg_hooks_of(world, type)->late_update : itg_hooks_of(world, type)->update;
        if (update && !world->failed && itg_active(world, node) && itg_is_started(world, node, type))
            update(world, node, dt);
    }
}

/* Visits the nodes that there were at its start, each at most once, wherever they are moved meanwhile. */
static void update_all(itg_world *world, bool late, float dt) {
    int first = itg_visit_lively(world);
    for (int i = first, end = world->visits.count; i < end; i++)
        update_node(world, world->visits.items[i], late, dt);
    world->visits.count = first;
    start_new_components(world);
}

static void take_input(itg_world *world, const itg_input *input) {
    memcpy(world->globals.actions_before, world->globals.actions, sizeof world->globals.actions);
    itg_world_hold_input(world, input);
}

static void announce(itg_world *world, bool happened, const char *name) {
    if (happened)
        itg_send(world, (itg_event){.name = itg_intern(world, name)});
}

void itg_world_observe(itg_world *world, itg_tick_observer *observer) {
    world->observer = observer;
}

static void passed(const itg_world *world, const char *part) {
    if (world->observer)
        world->observer->passed(world->observer, part);
}

static void step_systems(itg_world *world, float dt) {
    for (int i = 0; i < world->registry->systems.count && !world->failed; i++) {
        const itg_system *system = world->registry->systems.items[i];
        if (system->step) {
            system->step(world, world->system_states.items[i], dt);
            passed(world, system->name);
        }
    }
}

static void finish_systems(itg_world *world) {
    for (int i = 0; i < world->registry->systems.count && !world->failed; i++) {
        const itg_system *system = world->registry->systems.items[i];
        if (system->finish) {
            system->finish(world, world->system_states.items[i]);
            passed(world, system->name);
        }
    }
}

static void forget_the_long_departed(itg_world *world) {
    int kept = 0;
    itg_each (departed, &world->departed)
        if (departed->tick >= world->globals.tick - 1)
            world->departed.items[kept++] = *departed;
    world->departed.count = kept;
}

bool itg_world_step(itg_world *world, const itg_input *input, itg_error *error) {
    if (world->ticking)
        return itg_fail(error, "a tick cannot start inside another");

    float dt = itg_world_dt(world);
    world->ticking = true;
    passed(world, NULL);
    take_input(world, input);
    forget_the_long_departed(world);
    start_new_components(world);
    announce(world, world->globals.tick == 0, "begin");
    announce(world, input->signals & ITG_DEACTIVATED, "deactivated");
    announce(world, input->signals & ITG_ACTIVATED, "activated");
    passed(world, "starts");

    update_all(world, false, dt);
    passed(world, "updates");
    step_systems(world, dt);
    itg_flush_events(world);
    passed(world, "events");
    update_all(world, true, dt);
    passed(world, "late updates");
    finish_systems(world);

    world->globals.tick++;
    world->ticking = false;
    return itg_world_take_failure(world, error);
}
