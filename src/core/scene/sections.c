/* The World's whole state as a list of byte ranges: the globals, each tracked array, then each system's own. */
#include "core/scene/state.h"

/* The layout that every ITG_ARRAY has. */
typedef ITG_ARRAY(void) any_array;

static any_array read_array(const itg_tracked_array *tracked) {
    any_array array;
    memcpy(&array, tracked->array, sizeof array);
    return array;
}

static itg_bytes bytes_of(const itg_tracked_array *tracked) {
    any_array array = read_array(tracked);
    return (itg_bytes){array.items, (size_t)array.count * tracked->stride};
}

void itg_world_track_array(itg_world *world, const char *name, itg_owner owner, void *array, size_t stride) {
    itg_push(&world->tracked, (itg_tracked_array){name, owner, array, stride});
}

bool itg_world_sections(itg_world *world, itg_sections *sections, itg_error *error) {
    sections->count = 0;
    itg_push(sections, (itg_section){"globals", {&world->globals, sizeof world->globals}});
    itg_each (tracked, &world->tracked)
        itg_push(sections, (itg_section){tracked->name, bytes_of(tracked)});

    for (int i = 0; i < world->registry->systems.count; i++) {
        const itg_system *system = world->registry->systems.items[i];
        itg_bytes saved = {0};
        if (system->save && !system->save(world, world->system_states.items[i], &saved, error))
            return false;
        itg_push(sections, (itg_section){system->name, saved});
    }
    return true;
}

bool itg_world_hash(itg_world *world, uint64_t *hash, itg_error *error) {
    if (!itg_world_sections(world, &world->hashed, error))
        return false;
    *hash = 0;
    itg_each (section, &world->hashed)
        *hash = itg_hash_pair(*hash, itg_hash(section->bytes.data, section->bytes.size, 0));
    return true;
}

void itg_mark_world(itg_store_root *root, itg_store *store) {
    itg_world *world = (itg_world *)root;
    itg_world_sections(world, &world->hashed, NULL);
    itg_each (section, &world->hashed)
        itg_store_mark(store, section->bytes.data, section->bytes.size);
    itg_each (message, &world->outbox) {
        itg_store_mark(store, message, offsetof(itg_message, value));
        itg_store_mark(store, message->details, sizeof message->details);
    }
}

static void restore_array(const itg_tracked_array *tracked, itg_bytes bytes) {
    any_array array = read_array(tracked);
    array.count = (int)(bytes.size / tracked->stride);
    if (array.count > array.capacity)
        array.items = itg_grow(tracked->owner, array.items, &array.capacity, array.count, tracked->stride);
    if (array.count > 0)
        memcpy(array.items, bytes.data, bytes.size);
    memcpy(tracked->array, &array, sizeof array);
}

static void derive_again(itg_world *world) {
    world->motions.count = 0;
    itg_resize_derived(world);
    itg_map_clear(&world->slot_by_id);
    for (int slot = 0; slot < world->links.count; slot++) {
        world->marks.items[slot] = (itg_node_marks){.stale = true};
        if (world->details.items[slot].origin.id)
            itg_map_put(&world->slot_by_id, world->details.items[slot].origin.id)->number = slot;
    }
    for (int type = 0; type < itg_type_count(world->registry); type++)
        itg_index_pool(world, type);
    for (int watch = 0; watch < ITG_MAX_WATCHES; watch++)
        world->watched[watch].count = 0;

    world->lively_stale = world->starts_owed = true;
    world->failed = false;
}

bool itg_world_restore(itg_world *world, const itg_sections *sections, itg_error *error) {
    const itg_registry *registry = world->registry;
    if (sections->count != 1 + world->tracked.count + registry->systems.count ||
        sections->items[0].bytes.size != sizeof world->globals)
        return itg_fail(error, "the snapshot is of a World with other components or systems");

    const itg_section *section = sections->items;
    memcpy(&world->globals, section++->bytes.data, sizeof world->globals);
    itg_each (tracked, &world->tracked)
        restore_array(tracked, section++->bytes);
    derive_again(world);

    bool ok = true;
    for (int i = 0; ok && i < registry->systems.count; i++, section++)
        ok = !registry->systems.items[i]->restore ||
             registry->systems.items[i]->restore(world, world->system_states.items[i], section->bytes, error);
    world->touched = false;
    return ok;
}

uint64_t itg_world_pulse(const itg_world *world) {
    uint64_t poses = itg_hash(world->locals.items, (size_t)world->locals.count * sizeof *world->locals.items, 0);
    return itg_hash_pair(poses, itg_hash_pair(world->globals.random.state, (uint64_t)world->globals.node_count));
}
