/* The chosen state or transition; or with neither, the machine's parameters. Its widgets change a copy of the file,
 * which is written at the end if it differs. */
#include "integral/animation.h"
#include "tools/editor/animating/machine.h"

typedef struct {
    char name[48]; /* of a parameter that is about to be added */
} sidebar;

static const itg_editor_part part = {sizeof(sidebar)};

static const char *text_in(const json_t *object, const char *member, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, member));
    return text ? text : otherwise;
}

static void show_number(json_t *object, const char *member, float otherwise, itg_gui_range range) {
    const json_t *given = json_object_get(object, member);
    float value = json_is_number(given) ? (float)json_number_value(given) : otherwise;
    itg_gui_push_name(member);
    if (json_is_string(given))
        itg_gui_text(ITG_TONE_PLAIN, "%s", json_string_value(given));
    else if (itg_gui_number("##number", &value, range))
        json_object_set_new(object, member, itg_json_float(itg_tidy(value)));
    itg_gui_pop_id();
}

/* A choice among the keys of `names`. With a `none`, the member may be left out. */
static void show_name(json_t *object, const char *member, json_t *names, const char *none) {
    if (!itg_gui_choice_begin(member, text_in(object, member, none ? none : "")))
        return;

    const char *name;
    json_t *unused;
    if (none && itg_gui_menu_item(NULL, none, NULL, !json_object_get(object, member), true))
        json_object_del(object, member);
    json_object_foreach (names, name, unused)
        if (itg_gui_menu_item(NULL, name, NULL, strcmp(name, text_in(object, member, "")) == 0, true))
            json_object_set_new(object, member, json_string(name));
    itg_gui_popup_end();
}

/* ---- A state ---- */

/* Between one clip and a list of them, as `blend` comes and goes. */
static void match_blend(json_t *state, json_t *clips) {
    const char *first = text_in(json_array_get(json_object_get(state, "clips"), 0), "clip", NULL);
    if (json_object_get(state, "blend") && !first) {
        const char *clip = text_in(state, "clip", json_object_iter_key(json_object_iter(clips)));
        json_object_set_new(state, "clips", json_pack("[{sssi}]", "clip", clip ? clip : "", "at", 0));
        json_object_del(state, "clip");
    } else if (!json_object_get(state, "blend") && first) {
        json_object_set_new(state, "clip", json_string(first));
        json_object_del(state, "clips");
    }
}

static void show_blend_points(json_t *points, json_t *clips) {
    for (size_t i = 0; i < json_array_size(points); i++) {
        itg_gui_push_id(i);
        itg_gui_next_width(-92);
        show_name(json_array_get(points, i), "clip", clips, NULL);
        itg_gui_same_line();
        itg_gui_next_width(-(ITG_GUI_ROW + 4));
        show_number(json_array_get(points, i), "at", 0, (itg_gui_range){0.02f});
        itg_gui_same_line();
        if (itg_gui_icon_button(ITG_ICON_CLOSE, false, NULL) && json_array_size(points) > 1)
            json_array_remove(points, i);
        itg_gui_pop_id();
    }

    const json_t *last = json_array_get(points, json_array_size(points) - 1);
    if (itg_gui_button(ITG_ICON_ADD " Clip to blend", ITG_FLAT_BUTTON, 0))
        json_array_append_new(points, json_pack("{sssf}", "clip", text_in(last, "clip", ""), "at",
                                                json_number_value(json_object_get(last, "at")) + 1));
}

static void show_state(itg_editor *editor, json_t *file, json_t *layer, const char *name, bool starts) {
    json_t *state = json_object_get(json_object_get(layer, "states"), name);
    json_t *clips = itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "clips");
    if (json_object_get(state, "clips")) {
        show_blend_points(json_object_get(state, "clips"), clips);
    } else {
        itg_side_label("Clip");
        show_name(state, "clip", clips, "None");
    }
    itg_side_label("Blend by");
    show_name(state, "blend", json_object_get(file, "parameters"), "Nothing");
    match_blend(state, clips);
    itg_side_label("Speed");
    show_number(state, "speed", 1, (itg_gui_range){0.01f, -100, 100});

    json_t *loops = json_pack("{snsnsn}", itg_loop_names[0], itg_loop_names[1], itg_loop_names[2]);
    itg_side_label("Loop");
    show_name(state, "loop", loops, "As its clip does");
    json_decref(loops);
    if (itg_gui_checkbox("The layer starts here", &starts) && starts)
        json_object_set_new(layer, "start", json_string(name));
}

/* Returns whether it has changed the machine. */
static bool show_state_name(itg_editor *editor, itg_machine_choice *choice, const char *name) {
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    const char *renamed = itg_gui_text_field("##name", "Its name", name);
    itg_gui_same_line();
    bool deleted = itg_gui_icon_button(ITG_ICON_TRASH, false, "Delete the state");
    if (!deleted && (!renamed || strcmp(renamed, name) == 0))
        return false;

    itg_rename_state(editor, choice->layer, name, deleted ? NULL : renamed);
    choice->state = deleted ? -1 : choice->state;
    return true;
}

/* ---- A transition ---- */

/* The first takes the place of waiting for the state's end. */
static void add_condition(json_t *transition, json_t *conditions, const char *text) {
    if (json_array_size(conditions) == 0)
        json_object_del(transition, "after");
    json_array_append_new(conditions, json_string(text));
}

static void show_new_condition(const itg_state_machine *machine, json_t *transition, json_t *conditions) {
    if (!itg_gui_dropdown_begin(ITG_ICON_ADD " Condition", "All of them must hold"))
        return;

    if (machine->parameter_count == 0)
        itg_gui_text(ITG_TONE_DIM, "Click on empty space, and add a parameter first");
    for (int i = 0; i < 2 * machine->parameter_count; i++) {
        const itg_machine_parameter *parameter = &machine->parameters[i / 2];
        bool is_number = !parameter->flag && !parameter->trigger;
        char text[96];
        snprintf(text, sizeof text, "%s%s%s", i % 2 && !is_number ? "not " : "", parameter->name,
                 !is_number ? ""
                 : i % 2    ? " < 0.1"
                            : " > 0.1");
        if (!(parameter->trigger && i % 2) && itg_gui_menu_item(NULL, text, NULL, false, true))
            add_condition(transition, conditions, text);
    }
    itg_gui_popup_end();
}

static void show_conditions(const itg_state_machine *machine, json_t *transition) {
    json_t *when = json_object_get(transition, "when");
    json_t *before = json_is_array(when) ? json_incref(when) : when ? json_pack("[O]", when) : json_array();
    json_t *conditions = json_copy(before);
    for (size_t i = 0; i < json_array_size(conditions); i++) {
        itg_gui_push_id(i);
        itg_gui_next_width(-(ITG_GUI_ROW + 4));
        const char *text = itg_gui_text_field("##when", "speed > 1", json_string_value(json_array_get(conditions, i)));
        if (text)
            json_array_set_new(conditions, i, json_string(text));
        itg_gui_same_line();
        if (itg_gui_icon_button(ITG_ICON_CLOSE, false, NULL))
            json_array_remove(conditions, i);
        itg_gui_pop_id();
    }
    show_new_condition(machine, transition, conditions);
    if (!itg_json_equal(before, conditions))
        json_object_set(transition, "when", conditions);
    json_decref(conditions);
    json_decref(before);
}

static void show_transition(itg_editor *editor, const itg_state_machine *machine, json_t *layer,
                            itg_machine_choice *choice) {
    json_t *all = json_object_get(layer, "transitions"), *transition = json_array_get(all, (size_t)choice->transition);
    const json_t *fade = itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "fade");
    itg_gui_text(ITG_TONE_PLAIN, "To %.24s", text_in(transition, "to", ""));
    itg_gui_align_right(2 * ITG_GUI_ROW + 4);
    bool raised = itg_gui_icon_button(ITG_ICON_TRIANGLE, choice->transition == 0, "Try it before all the others");
    itg_gui_same_line();
    bool deleted = itg_gui_icon_button(ITG_ICON_TRASH, false, "Delete the transition");

    show_conditions(machine, transition);
    itg_side_label("After");
    show_number(transition, "after", 0, (itg_gui_range){0.01f, 0, 1000});
    itg_gui_tooltip("How many times through the state it waits; 1 is its end", NULL);
    itg_side_label("Fade");
    show_number(transition, "fade",
                fade ? (float)json_number_value(fade) : ((const itg_animator *)itg_animator_type.defaults)->fade,
                (itg_gui_range){0.005f, 0, 60});

    if (raised)
        json_array_insert(all, 0, transition);
    if (raised || deleted) {
        json_array_remove(all, (size_t)choice->transition + raised);
        choice->transition = raised ? 0 : -1;
    }
}

/* ---- Parameters, whose widgets set the live character's ---- */

static void show_parameter(itg_editor *editor, const itg_machine_parameter *parameter, json_t *file) {
    itg_node node = itg_node_with_id(editor->world, itg_editor_puppet(editor)->root);
    float value = parameter->start, left = itg_gui_room().x;
    itg_animator_get(editor->world, node, parameter->name, &value, NULL);
    itg_gui_push_name(parameter->name);
    itg_gui_text(ITG_TONE_PLAIN, "%.14s", parameter->name);
    itg_gui_same_line();
    itg_gui_place(itg_v2(left + 100, itg_gui_room().y));

    bool on = value != 0, changed;
    if (parameter->trigger) {
        changed = itg_gui_button("Fire", ITG_BUTTON, 0);
        value = 1;
    } else if (parameter->flag) {
        changed = itg_gui_checkbox("##flag", &on);
        value = on ? 1 : 0;
    } else {
        itg_gui_next_width(-(ITG_GUI_ROW + 4));
        changed = itg_gui_number("##number", &value, (itg_gui_range){0.02f});
    }
    itg_gui_tooltip("Sets it on the live character, to try the machine", NULL);
    if (changed)
        itg_animator_set(editor->world, node, parameter->name, value, NULL);

    itg_gui_align_right(ITG_GUI_ROW);
    if (itg_gui_icon_button(ITG_ICON_CLOSE, false, "Delete the parameter"))
        json_object_del(json_object_get(file, "parameters"), parameter->name);
    itg_gui_pop_id();
}

static void show_new_parameter(itg_editor *editor, json_t *file) {
    static const char *const kinds[][2] = {{"A number", "speed"}, {"A flag", "grounded"}, {"A trigger", "attack"}};
    sidebar *state = itg_editor_state(editor, &part);
    if (!itg_gui_dropdown_begin(ITG_ICON_ADD " Parameter", "Scripts set these, and transitions test them"))
        return;

    if (itg_gui_just_opened())
        state->name[0] = 0;
    itg_gui_next_width(170);
    itg_gui_input("##name", "Its name", state->name, sizeof state->name);
    for (int i = 0; i < ITG_COUNT(kinds); i++) {
        const char *name = *state->name ? state->name : kinds[i][1];
        if (!itg_gui_menu_item(NULL, kinds[i][0], name, false,
                               !json_object_get(json_object_get(file, "parameters"), name)))
            continue;
        if (!json_is_object(json_object_get(file, "parameters")))
            json_object_set_new(file, "parameters", json_object());
        json_object_set_new(json_object_get(file, "parameters"), name,
                            i == 0   ? json_integer(0)
                            : i == 1 ? json_false()
                                     : json_string("trigger"));
    }
    itg_gui_popup_end();
}

/* A layer above the first may be kept to the selected bone, and may add to those below. */
static void show_layer(itg_editor *editor, json_t *layer) {
    bool additive = json_is_true(json_object_get(layer, "additive"));
    bool masked = json_array_size(json_object_get(layer, "mask")) > 0;
    int bone = itg_selected_joint(editor);
    itg_gui_separator();
    itg_side_label("Weight");
    show_number(layer, "weight", 1, (itg_gui_range){0.01f, 0, 1});
    if (itg_gui_checkbox("Additive", &additive))
        json_object_set_new(layer, "additive", json_boolean(additive));

    itg_gui_disable_begin(!masked && bone <= 0);
    if (itg_gui_checkbox(masked ? "Keeps to some bones###mask" : "Keep to the selected bone###mask", &masked))
        json_object_set_new(layer, "mask",
                            masked ? json_pack("[s]", itg_joint_path(itg_editor_puppet(editor), bone)) : json_array());
    itg_gui_disable_end();
}

void itg_show_machine_sidebar(itg_editor *editor, itg_machine_choice *choice) {
    const itg_state_machine *machine = itg_open_machine(editor, NULL);
    const itg_machine_layer *own = &machine->layers[choice->layer];
    json_t *layer, *file = itg_machine_draft(editor, choice->layer, &layer);
    bool written = false;
    itg_gui_push_id((uint64_t)(choice->state + 1) << 32 | (uint64_t)(choice->transition + 1));
    if (choice->state >= 0) {
        const char *name = own->states.items[choice->state].name;
        written = show_state_name(editor, choice, name);
        if (!written)
            show_state(editor, file, layer, name, choice->state == own->start);
    } else if (choice->transition >= 0) {
        show_transition(editor, machine, layer, choice);
    } else {
        for (int i = 0; i < machine->parameter_count; i++)
            show_parameter(editor, &machine->parameters[i], file);
        show_new_parameter(editor, file);
        if (choice->layer > 0)
            show_layer(editor, layer);
    }
    itg_gui_pop_id();

    if (!written && !itg_json_equal(file, machine->file)) {
        itg_editor_tweak(editor, "Change the state machine");
        itg_machine_write(editor, "", json_incref(file));
    }
    json_decref(file);
}
