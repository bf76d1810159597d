#include "tools/import/tiled/reader.h"

#include "core/base/file.h"

#include <float.h>

typedef enum { STRING, INT, FLOAT, BOOL, COLOR, FILE_NAME, OBJECT, CLASS, LIST } property_type;

static const char *const type_names[] = {"string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list", NULL};

static json_t *read_value(const itg_entry *property);

static json_t *read_list(const itg_entry *owner, const char *key) {
    json_t *list = json_array();
    for (int i = 0; i < itg_entry_count(owner, key); i++) {
        itg_entry item = itg_entry_item(owner, key, i);
        json_array_append_new(list, read_value(&item));
    }
    return list;
}

/* Bare values by name: the members of a class in JSON, and all properties there before Tiled 1.2. */
static json_t *read_untyped(const itg_entry *owner, const char *key) {
    itg_entry source = itg_entry_member(owner, key);
    json_t *members = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)source.json, name, value)
        json_object_set_new(members, name,
                            json_is_object(value)  ? read_untyped(&source, name)
                            : json_is_array(value) ? read_list(&source, name)
                                                   : json_incref(value));
    return members;
}

static json_t *read_members(const itg_entry *owner) {
    if (json_is_object(itg_entry_get(owner, "properties")))
        return read_untyped(owner, "properties");

    json_t *members = json_object();
    for (int i = 0; i < itg_entry_count(owner, "properties"); i++) {
        itg_entry property = itg_entry_item(owner, "properties", i);
        itg_entry_require(&property, "name");
        const char *name = itg_entry_text(&property, "name", "");
        itg_entry_label(&property, "property '%s'", name);
        json_object_set_new(members, name, read_value(&property));
    }
    return members;
}

static json_t *read_file_name(const itg_entry *property) {
    const char *name = itg_entry_text(property, "value", "");
    if (!name[0] || strstr(name, "://"))
        return json_string(name);

    itg_path path = itg_file_locate(itg_path_folder(property->file).text, name);
    return json_pack("{so ss}", ITG_TILED_FILE_KEY, json_string_nocheck(path.text), "name", name);
}

static json_t *read_value(const itg_entry *property) {
    /* An unset value is written as empty text, whatever its type. */
    const json_t *value = itg_entry_get(property, "value");
    bool unset = !value || (json_is_string(value) && json_string_length(value) == 0);

    switch ((property_type)itg_entry_choice(property, "type", type_names)) {
    case STRING:
        return value ? json_deep_copy(value) : json_string("");
    case INT:
        return json_integer(unset ? 0 : itg_entry_whole(property, "value", -(1LL << 53), 1LL << 53, 0));
    case FLOAT:
        return json_real(unset ? 0 : itg_entry_number(property, "value", -DBL_MAX, DBL_MAX, 0));
    case BOOL:
        return json_boolean(!unset && itg_entry_flag(property, "value", false));
    case COLOR: {
        itg_color color = itg_tiled_read_color(property, "value", (itg_color){0});
        return itg_json_floats((const float[]){color.r, color.g, color.b, color.a}, 4);
    }
    case FILE_NAME:
        return read_file_name(property);
    case OBJECT:
        return json_pack("{si}", ITG_TILED_OBJECT_KEY,
                         unset ? 0 : (int)itg_entry_whole(property, "value", 0, INT32_MAX, 0));
    case CLASS:
        return unset ? read_members(property) : read_untyped(property, "value");
    case LIST:
        return unset ? json_array() : read_list(property, "value");
    }
    return json_null();
}

json_t *itg_tiled_read_properties(itg_tiled_reader *reader, const itg_entry *owner) {
    return itg_entry_get(owner, "properties") ? itg_tiled_keep(reader, read_members(owner)) : NULL;
}

json_t *itg_tiled_inherit(itg_tiled_reader *reader, json_t *inherited, json_t *own) {
    if (!inherited || !own)
        return own ? own : inherited;

    json_t *both = json_deep_copy(inherited);
    json_object_update_recursive(both, own);
    return itg_tiled_keep(reader, both);
}
