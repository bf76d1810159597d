/* The drawer's Animation tab: its bar, and which view fills it. */
#include "tools/editor/animating/machine.h"
#include "tools/editor/rigging/rig.h"

typedef enum { KEYS, CURVES, STATES, VIEWS } view;

typedef struct {
    view view;
    char name[64];
} panel;

static const itg_editor_part part = {sizeof(panel)};

static void show_clip_choice(itg_editor *editor) {
    const itg_session *session = itg_editor_session(editor);
    itg_gui_next_width(120);
    if (!itg_gui_choice_begin("##clip", *session->clip ? session->clip : "No clips"))
        return;

    const char *name;
    json_t *clips = itg_authored_field(editor, session->root, "animator", "clips"), *path;
    json_object_foreach (clips, name, path) {
        if (itg_gui_menu_item(NULL, name, NULL, strcmp(name, session->clip) == 0, true)) {
            itg_session_open(editor, name);
            itg_rig_enter(editor, ITG_RIG_POSE);
            break;
        }
    }

    itg_error error;
    const char *starts = json_string_value(itg_authored_field(editor, session->root, "animator", "clip"));
    itg_gui_separator();
    if (itg_gui_menu_item(NULL, "The game starts with this one", NULL, starts && strcmp(starts, session->clip) == 0,
                          *session->clip)) {
        json_t *text = json_string(session->clip);
        itg_editor_check(editor, itg_document_set(editor->document, session->root, "animator.clip", text, &error),
                         &error);
        json_decref(text);
    }
    itg_gui_popup_end();
}

static void show_new_clip(itg_editor *editor, panel *state) {
    static const char *const usual[] = {"idle", "walk", "run", "jump", "fall", "attack", "hurt"};
    if (!itg_gui_dropdown_begin(ITG_ICON_ADD " Clip", "Make a new clip"))
        return;

    const char *name = NULL;
    json_t *clips = itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "clips");
    if (itg_gui_just_opened())
        state->name[0] = 0;
    itg_gui_next_width(150);
    if (itg_gui_input("##name", "Type a name, or pick", state->name, sizeof state->name) == ITG_ENTERED && *state->name)
        name = state->name;
    for (int i = 0; i < ITG_COUNT(usual); i++)
        if (itg_gui_menu_item(NULL, usual[i], NULL, false, !json_object_get(clips, usual[i])))
            name = usual[i];
    if (name) {
        itg_gui_close_popup();
        itg_rig_enter(editor, ITG_RIG_POSE);
        itg_session_new_clip(editor, name);
    }
    itg_gui_popup_end();
}

/* Every field of the selected node that a clip can move, as names one after another. */
static int list_fields(itg_editor *editor, itg_id id, itg_buffer *names) {
    static const char own[] = "position\0rotation\0scale\0enabled";
    int count = 4;
    itg_append(names, own, sizeof own);
    for (int i = 0; i < itg_type_count(editor->engine->registry); i++) {
        const itg_component_type *type = itg_type_at(editor->engine->registry, i), *found;
        for (int k = 0; itg_authored_field(editor, id, type->name, NULL) && k < itg_field_count(type); k++) {
            char path[128];
            snprintf(path, sizeof path, "%s.%s", type->name, itg_field_at(type, k)->name);
            if (!itg_keyable_field(editor, path, &found))
                continue;
            itg_append(names, path, strlen(path) + 1);
            count++;
        }
    }
    return count;
}

static void show_new_track(itg_editor *editor) {
    if (!itg_gui_dropdown_begin(ITG_ICON_ADD " Track", "Key any field of the selected node"))
        return;

    itg_id id = itg_editor_puppet(editor)->joints.items[itg_maxi(itg_selected_joint(editor), 0)].id;
    itg_buffer names = {0};
    itg_options options = {0};
    int count = list_fields(editor, id, &names);
    for (const char *name = names.items; options.count < count; name += strlen(name) + 1)
        itg_push(&options, (itg_option){name});

    int chosen = itg_show_options(editor, ITG_ICON_SEARCH " Find a field", &options);
    if (chosen >= 0 && chosen < options.count) {
        itg_rig_enter(editor, ITG_RIG_POSE);
        itg_key_field(editor, id, options.items[chosen].name);
    }
    itg_array_free(&options);
    itg_array_free(&names);
    itg_gui_popup_end();
}

static void show_controls(itg_editor *editor) {
    itg_session *session = itg_editor_session(editor);
    itg_gui_divider();
    itg_command_button(editor, "Go to the previous key");
    itg_gui_same_line();
    if (itg_gui_icon_button(session->playing ? ITG_ICON_PAUSE "###play" : ITG_ICON_PLAY "###play", session->playing,
                            "Play the clip, round and round"))
        itg_editor_run(editor, "Play the clip");
    itg_gui_same_line();
    itg_command_button(editor, "Go to the next key");
    itg_gui_divider();
    itg_command_button(editor, "Key the pose");
    itg_gui_same_line();
    if (itg_gui_button("Auto", session->by_hand ? ITG_FLAT_BUTTON : ITG_LIT_BUTTON, 0))
        session->by_hand = !session->by_hand;
    itg_gui_tooltip("Auto-key: posing, and edits in the inspector, make keys at the playhead", NULL);
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_DUPLICATE, session->onion, "Onion skins: red before the playhead, green after"))
        session->onion = !session->onion;
    itg_gui_same_line();
    itg_command_button(editor, "Mirror the first half into the second");
    itg_gui_same_line();
    itg_command_button(editor, "Add an event");
    itg_gui_same_line();
    show_new_track(editor);
    itg_gui_same_line();
    if (itg_gui_dropdown_begin(ITG_ICON_MORE "##keys", "Copy, mirror, retime and more")) {
        itg_show_menu(editor, "Edit/Animation");
        itg_gui_popup_end();
    }
}

static void show_bar(itg_editor *editor, panel *state) {
    static const char *const names[VIEWS] = {"Keys", "Curves", "States"};
    for (int i = 0; i < VIEWS; i++) {
        if (i > 0)
            itg_gui_same_line();
        if (!itg_gui_button(names[i], (int)state->view == i ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            continue;

        /* States are watched on the live character. */
        state->view = (view)i;
        if (i == STATES && editor->tool == &itg_rig_tool)
            itg_editor_set_tool(editor, &itg_move_tool);
    }
    itg_gui_divider();
    if (state->view == STATES)
        return;

    show_clip_choice(editor);
    itg_gui_same_line();
    show_new_clip(editor, state);
    if (itg_open_clip(editor))
        show_controls(editor);
}

static void show(itg_editor *editor) {
    panel *state = itg_editor_state(editor, &part);
    if (!itg_editor_puppet(editor)->root) {
        itg_gui_paragraph(ITG_TONE_DIM, "Select something to animate. The Rig tool makes a character from a picture.");
        return;
    }

    if (itg_gui_clicked())
        itg_editor_session(editor)->has_keys = false;
    show_bar(editor, state);
    itg_error error = {"It has no clips yet. Make one with " ITG_ICON_ADD " Clip."};
    const itg_clip *clip = itg_latest_clip(editor, itg_open_clip_path(editor), &error);
    if (state->view == STATES) {
        itg_show_machine(editor);
    } else if (!clip) {
        itg_gui_paragraph(itg_open_clip_path(editor) ? ITG_TONE_PROBLEM : ITG_TONE_DIM, "%s", error.message);
    } else {
        itg_gui_scroll_begin("timeline", itg_v2(-(ITG_ANIMATION_SIDEBAR + 4), 0));
        (state->view == KEYS ? itg_show_key_sheet : itg_show_curves)(editor, itg_show_ruler(editor, clip));
        itg_gui_scroll_end();
        itg_gui_same_line();
        itg_gui_scroll_begin("clip", itg_v2(0, 0));
        if (itg_open_clip(editor))
            itg_show_clip_sidebar(editor);
        itg_gui_scroll_end();
    }
}

static void update(itg_editor *editor, double seconds) {
    if (!editor->open || editor->tool != &itg_rig_tool)
        return;

    itg_session *session = itg_editor_session(editor);
    const itg_clip *clip = session->playing ? itg_open_clip(editor) : NULL;
    if (!clip)
        return;
    session->played += seconds;
    if (clip->loop == ITG_LOOP_ONCE && session->played > clip->length)
        session->played = 0;
    session->time = itg_clip_time(clip, session->played);
}

/* After a click among the keys, the usual keys for editing are about them. */
static bool on_event(itg_editor *editor, const itg_device_event *event) {
    static const struct {
        itg_key key;
        unsigned modifiers;
        const char *command;
    } uses[] = {{ITG_KEY_DELETE, 0, "Delete the keys"},
                {ITG_KEY_A, ITG_CTRL, "Select all keys"},
                {ITG_KEY_C, ITG_CTRL, "Copy the keys"},
                {ITG_KEY_V, ITG_CTRL, "Paste the keys"}};
    if (event->kind != ITG_KEY_EVENT || !event->down || editor->dialog ||
        !itg_editor_panel_showing(editor, &itg_animation_panel) || !itg_editor_session(editor)->has_keys)
        return false;

    for (int i = 0; i < ITG_COUNT(uses); i++) {
        if (event->label == uses[i].key && event->modifiers == uses[i].modifiers) {
            editor->modifiers = 0;
            itg_editor_run(editor, uses[i].command);
            return true;
        }
    }
    return false;
}

const itg_drawer_panel itg_animation_panel = {"Animation", ITG_ICON_FILM,         "Alt+A", show, update,
                                              on_event,    itg_animation_commands};
