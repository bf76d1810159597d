#include "tools/editor/animating/session.h"

#include "core/base/text.h"

static void release(void *state) {
    itg_session *session = state;
    itg_array_free(&session->loose);
    itg_array_free(&session->picked);
    json_decref(session->copied);
}

static const itg_editor_part part = {sizeof(itg_session), release};

static void open_clip(itg_session *session, const char *name) {
    snprintf(session->clip, sizeof session->clip, "%s", name);
    session->played = session->time = session->start = 0;
    session->zoom = 1;
    session->followed = 0;
    session->loose.count = session->picked.count = session->track = 0;
}

static const char *path_of(const itg_editor *editor, itg_id root, const char *name) {
    assert(name);
    const char *path = json_string_value(json_object_get(itg_authored_field(editor, root, "animator", "clips"), name));
    return path || !itg_has_suffix(name, ITG_CLIP_SUFFIX) ? path : name;
}

/* What the animator starts with, or else its first. */
static const char *usual_clip(const itg_editor *editor, itg_id root) {
    const char *name = json_string_value(itg_authored_field(editor, root, "animator", "clip"));
    if (!name || !path_of(editor, root, name))
        name = json_object_iter_key(json_object_iter(itg_authored_field(editor, root, "animator", "clips")));
    return name ? name : "";
}

itg_session *itg_editor_session(itg_editor *editor) {
    itg_session *session = itg_editor_state(editor, &part);
    itg_id root = itg_editor_puppet(editor)->root;
    bool lost = !path_of(editor, root, session->clip) && strcmp(session->clip, usual_clip(editor, root)) != 0;
    if (root != session->root || lost || session->zoom == 0) {
        open_clip(session, usual_clip(editor, root));
        session->root = root;
        session->playing = false;
    }
    return session;
}

const char *itg_open_clip_path(itg_editor *editor) {
    const itg_session *session = itg_editor_session(editor);
    return path_of(editor, session->root, session->clip);
}

const itg_clip *itg_latest_clip(const itg_editor *editor, const char *path, itg_error *error) {
    itg_blob version = path ? itg_library_latest(editor->engine->library, path, error) : ITG_MISSING;
    return version == ITG_MISSING ? NULL : itg_clip_from(editor->store, version, path, error);
}

const itg_clip *itg_open_clip(itg_editor *editor) {
    return itg_latest_clip(editor, itg_open_clip_path(editor), NULL);
}

const itg_state_machine *itg_open_machine(itg_editor *editor, itg_error *error) {
    const char *path =
        json_string_value(itg_authored_field(editor, itg_editor_puppet(editor)->root, "animator", "machine"));
    itg_blob version = path ? itg_library_latest(editor->engine->library, path, error) : ITG_MISSING;
    return version == ITG_MISSING ? NULL : itg_state_machine_from(editor->store, version, path, error);
}

void itg_session_open(itg_editor *editor, const char *name) {
    open_clip(itg_editor_session(editor), name);
}

itg_path itg_session_new_path(itg_editor *editor, const char *name, const char *suffix) {
    char stem[128];
    snprintf(stem, sizeof stem, "%.60s%s%.60s", itg_editor_name(editor, itg_editor_puppet(editor)->root),
             *name ? "-" : "", name);
    for (char *letter = stem; *letter; letter++)
        *letter = strchr(" /\\:*?\"<>|.", *letter) || *letter < ' ' || *letter > '~' ? '-' : *letter;

    itg_path path;
    snprintf(path.text, sizeof path.text, "clips/%s%s", stem, suffix);
    for (int number = 2; itg_library_latest(editor->engine->library, path.text, NULL) != ITG_MISSING; number++)
        snprintf(path.text, sizeof path.text, "clips/%s-%d%s", stem, number, suffix);
    return path;
}

/* An animator that had nothing to play starts with it. */
static bool give_clip(itg_editor *editor, itg_id root, const char *name, const char *path, itg_error *error) {
    json_t *old = itg_authored_field(editor, root, "animator", NULL);
    json_t *animator = old ? json_deep_copy(old) : json_object();
    if (!json_is_object(json_object_get(animator, "clips")))
        json_object_set_new(animator, "clips", json_object());
    json_object_set_new(json_object_get(animator, "clips"), name, json_string(path));
    if (!json_object_get(animator, "clip") && !json_object_get(animator, "machine"))
        json_object_set_new(animator, "clip", json_string(name));

    bool given = itg_document_set(editor->document, root, "animator", animator, error);
    json_decref(animator);
    return given;
}

void itg_session_new_clip(itg_editor *editor, const char *name) {
    itg_id root = itg_editor_puppet(editor)->root;
    if (!root || !*name || path_of(editor, root, name)) {
        itg_editor_say(editor, ITG_WARNING, root ? "A new clip needs a name of its own" : "Select a character first");
        return;
    }

    itg_error error;
    itg_path path = itg_session_new_path(editor, name, ITG_CLIP_SUFFIX);
    json_t *file =
        json_pack("{sisisssbs[]}", "format", ITG_CLIP_FORMAT, "length", 1, "loop", "repeat", "wrap", true, "tracks");
    itg_document_begin(editor->document, "New clip");
    bool made = itg_document_set_clip(editor->document, path.text, file, &error) &&
                give_clip(editor, root, name, path.text, &error);
    json_decref(file);
    if (itg_editor_finish(editor, made, &error))
        itg_session_open(editor, name);
}

bool itg_session_write(itg_editor *editor, const char *label, json_t *file) {
    itg_error error;
    itg_path path = itg_path_join(".", itg_open_clip_path(editor));
    itg_clip_prune(file);
    itg_document_begin(editor->document, label);
    bool written = itg_document_set_clip(editor->document, path.text, file, &error);
    json_decref(file);
    return itg_editor_finish(editor, written, &error);
}

float itg_snap_time(const itg_editor *editor, float time) {
    return itg_tidy(editor->modifiers & ITG_CTRL ? time : roundf(time * ITG_FRAME_RATE) / ITG_FRAME_RATE);
}

void itg_session_seek(itg_editor *editor, float time) {
    itg_session *session = itg_editor_session(editor);
    const itg_clip *clip = itg_open_clip(editor);
    time = itg_clamp(itg_snap_time(editor, time), 0, clip ? clip->length : 0);
    if (time != session->time)
        session->loose.count = 0;
    session->played = session->time = time;
    session->playing = false;
}

void itg_session_pose(itg_editor *editor) {
    const itg_session *session = itg_editor_session(editor);
    itg_puppet *puppet = itg_editor_puppet(editor);
    itg_puppet_sample(puppet, itg_open_clip(editor), session->time);
    itg_each (pose, &session->loose) {
        int joint = itg_joint_with_id(puppet, pose->id);
        if (joint >= 0)
            puppet->joints.items[joint].local = pose->local;
    }
}
