#include "core/assets/clip_edit.h"

static json_t *track_at(const json_t *file, int track) {
    return json_array_get(json_object_get(file, "tracks"), (size_t)track);
}

static int track_count(const json_t *file) {
    return (int)json_array_size(json_object_get(file, "tracks"));
}

static json_t *time_json(float time) {
    return itg_json_float((float)(floor(itg_max(time, 0) * 1e4 + 0.5) / 1e4));
}

int itg_find_key_place(const itg_key_places *places, itg_key_place place) {
    itg_each (each, places)
        if (each->track == place.track && fabsf(each->time - place.time) < ITG_KEY_TOLERANCE)
            return (int)(each - places->items);
    return -1;
}

float itg_key_time(const json_t *key) {
    return (float)json_number_value(json_object_get(key, "time"));
}

json_t *itg_clip_keys(const json_t *file, int track) {
    return track == ITG_EVENT_TRACK ? json_object_get(file, "events") : json_object_get(track_at(file, track), "keys");
}

json_t *itg_clip_key(const json_t *file, itg_key_place place) {
    size_t index;
    json_t *keys = itg_clip_keys(file, place.track), *key;
    json_array_foreach (keys, index, key)
        if (fabsf(itg_key_time(key) - place.time) < ITG_KEY_TOLERANCE)
            return key;
    return NULL;
}

int itg_clip_need_track(json_t *file, const char *node, const char *field) {
    int count = track_count(file);
    for (int i = 0; i < count; i++)
        if (strcmp(itg_json_text(track_at(file, i), "node", ""), node) == 0 &&
            strcmp(itg_json_text(track_at(file, i), "field", ""), field) == 0)
            return i;
    itg_clip_add_track(file, node, field, ITG_KEY_CURVE);
    return count;
}

/* After any others at its time. It takes the key. */
static void insert_key(json_t *file, int track, json_t *key) {
    if (track == ITG_EVENT_TRACK && !itg_clip_keys(file, track))
        json_object_set_new(file, "events", json_array());

    json_t *keys = itg_clip_keys(file, track);
    size_t index = json_array_size(keys);
    while (index > 0 && itg_key_time(json_array_get(keys, index - 1)) > itg_key_time(key))
        index--;
    json_array_insert_new(keys, index, key);
}

void itg_clip_set_key(json_t *file, itg_key_place place, json_t *value) {
    json_t *key = itg_clip_key(file, place);
    if (key)
        json_object_set_new(key, "value", value);
    else
        insert_key(file, place.track, json_pack("{soso}", "time", time_json(place.time), "value", value));
}

void itg_clip_prune(json_t *file) {
    for (int i = track_count(file) - 1; i >= 0; i--)
        if (json_array_size(itg_clip_keys(file, i)) == 0)
            json_array_remove(json_object_get(file, "tracks"), (size_t)i);
    if (json_array_size(itg_clip_keys(file, ITG_EVENT_TRACK)) == 0)
        json_object_del(file, "events");
}

/* Removes the listed keys, or else all the others. */
static void sift(json_t *file, const itg_key_places *places, bool listed) {
    itg_key_places own = {0};
    for (int track = ITG_EVENT_TRACK; track < track_count(file); track++) {
        own.count = 0;
        itg_each (place, places)
            if (place->track == track)
                itg_push(&own, *place);

        json_t *keys = itg_clip_keys(file, track);
        for (size_t i = json_array_size(keys); i-- > 0;)
            if ((itg_find_key_place(&own, (itg_key_place){track, itg_key_time(json_array_get(keys, i))}) >= 0) ==
                listed)
                json_array_remove(keys, i);
    }
    itg_array_free(&own);
}

json_t *itg_clip_excerpt(const json_t *file, const itg_key_places *places) {
    json_t *excerpt = json_deep_copy(file);
    sift(excerpt, places, false);
    itg_clip_prune(excerpt);
    return excerpt;
}

void itg_clip_remove_keys(json_t *file, const itg_key_places *places) {
    sift(file, places, true);
}

static json_t *divided(const json_t *slope, float by) {
    if (json_is_number(slope))
        return itg_json_float((float)json_number_value(slope) / by);

    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(slope); i++)
        json_array_append_new(list, itg_json_float((float)json_number_value(json_array_get(slope, i)) / by));
    return list;
}

void itg_clip_retime(json_t *file, float scale, float offset) {
    static const char *const slopes[] = {"in", "out"};
    for (int track = ITG_EVENT_TRACK; track < track_count(file); track++) {
        size_t index;
        json_t *keys = itg_clip_keys(file, track), *key;
        json_array_foreach (keys, index, key) {
            json_object_set_new(key, "time", time_json(itg_key_time(key) * scale + offset));
            for (int i = 0; scale != 1 && i < ITG_COUNT(slopes); i++)
                if (json_object_get(key, slopes[i]))
                    json_object_set_new(key, slopes[i], divided(json_object_get(key, slopes[i]), scale));
        }
    }
}

/* Events of different names may share a moment. */
static void make_way(json_t *keys, const json_t *key) {
    for (size_t i = json_array_size(keys); i-- > 0;) {
        const json_t *old = json_array_get(keys, i);
        if (fabsf(itg_key_time(old) - itg_key_time(key)) < ITG_KEY_TOLERANCE &&
            strcmp(itg_json_text(old, "name", ""), itg_json_text(key, "name", "")) == 0)
            json_array_remove(keys, i);
    }
}

static void paste_track(json_t *file, const json_t *excerpt, int from, itg_key_places *pasted) {
    const json_t *source = track_at(excerpt, from);
    int to = source ? itg_clip_need_track(file, itg_json_text(source, "node", ""), itg_json_text(source, "field", ""))
                    : from;
    const char *how = itg_json_text(source, "interpolation", "linear");
    bool differs = strcmp(how, itg_json_text(track_at(file, to), "interpolation", "linear")) != 0;

    /* Room is made first, as two of the keys may be a jump. */
    size_t index;
    json_t *keys = itg_clip_keys(excerpt, from), *key;
    json_array_foreach (keys, index, key)
        make_way(itg_clip_keys(file, to), key);
    json_array_foreach (keys, index, key) {
        json_t *copy = json_deep_copy(key);
        if (differs && !json_object_get(copy, "interpolation"))
            json_object_set_new(copy, "interpolation", json_string(how));
        insert_key(file, to, copy);
        if (pasted)
            itg_push(pasted, (itg_key_place){to, itg_key_time(key)});
    }
}

void itg_clip_paste(json_t *file, const json_t *excerpt, itg_key_places *pasted) {
    if (pasted)
        pasted->count = 0;
    for (int track = ITG_EVENT_TRACK; track < track_count(excerpt); track++)
        paste_track(file, excerpt, track, pasted);
}
