/* Fields with no fixed size: data, lists of points, coded values, and the names of files. */
#include "core/base/text.h"
#include "runtime/script/script.h"
#include "tools/editor/drawer/files.h"
#include "tools/editor/panels/form.h"

enum { LONGEST_SHOWN = 24, MOST_POINTS = 200 };

typedef struct {
    itg_file_list files; /* as they were when the list of assets opened */
    json_t *declared;    /* the props of the script that was last shown */
    itg_blob script_version;
} form_state;

static void release(void *state) {
    form_state *forms = state;
    itg_file_list_free(&forms->files);
    json_decref(forms->declared);
}

static const itg_editor_part part = {sizeof(form_state), release};

/* ---- Any JSON, as text ---- */

/* "12 vertices, 10 faces" for what is too long to show, or nothing. */
static void summarise(itg_buffer *text, const char *name, const json_t *value) {
    if (json_array_size(value) > LONGEST_SHOWN)
        itg_append_format(text, "%zu %s", json_array_size(value), name);

    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member)
        if (json_array_size(member) > 0 && !json_is_number(json_array_get(member, 0)))
            itg_append_format(text, "%s%zu %s", text->count ? ", " : "", json_array_size(member), key);
}

void itg_show_as_json(const itg_slot *slot, const json_t *value) {
    itg_buffer text = {0};
    if (!slot->key)
        summarise(&text, slot->field->name, value);
    if (text.count > 0) {
        itg_gui_text(ITG_TONE_DIM, "%s", text.items);
        itg_array_free(&text);
        return;
    }

    if (value && !json_is_null(value))
        itg_json_print(&text, value);
    const char *typed = itg_gui_text_field("value", "none", itg_buffer_text(&text));
    itg_array_free(&text);
    if (!typed)
        return;

    itg_error error;
    json_t *parsed = *typed ? itg_json_parse(itg_slot_path(slot).text, typed, strlen(typed), &error) : NULL;
    if (itg_editor_check(slot->form->editor, parsed || !*typed, &error))
        itg_slot_set(slot, parsed);
}

/* ---- Data ---- */

static bool is_short_list_of_numbers(const json_t *value) {
    size_t count = json_array_size(value);
    for (size_t i = 0; i < count; i++)
        if (!json_is_number(json_array_get(value, i)))
            return false;
    return count >= 2 && count <= 4;
}

static void show_member(const itg_slot *slot) {
    json_t *value = itg_slot_get(slot, 0);
    const json_t *model = slot->otherwise ? slot->otherwise : value;
    bool colored =
        itg_has_suffix(slot->key, "color") || itg_has_suffix(slot->key, "colour") || itg_has_suffix(slot->key, "tint");
    itg_gui_push_name(slot->key);
    itg_show_slot_label(slot, "Right-click to reset it.");

    if (json_is_boolean(value))
        itg_show_slot_flag(slot, value);
    else if (json_is_number(value))
        itg_show_slot_numbers(
            slot, value,
            (itg_gui_range){json_is_integer(model) ? 0.2f : 0.02f, .whole = slot->otherwise && json_is_integer(model)});
    else if (json_is_string(value))
        itg_show_slot_text(slot, value);
    else if (json_object_size(value) == 1 && json_object_get(value, "node"))
        itg_show_slot_link(slot, value);
    else if (is_short_list_of_numbers(value) && colored && json_array_size(value) >= 3)
        itg_show_slot_color(slot, value);
    else if (is_short_list_of_numbers(value))
        itg_show_slot_numbers(slot, value, (itg_gui_range){0.02f});
    else
        itg_show_as_json(slot, value);

    itg_gui_pop_id();
    json_decref(value);
}

/* The props that the subjects' script declares, or NULL. It is only run again when its file changes. */
static json_t *declared_props(const itg_slot *slot) {
    itg_editor *editor = slot->form->editor;
    itg_slot file_slot = {slot->form, itg_field_find(&itg_script_type, "file", NULL)};
    json_t *file = itg_slot_get(&file_slot, 0);
    const char *path = itg_slot_mixed(&file_slot, file) ? NULL : json_string_value(file);
    itg_blob version = path && *path ? itg_world_file(editor->world, path, NULL) : 0;

    form_state *forms = itg_editor_state(editor, &part);
    if (version != forms->script_version) {
        json_decref(forms->declared);
        forms->declared = version ? itg_script_props(editor->world, path, NULL) : NULL;
        forms->script_version = version;
    }
    json_decref(file);
    return forms->declared;
}

/* "speed = 2", or just a name for an empty text. */
static void add_member(const itg_slot *slot, const char *typed) {
    char key[96];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(typed, " =:."), typed);
    const char *rest = typed + strlen(key);
    rest += strspn(rest, " =:");

    json_t *value = itg_json_parse(key, rest, strlen(rest), NULL);
    if (key[0])
        itg_slot_set(&(itg_slot){slot->form, slot->field, key}, value ? json_incref(value) : json_string(rest));
    json_decref(value);
}

void itg_show_data(const itg_slot *slot, json_t *value) {
    bool is_script = slot->form->type == &itg_script_type;
    json_t *declared = is_script ? declared_props(slot) : NULL, *member;
    const char *key;

    if (!declared) {
        itg_show_slot_label(slot, slot->field->doc);
        if (value && !json_is_null(value) && !json_is_object(value)) {
            itg_show_as_json(slot, value);
            return;
        }
        const char *typed = itg_gui_text_field("new", "name = value", "");
        if (typed)
            add_member(slot, typed);
    }

    json_object_foreach (declared, key, member)
        show_member(&(itg_slot){slot->form, slot->field, key, member});
    json_object_foreach (value, key, member)
        if (!json_object_get(declared, key))
            show_member(&(itg_slot){slot->form, slot->field, key});
}

/* ---- Points ---- */

static void show_point(const itg_slot *slot, json_t *points, int index) {
    const json_t *point = json_array_get(points, (size_t)index);
    int count = strcmp(slot->form->type->name, "brush") == 0 && json_array_size(point) < 3 ? 2 : 3;
    double numbers[3];
    for (int i = 0; i < 3; i++)
        numbers[i] = json_number_value(json_array_get(point, (size_t)i));

    char label[16];
    snprintf(label, sizeof label, "  %d", index + 1);
    itg_gui_label(label, ITG_TONE_FAINT);
    itg_gui_same_line();
    if (itg_gui_numbers(label, numbers, count, (itg_gui_range){0.02f, -1e9f, 1e9f, .titles = "XYZ"})) {
        json_t *changed = json_copy(points);
        json_array_set_new(changed, (size_t)index,
                           itg_json_floats((float[]){(float)numbers[0], (float)numbers[1], (float)numbers[2]}, count));
        itg_slot_set(slot, changed);
    }
}

void itg_show_points(const itg_slot *slot, json_t *value) {
    int count = (int)json_array_size(value);
    itg_show_slot_label(slot, slot->field->doc);
    if (count == 0) {
        itg_show_as_json(slot, NULL);
        return;
    }
    if (slot->form->count > 1 || count > MOST_POINTS) {
        itg_gui_text(ITG_TONE_DIM, itg_slot_mixed(slot, value) ? "\u2014" : "%d points", count);
        return;
    }

    char title[32];
    snprintf(title, sizeof title, "%d points###points", count);
    if (itg_gui_fold(title))
        for (int i = 0; i < count; i++)
            show_point(slot, value, i);
}

/* ---- Assets ---- */

/* A field may ask for a kind of file that only the game knows, which any file may be. */
static bool is_of_kind(const char *path, const char *kind) {
    return !kind || !itg_is_asset_kind(kind) || itg_asset_is(path, kind);
}

/* A shader goes by its name; the rest by their paths. */
static json_t *asset_json(const itg_slot *slot, const char *path) {
    bool is_shader = slot->field->asset && strcmp(slot->field->asset, "shader") == 0;
    return json_string(is_shader ? itg_path_stem(path).text : path);
}

static void show_files(const itg_slot *slot, const char *current) {
    itg_editor *editor = slot->form->editor;
    itg_file_list *files = &((form_state *)itg_editor_state(editor, &part))->files;
    const char *folder = itg_library_folder(editor->engine->library);
    if (itg_gui_just_opened() && folder) {
        itg_file_list_free(files);
        *files = itg_folder_list(folder);
    }

    itg_options options = {0};
    itg_push(&options, ((itg_option){"None", .is_current = !*current}));
    itg_each (path, files)
        if (is_of_kind(*path, slot->field->asset))
            itg_push(&options, ((itg_option){*path, .is_current = strcmp(*path, current) == 0}));

    int chosen = itg_show_options(editor, ITG_ICON_SEARCH " Find a file", &options);
    if (chosen >= 0)
        itg_slot_set(slot, chosen > 0 ? asset_json(slot, options.items[chosen].name) : NULL);
    itg_array_free(&options);
}

void itg_show_asset(const itg_slot *slot, const json_t *value) {
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    itg_show_slot_text(slot, value);

    bool dropped;
    const char *dragged = itg_gui_drop_target(ITG_DRAGGED_ASSET, &dropped);
    if (dragged && is_of_kind(dragged, slot->field->asset)) {
        itg_gui_paint_frame(itg_gui_last_item().area, itg_gui_tone(ITG_TONE_ACCENT), 4);
        if (dropped)
            itg_slot_set(slot, asset_json(slot, dragged));
    }

    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_FOLDER, false, "Choose one of the game's files"))
        itg_gui_open_popup("files");
    if (itg_gui_popup_below_begin("files")) {
        show_files(slot, json_is_string(value) ? json_string_value(value) : "");
        itg_gui_popup_end();
    }
}
