/* What can be done to the open clip and to its picked keys. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

static bool has_clip(const itg_editor *editor) {
    return itg_open_clip((itg_editor *)editor) != NULL;
}

static bool has_picked(const itg_editor *editor) {
    return has_clip(editor) && itg_editor_session((itg_editor *)editor)->picked.count > 0;
}

static bool has_copied(const itg_editor *editor) {
    return has_clip(editor) && itg_editor_session((itg_editor *)editor)->copied;
}

static bool has_posed_bone(const itg_editor *editor) {
    return itg_rig_posing((itg_editor *)editor) && itg_selected_joint((itg_editor *)editor) > 0;
}

static json_t *draft(itg_editor *editor) {
    return json_deep_copy(itg_open_clip(editor)->file);
}

/* Those from one time to before another. */
static itg_key_places keys_between(const itg_clip *clip, float from, float to) {
    itg_key_places places = {0};
    for (int track = ITG_EVENT_TRACK; track < clip->track_count; track++) {
        size_t index;
        json_t *keys = itg_clip_keys(clip->file, track), *key;
        json_array_foreach (keys, index, key)
            if (itg_key_time(key) >= from - ITG_KEY_TOLERANCE && itg_key_time(key) < to - ITG_KEY_TOLERANCE)
                itg_push(&places, (itg_key_place){track, itg_key_time(key)});
    }
    return places;
}

static float first_time(const itg_key_places *places) {
    float first = INFINITY;
    itg_each (place, places)
        first = itg_min(first, place->time);
    return first;
}

/* The clip grows to hold keys that land past its end. It takes both files. */
static void paste_into(itg_editor *editor, const char *label, json_t *file, json_t *excerpt) {
    itg_session *session = itg_editor_session(editor);
    itg_clip_paste(file, excerpt, &session->picked);
    json_decref(excerpt);
    itg_each (place, &session->picked)
        if (json_object_get(file, "length") && place->time > (float)json_number_value(json_object_get(file, "length")))
            json_object_set_new(file, "length", itg_json_float(place->time));
    itg_session_write(editor, label, file);
}

void itg_shift_keys(itg_editor *editor, const json_t *original, const itg_key_places *places, float scale,
                    float offset) {
    json_t *file = json_deep_copy(original), *moved = itg_clip_excerpt(original, places);
    itg_clip_remove_keys(file, places);
    itg_clip_retime(moved, scale, offset);
    paste_into(editor, "Move keys", file, moved);
}

void itg_set_clip_length(itg_editor *editor, float length, bool stretch) {
    float old = itg_open_clip(editor)->length, scale = stretch && old > 0 ? length / old : 1;
    json_t *file = draft(editor);
    if (scale != 1)
        itg_clip_retime(file, scale, 0);
    json_object_set_new(file, "length", itg_json_float(length));
    itg_editor_session(editor)->picked.count = 0;
    itg_session_write(editor, "Retime", file);
    itg_session_seek(editor, itg_editor_session(editor)->time * scale);
}

void itg_set_picked(itg_editor *editor, const char *label, const char *member, json_t *value) {
    json_t *file = draft(editor);
    bool of_events = strcmp(member, "name") == 0, of_both = strcmp(member, "value") == 0;
    itg_each (place, &itg_editor_session(editor)->picked) {
        json_t *key = of_both || of_events == (place->track == ITG_EVENT_TRACK) ? itg_clip_key(file, *place) : NULL;
        if (value)
            json_object_set(key, member, value);
        else
            json_object_del(key, member);
    }
    json_decref(value);
    itg_session_write(editor, label, file);
}

/* ---- Commands ---- */

static void play(itg_editor *editor, int unused) {
    (void)unused;
    itg_rig_enter(editor, ITG_RIG_POSE);
    itg_session *session = itg_editor_session(editor);
    session->loose.count = 0;
    if (session->playing)
        itg_session_seek(editor, session->time);
    else
        session->playing = true;
}

static void step_to_key(itg_editor *editor, int way) {
    itg_rig_enter(editor, ITG_RIG_POSE);
    const itg_clip *clip = itg_open_clip(editor);
    itg_session *session = itg_editor_session(editor);
    itg_key_places all = keys_between(clip, 0, INFINITY);
    float best = way > 0 ? clip->length : 0;
    itg_each (place, &all)
        if ((place->time - session->time) * (float)way > ITG_KEY_TOLERANCE && (best - place->time) * (float)way > 0)
            best = place->time;
    itg_array_free(&all);

    /* A key may lie between frames. */
    itg_session_seek(editor, best);
    session->played = session->time = best;
}

static void key(itg_editor *editor, int unused) {
    (void)unused;
    itg_rig_enter(editor, ITG_RIG_POSE);
    itg_key_pose(editor);
}

static void rest(itg_editor *editor, int unused) {
    (void)unused;
    const itg_joint *joint = &itg_editor_puppet(editor)->joints.items[itg_selected_joint(editor)];
    itg_session_set_poses(editor, &(itg_loose_pose){joint->id, joint->rest}, 1);
}

static void add_event(itg_editor *editor, int unused) {
    (void)unused;
    json_t *excerpt = itg_clip_json(-1, ITG_LOOP_ONCE);
    itg_clip_add_event(excerpt, itg_snap_time(editor, itg_editor_session(editor)->time), "footstep");
    paste_into(editor, "Add an event", draft(editor), excerpt);
}

static void pick_all(itg_editor *editor, int unused) {
    (void)unused;
    itg_session *session = itg_editor_session(editor);
    itg_array_free(&session->picked);
    session->picked = keys_between(itg_open_clip(editor), 0, INFINITY);
}

static void delete_keys(itg_editor *editor, int unused) {
    (void)unused;
    itg_session *session = itg_editor_session(editor);
    json_t *file = draft(editor);
    itg_clip_remove_keys(file, &session->picked);
    session->picked.count = 0;
    itg_session_write(editor, "Delete keys", file);
}

static void copy_keys(itg_editor *editor, int unused) {
    (void)unused;
    itg_session *session = itg_editor_session(editor);
    json_decref(session->copied);
    session->copied = itg_clip_excerpt(itg_open_clip(editor)->file, &session->picked);
    itg_clip_retime(session->copied, 1, -first_time(&session->picked));
}

enum { AS_IT_IS, SWAPPED, REFLECTED };

static void paste_keys(itg_editor *editor, int how) {
    const itg_session *session = itg_editor_session(editor);
    json_t *excerpt = how == AS_IT_IS
                          ? json_deep_copy(session->copied)
                          : itg_mirror_excerpt(itg_editor_puppet(editor), session->copied, how == REFLECTED);
    itg_clip_retime(excerpt, 1, itg_snap_time(editor, session->time));
    paste_into(editor, "Paste keys", draft(editor), excerpt);
}

/* One step makes a whole walk. Seen from the side, the other leg does just the same; in 3D, its mirror image. */
static void mirror_half(itg_editor *editor, int unused) {
    (void)unused;
    const itg_clip *clip = itg_open_clip(editor);
    itg_key_places first = keys_between(clip, 0, clip->length / 2),
                   second = keys_between(clip, clip->length / 2, INFINITY);
    json_t *file = draft(editor), *half = itg_clip_excerpt(file, &first);
    json_t *mirrored = itg_mirror_excerpt(itg_editor_puppet(editor), half, itg_editor_in_3d(editor));
    itg_clip_remove_keys(file, &second);
    itg_clip_retime(mirrored, 1, clip->length / 2);
    json_object_set_new(file, "wrap", json_true());
    paste_into(editor, "Mirror the first half", file, mirrored);
    json_decref(half);
    itg_array_free(&first);
    itg_array_free(&second);
}

static void stretch_keys(itg_editor *editor, int percent) {
    itg_session *session = itg_editor_session(editor);
    itg_key_places places = session->picked;
    float scale = (float)percent / 100;
    session->picked = (itg_key_places){0};
    itg_shift_keys(editor, itg_open_clip(editor)->file, &places, scale, first_time(&places) * (1 - scale));
    itg_array_free(&places);
}

static void interpolate(itg_editor *editor, int how) {
    itg_document_begin(editor->document, "Change the keys' curve");
    itg_set_picked(editor, "", "interpolation", json_string(itg_interpolation_names[how]));
    itg_set_picked(editor, "", "in", NULL);
    itg_set_picked(editor, "", "out", NULL);
    itg_document_end(editor->document);
}

#define MENU "Edit/Animation"

const itg_editor_command itg_animation_commands[] = {
    {"Play the clip", MENU, ITG_ICON_PLAY, "Alt+Space", play, 0, has_clip},
    {"Go to the previous key", MENU, ITG_ICON_STEP_BACK, "Alt+Comma", step_to_key, -1, has_clip},
    {"Go to the next key", MENU, ITG_ICON_STEP, "Alt+Period", step_to_key, 1, has_clip},
    {"Key the pose", MENU, ITG_ICON_KEY, "Alt+K", key, 0, has_clip, .starts_group = true},
    {"Put the bone at rest", MENU, ITG_ICON_REVERT, NULL, rest, 0, has_posed_bone},
    {"Add an event", MENU, ITG_ICON_EVENT, NULL, add_event, 0, has_clip},
    {"Mirror the first half into the second", MENU, ITG_ICON_FLIP_X, NULL, mirror_half, 0, has_clip},
    {"Select all keys", MENU, ITG_ICON_BOX_SELECT, NULL, pick_all, 0, has_clip, .starts_group = true},
    {"Copy the keys", MENU, ITG_ICON_COPY, NULL, copy_keys, 0, has_picked},
    {"Paste the keys", MENU, ITG_ICON_PASTE, NULL, paste_keys, AS_IT_IS, has_copied},
    {"Paste the keys on the other side", MENU, ITG_ICON_PASTE, NULL, paste_keys, SWAPPED, has_copied},
    {"Paste the keys in a mirror", MENU, ITG_ICON_PASTE, NULL, paste_keys, REFLECTED, has_copied},
    {"Delete the keys", MENU, ITG_ICON_TRASH, NULL, delete_keys, 0, has_picked},
    {"Make the keys twice as fast", MENU, ITG_ICON_FORWARD, NULL, stretch_keys, 50, has_picked, .starts_group = true},
    {"Make the keys half as fast", MENU, ITG_ICON_CLOCK, NULL, stretch_keys, 200, has_picked},
    {"Make the keys step", MENU, ITG_ICON_SHAPE, NULL, interpolate, ITG_KEY_STEP, has_picked},
    {"Make the keys linear", MENU, ITG_ICON_EDGE, NULL, interpolate, ITG_KEY_LINEAR, has_picked},
    {"Make the keys smooth", MENU, ITG_ICON_TRAIL, NULL, interpolate, ITG_KEY_CURVE, has_picked},
    {0},
};
