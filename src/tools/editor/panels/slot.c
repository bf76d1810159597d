/* Reading and writing a field of all a form's subjects at once, and the widgets for its plainer values. */
#include "tools/editor/animating/session.h"
#include "tools/editor/panels/form.h"
#include "tools/editor/tools/tools.h"

enum { MOST_COMPARED = 64 };

static int subject_count(const itg_form *form) {
    return form->ids ? form->count : 1;
}

itg_field_path itg_slot_path(const itg_slot *slot) {
    itg_field_path path;
    bool bare = !slot->form->ids || slot->form->type == &itg_node_type;
    snprintf(path.text, sizeof path.text, "%s%s%s%s%s", bare ? "" : slot->form->type->name, bare ? "" : ".",
             slot->field->name, slot->key ? "." : "", slot->key ? slot->key : "");
    return path;
}

/* What has no fixed size is shown from the description as it stands, as decoding a tile map in each pass would be slow.
 * The rest is spelt out in full, defaults and all. */
static json_t *field_of_node(const itg_form *form, const itg_field *field, itg_id id) {
    const itg_authored *node = itg_document_node(form->editor->document, id);
    itg_store *store = form->editor->store;
    if (node && form->type == &itg_node_type) {
        itg_node_fields own = itg_description_fields(store, node->data);
        return itg_field_encode(store, field, itg_field_get(field, &own));
    }

    json_t *given = node ? json_object_get(json_object_get(node->data, form->type->name), field->name) : NULL;
    if (given && field->type >= ITG_TEXT)
        return json_incref(given);

    itg_value value = itg_field_default(form->type, field);
    if (given)
        itg_field_decode(store, field, given, &value, NULL);
    return itg_field_encode(store, field, value);
}

static json_t *field_of(const itg_form *form, const itg_field *field, int index) {
    itg_editor *editor = form->editor;
    if (form->ids)
        return field_of_node(form, field, form->ids[index]);

    itg_settings settings = itg_document_settings(editor->document);
    const void *subject = form->type == &itg_settings_type ? (const void *)&settings : &editor->preferences;
    return itg_field_encode(editor->store, field, itg_field_get(field, subject));
}

json_t *itg_slot_get(const itg_slot *slot, int index) {
    const itg_form *form = slot->form;
    json_t *posed = form->ids ? itg_posed_field(form->editor, form->ids[index], itg_slot_path(slot).text) : NULL;
    if (posed)
        return posed;

    json_t *whole = field_of(form, slot->field, index);
    if (!slot->key)
        return whole;

    json_t *member = json_object_get(whole, slot->key);
    member = json_incref(member ? member : (json_t *)slot->otherwise);
    json_decref(whole);
    return member;
}

bool itg_slot_mixed(const itg_slot *slot, const json_t *first) {
    bool mixed = false;
    for (int i = 1; !mixed && i < itg_mini(subject_count(slot->form), MOST_COMPARED); i++) {
        json_t *other = itg_slot_get(slot, i);
        mixed = !itg_json_equal(first, other);
        json_decref(other);
    }
    return mixed;
}

static bool set_preference(itg_editor *editor, const itg_field *field, const json_t *json, itg_error *error) {
    itg_value value = itg_field_default(&itg_preferences_type, field);
    if (json && !itg_field_decode(editor->store, field, json, &value, error))
        return false;
    memcpy((char *)&editor->preferences + field->offset, &value, itg_field_size(field));
    return true;
}

static bool set_setting(const itg_slot *slot, json_t *value, itg_error *error) {
    itg_document *document = slot->form->editor->document;
    if (!slot->key)
        return itg_document_set_setting(document, slot->field->name, value, error);

    json_t *before = field_of(slot->form, slot->field, 0),
           *whole = json_is_object(before) ? json_copy(before) : json_object();
    if (value)
        json_object_set(whole, slot->key, value);
    else
        json_object_del(whole, slot->key);
    bool set = itg_document_set_setting(document, slot->field->name, whole, error);
    json_decref(whole);
    json_decref(before);
    return set;
}

static void set_one(const itg_slot *slot, int index, json_t *value) {
    const itg_form *form = slot->form;
    itg_field_path path = itg_slot_path(slot);
    itg_error error;
    itg_editor_tweak(form->editor, path.text);
    if (form->ids && itg_pose_field(form->editor, form->ids[index], path.text, value))
        return;

    itg_editor_check(form->editor,
                     form->ids ? itg_document_set(form->editor->document, form->ids[index], path.text, value, &error)
                     : form->type == &itg_settings_type ? set_setting(slot, value, &error)
                                                        : set_preference(form->editor, slot->field, value, &error),
                     &error);
}

void itg_slot_set(const itg_slot *slot, json_t *value) {
    for (int i = 0; i < subject_count(slot->form); i++)
        set_one(slot, i, value);
    json_decref(value);
}

/* ---- The label ---- */

static void revert(const itg_slot *slot) {
    const itg_form *form = slot->form;
    itg_field_path path = itg_slot_path(slot);
    itg_error error;
    itg_editor_tweak(form->editor, "Revert");
    for (int i = 0; form->ids && i < form->count; i++)
        if (itg_document_overridden(form->editor->document, form->ids[i], path.text))
            itg_editor_check(form->editor, itg_document_revert(form->editor->document, form->ids[i], path.text, &error),
                             &error);
}

void itg_show_slot_label(const itg_slot *slot, const char *doc) {
    const itg_form *form = slot->form;
    bool overridden =
        form->ids && itg_document_overridden(form->editor->document, form->ids[0], itg_slot_path(slot).text);

    char words[128];
    snprintf(words, sizeof words, "%s%s", slot->key && !slot->otherwise ? "   " : "",
             slot->key ? slot->key : slot->field->name);
    for (char *letter = words; *letter; letter++)
        *letter = *letter == '_' ? ' ' : *letter;
    itg_gui_label(words, overridden ? ITG_TONE_PREFAB : ITG_TONE_DIM);

    itg_rect area = itg_gui_last_item().area;
    if (overridden)
        itg_gui_paint_box((itg_rect){area.x, area.y + 4, 2, area.height - 8}, itg_gui_tone(ITG_TONE_PREFAB), 1);
    itg_gui_tooltip(doc, itg_slot_path(slot).text);

    if (itg_gui_context_begin("field")) {
        if (itg_gui_menu_item(ITG_ICON_REVERT, "Revert to the prefab's value", NULL, false, overridden))
            revert(slot);
        if (itg_gui_menu_item(ITG_ICON_UNDO, slot->key && !slot->otherwise ? "Remove" : "Reset to the default", NULL,
                              false, true))
            itg_slot_set(slot, NULL);
        itg_gui_popup_end();
    }
    itg_gui_same_line();
}

/* ---- Values ---- */

static int read_numbers(const json_t *value, double numbers[4]) {
    int count = json_is_array(value) ? itg_mini((int)json_array_size(value), 4) : 1;
    for (int i = 0; i < 4; i++)
        numbers[i] = json_number_value(json_is_array(value) ? json_array_get(value, (size_t)i) : value);
    return count;
}

static json_t *number_json(double number, bool whole) {
    number = isfinite(number) ? fmin(fmax(number, -FLT_MAX), FLT_MAX) : 0;
    return whole ? json_integer((json_int_t)fmin(fmax(floor(number + 0.5), -9e15), 9e15))
                 : itg_json_float((float)number);
}

static void set_numbers(const itg_slot *slot, const double edited[4], unsigned changed, int count, bool whole) {
    for (int index = 0; index < subject_count(slot->form); index++) {
        double own[4];
        json_t *before = itg_slot_get(slot, index), *list = json_array();
        read_numbers(before, own);
        for (int i = 0; i < count; i++)
            json_array_append_new(list, number_json(changed >> i & 1 ? edited[i] : own[i], whole));

        set_one(slot, index, json_is_array(before) || count > 1 ? list : json_array_get(list, 0));
        json_decref(list);
        json_decref(before);
    }
}

void itg_show_slot_numbers(const itg_slot *slot, const json_t *value, itg_gui_range range) {
    double numbers[4], others[4];
    int count = itg_maxi(read_numbers(value, numbers), range.titles ? (int)strlen(range.titles) : 1);
    for (int index = 1; index < itg_mini(subject_count(slot->form), MOST_COMPARED); index++) {
        json_t *other = itg_slot_get(slot, index);
        read_numbers(other, others);
        json_decref(other);
        for (int i = 0; i < count; i++)
            range.mixed |= (unsigned)(numbers[i] != others[i]) << i;
    }

    unsigned changed = itg_gui_numbers("value", numbers, count, range);
    if (changed)
        set_numbers(slot, numbers, changed, count, range.whole);
}

void itg_show_slot_flag(const itg_slot *slot, const json_t *value) {
    bool mixed = itg_slot_mixed(slot, value), on = json_is_true(value) && !mixed;
    if (itg_gui_checkbox("##value", &on))
        itg_slot_set(slot, json_boolean(on));

    itg_rect area = itg_gui_last_item().area;
    if (mixed)
        itg_gui_paint_box((itg_rect){area.x + 5, area.y + 11, 8, 2}, itg_gui_tone(ITG_TONE_DIM), 0);
}

void itg_show_slot_text(const itg_slot *slot, const json_t *value) {
    bool mixed = itg_slot_mixed(slot, value);
    const char *typed = itg_gui_text_field("value", mixed ? "\u2014" : NULL,
                                           json_is_string(value) && !mixed ? json_string_value(value) : "");
    if (typed)
        itg_slot_set(slot, json_string(typed));
}

void itg_show_slot_color(const itg_slot *slot, const json_t *value) {
    double parts[4];
    int count = read_numbers(value, parts);
    itg_color color = {(float)parts[0], (float)parts[1], (float)parts[2], count < 4 ? 1 : (float)parts[3]};
    if (itg_gui_color("value", &color))
        itg_slot_set(slot, itg_json_floats(&color.r, color.a == 1 && count < 4 ? 3 : 4));
}

void itg_show_slot_link(const itg_slot *slot, const json_t *value) {
    itg_editor *editor = slot->form->editor;
    itg_field_path path = itg_slot_path(slot);
    itg_link link = {0};
    itg_link_decode(value, &link);

    const char *picking = itg_editor_picking(editor);
    bool waiting = picking && strcmp(picking, path.text) == 0, exists = itg_document_node(editor->document, link.id);
    char label[160];
    snprintf(label, sizeof label, ITG_ICON_CROSSHAIRS " %.100s###link",
             waiting                       ? "Click a node\u2026"
             : itg_slot_mixed(slot, value) ? "\u2014"
             : exists                      ? itg_editor_name(editor, link.id)
             : link.id                     ? "(deleted)"
                                           : "Pick\u2026");

    if (itg_gui_button(label, waiting ? ITG_LIT_BUTTON : ITG_BUTTON, link.id ? -(ITG_GUI_ROW + 4) : -FLT_MIN) &&
        slot->form->ids)
        itg_editor_begin_pick(editor, path.text);
    itg_gui_tooltip("Pick a node with the mouse, or drag one here from the outliner", NULL);

    bool dropped;
    const itg_id *dragged = itg_gui_drop_target(ITG_DRAGGED_NODE, &dropped);
    if (dragged)
        itg_gui_paint_frame(itg_gui_last_item().area, itg_gui_tone(ITG_TONE_ACCENT), 4);
    if (dragged && dropped)
        itg_slot_set(slot, itg_link_encode((itg_link){.id = *dragged}));

    if (link.id) {
        itg_gui_same_line();
        if (itg_gui_icon_button(ITG_ICON_CLOSE, false, "Link to nothing"))
            itg_slot_set(slot, NULL);
    }
}
