/* Live nodes made from, changed by and turned into descriptions. */
#include "core/scene/state.h"

itg_node itg_spawn_authored(itg_world *world, itg_node parent, const json_t *description, itg_origin origin) {
    itg_node node = itg_spawn_at(world, parent, itg_description_fields(world->store, description), origin);

    /* In the registry's order, so that the order of the keys cannot matter. */
    itg_type_set types = {0};
    for (void *key = json_object_iter((json_t *)description); key;
         key = json_object_iter_next((json_t *)description, key)) {
        int index = itg_map_number(&world->registry->index_by_name, itg_name(json_object_iter_key(key)), -1);
        if (index >= 0)
            itg_types_add(&types, index);
    }
    for (int index; (index = itg_types_pop(&types)) >= 0;) {
        const itg_component_type *type = itg_type_at(world->registry, index);
        itg_any_component component;
        if (itg_component_decode(world->store, type, json_object_get(description, type->name), ITG_QUIET, &component,
                                 NULL))
            itg_attach_as(world, node, index, &component);
    }
    return node;
}

itg_node itg_spawn_described(itg_world *world, itg_node parent, const json_t *description, itg_error *error) {
    if (json_object_get(description, "prefab"))
        return itg_spawn_prefab(world, parent, description, error);
    if (!itg_can_hold_children(world, parent, 1, error) ||
        !itg_description_check(world->registry, world->store, description, ITG_STRICT, error))
        return ITG_NO_NODE;
    return itg_spawn_authored(world, parent, description, (itg_origin){0});
}

itg_node itg_spawn_prefab(itg_world *world, itg_node parent, const json_t *description, itg_error *error) {
    itg_prefab_source *source = itg_service(world, "prefabs");
    if (!source)
        itg_error_set(error, "prefab: this World belongs to no game, so it has no prefabs");
    return source && itg_can_hold_children(world, parent, 1, error) ? source->spawn(source, parent, description, error)
                                                                    : ITG_NO_NODE;
}

bool itg_attach_described(itg_world *world, itg_node node, const itg_component_type *type, const json_t *fields,
                          itg_error *error) {
    if (!itg_lives(world, node))
        return itg_fail(error, "%s: the node has been destroyed", type->name);

    itg_any_component component;
    bool present = itg_type_on(world, node, type) == type;
    if (present)
        memcpy(&component, itg_get(world, node, type), type->size);
    else
        itg_type_defaults(type, &component);
    if (!itg_component_overlay(world->store, type, fields, ITG_STRICT, &component, error))
        return false;

    if (present)
        itg_commit_component(world, node, type, &component);
    else
        itg_attach_as(world, node, itg_type_index(world->registry, type), &component);
    return true;
}

static void copy_differing_fields(const itg_component_type *type, const void *before, const void *after, void *live) {
    for (int i = 0, count = itg_field_count(type); i < count; i++) {
        const itg_field *field = itg_field_at(type, i);
        if (itg_field_differs(field, before, after))
            memcpy((char *)live + field->offset, (const char *)after + field->offset, itg_field_size(field));
    }
}

static void apply_component(itg_world *world, itg_node node, int index, const json_t *before, const json_t *after) {
    const itg_component_type *type = itg_type_at(world->registry, index);
    bool present = itg_type_on(world, node, type) == type;
    itg_any_component old, new, live;
    if (!after && present)
        itg_detach(world, node, type);
    if (!after || !itg_component_decode(world->store, type, after, ITG_QUIET, &new, NULL))
        return;
    if (!before && !present)
        itg_attach_as(world, node, index, &new);
    if (!present)
        return;

    memcpy(&live, itg_component_in(world, node.slot, index), type->size);
    if (!before || !itg_component_decode(world->store, type, before, ITG_QUIET, &old, NULL))
        old = live;
    copy_differing_fields(type, &old, &new, &live);
    /* What play has changed may not fit with the edit, and then the edit wins whole. */
    if (!itg_component_check(world->store, type, &live, NULL))
        copy_differing_fields(type, &live, &new, &live);
    itg_commit_component(world, node, type, &live);
}

void itg_apply_difference(itg_world *world, itg_node node, const json_t *before, const json_t *after) {
    itg_node_fields old = itg_description_fields(world->store, before),
                    new = itg_description_fields(world->store, after);
    for (int i = 0; i < itg_node_type.field_count; i++) {
        const itg_field *field = &itg_node_type.fields[i];
        if (itg_field_differs(field, &old, &new))
            itg_set_own_field(world, node, field, itg_field_get(field, &new));
    }

    for (int index = 0; index < itg_type_count(world->registry); index++) {
        const char *name = itg_type_at(world->registry, index)->name;
        const json_t *from = json_object_get(before, name), *to = json_object_get(after, name);
        if (!itg_json_equal(from, to))
            apply_component(world, node, index, from, to);
    }
}

json_t *itg_describe(const itg_world *world, itg_node node) {
    itg_node_fields own;
    itg_read_own_fields(world, node, &own);
    json_t *description = itg_component_encode(world->store, &itg_node_type, &own);
    const itg_component_type *types[ITG_MAX_TYPES];
    for (int i = 0, count = itg_types_on(world, node, types); i < count; i++)
        json_object_set_new(description, types[i]->name,
                            itg_component_encode(world->store, types[i], itg_get(world, node, types[i])));
    return description;
}
