#include "tools/editor/rigging/puppet.h"

#include "core/base/text.h"
#include "tools/editor/rigging/rig.h"

void itg_puppet_free(itg_puppet *puppet) {
    itg_array_free(&puppet->joints);
    itg_array_free(&puppet->paths);
}

static void release(void *state) {
    itg_puppet_free(state);
}

static const itg_editor_part part = {sizeof(itg_puppet), release};

json_t *itg_authored_field(const itg_editor *editor, itg_id id, const char *component, const char *field) {
    const itg_authored *node = id ? itg_document_node(editor->document, id) : NULL;
    json_t *fields = node ? json_object_get(node->data, component) : NULL;
    return field ? json_object_get(fields, field) : fields;
}

/* ---- Reading ---- */

static void add_joint(itg_puppet *puppet, const itg_editor *editor, itg_id id, int parent) {
    const json_t *data = itg_document_node(editor->document, id)->data;
    itg_joint joint = {id, parent, puppet->paths.count, .rest_matrix = ITG_AFFINE_IDENTITY};
    joint.rest = joint.local = itg_description_fields(editor->store, data).transform;

    char path[ITG_PATH_MAX] = "";
    if (parent >= 0) {
        const char *name = json_string_value(json_object_get(data, "name"));
        itg_affine local = itg_affine_from(joint.rest);
        snprintf(path, sizeof path, "%s%s%s", itg_joint_path(puppet, parent), parent > 0 ? "/" : "", name ? name : "");
        joint.rest_matrix = itg_affine_mul(&puppet->joints.items[parent].rest_matrix, &local);
        joint.is_bone = name && *name && !json_object_get(data, "skin");
        puppet->joints.items[parent].limbs += joint.is_bone;
    }
    itg_append(&puppet->paths, path, strlen(path) + 1);
    itg_push(&puppet->joints, joint);
}

void itg_puppet_read(itg_puppet *puppet, const itg_editor *editor) {
    puppet->joints.count = puppet->paths.count = 0;
    puppet->revision = itg_document_revision(editor->document);
    if (!puppet->root || !itg_document_node(editor->document, puppet->root)) {
        puppet->root = puppet->mesh = 0;
        return;
    }

    itg_ids below = {0};
    itg_document_descendants(editor->document, puppet->root, &below);
    add_joint(puppet, editor, puppet->root, -1);
    itg_each (id, &below) {
        int parent = puppet->joints.count - 1;
        while (puppet->joints.items[parent].id != itg_document_node(editor->document, *id)->parent)
            parent = puppet->joints.items[parent].parent;
        add_joint(puppet, editor, *id, parent);
    }
    itg_array_free(&below);
}

static bool is_art(const itg_piece *piece) {
    return piece->kind == ITG_BRUSH_PIECE || piece->kind == ITG_SPRITE_PIECE || piece->kind == ITG_MODEL_PIECE;
}

static itg_id root_for(const itg_stage *stage, const itg_piece *selected) {
    const itg_piece *art = NULL;
    for (const itg_piece *above = selected; above; above = itg_stage_piece(stage, above->parent)) {
        if (json_object_get(above->data, "animator"))
            return above->id;
        art = !art && is_art(above) ? above : art;
    }
    for (int i = 1; !art && i <= selected->below; i++)
        if (json_object_get(selected[i].data, "animator"))
            return selected[i].id;
    return art ? art->id : selected->id;
}

static itg_id mesh_for(const itg_editor *editor, const itg_puppet *puppet, itg_id selected) {
    itg_id best = 0;
    int best_rank = 0;
    itg_each (joint, &puppet->joints) {
        if (!itg_authored_field(editor, joint->id, "brush", NULL))
            continue;
        int rank = joint->id == selected       ? 4
                   : joint->id == puppet->mesh ? 3
                                               : 1 + (itg_authored_field(editor, joint->id, "skin", NULL) != NULL);
        best = rank > best_rank ? joint->id : best;
        best_rank = itg_maxi(rank, best_rank);
    }
    return best;
}

static bool same_place(const itg_affine *a, const itg_affine *b) {
    return itg_vec3_equal(a->origin, b->origin) && itg_vec3_equal(a->x, b->x) && itg_vec3_equal(a->y, b->y);
}

itg_puppet *itg_editor_puppet(itg_editor *editor) {
    itg_puppet *puppet = itg_editor_state(editor, &part);
    const itg_piece *selected = editor->owners.count ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    itg_id root = selected ? root_for(&editor->stage, selected) : puppet->root;
    bool another = root != puppet->root;
    puppet->root = root;
    if (another || puppet->revision != itg_document_revision(editor->document) ||
        (root && !itg_document_node(editor->document, root)))
        itg_puppet_read(puppet, editor);
    if (!puppet->root)
        return puppet;

    itg_affine authored = itg_document_matrix(editor->document, root);
    itg_node live = itg_node_with_id(editor->world, root);
    if (another || editor->tool != &itg_rig_tool)
        puppet->anchor = itg_alive(editor->world, live) ? itg_world_matrix(editor->world, live) : authored;
    else if (!same_place(&authored, &puppet->authored))
        puppet->anchor = authored;
    puppet->authored = authored;
    puppet->mesh = mesh_for(editor, puppet, selected ? selected->id : 0);
    return puppet;
}

/* ---- Finding joints ---- */

int itg_joint_at_path(const itg_puppet *puppet, const char *path) {
    int found = -1;
    size_t length = strlen(path);
    for (int i = 0; i < puppet->joints.count; i++) {
        const char *own = itg_joint_path(puppet, i);
        if (strcmp(own, strcmp(path, ".") == 0 ? "" : path) == 0)
            return i;
        if (found < 0 && strlen(own) > length && itg_has_suffix(own, path) && own[strlen(own) - length - 1] == '/')
            found = i;
    }
    return found;
}

int itg_joint_with_id(const itg_puppet *puppet, itg_id id) {
    itg_each (joint, &puppet->joints)
        if (joint->id == id)
            return (int)(joint - puppet->joints.items);
    return -1;
}

int itg_selected_joint(itg_editor *editor) {
    return editor->owners.count ? itg_joint_with_id(itg_editor_puppet(editor), editor->owners.items[0]) : -1;
}

static bool begins_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && !(text[length] >= 'a' && text[length] <= 'z');
}

int itg_twin_joint(const itg_puppet *puppet, int joint) {
    static const char *const sides[][2] = {{"left", "right"}, {"Left", "Right"}, {".L", ".R"},    {"_L", "_R"},
                                           {".l", ".r"},      {"_l", "_r"},      {"near", "far"}, {"front", "back"}};
    itg_buffer swapped = {0};
    int twin = joint;
    for (int pair = 0; twin == joint && pair < ITG_COUNT(sides); pair++) {
        itg_buffer_truncate(&swapped, 0);
        for (const char *at = itg_joint_path(puppet, joint); *at;) {
            int side = begins_with_word(at, sides[pair][0]) ? 0 : begins_with_word(at, sides[pair][1]) ? 1 : -1;
            itg_append(&swapped, side < 0 ? at : sides[pair][!side], side < 0 ? 1 : strlen(sides[pair][!side]));
            at += side < 0 ? 1 : strlen(sides[pair][side]);
        }
        int found = itg_joint_at_path(puppet, itg_buffer_text(&swapped));
        twin = found > 0 ? found : joint;
    }
    itg_array_free(&swapped);
    return twin;
}

/* ---- Posing ---- */

void itg_puppet_sample(itg_puppet *puppet, const itg_clip *clip, float time) {
    itg_each (joint, &puppet->joints)
        joint->local = joint->rest;
    for (int i = 0; clip && i < clip->track_count; i++) {
        int joint = itg_joint_at_path(puppet, clip->tracks[i].node);
        if (joint >= 0)
            itg_track_pose(&clip->tracks[i], time, &puppet->joints.items[joint].local);
    }
}

itg_affine itg_joint_frame(const itg_puppet *puppet, int joint) {
    if (joint > 0)
        return puppet->joints.items[puppet->joints.items[joint].parent].matrix;

    itg_affine rest = itg_affine_from(puppet->joints.items[0].rest), back;
    itg_affine_invert(&rest, &back);
    return itg_affine_mul(&puppet->anchor, &back);
}

void itg_puppet_place(itg_puppet *puppet) {
    for (int i = 0; i < puppet->joints.count; i++) {
        itg_affine frame = itg_joint_frame(puppet, i), local = itg_affine_from(puppet->joints.items[i].local);
        puppet->joints.items[i].matrix = itg_affine_mul(&frame, &local);
    }
}
