/* What is mirrored is how a bone differs from its rest, in the root's space, so its twin may have any axes. */
#include "tools/editor/animating/session.h"

typedef struct {
    const itg_joint *own, *twin;
    itg_affine own_frame, twin_frame; /* of their parents, at rest */
    bool reflect;
} pairing;

static itg_vec3 carried_vector(const pairing *pair, itg_vec3 vector) {
    itg_affine back;
    itg_affine_invert(&pair->twin_frame, &back);
    vector = itg_affine_vector(&pair->own_frame, vector);
    vector.x = pair->reflect ? -vector.x : vector.x;
    return itg_affine_vector(&back, vector);
}

static itg_quat carried_turn(const pairing *pair, itg_quat turn) {
    itg_quat own = itg_affine_decompose(&pair->own_frame).rotation,
             twin = itg_affine_decompose(&pair->twin_frame).rotation;
    itg_quat by = itg_quat_mul(itg_quat_mul(own, turn), itg_quat_inverse(itg_quat_mul(own, pair->own->rest.rotation)));
    if (pair->reflect)
        by = (itg_quat){by.x, -by.y, -by.z, by.w};
    return itg_quat_mul(itg_quat_mul(itg_quat_inverse(twin), by), itg_quat_mul(twin, pair->twin->rest.rotation));
}

/* A slope changes as a value does, but for the rest pose that it is measured from. */
static void carry(const pairing *pair, const itg_track *track, const float *from, bool is_slope, json_t *key,
                  const char *member) {
    float sign = pair->reflect ? -1 : 1, rests = is_slope ? 0 : 1;
    if (track->kind == ITG_TRACK_ANGLE) {
        float angle = sign * (*from - rests * itg_quat_angle(pair->own->rest.rotation)) +
                      rests * itg_quat_angle(pair->twin->rest.rotation);
        json_object_set_new(key, member, itg_json_float(itg_tidy(angle)));
    } else if (track->kind == ITG_TRACK_POSITION) {
        itg_vec3 moved = itg_add_scaled(itg_v3(from[0], from[1], from[2]), pair->own->rest.position, -rests);
        itg_vec3 at = itg_add_scaled(carried_vector(pair, moved), pair->twin->rest.position, rests);
        json_object_set_new(key, member, itg_key_numbers((float[]){at.x, at.y, at.z}, 3));
    } else if (track->kind == ITG_TRACK_ROTATION) {
        itg_quat turn = carried_turn(pair, (itg_quat){from[0], from[1], from[2], from[3]});
        json_object_set_new(key, member, itg_key_numbers((float[]){turn.x, turn.y, turn.z, turn.w}, 4));
    }
}

static void mirror_track(const itg_puppet *puppet, const itg_track *track, json_t *json, bool reflect) {
    int own = itg_joint_at_path(puppet, track->node);
    if (own <= 0)
        return;

    int twin = itg_twin_joint(puppet, own);
    const itg_joint *joints = puppet->joints.items;
    pairing pair = {&joints[own], &joints[twin], joints[joints[own].parent].rest_matrix,
                    joints[joints[twin].parent].rest_matrix, reflect};
    if (twin != own)
        json_object_set_new(json, "node", json_string(itg_joint_path(puppet, twin)));
    for (int i = 0; track->width > 0 && i < track->key_count; i++) {
        json_t *key = json_array_get(json_object_get(json, "keys"), (size_t)i);
        size_t at = (size_t)i * (size_t)track->width;
        carry(&pair, track, track->values + at, false, key, "value");
        if (track->ins && json_object_get(key, "in"))
            carry(&pair, track, track->ins + at, true, key, "in");
        if (track->outs && json_object_get(key, "out"))
            carry(&pair, track, track->outs + at, true, key, "out");
    }
}

json_t *itg_mirror_excerpt(const itg_puppet *puppet, const json_t *excerpt, bool reflect) {
    json_t *mirrored = json_deep_copy(excerpt);
    itg_clip *clip = itg_clip_new(excerpt, NULL);
    for (int i = 0; clip && i < clip->track_count; i++)
        mirror_track(puppet, &clip->tracks[i], json_array_get(json_object_get(mirrored, "tracks"), (size_t)i), reflect);
    itg_clip_free(clip);
    return mirrored;
}
