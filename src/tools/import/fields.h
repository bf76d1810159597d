/* Writing a description, a field to a line. */
#pragma once

#include "core/base/json.h"
#include "integral/math.h"

/* Both return the new member, which is empty. */
static inline json_t *itg_put_object(json_t *owner, const char *key) {
    json_object_set_new(owner, key, json_object());
    return json_object_get(owner, key);
}

static inline json_t *itg_put_list(json_t *owner, const char *key) {
    json_object_set_new(owner, key, json_array());
    return json_object_get(owner, key);
}

static inline void itg_put_flag(json_t *owner, const char *key, bool flag) {
    json_object_set_new(owner, key, json_boolean(flag));
}

static inline void itg_put_whole(json_t *owner, const char *key, int64_t whole) {
    json_object_set_new(owner, key, json_integer(whole));
}

static inline void itg_put_number(json_t *owner, const char *key, float number) {
    json_object_set_new(owner, key, itg_json_float(number));
}

static inline void itg_put_text(json_t *owner, const char *key, const char *text) {
    json_object_set_new(owner, key, json_string(text));
}

static inline json_t *itg_json_vec2(itg_vec2 v) {
    return itg_json_floats((const float[]){v.x, v.y}, 2);
}

static inline void itg_put_vec2(json_t *owner, const char *key, itg_vec2 v) {
    json_object_set_new(owner, key, itg_json_vec2(v));
}

static inline void itg_put_vec3(json_t *owner, const char *key, itg_vec3 v) {
    json_object_set_new(owner, key, itg_json_floats((const float[]){v.x, v.y, v.z}, 3));
}

static inline void itg_put_quat(json_t *owner, const char *key, itg_quat q) {
    json_object_set_new(owner, key, itg_json_floats((const float[]){q.x, q.y, q.z, q.w}, 4));
}

static inline void itg_put_rect(json_t *owner, const char *key, itg_rect r) {
    json_object_set_new(owner, key, itg_json_floats((const float[]){r.x, r.y, r.width, r.height}, 4));
}

static inline void itg_put_color(json_t *owner, const char *key, itg_color c) {
    json_object_set_new(owner, key, itg_json_floats((const float[]){c.r, c.g, c.b, c.a}, 4));
}
