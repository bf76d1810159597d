/* Skins, clips and state machines name bones by their paths, so a change to the bones has to be carried into them. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

/* The puppet on either side of a change. */
typedef struct {
    itg_editor *editor;
    itg_puppet before, after;
} change;

static change begin_change(itg_editor *editor) {
    itg_id root = itg_editor_puppet(editor)->root;
    change edit = {editor, {root}, {root}};
    itg_puppet_read(&edit.before, editor);
    return edit;
}

/* The joint that a path led to, or -1. With `or_parent`, one that has gone is stood for by its parent. */
static int joint_now(const change *edit, const char *path, bool or_parent) {
    int old = path ? itg_joint_at_path(&edit->before, path) : -1;
    if (old < 0)
        return -1;

    const itg_joint *joints = edit->before.joints.items;
    int now = itg_joint_with_id(&edit->after, joints[old].id);
    if (now < 0 && or_parent && joints[old].parent > 0)
        now = itg_joint_with_id(&edit->after, joints[joints[old].parent].id);
    return now;
}

static json_t *carried_weights(const change *edit, json_t *vertices, bool *used) {
    json_t *carried = json_array(), *vertex, *weight;
    size_t index;
    json_array_foreach (vertices, index, vertex) {
        const char *path;
        json_t *old = json_object_get(vertex, "weights"), *weights = json_object();
        json_object_foreach (old, path, weight) {
            int joint = joint_now(edit, path, true);
            if (joint < 0)
                continue;
            const char *now = itg_joint_path(&edit->after, joint);
            double sum = json_number_value(weight) + json_number_value(json_object_get(weights, now));
            json_object_set_new(weights, now, itg_json_float(itg_tidy((float)sum)));
            used[joint] = true;
        }
        if (json_object_size(weights) > 0)
            json_array_append_new(carried,
                                  json_pack("{sOsO}", "id", json_object_get(vertex, "id"), "weights", weights));
        json_decref(weights);
    }
    return carried;
}

/* The bones rest where they now stand, so the mesh stays as it is. */
static bool carry_into_skin(const change *edit, int mesh, itg_error *error) {
    itg_id id = edit->after.joints.items[mesh].id;
    json_t *old = itg_authored_field(edit->editor, id, "skin", NULL), *bones = json_object_get(old, "bones"), *bone;
    if (!old || !itg_authored_field(edit->editor, id, "brush", NULL))
        return true;

    bool *used = itg_new_array(bool, edit->after.joints.count);
    json_t *skin = json_copy(old), *vertices = json_object_get(json_object_get(old, "weights"), "vertices");
    size_t index;
    json_array_foreach (bones, index, bone) {
        int joint =
            joint_now(edit, json_string_value(json_is_object(bone) ? json_object_get(bone, "path") : bone), true);
        if (joint >= 0)
            used[joint] = true;
    }
    if (vertices)
        json_object_set_new(skin, "weights", json_pack("{so}", "vertices", carried_weights(edit, vertices, used)));

    bones = json_array();
    for (int i = 0; i < edit->after.joints.count; i++)
        if (used[i])
            json_array_append_new(bones, itg_bone_json(&edit->after, mesh, i));
    json_object_set_new(skin, "bones", bones);
    json_object_del(skin, "skeleton");

    bool set = itg_document_set(edit->editor->document, id, "skin", json_array_size(bones) ? skin : NULL, error);
    json_decref(skin);
    itg_free(used);
    return set;
}

/* A new reference to what a path should now be, or NULL if its node has gone. One that still leads there is kept. */
static json_t *carried_path(const change *edit, json_t *path) {
    const char *text = json_string_value(path);
    if (!text || itg_joint_at_path(&edit->before, text) < 0)
        return json_incref(path);

    int joint = joint_now(edit, text, false);
    if (joint < 0)
        return NULL;
    return itg_joint_at_path(&edit->after, text) == joint ? json_incref(path)
                                                          : json_string(itg_joint_path(&edit->after, joint));
}

static bool carry_into_clip(const change *edit, const char *path, itg_error *error) {
    const itg_clip *clip = itg_latest_clip(edit->editor, path, NULL);
    if (!clip)
        return true;

    json_t *file = json_deep_copy(clip->file), *tracks = json_object_get(file, "tracks");
    for (size_t i = json_array_size(tracks); i-- > 0;) {
        json_t *track = json_array_get(tracks, i), *old = json_object_get(track, "node");
        json_t *now = carried_path(edit, old);
        if (now)
            json_object_set_new(track, "node", now);
        else if (old)
            json_array_remove(tracks, i);
    }
    bool set = itg_json_equal(file, clip->file) || itg_document_set_clip(edit->editor->document, path, file, error);
    json_decref(file);
    return set;
}

static bool carry_into_machine(const change *edit, itg_error *error) {
    const itg_state_machine *machine = itg_open_machine(edit->editor, NULL);
    if (!machine)
        return true;

    json_t *file = json_deep_copy(machine->file);
    for (int layer = 0; layer < machine->layer_count; layer++) {
        json_t *mask = json_object_get(json_array_get(json_object_get(file, "layers"), (size_t)layer), "mask");
        for (size_t i = json_array_size(mask); i-- > 0;) {
            json_t *now = carried_path(edit, json_array_get(mask, i));
            if (now)
                json_array_set_new(mask, i, now);
            else
                json_array_remove(mask, i);
        }
    }
    const char *path = json_string_value(itg_authored_field(edit->editor, edit->after.root, "animator", "machine"));
    bool set =
        itg_json_equal(file, machine->file) || itg_document_set_machine(edit->editor->document, path, file, error);
    json_decref(file);
    return set;
}

static bool carry_into_animator(const change *edit, itg_error *error) {
    itg_id root = edit->after.root;
    json_t *clips = json_incref(itg_authored_field(edit->editor, root, "animator", "clips")), *path;
    const char *name;
    bool carried = carry_into_machine(edit, error);
    json_object_foreach (clips, name, path)
        carried = carried && carry_into_clip(edit, json_string_value(path), error);
    json_decref(clips);

    json_t *old = itg_authored_field(edit->editor, root, "animator", "root_motion"), *now = carried_path(edit, old);
    carried =
        carried && (now == old || itg_document_set(edit->editor->document, root, "animator.root_motion", now, error));
    json_decref(now);
    return carried;
}

static bool end_change(change *edit, bool done, itg_error *error) {
    itg_puppet_read(&edit->after, edit->editor);
    for (int i = 0; done && i < edit->after.joints.count; i++)
        done = carry_into_skin(edit, i, error);
    done = done && carry_into_animator(edit, error);
    itg_puppet_free(&edit->before);
    itg_puppet_free(&edit->after);
    return done;
}

static bool may_change(const change *edit, itg_error *error) {
    itg_each (joint, &edit->before.joints)
        if (itg_authored_field(edit->editor, joint->id, "skin", NULL) &&
            itg_authored_field(edit->editor, joint->id, "model", NULL))
            return itg_fail(error, "these bones come from a model's file; change them where it was made");
    return true;
}

static bool set_position(itg_editor *editor, const itg_joint *joint, const itg_affine *frame, itg_vec3 point,
                         itg_error *error) {
    itg_affine back;
    itg_affine_invert(frame, &back);
    json_t *position = itg_point_json(itg_affine_point(&back, point));
    bool set = itg_document_set(editor->document, joint->id, "position", position, error);
    json_decref(position);
    return set;
}

bool itg_move_joint(itg_editor *editor, int joint, itg_vec3 point, bool with_children, itg_error *error) {
    change edit = begin_change(editor);
    const itg_joint *joints = edit.before.joints.items;
    itg_affine moved = joints[joint].rest_matrix;
    moved.origin = point;

    bool done = may_change(&edit, error) &&
                set_position(editor, &joints[joint], &joints[joints[joint].parent].rest_matrix, point, error);
    itg_each (child, &edit.before.joints)
        if (done && !with_children && child->parent == joint)
            done = set_position(editor, child, &moved, child->rest_matrix.origin, error);
    return end_change(&edit, done, error);
}

/* Two of one name below one parent would have one path. */
static bool name_is_free(const change *edit, int joint, int parent, const char *name, itg_error *error) {
    itg_each (other, &edit->before.joints)
        if (other->parent == parent && other != &edit->before.joints.items[joint] &&
            strcmp(itg_editor_name(edit->editor, other->id), name) == 0)
            return itg_fail(error, "there is a '%s' there already", name);
    return true;
}

bool itg_rename_bone(itg_editor *editor, int joint, const char *name, itg_error *error) {
    if (!*name || strchr(name, '/') || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return itg_fail(error, "a bone needs a name, with no / in it");

    change edit = begin_change(editor);
    const itg_joint *own = &edit.before.joints.items[joint];
    json_t *text = json_string(name);
    bool done = may_change(&edit, error) && name_is_free(&edit, joint, own->parent, name, error) &&
                itg_document_set(editor->document, own->id, "name", text, error);
    json_decref(text);
    return end_change(&edit, done, error);
}

static bool hang(const change *edit, int joint, int parent, itg_error *error) {
    const itg_joint *joints = edit->before.joints.items;
    return name_is_free(edit, joint, parent, itg_editor_name(edit->editor, joints[joint].id), error) &&
           itg_document_move(edit->editor->document, joints[joint].id, joints[parent].id, 0, error);
}

bool itg_reparent_bone(itg_editor *editor, int joint, int parent, itg_error *error) {
    change edit = begin_change(editor);
    return end_change(&edit, may_change(&edit, error) && hang(&edit, joint, parent, error), error);
}

bool itg_delete_bone(itg_editor *editor, int joint, itg_error *error) {
    change edit = begin_change(editor);
    const itg_joint *joints = edit.before.joints.items;
    bool done = may_change(&edit, error);
    for (int i = 0; done && i < edit.before.joints.count; i++)
        done = joints[i].parent != joint || hang(&edit, i, joints[joint].parent, error);
    done = done && itg_document_remove(editor->document, joints[joint].id, error);
    return end_change(&edit, done, error);
}
