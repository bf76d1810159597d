/* Fields' values to and from JSON. */
#include "core/base/text.h"
#include "core/scene/state.h"

itg_id_text itg_id_print(itg_id id) {
    itg_id_text printed = {""};
    for (int i = 0; i < 16; i++)
        printed.text[i] = "0123456789abcdef"[id >> (60 - 4 * i) & 15];
    return printed;
}

itg_id itg_id_parse(const char *text) {
    if (!text || strspn(text, "0123456789abcdef") != 16 || text[16] != '\0')
        return 0;
    itg_id id = 0;
    for (int i = 0; i < 16; i++)
        id = id << 4 | (itg_id)(text[i] <= '9' ? text[i] - '0' : text[i] - 'a' + 10);
    return id;
}

json_t *itg_link_encode(itg_link link) {
    if (link.id)
        return json_pack("{s:s}", "node", itg_id_print(link.id).text);
    return link.node.slot ? json_pack("{s:[II]}", "node", (json_int_t)link.node.slot, (json_int_t)link.node.serial)
                          : json_null();
}

bool itg_link_decode(const json_t *json, itg_link *link) {
    const json_t *name = json_object_size(json) == 1 ? json_object_get(json, "node") : NULL;
    *link = (itg_link){
        itg_id_parse(json_string_value(name)),
        {(uint32_t)json_integer_value(json_array_get(name, 0)), (uint32_t)json_integer_value(json_array_get(name, 1))}};
    return link->id || link->node.slot;
}

static bool expected(const char *wanted, const json_t *found, itg_error *error) {
    if (json_is_array(found))
        return itg_fail(error, "expected %s, but found a list of %d", wanted, (int)json_array_size(found));
    return itg_fail(error, "expected %s, but found %s", wanted, itg_json_kind(found));
}

/* Lua cannot tell an empty list from an empty object. */
static bool is_empty(const json_t *json) {
    return json_is_null(json) || (json_is_array(json) && json_array_size(json) == 0) ||
           (json_is_object(json) && json_object_size(json) == 0);
}

static bool decode_float(const json_t *json, float *number, itg_error *error) {
    if (!json_is_number(json))
        return expected("a number", json, error);
    if (fabs(json_number_value(json)) > FLT_MAX)
        return itg_fail(error, "%g is too large", json_number_value(json));
    *number = (float)json_number_value(json) + 0.0f;
    return true;
}

/* A few numbers, given as a list or by their names. */
typedef struct {
    const char *written;
    size_t least, most;
    const char *names[4];
} tuple_form;

static const tuple_form pair_form = {"{x, y}", 2, 3, {"x", "y", "z"}};
static const tuple_form vector_form = {"{x, y} or {x, y, z}", 2, 3, {"x", "y", "z"}};
static const tuple_form rect_form = {"{x, y, width, height}", 4, 4, {"x", "y", "width", "height"}};
static const tuple_form rotation_form = {"a quaternion {x, y, z, w}", 4, 4, {"x", "y", "z", "w"}};
static const tuple_form color_form = {"{r, g, b} or {r, g, b, a}", 3, 4, {"r", "g", "b", "a"}};

static bool decode_tuple(const json_t *json, const tuple_form *form, float *numbers, itg_error *error) {
    bool named = json_is_object(json);
    size_t count = named ? json_object_size(json) : json_array_size(json);
    if (count < form->least || count > form->most)
        return expected(form->written, json, error);

    for (size_t i = 0; i < count; i++) {
        const json_t *part = named ? json_object_get(json, form->names[i]) : json_array_get(json, i);
        if (!part)
            return itg_fail(error, "expected %s, but found no '%s'", form->written, form->names[i]);
        if (!decode_float(part, &numbers[i], error))
            return false;
    }
    return true;
}

static bool decode_vector(const json_t *json, size_t size, float *numbers, itg_error *error) {
    if (!json_is_number(json))
        return decode_tuple(json, size == 2 ? &pair_form : &vector_form, numbers, error);
    for (size_t i = 0; i < size; i++)
        if (!decode_float(json, &numbers[i], error))
            return false;
    return true;
}

static bool decode_whole(const json_t *json, int32_t *whole, itg_error *error) {
    double number = json_number_value(json);
    if (!json_is_number(json))
        return expected("a whole number", json, error);
    if (number != floor(number) || fabs(number) > INT32_MAX)
        return itg_fail(error, "expected a whole number of at most 32 bits, but found %g", number);
    *whole = (int32_t)number;
    return true;
}

static bool decode_choice(const itg_field *field, const json_t *json, int32_t *choice, itg_error *error) {
    const char *name = json_string_value(json);
    for (int i = 0; name && field->choices[i]; i++) {
        if (strcmp(name, field->choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }

    itg_buffer all = {0};
    for (int i = 0; field->choices[i]; i++)
        itg_append_format(&all, "%s'%s'", i == 0 ? "" : field->choices[i + 1] ? ", " : " or ", field->choices[i]);
    if (name)
        itg_error_set(error, "expected %s, but found '%s'", itg_buffer_text(&all), name);
    else
        expected(itg_buffer_text(&all), json, error);
    itg_array_free(&all);
    return false;
}

static bool decode_points(const json_t *json, itg_buffer *out, itg_error *error) {
    if (!json_is_array(json))
        return expected("a list of points", json, error);
    for (size_t i = 0; i < json_array_size(json); i++) {
        float point[3] = {0};
        if (!decode_tuple(json_array_get(json, i), &vector_form, point, error))
            return itg_fail_in(error, "point %d", (int)i + 1);
        itg_append(out, point, sizeof point);
    }
    return true;
}

static json_t *encode_points(itg_bytes bytes) {
    const float(*points)[3] = bytes.data;
    size_t count = bytes.size / sizeof *points;
    bool flat = true;
    for (size_t i = 0; i < count; i++)
        flat = flat && points[i][2] == 0;

    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, itg_json_floats(points[i], flat ? 2 : 3));
    return list;
}

static bool decode_triangle(const json_t *json, itg_buffer *out, itg_error *error) {
    if (json_array_size(json) != 3)
        return expected("three point numbers", json, error);
    for (size_t i = 0; i < 3; i++) {
        int32_t number;
        if (!decode_whole(json_array_get(json, i), &number, error))
            return false;
        if (number < 1)
            return itg_fail(error, "points count from 1, so there is no point %d", number);
        itg_append(out, &(uint32_t){(uint32_t)number - 1}, sizeof(uint32_t));
    }
    return true;
}

static bool decode_triangles(const json_t *json, itg_buffer *out, itg_error *error) {
    if (!json_is_array(json))
        return expected("a list of triples", json, error);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!decode_triangle(json_array_get(json, i), out, error))
            return itg_fail_in(error, "triangle %d", (int)i + 1);
    return true;
}

static json_t *encode_triangles(itg_bytes bytes) {
    const uint32_t(*triangles)[3] = bytes.data;
    json_t *list = json_array();
    for (size_t i = 0; i < bytes.size / sizeof *triangles; i++)
        json_array_append_new(list,
                              json_pack("[III]", triangles[i][0] + 1LL, triangles[i][1] + 1LL, triangles[i][2] + 1LL));
    return list;
}

static bool decode_data(const json_t *json, itg_buffer *out, itg_error *error) {
    (void)error;
    itg_json_print(out, json);
    return true;
}

static json_t *encode_data(itg_bytes bytes) {
    return itg_json_parse("data", bytes.data, bytes.size, NULL);
}

static const itg_codec *codec_of(const itg_field *field) {
    static const itg_codec points = {decode_points, encode_points}, triangles = {decode_triangles, encode_triangles},
                           data = {decode_data, encode_data};
    return field->type == ITG_POINTS      ? &points
           : field->type == ITG_TRIANGLES ? &triangles
           : field->type == ITG_DATA      ? &data
                                          : field->codec;
}

static bool decode_blob(itg_store *store, const itg_field *field, const json_t *json, itg_blob *blob,
                        itg_error *error) {
    itg_buffer bytes = {0};
    bool ok = is_empty(json) || codec_of(field)->decode(json, &bytes, error);
    *blob = ok ? itg_store_put(store, bytes.items, (size_t)bytes.count) : 0;
    itg_array_free(&bytes);
    return ok;
}

static bool decode_text(itg_store *store, const itg_field *field, const json_t *json, itg_blob *blob,
                        itg_error *error) {
    const char *text = json_string_value(json);
    if (!text)
        return expected(field->type == ITG_ASSET ? "a file's path" : "text", json, error);
    if (field->type == ITG_ASSET && !itg_path_stays_inside(text))
        return itg_fail(error, "'%s' is outside the game's folder; give a path relative to it", text);
    *blob = itg_store_put_text(store, text);
    return true;
}

static bool decode(itg_store *store, const itg_field *field, const json_t *json, itg_value *value, itg_error *error) {
    switch (field->type) {
    case ITG_BOOL:
        value->flag = json_is_true(json);
        return json_is_boolean(json) || expected("true or false", json, error);
    case ITG_INT:
        return decode_whole(json, &value->whole, error);
    case ITG_FLOAT:
        return decode_float(json, value->numbers, error);
    case ITG_VEC2:
    case ITG_VEC3:
        return decode_vector(json, (size_t)itg_field_floats(field), value->numbers, error);
    case ITG_RECT:
        return decode_tuple(json, &rect_form, value->numbers, error);
    case ITG_QUAT:
        return decode_tuple(json, &rotation_form, value->numbers, error);
    case ITG_COLOR:
        value->numbers[3] = 1;
        return decode_tuple(json, &color_form, value->numbers, error);
    case ITG_CHOICE:
        return decode_choice(field, json, &value->whole, error);
    case ITG_LINK:
        return itg_link_decode(json, &value->link) || expected("a node", json, error);
    case ITG_TEXT:
    case ITG_ASSET:
        return decode_text(store, field, json, &value->blob, error);
    default:
        return decode_blob(store, field, json, &value->blob, error);
    }
}

bool itg_field_decode(itg_store *store, const itg_field *field, const json_t *json, itg_value *value,
                      itg_error *error) {
    return !json || json_is_null(json) ||
           (decode(store, field, json, value, error) && itg_field_accept(field, value, error));
}

json_t *itg_field_encode(itg_store *store, const itg_field *field, itg_value value) {
    switch (field->type) {
    case ITG_BOOL:
        return json_boolean(value.flag);
    case ITG_INT:
        return json_integer(value.whole);
    case ITG_FLOAT:
        return itg_json_float(value.numbers[0]);
    case ITG_COLOR:
        return itg_json_floats(value.numbers, value.numbers[3] == 1 ? 3 : 4);
    case ITG_CHOICE:
        return json_string(field->choices[value.whole]);
    case ITG_LINK:
        return itg_link_encode(value.link);
    case ITG_TEXT:
    case ITG_ASSET:
        return json_string_nocheck(itg_store_text(store, value.blob));
    default:
        if (field->type < ITG_TEXT)
            return itg_json_floats(value.numbers, itg_field_floats(field));
        return value.blob ? codec_of(field)->encode(itg_store_get(store, value.blob)) : json_null();
    }
}
