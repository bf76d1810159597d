/* Entities as nodes, and fields as their properties. */
#include "core/base/text.h"
#include "tools/import/ldtk/convert.h"

typedef struct {
    const itg_ldtk_converter *converter;
    const char *type; /* of the field, or of each of its items */
    itg_vec2 origin;
    int grid;
} field_place;

static itg_id id_by_iid(const itg_ldtk_converter *converter, const char *iid) {
    return itg_ldtk_id(converter, 0, iid, 0);
}

static bool is_of_type(const field_place *place, const char *type) {
    size_t length = strlen(type);
    return strncmp(place->type, type, length) == 0 && (place->type[length] == '\0' || place->type[length] == '>');
}

/* The middle of its cell. */
static json_t *convert_point(const field_place *place, const json_t *point) {
    double x = json_number_value(json_object_get(point, "cx")) + 0.5,
           y = json_number_value(json_object_get(point, "cy")) + 0.5;
    double metres = place->grid / (double)place->converter->pixels_per_metre;
    return json_pack("[ff]", place->origin.x + x * metres, place->origin.y - y * metres);
}

static json_t *convert_value(const field_place *place, const json_t *value) {
    if (json_is_array(value)) {
        json_t *list = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(list, convert_value(place, json_array_get(value, i)));
        return list;
    }

    itg_color color;
    const char *target = json_string_value(json_object_get(value, "entityIid"));
    if (is_of_type(place, "Color") && itg_ldtk_parse_color(json_string_value(value), &color))
        return itg_json_floats((const float[]){color.r, color.g, color.b}, 3);
    if (is_of_type(place, "Point") && json_is_object(value))
        return convert_point(place, value);
    if (is_of_type(place, "EntityRef") && target)
        return itg_link_encode((itg_link){id_by_iid(place->converter, target)});
    return json_incref((json_t *)value);
}

void itg_ldtk_add_fields(const itg_ldtk_converter *converter, json_t *node, const char *class_name,
                         const json_t *fields, itg_vec2 origin, int grid) {
    if (!class_name[0] && json_array_size(fields) == 0)
        return;

    json_t *properties = itg_put_object(node, "properties"), *values = itg_put_object(properties, "values");
    itg_put_text(properties, "class", class_name);
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i), *value = json_object_get(field, "__value");
        const char *type = json_string_value(json_object_get(field, "__type")), *item = strchr(type, '<');
        field_place place = {converter, item ? item + 1 : type, origin, grid};
        if (value && !json_is_null(value))
            json_object_set_new(values, json_string_value(json_object_get(field, "__identifier")),
                                convert_value(&place, value));
    }
}

/* From its pivot to a point of its box, where (0, 0) is the top left and (1, 1) the bottom right. */
static itg_vec2 offset_to(const itg_ldtk_converter *converter, const itg_ldtk_entity *entity, float x, float y) {
    return itg_ldtk_in_metres(converter,
                              itg_v2((x - entity->pivot.x) * entity->size.x, (y - entity->pivot.y) * entity->size.y));
}

static void add_box(const itg_ldtk_converter *converter, const itg_ldtk_entity *entity, bool solid, json_t *node) {
    itg_vec2 size = itg_scale2(entity->size, 1 / converter->pixels_per_metre);
    json_t *box = itg_put_object(node, "box_collider");
    itg_put_vec3(box, "size", itg_v3(size.x, size.y, ITG_IMPORTED_DEPTH));
    itg_put_vec2(box, "offset", offset_to(converter, entity, 0.5f, 0.5f));
    itg_put_flag(box, "trigger", !solid);
}

/* The picture is fitted inside the box, and keeps its shape. */
static bool add_picture(itg_ldtk_converter *converter, const itg_ldtk_entity *entity, json_t *node) {
    itg_rect source = entity->source;
    if (!entity->tileset || !entity->tileset->image || source.width <= 0 || source.height <= 0)
        return true;
    if (!itg_ldtk_tileset_file(converter, entity->tileset))
        return false;

    float scale = itg_min(entity->size.x / source.width, entity->size.y / source.height) / converter->pixels_per_metre;
    json_t *sprite = itg_put_object(node, "sprite");
    itg_put_text(sprite, "image", itg_ldtk_image(converter, entity->tileset->image, 0, 0));
    itg_put_rect(sprite, "source", source);
    itg_put_vec2(sprite, "size", itg_v2(source.width * scale, source.height * scale));
    itg_put_vec2(sprite, "origin", itg_v2(entity->pivot.x, 1 - entity->pivot.y));
    return true;
}

static bool convert_entity(itg_ldtk_converter *converter, const itg_ldtk_scope *scope, int index) {
    const itg_ldtk_entity *entity = &scope->layer->entities.items[index];
    itg_bundle *bundle = converter->bundle;
    itg_id id = entity->iid ? id_by_iid(converter, entity->iid) : 0;
    if (!id || json_object_get(bundle->nodes, itg_id_print(id).text))
        id = itg_ldtk_id(converter, scope->id, entity->name, (uint64_t)index);

    itg_vec2 position = itg_ldtk_in_metres(converter, entity->position);
    json_t *node = itg_bundle_add_node(bundle, id, scope->id, index, entity->name);
    itg_put_vec2(node, "position", position);
    itg_ldtk_add_fields(converter, node, entity->name, entity->fields, scope->origin, scope->layer->grid);
    json_t *values = json_object_get(json_object_get(node, "properties"), "values");
    if (entity->tags && !json_object_get(values, "tags"))
        json_object_set(values, "tags", (json_t *)entity->tags);

    /* The hero takes its marker's place, so that has no shape and no picture. */
    if (itg_same_letters(entity->name, "player") && !bundle->has_start && !converter->how->art_only) {
        bundle->start = itg_add2(itg_add2(scope->origin, position), offset_to(converter, entity, 0.5f, 1));
        bundle->has_start = true;
        return true;
    }
    add_box(converter, entity, scope->solid, node);
    return add_picture(converter, entity, node);
}

bool itg_ldtk_convert_entities(itg_ldtk_converter *converter, const itg_ldtk_scope *scope) {
    for (int i = 0; i < scope->layer->entities.count; i++)
        if (!convert_entity(converter, scope, i))
            return false;
    return true;
}
