#include "runtime/script/reference.h"

#include "core/assets/store.h"
#include "core/base/text.h"
#include "core/scene/field.h"

#define NOTICE "Written from the engine's field tables by `./dev reference`. Do not edit it."

static const struct {
    const char *in_prose, *in_lua;
} type_names[] = {
    [ITG_BOOL] = {"boolean", "boolean"},
    [ITG_INT] = {"integer", "integer"},
    [ITG_FLOAT] = {"number", "number"},
    [ITG_VEC2] = {"2D vector", "itg.VectorLike|number"},
    [ITG_VEC3] = {"vector", "itg.VectorLike"},
    [ITG_RECT] = {"rectangle", "itg.RectLike"},
    [ITG_QUAT] = {"rotation", "itg.RotationLike"},
    [ITG_COLOR] = {"colour", "itg.ColorLike"},
    [ITG_CHOICE] = {"", ""},
    [ITG_LINK] = {"node", "itg.Node?"},
    [ITG_TEXT] = {"text", "string"},
    [ITG_ASSET] = {"path", "string"},
    [ITG_POINTS] = {"list of vectors", "itg.VectorLike[]"},
    [ITG_TRIANGLES] = {"list of triples", "integer[][]"},
    [ITG_DATA] = {"data", "table"},
    [ITG_CODED] = {"data", "table"},
};

static void print_choices(itg_buffer *out, const itg_field *field, const char *quote, const char *between) {
    for (int i = 0; field->choices && field->choices[i]; i++)
        itg_append_format(out, "%s%s%s%s", i > 0 ? between : "", quote, field->choices[i], quote);
}

/* ---- Stubs ---- */

/* "box_collider" gives "itg.BoxCollider". */
static void print_class_name(itg_buffer *out, const itg_component_type *type) {
    itg_append_text(out, "itg.");
    for (const char *at = type->name; *at; at++) {
        bool capital = (at == type->name || at[-1] == '_') && *at >= 'a' && *at <= 'z';
        if (*at != '_')
            itg_append_format(out, "%c", capital ? *at - 'a' + 'A' : *at);
    }
}

static void print_class(itg_buffer *out, const itg_component_type *type, bool is_component) {
    itg_append_format(out, "\n---%s\n---@class ", type->doc ? type->doc : "");
    print_class_name(out, type);
    itg_append_text(out, !is_component ? "" : type->base ? ": " : ": itg.Component");
    if (type->base)
        print_class_name(out, type->base);

    for (int i = 0; i < type->field_count; i++) {
        const itg_field *field = &type->fields[i];
        itg_append_format(out, "\n---@field %s %s", field->name, type_names[field->type].in_lua);
        print_choices(out, field, "\"", "|");
        itg_append_format(out, " # %s%s", field->doc ? field->doc : "", field->read_only ? " Read only." : "");
    }
    itg_append_text(out, "\n");
}

void itg_print_component_stubs(itg_buffer *out, const itg_registry *registry) {
    itg_append_text(out, "---@meta\n-- " NOTICE "\n");
    print_class(out, &itg_node_type, false);
    for (int i = 0; i < itg_type_count(registry); i++) {
        itg_append_format(out, "---@field %s ", itg_type_at(registry, i)->name);
        print_class_name(out, itg_type_at(registry, i));
        itg_append_text(out, " # Nil if the node has none.\n");
    }

    print_class(out, &itg_settings_type, false);
    for (int i = 0; i < itg_type_count(registry); i++)
        print_class(out, itg_type_at(registry, i), true);
}

/* ---- The page ---- */

static void print_limit(itg_buffer *out, const char *words, float limit) {
    itg_append_text(out, words);
    itg_append_number(out, itg_shortest(limit));
}

static void print_type(itg_buffer *out, const itg_field *field) {
    const float worth_saying = 1e4f; /* wider limits only keep the arithmetic finite */
    itg_append_text(out, type_names[field->type].in_prose);
    print_choices(out, field, "`", ", ");
    if (field->positive)
        itg_append_text(out, ", above 0");
    else if (field->min > -worth_saying)
        print_limit(out, ", from ", field->min);
    if (field->max < worth_saying)
        print_limit(out, ", up to ", field->max);
}

static void print_default(itg_buffer *out, itg_store *store, const itg_component_type *type, const itg_field *field) {
    json_t *value = itg_field_encode(store, field, itg_field_default(type, field));
    if (field->read_only) {
        itg_append_text(out, "read only");
    } else if (json_is_number(value) || json_is_boolean(value) || json_array_size(value) || json_string_length(value)) {
        itg_append_text(out, "`");
        itg_json_print(out, value);
        itg_append_text(out, "`");
    }
    json_decref(value);
}

static void print_section(itg_buffer *out, itg_store *store, const itg_component_type *type) {
    itg_append_format(out, "\n## %s\n\n%s", type->name, type->doc ? type->doc : "");
    if (type->base)
        itg_append_format(out, " It also has the fields of [%s](#%s).", type->base->name, type->base->name);
    itg_append_text(out,
                    type->field_count > 0 ? "\n\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n" : "\n");

    for (int i = 0; i < type->field_count; i++) {
        const itg_field *field = &type->fields[i];
        itg_append_format(out, "| `%s` | ", field->name);
        print_type(out, field);
        itg_append_text(out, " | ");
        print_default(out, store, type, field);
        itg_append_format(out, " | %s |\n", field->doc ? field->doc : "");
    }
}

void itg_print_component_reference(itg_buffer *out, const itg_registry *registry) {
    itg_append_text(out, "<!-- " NOTICE " -->\n# Components\n\n"
                         "A field has the same name in a level's file, in the inspector and in Lua "
                         "(`node.mover.velocity`).\nUnits are metres, seconds and degrees. "
                         "The last section is the game's settings, in `game.json`.\n");

    itg_store *store = itg_store_new();
    print_section(out, store, &itg_node_type);
    for (int i = 0; i < itg_type_count(registry); i++)
        print_section(out, store, itg_type_at(registry, i));
    print_section(out, store, &itg_settings_type);
    itg_store_free(store);
}
