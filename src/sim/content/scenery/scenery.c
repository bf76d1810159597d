/* Keeping the scenery in step with the World. */
#include "sim/content/scenery/state.h"

#include "sim/content/fade.h"
#include "sim/content/layer.h"
#include "sim/content/surface.h"

static const itg_component_type *const prop_types[ITG_PROP_KINDS] = {&itg_model_type, &itg_brush_type};
static const itg_component_type *const inherited_types[] = {&itg_layer_type, &itg_fade_type, &itg_surface_type};

itg_stock *itg_stock_of(const itg_world *world) {
    itg_scenery *scenery = itg_service(world, itg_scenery_system.name);
    return scenery ? &scenery->stock : NULL;
}

static void make_stale(itg_scenery *scenery, uint32_t slot) {
    itg_node node = itg_node_in_slot(scenery->world, slot);
    for (int kind = 0; kind < ITG_PROP_KINDS; kind++) {
        int index = (int)slot * ITG_PROP_KINDS + kind;
        itg_prop *prop = &scenery->props.items[index];
        bool present = itg_get(scenery->world, node, prop_types[kind]) != NULL;
        if (!present && !prop->stocked)
            continue;

        /* What is new has not been seen to change, and may settle at once. */
        prop->changed_frame = prop->stocked ? scenery->frame : INT32_MIN;
        prop->stale = true;
        itg_prop_loosen(scenery, index);
        if (!present)
            itg_prop_empty(scenery, prop);
    }
}

static void take_change(itg_scenery *scenery, uint32_t slot) {
    const itg_world *world = scenery->world;
    itg_node top = itg_node_in_slot(world, slot);
    make_stale(scenery, slot);

    bool *governs = &scenery->props.items[slot * ITG_PROP_KINDS].governs, governed = *governs;
    *governs = false;
    for (int i = 0; i < ITG_COUNT(inherited_types); i++)
        *governs |= itg_get(world, top, inherited_types[i]) != NULL;
    if (top.slot && (governed || *governs))
        for (itg_node node = itg_next_below(world, top, top); node.slot; node = itg_next_below(world, node, top))
            make_stale(scenery, node.slot);
}

static void forget_all(itg_scenery *scenery) {
    for (int i = 0; i < scenery->props.count; i++) {
        if (scenery->props.items[i].stocked) {
            itg_prop_loosen(scenery, i);
            itg_prop_empty(scenery, &scenery->props.items[i]);
        }
    }
    itg_each (file, &scenery->files)
        itg_free(file->path);
    scenery->props.count = scenery->loose.count = scenery->files.count = 0;
    itg_map_clear(&scenery->file_by_name);
}

static bool files_are_current(const itg_scenery *scenery) {
    itg_each (file, &scenery->files)
        if (itg_library_latest(itg_world_library(scenery->world), file->path, NULL) != file->version)
            return false;
    return true;
}

/* After a restore most props are as they were, and keep their meshes and pieces. */
static void take_everything(itg_scenery *scenery) {
    const itg_world *world = scenery->world;
    for (uint32_t slot = 1; slot < (uint32_t)(scenery->props.count / ITG_PROP_KINDS); slot++) {
        itg_prop *props = &scenery->props.items[slot * ITG_PROP_KINDS];
        itg_node node = itg_node_in_slot(world, slot);
        (void)itg_world_matrix(world, node); /* a watch hears nothing more of a node whose matrix is stale */
        make_stale(scenery, slot);
        props->governs = itg_first_child(world, node).slot != 0 && node.slot != 0;
    }
}

void itg_scenery_update(const itg_world *world) {
    itg_scenery *scenery = itg_service(world, itg_scenery_system.name);
    if (!scenery)
        return;

    scenery->frame++;
    if (!files_are_current(scenery)) {
        forget_all(scenery);
        scenery->current = false;
    }
    itg_set_count(&scenery->props, itg_maxi(scenery->props.count, itg_slot_limit(world) * ITG_PROP_KINDS));

    int count;
    const uint32_t *slots = itg_watch_take(world, scenery->watch, &count);
    for (int i = 0; i < count && scenery->current; i++)
        take_change(scenery, slots[i]);
    if (!scenery->current)
        take_everything(scenery);
    scenery->current = true;

    itg_bunches_compact(scenery);
    itg_stock_trim(&scenery->stock);
}

/* ---- The way to what draws itself ---- */

static void mark_drawer(itg_scenery *scenery, itg_node node) {
    int *drawers = scenery->drawers.items;
    bool is_new = drawers[node.slot] == 0;
    drawers[node.slot] += is_new;
    while (is_new) {
        node = itg_parent(scenery->world, node);
        is_new = drawers[node.slot] == 0;
        drawers[node.slot] += 1 + is_new;
    }
}

static bool has_draw_hook(const itg_component_type *type) {
    return type && (type->draw || has_draw_hook(type->base));
}

static void mark_drawers(itg_scenery *scenery, const itg_component_type *type, bool spatial) {
    itg_components all = itg_all(scenery->world, type);
    for (int i = 0; i < all.count; i++)
        if (!spatial || type != &itg_brush_type || ((const itg_brush *)all.items)[i].shader ||
            itg_on_screen(scenery->world, all.nodes[i]))
            mark_drawer(scenery, all.nodes[i]);
}

const int *itg_scenery_find_drawers(const itg_world *world, bool spatial, float alpha) {
    itg_scenery *scenery = itg_service(world, itg_scenery_system.name);
    if (!scenery)
        return NULL;

    scenery->alpha = alpha;
    scenery->drawers.count = 0;
    itg_set_count(&scenery->drawers, itg_slot_limit(world));
    scenery->drawers.items[0] = 1;

    const itg_registry *registry = itg_world_registry(world);
    for (int i = 0; i < itg_type_count(registry); i++) {
        const itg_component_type *type = itg_type_at(registry, i);
        if (has_draw_hook(type) && !(spatial && type == &itg_model_type))
            mark_drawers(scenery, type, spatial);
    }
    return scenery->drawers.items;
}

/* ---- The system ---- */

static void *create(itg_world *world) {
    itg_scenery *scenery = itg_new(itg_scenery);
    scenery->world = world;
    scenery->watch = itg_watch_new(world);
    for (int i = 0; i < ITG_COUNT(prop_types); i++)
        itg_watch_type(world, scenery->watch, prop_types[i]);
    for (int i = 0; i < ITG_COUNT(inherited_types); i++)
        itg_watch_type(world, scenery->watch, inherited_types[i]);

    /* One renderer may draw several Worlds, and knows their slabs apart by these. */
    scenery->stock.serials = itg_random_from_system();
    return scenery;
}

static void destroy(void *pointer) {
    itg_scenery *scenery = pointer;
    forget_all(scenery);
    itg_stock_free(&scenery->stock);
    itg_made_mesh_free(&scenery->posed);
    itg_array_free(&scenery->props);
    itg_array_free(&scenery->loose);
    itg_array_free(&scenery->bunches);
    itg_array_free(&scenery->files);
    itg_array_free(&scenery->drawers);
    itg_array_free(&scenery->scratch);
    itg_map_free(&scenery->bunch_by_key);
    itg_map_free(&scenery->looks);
    itg_map_free(&scenery->file_by_name);
    itg_free(scenery);
}

static bool restore(itg_world *world, void *pointer, itg_bytes saved, itg_error *error) {
    (void)world, (void)saved, (void)error;
    ((itg_scenery *)pointer)->current = false;
    return true;
}

const itg_system itg_scenery_system = {.name = "scenery", .create = create, .destroy = destroy, .restore = restore};
