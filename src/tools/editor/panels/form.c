#include "tools/editor/panels/form.h"

static itg_gui_range range_of(const itg_field *field) {
    static const char *const titles[ITG_CODED + 1] = {[ITG_VEC2] = "XY", [ITG_VEC3] = "XYZ", [ITG_RECT] = "XYWH"};
    itg_gui_range range = {0.02f, field->min, field->max, field->type == ITG_INT, titles[field->type]};
    if (field->positive)
        range.min = itg_max(range.min, 1e-4f);

    double span = (double)range.max - range.min;
    if (range.whole)
        range.speed = 0.2f;
    else if (span <= 360)
        range.speed = itg_max((float)span / 400, 0.004f);
    if (span > FLT_MAX * 1.5)
        range.min = range.max = 0;
    return range;
}

/* Degrees about X, then Y, then Z. */
static itg_quat from_angles(const double angles[3]) {
    itg_quat turn = itg_quat_from_axis(itg_v3(1, 0, 0), angles[0]);
    turn = itg_quat_mul(itg_quat_from_axis(itg_v3(0, 1, 0), angles[1]), turn);
    return itg_quat_mul(itg_quat_from_axis(itg_v3(0, 0, 1), angles[2]), turn);
}

static void to_angles(itg_quat turn, double angles[3]) {
    itg_affine axes = itg_affine_from((itg_transform){.rotation = turn, .scale = {1, 1, 1}});
    bool upright = fabsf(axes.x.z) > 0.99999f;
    angles[0] = upright ? 0 : itg_atan2(axes.y.z, axes.z.z);
    angles[1] = itg_asin(itg_clamp(-axes.x.z, -1, 1));
    angles[2] = upright ? itg_atan2(-axes.y.x, axes.y.y) : itg_atan2(axes.x.y, axes.x.x);
    for (int i = 0; i < 3; i++)
        angles[i] = floor(itg_degrees(angles[i]) * 1000 + 0.5) / 1000;
}

static void show_rotation(const itg_slot *slot, const json_t *json) {
    itg_value value = itg_field_default(slot->form->type, slot->field);
    itg_field_decode(slot->form->editor->store, slot->field, json, &value, NULL);

    double angles[3];
    to_angles((itg_quat){value.numbers[0], value.numbers[1], value.numbers[2], value.numbers[3]}, angles);
    itg_gui_range range = {0.5f, -1e6f, 1e6f, .titles = "XYZ", .mixed = itg_slot_mixed(slot, json) ? 7 : 0};
    if (itg_gui_numbers("value", angles, 3, range)) {
        itg_quat turn = from_angles(angles);
        itg_slot_set(slot, itg_json_floats((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    }
}

static void show_choice(const itg_slot *slot, const json_t *value) {
    const char *const *choices = slot->field->choices;
    int index = -1;
    for (int i = 0; choices[i]; i++)
        if (json_is_string(value) && strcmp(choices[i], json_string_value(value)) == 0)
            index = itg_slot_mixed(slot, value) ? -1 : i;
    if (itg_gui_choice("value", &index, choices))
        itg_slot_set(slot, json_string(choices[index]));
}

static void show_value(const itg_slot *slot, const json_t *value) {
    switch (slot->field->type) {
    case ITG_BOOL:
        itg_show_slot_flag(slot, value);
        break;
    case ITG_QUAT:
        show_rotation(slot, value);
        break;
    case ITG_COLOR:
        itg_show_slot_color(slot, value);
        break;
    case ITG_CHOICE:
        show_choice(slot, value);
        break;
    case ITG_LINK:
        itg_show_slot_link(slot, value);
        break;
    case ITG_TEXT:
        itg_show_slot_text(slot, value);
        break;
    case ITG_ASSET:
        itg_show_asset(slot, value);
        break;
    case ITG_TRIANGLES:
    case ITG_CODED:
        itg_show_as_json(slot, value);
        break;
    default:
        itg_show_slot_numbers(slot, value, range_of(slot->field));
        break;
    }
}

/* What only the engine writes is shown as it is in the game now. */
static void show_live(const itg_slot *slot) {
    itg_editor *editor = slot->form->editor;
    itg_node node = slot->form->ids ? itg_node_with_id(editor->world, slot->form->ids[0]) : ITG_NO_NODE;
    if (itg_type_on(editor->world, node, slot->form->type) != slot->form->type)
        return;

    itg_value value = itg_read_field(editor->world, node, slot->form->type, slot->field);
    itg_buffer text = {0};
    for (int i = 0; i < itg_field_floats(slot->field); i++)
        itg_append_format(&text, "%s%.3g", i ? ", " : "", itg_tidy(value.numbers[i]) + 0.0);
    if (slot->field->type == ITG_LINK)
        itg_append_text(&text, itg_node_name(editor->world, itg_follow(editor->world, value.link)));
    else if (text.count == 0) {
        json_t *json = itg_field_encode(editor->store, slot->field, value);
        itg_json_print(&text, json);
        json_decref(json);
    }

    itg_gui_label(slot->field->name, ITG_TONE_FAINT);
    itg_gui_tooltip(slot->field->doc, "live");
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_FAINT, "%s", itg_buffer_text(&text));
    itg_array_free(&text);
}

static void show_field(const itg_form *form, const itg_field *field, bool labelled) {
    itg_slot slot = {form, field};
    json_t *value = itg_slot_get(&slot, 0);
    itg_gui_push_name(field->name);

    if (field->read_only) {
        show_live(&slot);
    } else if (field->type == ITG_DATA) {
        itg_show_data(&slot, value);
    } else if (field->type == ITG_POINTS) {
        itg_show_points(&slot, value);
    } else {
        if (labelled)
            itg_show_slot_label(&slot, field->doc);
        show_value(&slot, value);
    }

    itg_gui_pop_id();
    json_decref(value);
}

void itg_show_bare_field(const itg_form *form, const char *name) {
    show_field(form, itg_field_find(form->type, name, NULL), false);
}

void itg_show_form(const itg_form *form) {
    for (int i = 0; i < itg_field_count(form->type); i++) {
        const itg_field *field = itg_field_at(form->type, i);
        bool in_heading =
            form->type == &itg_node_type && (strcmp(field->name, "name") == 0 || strcmp(field->name, "enabled") == 0);
        if (!in_heading)
            show_field(form, field, true);
    }
}
