/* Fields' values: their limits, their JSON, and writing them to live nodes. */
#pragma once

#include "core/base/json.h"
#include "core/scene/registry.h"

struct itg_codec {
    /* Appends the blob's bytes to `out`; they must not hold padding garbage. The caller puts the field's name before
     * an error. Neither is called for the empty blob, which is JSON's null. */
    bool (*decode)(const json_t *json, itg_buffer *out, itg_error *error);
    json_t *(*encode)(itg_bytes bytes);
};

/* Room for any field's value. */
typedef union {
    bool flag;
    int32_t whole;
    float numbers[4];
    itg_link link;
    itg_blob blob;
} itg_value;

size_t itg_field_size(const itg_field *field);
/* How many floats the value is, or 0. */
int itg_field_floats(const itg_field *field);
itg_value itg_field_get(const itg_field *field, const void *component);
itg_value itg_field_default(const itg_component_type *type, const itg_field *field);

/* Checks the limits, and makes a rotation unit. Messages leave out the field's name. */
bool itg_field_accept(const itg_field *field, itg_value *value, itg_error *error);

/* `value` comes in holding the default, which stands for any part that the JSON leaves out. */
bool itg_field_decode(itg_store *store, const itg_field *field, const json_t *json, itg_value *value, itg_error *error);
/* A link is {"node": "ID"}, or {"node": [SLOT, SERIAL]} for a node with no id, which no file may hold. */
json_t *itg_field_encode(itg_store *store, const itg_field *field, itg_value value);

/* The node must have a component of exactly `type`, or `type` is itg_node_type. */
itg_value itg_read_field(const itg_world *world, itg_node node, const itg_component_type *type, const itg_field *field);
/* Checks the value, writes it and calls the `changed` hook. An error begins "TYPE.FIELD" and changes nothing. */
bool itg_write_field(itg_world *world, itg_node node, const itg_component_type *type, const itg_field *field,
                     itg_value value, itg_error *error);

/* Ids are written as 16 hexadecimal digits. Parsing gives 0 for anything else. */
typedef struct {
    char text[17];
} itg_id_text;

itg_id_text itg_id_print(itg_id id);
itg_id itg_id_parse(const char *text);
json_t *itg_link_encode(itg_link link);
/* False when `json` is not a link. */
bool itg_link_decode(const json_t *json, itg_link *link);
