/* Gives Tiled's XML the shape of its JSON, so that one reader serves both. Unknown elements are passed over. */
#include "tools/import/tiled/reader.h"

static bool is(const itg_element *element, const char *name) {
    return element && strcmp(element->name, name) == 0;
}

static void append(const itg_element *parent, const char *key, json_t *value) {
    if (!json_is_array(json_object_get(parent->json, key)))
        json_object_set_new(parent->json, key, json_array());
    json_array_append(json_object_get(parent->json, key), value);
}

/* Gives the parent one of the element's members, if it has it. */
static void lift(const itg_element *element, const char *key, const char *parents_key) {
    json_t *value = json_object_get(element->json, key);
    if (value)
        json_object_set(element->parent->json, parents_key, value);
}

/* Keeps the element's text as a member, unless an attribute or its children have taken the key. */
static void keep_text(const itg_element *element, const char *key) {
    if (!json_object_get(element->json, key))
        json_object_set_new(element->json, key, json_string(itg_buffer_text(&element->text)));
}

static void fold_layer(const itg_element *element) {
    if (is(element->parent, "tile")) {
        json_object_set(element->parent->json, "objectgroup", element->json);
        return;
    }
    json_object_set_new(element->json, "type", json_string(is(element, "layer") ? "tilelayer" : element->name));
    append(element->parent, "layers", element->json);
}

static void fold_tile(const itg_element *element) {
    if (is(element->parent, "tileset")) {
        append(element->parent, "tiles", element->json);
        return;
    }
    json_t *gid = json_object_get(element->json, "gid"), *empty = json_integer(0);
    append(element->parent, "data", gid ? gid : empty);
    json_decref(empty);
}

static void fold_data(const itg_element *element) {
    keep_text(element, "data");
    if (is(element->parent, "image")) {
        lift(element, "data", "imagedata");
        return;
    }
    lift(element, "data", "data");
    lift(element, "chunks", "chunks");
    lift(element, "encoding", "encoding");
    lift(element, "compression", "compression");
}

static void fold_chunk(const itg_element *element) {
    keep_text(element, "data");
    append(element->parent, "chunks", element->json);
}

static void fold_image(const itg_element *element) {
    lift(element, "source", "image");
    lift(element, "imagedata", "imagedata");
    if (!is(element->parent, "tile"))
        lift(element, "trans", "transparentcolor");
}

/* A property's text is its value when that has several lines. An item is a nameless property in a list. */
static void fold_property(const itg_element *element) {
    const char *type = json_string_value(json_object_get(element->json, "type"));
    if (!type || (strcmp(type, "class") != 0 && strcmp(type, "list") != 0))
        keep_text(element, "value");
    append(element->parent, is(element, "item") ? "value" : "properties", element->json);
}

static void fold_properties(const itg_element *element) {
    lift(element, "properties", "properties");
}

/* In a template there is one of each; elsewhere, a list. */
static void fold_tileset_or_object(const itg_element *element) {
    if (is(element->parent, "template"))
        json_object_set(element->parent->json, element->name, element->json);
    else
        append(element->parent, is(element, "tileset") ? "tilesets" : "objects", element->json);
}

static void fold_frame(const itg_element *element) {
    if (is(element->parent, "animation") && element->parent->parent)
        append(element->parent->parent, "animation", element->json);
}

static void fold_marker(const itg_element *element) {
    json_object_set_new(element->parent->json, element->name, json_true());
}

static void fold_points(const itg_element *element) {
    keep_text(element, "points");
    lift(element, "points", element->name);
}

static void fold_member(const itg_element *element) {
    keep_text(element, "text");
    json_object_set(element->parent->json, element->name, element->json);
}

static const struct {
    const char *name;
    itg_xml_fold *fold;
} folds[] = {
    {"tile", fold_tile},
    {"layer", fold_layer},
    {"objectgroup", fold_layer},
    {"imagelayer", fold_layer},
    {"group", fold_layer},
    {"data", fold_data},
    {"chunk", fold_chunk},
    {"image", fold_image},
    {"property", fold_property},
    {"item", fold_property},
    {"properties", fold_properties},
    {"tileset", fold_tileset_or_object},
    {"object", fold_tileset_or_object},
    {"frame", fold_frame},
    {"ellipse", fold_marker},
    {"capsule", fold_marker},
    {"point", fold_marker},
    {"polygon", fold_points},
    {"polyline", fold_points},
    {"text", fold_member},
    {"tileoffset", fold_member},
    {"grid", fold_member},
};

void itg_tmx_fold(const itg_element *element) {
    if (!element->parent) {
        json_object_set_new(element->json, "type", json_string(element->name));
        return;
    }
    for (int i = 0; i < ITG_COUNT(folds); i++)
        if (is(element, folds[i].name))
            folds[i].fold(element);
}
