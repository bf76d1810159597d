/* The World's lifetime, and what it has just one of. */
#include "core/scene/settings.h"
#include "core/scene/state.h"

#include <stdarg.h>

static void track_own_arrays(itg_world *world) {
    itg_world_track(world, "node links", &world->links);
    itg_world_track(world, "node transforms", &world->locals);
    itg_world_track(world, "node details", &world->details);
    itg_world_track(world, "queued events", &world->queue);
    itg_world_track(world, "subscriptions", &world->subscriptions);
    itg_world_track(world, "departed nodes", &world->departed);
    itg_world_track(world, "file versions", &world->files);
    for (int i = 0; i < itg_type_count(world->registry); i++) {
        const itg_component_type *type = itg_type_at(world->registry, i);
        itg_world_track(world, "component nodes", &world->pools[i].nodes);
        itg_world_track_array(world, type->name, ITG_OWNER, &world->pools[i].items, type->size);
    }
}

static void add_root(itg_world *world) {
    itg_push(&world->links, (itg_node_links){.flags = ITG_NODE_ACTIVE});
    itg_push(&world->locals, ITG_TRANSFORM_IDENTITY);
    itg_set_count(&world->details, 1);
    itg_resize_derived(world);
}

itg_world *itg_world_new(const itg_registry *registry, itg_library *library) {
    itg_world *world = itg_new(itg_world);
    world->root.mark = itg_mark_world;
    world->registry = registry;
    world->library = library;
    world->store = itg_library_store(library);
    itg_store_add_root(world->store, &world->root);

    track_own_arrays(world);
    add_root(world);
    itg_settings_decode(world->store, NULL, ITG_STRICT, &world->globals.settings, NULL);
    itg_world_show_input(world, &(itg_input){0});
    itg_each (system, &registry->systems) {
        void *state = (*system)->create ? (*system)->create(world) : NULL;
        itg_push(&world->system_states, state);
        itg_provide(world, (*system)->name, state);
    }
    return world;
}

void itg_world_free(itg_world *world) {
    for (int i = world->system_states.count - 1; i >= 0; i--)
        if (world->registry->systems.items[i]->destroy)
            world->registry->systems.items[i]->destroy(world->system_states.items[i]);
    itg_store_remove_root(world->store, &world->root);

    for (int i = 0; i < ITG_MAX_TYPES; i++) {
        itg_free(world->pools[i].items.items);
        itg_free(world->pools[i].nodes.items);
        itg_free(world->pools[i].index_by_slot.items);
    }
    for (int i = 0; i < ITG_MAX_WATCHES; i++)
        itg_free(world->watched[i].items);
    void *arrays[] = {world->links.items,         world->locals.items,        world->details.items,
                      world->queue.items,         world->subscriptions.items, world->departed.items,
                      world->files.items,         world->tracked.items,       world->matrices.items,
                      world->marks.items,         world->motions.items,       world->lively.items,
                      world->visits.items,        world->hearers.items,       world->outbox.items,
                      world->system_states.items, world->hashed.items};
    for (int i = 0; i < ITG_COUNT(arrays); i++)
        itg_free(arrays[i]);
    itg_map_free(&world->slot_by_id);
    itg_map_free(&world->services);
    itg_free(world);
}

const itg_registry *itg_world_registry(const itg_world *world) {
    return world->registry;
}
itg_library *itg_world_library(const itg_world *world) {
    return world->library;
}
itg_log *itg_world_log(const itg_world *world) {
    return itg_library_log(world->library);
}
itg_store *itg_world_store(const itg_world *world) {
    return world->store;
}
itg_blob itg_intern(const itg_world *world, const char *text) {
    return itg_store_put_text(world->store, text);
}
const char *itg_text(const itg_world *world, itg_blob blob) {
    return itg_store_text(world->store, blob);
}

const itg_settings *itg_world_settings(const itg_world *world) {
    return &world->globals.settings;
}
void itg_world_set_settings(itg_world *world, const itg_settings *settings) {
    world->globals.settings = *settings;
}

int64_t itg_world_tick(const itg_world *world) {
    return world->globals.tick;
}
float itg_world_dt(const itg_world *world) {
    return 1.0f / (float)world->globals.settings.tick_rate;
}
bool itg_world_ticking(const itg_world *world) {
    return world->ticking;
}

uint64_t itg_world_random(itg_world *world) {
    itg_note_write(world);
    return itg_random_bits(&world->globals.random);
}

uint64_t itg_world_random_state(const itg_world *world) {
    return world->globals.random.state;
}

void itg_world_seed(itg_world *world, uint64_t seed) {
    itg_note_write(world);
    world->globals.random = (itg_random){seed};
}

const char *itg_world_level(const itg_world *world) {
    return itg_text(world, world->globals.level);
}
itg_blob itg_world_next_level(const itg_world *world) {
    return world->globals.next_level;
}

void itg_load_level(itg_world *world, const char *name) {
    itg_note_write(world);
    world->globals.next_level = itg_intern(world, name);
}

void itg_world_enter_level(itg_world *world, itg_blob name) {
    for (itg_node top; (top = itg_first_child(world, ITG_NO_NODE)).slot;)
        itg_destroy(world, top);
    world->globals.level = name;
    world->globals.next_level = 0;
    itg_note_write(world);
}

void itg_world_set_home(itg_world *world, itg_blob file) {
    world->globals.home = file;
}

void itg_world_set_parameters(itg_world *world, const json_t *parameters) {
    world->globals.parameters = json_object_size(parameters) > 0 ? itg_store_put_json(world->store, parameters) : 0;
}

const json_t *itg_world_parameters(const itg_world *world) {
    return itg_store_json(world->store, world->globals.parameters);
}
const char *itg_parameter(const itg_world *world, const char *name) {
    return json_string_value(json_object_get(itg_world_parameters(world), name));
}

void itg_provide(itg_world *world, const char *name, void *service) {
    itg_map_put(&world->services, itg_name(name) | 1)->pointer = service;
}
void *itg_service(const itg_world *world, const char *name) {
    return itg_map_pointer(&world->services, itg_name(name) | 1);
}

static int reloaded_index(const itg_world *world, itg_blob path) {
    for (int i = 0; i < world->files.count; i++)
        if (world->files.items[i].path == path)
            return i;
    return -1;
}

itg_blob itg_world_file(const itg_world *world, const char *path, itg_error *error) {
    int index = reloaded_index(world, itg_name(path));
    if (index < 0)
        return itg_library_first(world->library, path, error);
    if (world->files.items[index].version == ITG_MISSING)
        itg_error_set(error, "%s: the game has no such file", path);
    return world->files.items[index].version;
}

void itg_world_set_file(itg_world *world, itg_file_version file) {
    int index = reloaded_index(world, file.path);
    if (index >= 0)
        itg_remove(&world->files, index);
    if (file.version != itg_library_first(world->library, itg_text(world, file.path), NULL))
        itg_push(&world->files, file);

    for (int i = 0; i < world->registry->systems.count; i++)
        if (world->registry->systems.items[i]->file_changed)
            world->registry->systems.items[i]->file_changed(world, world->system_states.items[i], file.path);
}

itg_outbox *itg_world_outbox(itg_world *world) {
    return &world->outbox;
}

void itg_post(itg_world *world, const char *name, const char *text, float value) {
    itg_push(&world->outbox, (itg_message){itg_intern(world, name), itg_intern(world, text ? text : ""), value});
}

void itg_post_details(itg_world *world, const char *name, const void *details, size_t size) {
    assert(size <= ITG_MESSAGE_DETAILS);
    itg_post(world, name, NULL, 0);
    memcpy(itg_last(&world->outbox).details, details, size);
}

void itg_world_fail(itg_world *world, const char *format, ...) {
    if (world->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->failure.message, sizeof world->failure.message, format, arguments);
    va_end(arguments);
    world->failed = true;
}

bool itg_world_failed(const itg_world *world) {
    return world->failed;
}

bool itg_world_take_failure(itg_world *world, itg_error *error) {
    if (!world->failed)
        return true;
    world->failed = false;
    return itg_fail(error, "%s", world->failure.message);
}

void itg_world_touch(itg_world *world) {
    itg_note_write(world);
}

bool itg_world_take_touched(itg_world *world) {
    bool touched = world->touched;
    world->touched = false;
    return touched;
}

void *itg_system_state(const itg_world *world, const itg_system *system) {
    for (int i = 0; i < world->system_states.count; i++)
        if (world->registry->systems.items[i] == system)
            return world->system_states.items[i];
    return NULL;
}
