#include "core/base/text.h"
#include "core/scene/state.h"

#define TRANSFORM_FIELD(member, kind, limit, text)                                                                     \
    {.name = #member,                                                                                                  \
     .type = (kind),                                                                                                   \
     .offset = offsetof(itg_node_fields, transform.member),                                                            \
     .min = -(limit),                                                                                                  \
     .max = (limit),                                                                                                   \
     .doc = (text)}

static const itg_field node_fields[] = {
    ITG_FIELD(itg_node_fields, name, ITG_TEXT, .doc = "What itg.find looks for. It need not be unique."),
    ITG_FIELD(itg_node_fields, enabled, ITG_BOOL,
              .doc = "A disabled node, and all below it, neither updates, draws nor collides."),
    ITG_FIELD(itg_node_fields, screen, ITG_BOOL,
              .doc = "Places it on the screen, from the top left with y down, whatever its parent."),
    TRANSFORM_FIELD(position, ITG_VEC3, 1e9f, "Where it is, in metres from its parent."),
    TRANSFORM_FIELD(rotation, ITG_QUAT, FLT_MAX, "How it is turned from its parent."),
    TRANSFORM_FIELD(scale, ITG_VEC3, 1e6f, "Its size along its own axes. A negative number mirrors it."),
};

const itg_component_type itg_node_type = {
    .name = "node",
    .doc = "The fields that every node has.",
    .size = sizeof(itg_node_fields),
    .defaults = &(const itg_node_fields){.transform = {.rotation.w = 1, .scale = {1, 1, 1}}, .enabled = true},
    ITG_FIELDS(node_fields),
};

itg_registry *itg_registry_new(void) {
    return itg_new(itg_registry);
}

void itg_registry_free(itg_registry *registry) {
    itg_array_free(&registry->types);
    itg_array_free(&registry->systems);
    itg_map_free(&registry->index_by_address);
    itg_map_free(&registry->index_by_name);
    itg_free(registry);
}

void itg_registry_end_engine_types(itg_registry *registry) {
    registry->engine_types = registry->types.count;
}

static bool is_taken(const itg_registry *registry, const char *name) {
    static const char *const reserved[] = {"node", "parent", "order", "prefab", "overrides", "angle"};
    for (int i = 0; i < ITG_COUNT(reserved); i++)
        if (strcmp(name, reserved[i]) == 0)
            return true;
    return itg_map_number(&registry->index_by_name, itg_name(name), -1) >= registry->engine_types ||
           itg_field_find(&itg_node_type, name, NULL);
}

static bool check_fields(const itg_component_type *type, itg_error *error) {
    for (int i = 0; i < type->field_count; i++) {
        const itg_field *field = &type->fields[i];
        if (field->offset + itg_field_size(field) > type->size)
            return itg_fail(error, "%s.%s: the field lies outside the struct", type->name, field->name);
        if (itg_field_find(type, field->name, NULL) != field)
            return itg_fail(error, "%s.%s: two fields have this name", type->name, field->name);
        if ((field->type == ITG_CHOICE && !field->choices) || (field->type == ITG_CODED && !field->codec))
            return itg_fail(error, "%s.%s: the field lacks its choices or its codec", type->name, field->name);
    }
    return true;
}

static bool check_type(const itg_registry *registry, const itg_component_type *type, itg_error *error) {
    if (!type->name || !type->name[0])
        return itg_fail(error, "a component type needs a name");
    if (is_taken(registry, type->name))
        return itg_fail(error, "%s: the name is taken", type->name);
    if (registry->types.count == ITG_MAX_TYPES)
        return itg_fail(error, "%s: a game can have at most %d component types", type->name, ITG_MAX_TYPES);
    if (type->size == 0 || type->size > ITG_MAX_COMPONENT_SIZE)
        return itg_fail(error, "%s: a component's size must be from 1 to %d bytes", type->name, ITG_MAX_COMPONENT_SIZE);
    if (type->base && itg_type_index(registry, type->base) < 0)
        return itg_fail(error, "%s: register its base, %s, first", type->name, type->base->name);
    if (type->base && type->base->size > type->size)
        return itg_fail(error, "%s: its struct must begin with that of its base, %s", type->name, type->base->name);
    return check_fields(type, error);
}

static void inherit_hooks(itg_component_type *hooks, const itg_component_type *base) {
#define INHERIT(hook) hooks->hook = hooks->hook ? hooks->hook : base->hook
    INHERIT(start);
    INHERIT(update);
    INHERIT(late_update);
    INHERIT(draw);
    INHERIT(exit);
    INHERIT(event);
    INHERIT(activated);
    INHERIT(changed);
    INHERIT(removed);
#undef INHERIT
}

bool itg_register(itg_registry *registry, const itg_component_type *type, itg_error *error) {
    if (!check_type(registry, type, error))
        return false;

    int index = registry->types.count;
    itg_component_type hooks = *type;
    if (type->base)
        inherit_hooks(&hooks, &registry->types.items[itg_type_index(registry, type->base)].hooks);
    itg_push(&registry->types, (itg_registered_type){type, hooks});
    itg_map_put(&registry->index_by_address, (uintptr_t)type)->number = index;
    itg_map_put(&registry->index_by_name, itg_name(type->name))->number = index;

    for (const itg_component_type *kin = type; kin; kin = kin->base)
        itg_types_add(&registry->types.items[itg_type_index(registry, kin)].family, index);
    if (hooks.start || hooks.update || hooks.late_update || hooks.exit || hooks.event)
        itg_types_add(&registry->lively, index);
    if (hooks.event)
        itg_types_add(&registry->hearing, index);
    if (hooks.draw)
        itg_types_add(&registry->drawing, index);
    return true;
}

void itg_register_system(itg_registry *registry, const itg_system *system) {
    itg_push(&registry->systems, system);
}

int itg_type_count(const itg_registry *registry) {
    return registry->types.count;
}
const itg_component_type *itg_type_at(const itg_registry *registry, int index) {
    return registry->types.items[index].type;
}

const itg_component_type *itg_type_find(const itg_registry *registry, const char *name, itg_error *error) {
    int index = itg_map_number(&registry->index_by_name, itg_name(name), -1);
    if (index >= 0 || !error)
        return index >= 0 ? itg_type_at(registry, index) : NULL;

    itg_suggestion suggestion = {.wanted = name};
    itg_each (registered, &registry->types)
        itg_suggest(&suggestion, registered->type->name);
    for (int i = 0; i < ITG_COUNT(node_fields); i++)
        itg_suggest(&suggestion, node_fields[i].name);
    itg_error_set(error, "unknown component or field '%s'%s", name, suggestion.hint);
    return NULL;
}

bool itg_type_is(const itg_component_type *type, const itg_component_type *base) {
    while (type && type != base)
        type = type->base;
    return type != NULL;
}

int itg_field_count(const itg_component_type *type) {
    return type ? itg_field_count(type->base) + type->field_count : 0;
}

const itg_field *itg_field_at(const itg_component_type *type, int index) {
    int inherited = itg_field_count(type->base);
    return type->base && index < inherited ? itg_field_at(type->base, index) : &type->fields[index - inherited];
}

const itg_field *itg_field_find(const itg_component_type *type, const char *name, itg_error *error) {
    int count = itg_field_count(type);
    for (int i = 0; i < count; i++)
        if (strcmp(itg_field_at(type, i)->name, name) == 0)
            return itg_field_at(type, i);
    if (!error)
        return NULL;

    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < count; i++)
        itg_suggest(&suggestion, itg_field_at(type, i)->name);
    itg_error_set(error, "%s has no field '%s'%s", type->name, name, suggestion.hint);
    return NULL;
}

bool itg_inherits_defaults(const itg_component_type *type) {
    const char *bytes = type->defaults;
    return type->base && (!bytes || (bytes[0] == 0 && memcmp(bytes, bytes + 1, type->base->size - 1) == 0));
}

void itg_type_defaults(const itg_component_type *type, void *component) {
    if (type->defaults)
        memcpy(component, type->defaults, type->size);
    else
        memset(component, 0, type->size);
    if (itg_inherits_defaults(type))
        itg_type_defaults(type->base, component);
}
