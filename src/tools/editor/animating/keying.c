/* From poses and fields to keys. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

enum { POSITION = 1, ROTATION = 2, SCALE = 4 };

/* A clip's file on its way to being written. */
typedef struct {
    itg_editor *editor;
    const itg_puppet *puppet;
    const itg_clip *clip;
    json_t *file;
    float time;
} keyer;

static keyer begin_keys(itg_editor *editor) {
    const itg_clip *clip = itg_open_clip(editor);
    itg_session *session = itg_editor_session(editor);
    if (session->playing)
        itg_session_seek(editor, session->time);
    itg_session_pose(editor);
    return (keyer){editor, itg_editor_puppet(editor), clip, json_deep_copy(clip->file), session->time};
}

json_t *itg_key_numbers(const float *numbers, int count) {
    float tidy[ITG_MAX_TRACK_WIDTH] = {0};
    for (int i = 0; i < count; i++)
        tidy[i] = (float)(floor(numbers[i] * 1e5 + 0.5) / 1e5);
    return count == 1 ? itg_json_float(tidy[0]) : itg_json_floats(tidy, count);
}

json_t *itg_track_value(const itg_track *track, float time) {
    if (track->width == 0)
        return json_deep_copy(
            json_object_get(json_array_get(track->keys, (size_t)itg_track_key(track, time)), "value"));

    float numbers[ITG_MAX_TRACK_WIDTH];
    itg_track_sample(track, time, numbers);
    return itg_key_numbers(numbers, track->width);
}

static const itg_track *find_track(const itg_puppet *puppet, const itg_clip *clip, int joint, const char *field) {
    for (int i = 0; i < clip->track_count; i++)
        if (strcmp(clip->tracks[i].field, field) == 0 && itg_joint_at_path(puppet, clip->tracks[i].node) == joint)
            return &clip->tracks[i];
    return NULL;
}

/* A new track begins at rest, or its first key would hold for the whole clip. It takes both values. */
static void set_key(const keyer *keys, int joint, const char *field, json_t *value, json_t *rest) {
    const itg_track *old = find_track(keys->puppet, keys->clip, joint, field);
    int track = itg_clip_need_track(keys->file, old ? old->node : itg_joint_path(keys->puppet, joint), field);
    if (!old)
        itg_clip_set_key(keys->file, (itg_key_place){track, 0}, json_incref(rest));
    itg_clip_set_key(keys->file, (itg_key_place){track, keys->time}, value);
    json_decref(rest);
}

static json_t *vector_json(itg_vec3 vector) {
    return itg_key_numbers((float[]){vector.x, vector.y, vector.z}, 3);
}

static json_t *quat_json(itg_quat turn) {
    return itg_key_numbers((float[]){turn.x, turn.y, turn.z, turn.w}, 4);
}

static bool is_flat(itg_quat turn) {
    return fabsf(turn.x) + fabsf(turn.y) < 1e-5f;
}

/* An angle that was keyed in 2D may later be turned out of its plane. */
static void widen_angles(const keyer *keys, const itg_track *angles) {
    json_t *track = json_array_get(json_object_get(keys->file, "tracks"), (size_t)(angles - keys->clip->tracks));
    json_object_set_new(track, "field", json_string("rotation"));
    for (int i = 0; i < angles->key_count; i++) {
        json_t *key = json_array_get(json_object_get(track, "keys"), (size_t)i);
        json_object_set_new(key, "value", quat_json(itg_quat_from_axis(itg_v3(0, 0, 1), angles->values[i])));
        json_object_del(key, "in");
        json_object_del(key, "out");
    }
}

static void key_rotation(const keyer *keys, int joint, itg_quat turn) {
    itg_quat rest = keys->puppet->joints.items[joint].rest.rotation;
    const itg_track *angles = find_track(keys->puppet, keys->clip, joint, "angle");
    bool has_quats = find_track(keys->puppet, keys->clip, joint, "rotation");
    if (angles && !has_quats && !is_flat(turn)) {
        widen_angles(keys, angles);
        itg_clip_set_key(keys->file, (itg_key_place){(int)(angles - keys->clip->tracks), keys->time}, quat_json(turn));
    } else if (has_quats || !is_flat(turn) || (!angles && (!is_flat(rest) || itg_editor_in_3d(keys->editor)))) {
        set_key(keys, joint, "rotation", quat_json(turn), quat_json(rest));
    } else {
        /* The turn of it that is nearest to what the track has, so that a drag can go past half a circle. */
        float was = itg_quat_angle(rest), angle = itg_quat_angle(turn);
        if (angles)
            itg_track_sample(angles, keys->time, &was);
        angle = roundf((angle + 360 * roundf((was - angle) / 360)) * 100) / 100;
        set_key(keys, joint, "angle", itg_json_float(angle), itg_json_float(itg_tidy(itg_quat_angle(rest))));
    }
}

static void key_joint(const keyer *keys, int joint, itg_transform pose, unsigned parts) {
    itg_transform rest = keys->puppet->joints.items[joint].rest;
    if (parts & POSITION)
        set_key(keys, joint, "position", vector_json(pose.position), vector_json(rest.position));
    if (parts & ROTATION)
        key_rotation(keys, joint, pose.rotation);
    if (parts & SCALE)
        set_key(keys, joint, "scale", vector_json(pose.scale), vector_json(rest.scale));
}

static unsigned differences(itg_transform a, itg_transform b) {
    itg_quat between = itg_quat_mul(a.rotation, itg_quat_inverse(b.rotation));
    return (itg_length(itg_sub(a.position, b.position)) > 2e-5f ? POSITION : 0) |
           (itg_length(itg_v3(between.x, between.y, between.z)) > 2e-5f ? ROTATION : 0) |
           (itg_length(itg_sub(a.scale, b.scale)) > 2e-5f ? SCALE : 0);
}

static void key_changes(itg_editor *editor, const itg_loose_pose *poses, int count) {
    keyer keys = begin_keys(editor);
    itg_puppet_sample(itg_editor_puppet(editor), keys.clip, keys.time);
    for (int i = 0; i < count; i++) {
        int joint = itg_joint_with_id(keys.puppet, poses[i].id);
        if (joint >= 0)
            key_joint(&keys, joint, poses[i].local,
                      differences(poses[i].local, keys.puppet->joints.items[joint].local));
    }
    itg_session_write(editor, "Key", keys.file);
}

void itg_session_set_poses(itg_editor *editor, const itg_loose_pose *poses, int count) {
    itg_session *session = itg_editor_session(editor);
    bool keyed = !session->by_hand && itg_open_clip(editor);
    for (int i = 0; i < count; i++) {
        for (int old = session->loose.count - 1; old >= 0; old--)
            if (session->loose.items[old].id == poses[i].id)
                itg_remove(&session->loose, old);
        if (!keyed)
            itg_push(&session->loose, poses[i]);
    }
    if (keyed)
        key_changes(editor, poses, count);
}

void itg_key_pose(itg_editor *editor) {
    itg_session *session = itg_editor_session(editor);
    if (session->loose.count > 0) {
        key_changes(editor, session->loose.items, session->loose.count);
        session->loose.count = 0;
        return;
    }

    keyer keys = begin_keys(editor);
    int selected = itg_selected_joint(editor), keyed = 0;
    for (int i = 0; i < keys.clip->track_count; i++) {
        if (selected > 0 && itg_joint_at_path(keys.puppet, keys.clip->tracks[i].node) != selected)
            continue;
        itg_clip_set_key(keys.file, (itg_key_place){i, keys.time}, itg_track_value(&keys.clip->tracks[i], keys.time));
        keyed++;
    }
    if (selected > 0 && keyed == 0)
        key_joint(&keys, selected, keys.puppet->joints.items[selected].local, ROTATION);
    itg_session_write(editor, "Key", keys.file);
}

/* ---- Any field ---- */

static unsigned part_named(const char *path) {
    return strcmp(path, "position") == 0   ? POSITION
           : strcmp(path, "rotation") == 0 ? ROTATION
           : strcmp(path, "scale") == 0    ? SCALE
                                           : 0;
}

/* NULL for a field that no clip can move. */
static json_t *authored_value(const itg_editor *editor, itg_id id, const char *path) {
    if (strcmp(path, "enabled") == 0)
        return json_boolean(
            itg_description_fields(editor->store, itg_document_node(editor->document, id)->data).enabled);

    const itg_component_type *type;
    const itg_field *field = itg_keyable_field(editor, path, &type);
    _Alignas(16) unsigned char component[ITG_MAX_COMPONENT_SIZE];
    if (!field || !itg_document_component(editor->document, id, type, component))
        return NULL;

    itg_value value = itg_field_get(field, component);
    return itg_field_floats(field) ? itg_key_numbers(value.numbers, itg_field_floats(field))
                                   : itg_field_encode(editor->store, field, value);
}

/* With NULL for `value`, as it is. It takes the value. */
static void key_value(itg_editor *editor, itg_id id, const char *path, json_t *value) {
    keyer keys = begin_keys(editor);
    int joint = itg_joint_with_id(keys.puppet, id);
    const itg_track *track = find_track(keys.puppet, keys.clip, joint, path);
    json_t *rest = authored_value(editor, id, path);
    if (part_named(path))
        key_joint(&keys, joint, keys.puppet->joints.items[joint].local, part_named(path));
    else if (rest)
        set_key(&keys, joint, path,
                value   ? json_incref(value)
                : track ? itg_track_value(track, keys.time)
                        : json_incref(rest),
                rest);
    json_decref(value);
    itg_session_write(editor, "Key", keys.file);
}

void itg_key_field(itg_editor *editor, itg_id id, const char *path) {
    if (itg_open_clip(editor) && itg_joint_with_id(itg_editor_puppet(editor), id) >= 0)
        key_value(editor, id, path, NULL);
}

/* The root's own place is the level's to say, unless the clip has taken it over. */
static int posed_joint(itg_editor *editor, itg_id id, const char *path) {
    if (!itg_rig_posing(editor) || !itg_open_clip(editor))
        return -1;

    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_clip *clip = itg_open_clip(editor);
    int joint = itg_joint_with_id(puppet, id);
    bool tracked =
        find_track(puppet, clip, 0, path) || (part_named(path) == ROTATION && find_track(puppet, clip, 0, "angle"));
    return joint == 0 && part_named(path) && !tracked ? -1 : joint;
}

json_t *itg_posed_field(itg_editor *editor, itg_id id, const char *path) {
    int joint = posed_joint(editor, id, path);
    if (joint < 0)
        return NULL;

    const itg_puppet *puppet = itg_editor_puppet(editor);
    unsigned part = part_named(path);
    if (part) {
        itg_session_pose(editor);
        itg_transform pose = puppet->joints.items[joint].local;
        return part == ROTATION ? quat_json(pose.rotation) : vector_json(part == SCALE ? pose.scale : pose.position);
    }

    const itg_track *track = find_track(puppet, itg_open_clip(editor), joint, path);
    json_t *value = track ? itg_track_value(track, itg_editor_session(editor)->time) : NULL;
    const itg_component_type *type;
    const itg_field *field = value ? itg_keyable_field(editor, path, &type) : NULL;
    if (!field)
        return value;

    itg_value whole = itg_field_default(type, field);
    if (field->type == ITG_INT)
        whole.whole = (int32_t)floor(fmin(fmax(json_number_value(value), -1e9), 1e9) + 0.5);
    else
        itg_field_decode(editor->store, field, value, &whole, NULL);
    json_decref(value);
    return itg_field_encode(editor->store, field, whole);
}

static bool pose_transform(itg_editor *editor, int joint, const char *path, const json_t *value) {
    itg_session_pose(editor);
    const itg_joint *own = &itg_editor_puppet(editor)->joints.items[joint];
    itg_node_fields fields = {.transform = own->rest};
    const itg_field *field = itg_field_find(&itg_node_type, path, NULL);
    itg_value decoded = itg_field_get(field, &fields);
    itg_error error;
    if (value && !itg_editor_check(editor, itg_field_decode(editor->store, field, value, &decoded, &error), &error))
        return true;

    fields.transform = own->local;
    memcpy((char *)&fields + field->offset, &decoded, itg_field_size(field));
    itg_session_set_poses(editor, &(itg_loose_pose){own->id, fields.transform}, 1);
    return true;
}

bool itg_pose_field(itg_editor *editor, itg_id id, const char *path, const json_t *value) {
    int joint = posed_joint(editor, id, path);
    if (joint >= 0 && part_named(path))
        return pose_transform(editor, joint, path, value);
    if (itg_edit_bone_field(editor, id, path, value))
        return true;

    json_t *keyed = joint >= 0 ? authored_value(editor, id, path) : NULL;
    if (!keyed || (itg_editor_session(editor)->by_hand &&
                   !find_track(itg_editor_puppet(editor), itg_open_clip(editor), joint, path))) {
        json_decref(keyed);
        return false;
    }

    /* Every key of a track holds as many numbers. */
    const itg_component_type *type;
    const itg_field *field = itg_keyable_field(editor, path, &type);
    itg_value decoded = field ? itg_field_default(type, field) : (itg_value){0};
    if (value) {
        json_decref(keyed);
        bool numbers =
            field && itg_field_floats(field) && itg_field_decode(editor->store, field, value, &decoded, NULL);
        keyed = numbers ? itg_key_numbers(decoded.numbers, itg_field_floats(field)) : json_deep_copy(value);
    }
    key_value(editor, id, path, keyed);
    return true;
}
