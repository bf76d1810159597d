/* Lending the live nodes the puppet's pose for as long as they are being drawn. */
#include "core/scene/stand_in.h"
#include "tools/editor/rigging/puppet.h"

typedef struct {
    void *place;
    size_t size;
    itg_value own;
} lent_field;

typedef struct {
    ITG_ARRAY(itg_stand_in) poses;
    ITG_ARRAY(lent_field) fields;
} costume;

static void release(void *state) {
    costume *worn = state;
    itg_array_free(&worn->poses);
    itg_array_free(&worn->fields);
}

static const itg_editor_part part = {sizeof(costume), release};

const itg_field *itg_keyable_field(const itg_editor *editor, const char *path, const itg_component_type **type) {
    const char *dot = strchr(path, '.');
    char name[64];
    snprintf(name, sizeof name, "%.*s", dot ? (int)(dot - path) : 0, path);
    *type = dot ? itg_type_find(editor->engine->registry, name, NULL) : NULL;

    bool directs = strcmp(name, "animator") == 0 || strcmp(name, "skin") == 0 || strcmp(name, "script") == 0;
    const itg_field *field = *type && !directs ? itg_field_find(*type, dot + 1, NULL) : NULL;
    return field && !field->read_only && field->type <= ITG_ASSET && field->type != ITG_LINK ? field : NULL;
}

static bool sample_field(itg_store *store, const itg_track *track, const itg_field *field, float time,
                         itg_value *value) {
    int floats = field->type == ITG_INT ? 1 : itg_field_floats(field);
    if (floats == 0) {
        const json_t *key = json_array_get(track->keys, (size_t)itg_track_key(track, time));
        return itg_field_decode(store, field, json_object_get(key, "value"), value, NULL);
    }
    if (track->width == 0 || track->width > floats)
        return false;

    itg_track_sample(track, time, value->numbers);
    if (field->type == ITG_INT)
        value->whole = (int32_t)floorf(itg_clamp(value->numbers[0], -1e9f, 1e9f) + 0.5f);
    return itg_field_accept(field, value, NULL);
}

static void lend_field(itg_editor *editor, costume *worn, itg_id id, const itg_track *track, float time) {
    const itg_component_type *type;
    const itg_field *field = itg_keyable_field(editor, track->field, &type);
    char *component = field ? itg_get(editor->world, itg_node_with_id(editor->world, id), type) : NULL;
    if (!component)
        return;

    lent_field lent = {component + field->offset, itg_field_size(field), itg_field_get(field, component)};
    itg_value value = lent.own;
    if (sample_field(editor->store, track, field, time, &value)) {
        memcpy(lent.place, &value, lent.size);
        itg_push(&worn->fields, lent);
    }
}

/* The root's live parent may have walked off. */
static itg_transform root_local(const itg_editor *editor, itg_node root, const itg_affine *matrix) {
    itg_affine outer = itg_world_matrix_between(editor->world, itg_parent(editor->world, root), editor->alpha), back;
    itg_affine_invert(&outer, &back);
    itg_affine local = itg_is_screen_node(editor->world, root) ? *matrix : itg_affine_mul(&back, matrix);
    return itg_affine_decompose(&local);
}

void itg_puppet_dress(itg_editor *editor, const itg_clip *clip, float time) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    costume *worn = itg_editor_state(editor, &part);
    itg_each (joint, &puppet->joints) {
        itg_node node = itg_node_with_id(editor->world, joint->id);
        itg_transform local = joint->parent < 0 ? root_local(editor, node, &joint->matrix) : joint->local;
        itg_push(&worn->poses, (itg_stand_in){node, local});
        itg_swap_stand_in(editor->world, &itg_last(&worn->poses));
    }
    for (int i = 0; clip && i < clip->track_count; i++) {
        int joint = clip->tracks[i].kind == ITG_TRACK_FIELD ? itg_joint_at_path(puppet, clip->tracks[i].node) : -1;
        if (joint >= 0)
            lend_field(editor, worn, puppet->joints.items[joint].id, &clip->tracks[i], time);
    }
}

void itg_puppet_undress(itg_editor *editor) {
    costume *worn = itg_editor_state(editor, &part);
    for (; worn->fields.count > 0; worn->fields.count--)
        memcpy(itg_last(&worn->fields).place, &itg_last(&worn->fields).own, itg_last(&worn->fields).size);
    for (; worn->poses.count > 0; worn->poses.count--)
        itg_swap_stand_in(editor->world, &itg_last(&worn->poses));
}
