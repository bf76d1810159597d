/* Beside the timeline: the picked key, and the clip itself. */
#include "tools/editor/animating/session.h"

typedef struct {
    bool keys_stay; /* when the length changes */
} sidebar;

static const itg_editor_part part = {sizeof(sidebar)};

void itg_side_label(const char *text) {
    float left = itg_gui_room().x;
    itg_gui_text(ITG_TONE_DIM, "%s", text);
    itg_gui_same_line();
    itg_gui_place(itg_v2(left + 58, itg_gui_room().y));
}

static void set_value(itg_editor *editor, json_t *value) {
    itg_editor_tweak(editor, "Change the key");
    itg_set_picked(editor, "", "value", value);
}

static void show_event(itg_editor *editor, const json_t *event) {
    float value = (float)json_number_value(json_object_get(event, "value"));
    itg_side_label("Event");
    const char *name =
        itg_gui_text_field("##event", "The method to call", json_string_value(json_object_get(event, "name")));
    itg_side_label("Value");
    if (itg_gui_number("##amount", &value, (itg_gui_range){0.02f}))
        set_value(editor, itg_json_float(value));
    if (name)
        itg_set_picked(editor, "Rename the event", "name", json_string(name));
}

static void show_value(itg_editor *editor, const itg_track *track, const json_t *key) {
    const json_t *value = json_object_get(key, "value");
    if (track->width > 0 && track->width <= 4) {
        float numbers[4];
        double shown[4];
        int index = itg_track_key(track, itg_key_time(key));
        for (int i = 0; i < track->width; i++)
            shown[i] = itg_tidy(track->values[index * track->width + i]);
        if (track->width == 1)
            itg_side_label("Value");
        if (!itg_gui_numbers("value", shown, track->width,
                             (itg_gui_range){track->kind == ITG_TRACK_ANGLE ? 0.5f : 0.01f}))
            return;
        for (int i = 0; i < track->width; i++)
            numbers[i] = (float)shown[i];
        set_value(editor, itg_key_numbers(numbers, track->width));
    } else if (json_is_boolean(value)) {
        bool on = json_is_true(value);
        if (itg_gui_checkbox(track->field, &on))
            set_value(editor, json_boolean(on));
    } else if (json_is_string(value)) {
        const char *text = itg_gui_text_field("##value", "", json_string_value(value));
        if (text)
            itg_set_picked(editor, "Change the key", "value", json_string(text));
    }
}

static void show_picked(itg_editor *editor) {
    static const char *const shapes[][2] = {
        {"Step", "Make the keys step"}, {"Linear", "Make the keys linear"}, {"Smooth", "Make the keys smooth"}};
    const itg_session *session = itg_editor_session(editor);
    const itg_clip *clip = itg_open_clip(editor);
    const json_t *key = session->picked.count ? itg_clip_key(clip->file, session->picked.items[0]) : NULL;
    if (!key)
        return;

    int first = session->picked.items[0].track;
    itg_gui_separator();
    if (session->picked.count == 1 && first == ITG_EVENT_TRACK) {
        show_event(editor, key);
        return;
    }

    const itg_track *track = first >= 0 ? &clip->tracks[first] : NULL;
    int shape = track ? track->interpolations[itg_track_key(track, itg_key_time(key))] : -1;
    if (session->picked.count == 1 && track)
        show_value(editor, track, key);
    for (int i = 0; i < ITG_COUNT(shapes); i++) {
        if (i > 0)
            itg_gui_same_line();
        if (itg_gui_button(shapes[i][0], i == shape ? ITG_LIT_BUTTON : ITG_BUTTON, 0))
            itg_editor_run(editor, shapes[i][1]);
    }
}

static void set_member(itg_editor *editor, const char *member, json_t *value) {
    json_t *file = json_deep_copy(itg_open_clip(editor)->file);
    json_object_set_new(file, member, value);
    itg_session_write(editor, "Change the clip", file);
}

void itg_show_clip_sidebar(itg_editor *editor) {
    static const char *const loops[] = {"Once", "Repeat", "Ping-pong", NULL};
    sidebar *state = itg_editor_state(editor, &part);
    const itg_clip *clip = itg_open_clip(editor);
    float length = clip->length;
    int loop = (int)clip->loop;
    bool wrap = json_is_true(json_object_get(clip->file, "wrap"));

    itg_side_label("Length");
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    if (itg_gui_number("##length", &length, (itg_gui_range){0.01f, 0.1f, 3600})) {
        itg_editor_tweak(editor, "Retime");
        itg_set_clip_length(editor, itg_tidy(length), !state->keys_stay);
    }
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_LINK, !state->keys_stay, "Keys stretch with the length"))
        state->keys_stay = !state->keys_stay;

    itg_side_label("Loop");
    itg_gui_next_width(-(ITG_GUI_ROW + 4));
    if (itg_gui_choice("##loop", &loop, loops))
        set_member(editor, "loop", json_string(itg_loop_names[loop]));
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_RESTART, wrap, "The last keys lead round to the first"))
        set_member(editor, "wrap", json_boolean(!wrap));
    show_picked(editor);
}
