#include "tools/editor/animating/machine.h"

static const itg_editor_part part = {sizeof(itg_machine_choice)};

json_t *itg_machine_draft(itg_editor *editor, int index, json_t **layer) {
    json_t *file = json_deep_copy(itg_open_machine(editor, NULL)->file);
    if (layer)
        *layer = json_array_get(json_object_get(file, "layers"), (size_t)index);
    return file;
}

static const char *machine_path(itg_editor *editor) {
    return json_string_value(itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "machine"));
}

bool itg_machine_write(itg_editor *editor, const char *label, json_t *file) {
    itg_error error;
    itg_document_begin(editor->document, label);
    bool written = itg_document_set_machine(editor->document, machine_path(editor), file, &error);
    json_decref(file);
    return itg_editor_finish(editor, written, &error);
}

void itg_add_transition(itg_editor *editor, itg_machine_choice *choice, int from, int to) {
    const itg_machine_layer *own = &itg_open_machine(editor, NULL)->layers[choice->layer];
    json_t *layer, *file = itg_machine_draft(editor, choice->layer, &layer);
    if (!json_object_get(layer, "transitions"))
        json_object_set_new(layer, "transitions", json_array());

    /* Until it has a condition, it waits for the state's end. */
    json_array_append_new(json_object_get(layer, "transitions"),
                          json_pack("{ss*sssi}", "from", from >= 0 ? own->states.items[from].name : NULL, "to",
                                    own->states.items[to].name, "after", 1));
    *choice = (itg_machine_choice){choice->layer, -1, own->transitions.count};
    itg_machine_write(editor, "Add a transition", file);
}

static bool is_text(const json_t *json, const char *text) {
    return json_is_string(json) && strcmp(json_string_value(json), text) == 0;
}

/* Returns false if the member named that state alone, and it has gone. */
static bool rename_in(json_t *object, const char *member, const char *from, const char *to) {
    json_t *names = json_object_get(object, member);
    if (is_text(names, from))
        return to ? json_object_set_new(object, member, json_string(to)) == 0 : json_object_del(object, member) != 0;

    size_t before = json_array_size(names);
    for (size_t i = before; i-- > 0;) {
        if (is_text(json_array_get(names, i), from) && to)
            json_array_set_new(names, i, json_string(to));
        else if (is_text(json_array_get(names, i), from))
            json_array_remove(names, i);
    }
    return before == 0 || json_array_size(names) > 0;
}

void itg_rename_state(itg_editor *editor, int index, const char *from, const char *to) {
    json_t *layer, *file = itg_machine_draft(editor, index, &layer), *old = json_object_get(layer, "states"), *state;
    if (to && json_object_get(old, to)) {
        itg_editor_say(editor, ITG_WARNING, "There is a state '%s' already", to);
        json_decref(file);
        return;
    }

    const char *name;
    json_t *states = json_object(), *transitions = json_object_get(layer, "transitions");
    json_object_foreach (old, name, state)
        if (to || strcmp(name, from) != 0)
            json_object_set(states, strcmp(name, from) == 0 ? to : name, state);
    json_object_set_new(layer, "states", states);
    rename_in(layer, "start", from, to);
    for (size_t i = json_array_size(transitions); i-- > 0;)
        if (!rename_in(json_array_get(transitions, i), "from", from, to) ||
            !rename_in(json_array_get(transitions, i), "to", from, to))
            json_array_remove(transitions, i);
    itg_machine_write(editor, to ? "Rename the state" : "Delete the state", file);
}

/* It has a state for each clip. */
static void make_machine(itg_editor *editor) {
    itg_id root = itg_editor_puppet(editor)->root;
    const char *name;
    json_t *clips = itg_authored_field(editor, root, "animator", "clips"), *states = json_object(), *clip;
    json_object_foreach (clips, name, clip)
        json_object_set_new(states, name, json_pack("{ss}", "clip", name));
    if (json_object_size(states) == 0)
        json_object_set_new(states, "rest", json_object());

    itg_error error;
    itg_path path = itg_session_new_path(editor, "", ITG_MACHINE_SUFFIX);
    const char *start = json_string_value(itg_authored_field(editor, root, "animator", "clip"));
    json_t *file = json_pack("{sis{}s[{ssss*so}]}", "format", ITG_MACHINE_FORMAT, "parameters", "layers", "name",
                             "body", "start", start && json_object_get(states, start) ? start : NULL, "states", states);
    json_t *old = itg_authored_field(editor, root, "animator", NULL), *animator = old ? json_copy(old) : json_object();
    json_object_set_new(animator, "machine", json_string(path.text));
    json_object_del(animator, "clip");

    itg_document_begin(editor->document, "New state machine");
    itg_editor_finish(editor,
                      itg_document_set_machine(editor->document, path.text, file, &error) &&
                          itg_document_set(editor->document, root, "animator", animator, &error),
                      &error);
    json_decref(file);
    json_decref(animator);
}

/* With NULL, one that plays nothing. */
static void add_state(itg_editor *editor, itg_machine_choice *choice, const char *clip) {
    json_t *layer, *file = itg_machine_draft(editor, choice->layer, &layer), *states = json_object_get(layer, "states");
    char name[96];
    snprintf(name, sizeof name, "%.64s", clip ? clip : "empty");
    for (int number = 2; json_object_get(states, name); number++)
        snprintf(name, sizeof name, "%.64s %d", clip ? clip : "empty", number);
    *choice = (itg_machine_choice){choice->layer, (int)json_object_size(states), -1};
    json_object_set_new(states, name, json_pack("{ss*}", "clip", clip));
    itg_machine_write(editor, "Add a state", file);
}

static void show_new_state(itg_editor *editor, itg_machine_choice *choice) {
    if (!itg_gui_dropdown_begin(ITG_ICON_ADD " State", "Add a state that plays a clip"))
        return;

    const char *name, *chosen = NULL;
    json_t *clips = itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "clips"), *path;
    json_object_foreach (clips, name, path)
        chosen = itg_gui_menu_item(ITG_ICON_FILM, name, NULL, false, true) ? name : chosen;
    if (itg_gui_menu_item(NULL, "An empty one", NULL, false, true) || chosen)
        add_state(editor, choice, chosen);
    itg_gui_popup_end();
}

static void show_layers(itg_editor *editor, const itg_state_machine *machine, itg_machine_choice *choice) {
    char names[ITG_MACHINE_LAYERS + 1][80];
    for (int i = 0; i <= machine->layer_count; i++) {
        const char *name = i < machine->layer_count && machine->layers[i].name ? machine->layers[i].name : "";
        snprintf(names[i], sizeof names[i], "Layer %d%s%.40s", i + 1, *name ? ": " : "", name);
    }
    itg_gui_next_width(140);
    if (!itg_gui_choice_begin("##layer", names[choice->layer]))
        return;

    for (int i = 0; i < machine->layer_count; i++)
        if (itg_gui_menu_item(NULL, names[i], NULL, i == choice->layer, true))
            *choice = (itg_machine_choice){i, -1, -1};
    if (itg_gui_menu_item(ITG_ICON_ADD, "Add a layer", NULL, false, machine->layer_count < ITG_MACHINE_LAYERS)) {
        json_t *file = itg_machine_draft(editor, 0, NULL);
        if (!json_object_get(file, "layers"))
            json_object_set_new(file, "layers", json_array());
        json_array_append_new(json_object_get(file, "layers"), json_pack("{s{s{}}}", "states", "empty"));
        *choice = (itg_machine_choice){machine->layer_count, -1, -1};
        itg_machine_write(editor, "Add a layer", file);
    }
    itg_gui_popup_end();
}

/* Undo may have taken away what was chosen. False if there is no layer. */
static bool settle_choice(itg_editor *editor, itg_machine_choice *choice) {
    const itg_state_machine *machine = itg_open_machine(editor, NULL);
    if (!machine || choice->layer >= machine->layer_count)
        *choice = (itg_machine_choice){0, -1, -1};
    if (!machine || machine->layer_count == 0)
        return false;

    const itg_machine_layer *layer = &machine->layers[choice->layer];
    choice->state = choice->state < layer->states.count ? choice->state : -1;
    choice->transition = choice->state < 0 && choice->transition < layer->transitions.count ? choice->transition : -1;
    return true;
}

void itg_show_machine(itg_editor *editor) {
    itg_machine_choice *choice = itg_editor_state(editor, &part);
    itg_error error = {"A state machine decides which clip plays, from parameters that scripts set."};
    const itg_state_machine *machine = itg_open_machine(editor, &error);
    settle_choice(editor, choice);
    if (!machine) {
        if (!machine_path(editor) && itg_gui_button("Make a state machine", ITG_MAIN_BUTTON, 0))
            make_machine(editor);
        itg_gui_paragraph(machine_path(editor) ? ITG_TONE_PROBLEM : ITG_TONE_DIM, "%s", error.message);
        return;
    }

    show_layers(editor, machine, choice);
    if (!settle_choice(editor, choice))
        return;
    itg_gui_same_line();
    show_new_state(editor, choice);
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_FAINT, "Drag from a state's dot to another for a transition.");

    itg_gui_scroll_begin("graph", itg_v2(-(ITG_ANIMATION_SIDEBAR + 44), 0));
    if (settle_choice(editor, choice))
        itg_show_machine_graph(editor, choice);
    itg_gui_scroll_end();
    itg_gui_same_line();
    itg_gui_scroll_begin("chosen", itg_v2(0, 0));
    if (settle_choice(editor, choice))
        itg_show_machine_sidebar(editor, choice);
    itg_gui_scroll_end();
}
