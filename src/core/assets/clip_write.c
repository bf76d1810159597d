/* Making a clip's file. */
#include "core/assets/clip.h"

json_t *itg_clip_json(float length, itg_loop loop) {
    json_t *file = json_pack("{si}", "format", ITG_CLIP_FORMAT);
    if (length >= 0)
        json_object_set_new(file, "length", itg_json_float(length));
    if (loop != ITG_LOOP_ONCE)
        json_object_set_new(file, "loop", json_string(itg_loop_names[loop]));
    json_object_set_new(file, "tracks", json_array());
    return file;
}

static json_t *append_to(json_t *object, const char *list, json_t *item) {
    if (!json_object_get(object, list))
        json_object_set_new(object, list, json_array());
    json_array_append_new(json_object_get(object, list), item);
    return item;
}

json_t *itg_clip_add_track(json_t *file, const char *node, const char *field, itg_interpolation interpolation) {
    const char *how = interpolation == ITG_KEY_LINEAR ? NULL : itg_interpolation_names[interpolation];
    return append_to(
        file, "tracks",
        json_pack("{ss*ssss*s[]}", "node", *node ? node : NULL, "field", field, "interpolation", how, "keys"));
}

json_t *itg_track_add_value(json_t *track, float time, json_t *value) {
    return append_to(track, "keys", json_pack("{soso}", "time", itg_json_float(time), "value", value));
}

static json_t *numbers_json(const float *numbers, int width) {
    return width == 1 ? itg_json_float(*numbers) : itg_json_floats(numbers, width);
}

void itg_track_add_key(json_t *track, float time, int width, const float *value, const float *in, const float *out) {
    json_t *key = itg_track_add_value(track, time, numbers_json(value, width));
    if (in)
        json_object_set_new(key, "in", numbers_json(in, width));
    if (out)
        json_object_set_new(key, "out", numbers_json(out, width));
}

void itg_clip_add_event(json_t *file, float time, const char *name) {
    append_to(file, "events", json_pack("{soss}", "time", itg_json_float(time), "name", name));
}

void itg_print_clip(itg_buffer *out, const json_t *file) {
    itg_json_print_file(out, file, 4);
}
