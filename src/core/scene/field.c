/* Fields' limits, and reading and writing them on live nodes. */
#include "core/base/text.h"
#include "core/scene/state.h"

int itg_field_floats(const itg_field *field) {
    static const int floats[ITG_CODED + 1] = {
        [ITG_FLOAT] = 1, [ITG_VEC2] = 2, [ITG_VEC3] = 3, [ITG_RECT] = 4, [ITG_QUAT] = 4, [ITG_COLOR] = 4};
    return floats[field->type];
}

size_t itg_field_size(const itg_field *field) {
    switch (field->type) {
    case ITG_BOOL:
        return sizeof(bool);
    case ITG_INT:
    case ITG_CHOICE:
        return sizeof(int32_t);
    case ITG_LINK:
        return sizeof(itg_link);
    default:
        return field->type >= ITG_TEXT ? sizeof(itg_blob) : (size_t)itg_field_floats(field) * sizeof(float);
    }
}

itg_value itg_field_get(const itg_field *field, const void *component) {
    itg_value value = {.link = {0}};
    memcpy(&value, (const char *)component + field->offset, itg_field_size(field));
    return value;
}

itg_value itg_field_default(const itg_component_type *type, const itg_field *field) {
    while (type->base && field->offset < type->base->size && itg_inherits_defaults(type))
        type = type->base;
    return type->defaults ? itg_field_get(field, type->defaults) : (itg_value){.link = {0}};
}

static bool accept_number(const itg_field *field, double number, itg_error *error) {
    double min = field->min, max = field->max;
    if (field->type == ITG_COLOR) {
        min = 0;
        max = max == FLT_MAX ? 1 : max;
    }

    if (!isfinite(number))
        return itg_fail(error, "must be a finite number, not %s", isnan(number) ? "NaN" : "infinity");
    if (field->positive && number <= 0)
        return itg_fail(error, "must be above 0, not %g", number);
    if (number >= min && number <= max)
        return true;
    if (min > -FLT_MAX && max < FLT_MAX)
        return itg_fail(error, "must be from %g to %g, not %g", min, max, number);
    return itg_fail(error, "must be at %s %g, not %g", number < min ? "least" : "most", number < min ? min : max,
                    number);
}

static bool accept_rotation(itg_value *value, itg_error *error) {
    itg_quat q;
    memcpy(&q, value, sizeof q);
    if (q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0)
        return itg_fail(error, "a rotation cannot be all zeros; no rotation is {0, 0, 0, 1}");
    q = itg_quat_normalize(q);
    memcpy(value, &q, sizeof q);
    return true;
}

bool itg_field_accept(const itg_field *field, itg_value *value, itg_error *error) {
    for (int i = 0, count = itg_field_floats(field); i < count; i++)
        if (!accept_number(field, value->numbers[i], error))
            return false;

    if (field->type == ITG_CHOICE) {
        for (int i = 0; field->choices[i]; i++)
            if (i == value->whole)
                return true;
        return itg_fail(error, "there is no choice %d", value->whole);
    }
    if (field->type == ITG_INT)
        return accept_number(field, value->whole, error);
    return field->type != ITG_QUAT || accept_rotation(value, error);
}

bool itg_component_check(itg_store *store, const itg_component_type *type, const void *component, itg_error *error) {
    itg_error cause;
    for (const itg_component_type *kin = type; kin; kin = kin->base)
        if (kin->check && !kin->check(store, component, &cause))
            return itg_fail(error, "%s.%s", type->name, cause.message);
    return true;
}

void itg_read_own_fields(const itg_world *world, itg_node node, itg_node_fields *fields) {
    memset(fields, 0, sizeof *fields);
    fields->name = itg_lives(world, node) ? world->details.items[node.slot].name : 0;
    fields->transform = itg_local(world, node);
    fields->enabled = itg_enabled(world, node);
    fields->screen = itg_is_screen_node(world, node);
}

void itg_set_own_field(itg_world *world, itg_node node, const itg_field *field, itg_value value) {
    itg_node_fields fields = {.transform = itg_local(world, node)};
    memcpy((char *)&fields + field->offset, &value, itg_field_size(field));
    if (field->offset == offsetof(itg_node_fields, name))
        itg_set_name(world, node, itg_text(world, fields.name));
    else if (field->offset == offsetof(itg_node_fields, enabled))
        itg_set_enabled(world, node, fields.enabled);
    else if (field->offset == offsetof(itg_node_fields, screen))
        itg_set_screen_node(world, node, fields.screen);
    else
        itg_set_local(world, node, fields.transform);
}

itg_value itg_read_field(const itg_world *world, itg_node node, const itg_component_type *type,
                         const itg_field *field) {
    if (type == &itg_node_type) {
        itg_node_fields fields;
        itg_read_own_fields(world, node, &fields);
        return itg_field_get(field, &fields);
    }
    const void *component = itg_get(world, node, type);
    return component ? itg_field_get(field, component) : itg_field_default(type, field);
}

static bool accept_written(const itg_world *world, const itg_field *field, itg_value *value, itg_error *error) {
    if (field->read_only)
        return itg_fail(error, "it is read only");
    if (field->type == ITG_TEXT || field->type == ITG_ASSET) {
        itg_bytes text = itg_store_get(world->store, value->blob);
        if (!itg_is_utf8(text.data, text.size))
            return itg_fail(error, "the text is not UTF-8");
    }
    return itg_field_accept(field, value, error);
}

bool itg_write_field(itg_world *world, itg_node node, const itg_component_type *type, const itg_field *field,
                     itg_value value, itg_error *error) {
    if (!accept_written(world, field, &value, error))
        return itg_fail_in(error, "%s.%s", type->name, field->name);
    if (type == &itg_node_type) {
        itg_set_own_field(world, node, field, value);
        return true;
    }

    const itg_component_type *exact = itg_type_on(world, node, type);
    if (!exact)
        return itg_fail(error, "%s.%s: the node has no %s", type->name, field->name, type->name);
    itg_any_component changed;
    memcpy(&changed, itg_get(world, node, exact), exact->size);
    memcpy(changed.bytes + field->offset, &value, itg_field_size(field));
    if (!itg_component_check(world->store, exact, &changed, error))
        return false;
    itg_commit_component(world, node, exact, &changed);
    return true;
}
