/* Reading a clip's file. */
#include "core/assets/clip.h"

#include "core/assets/members.h"
#include "core/base/hash.h"
#include "core/base/map.h"

enum { MOST_NUMBERS = 1 << 24 };

const char *const itg_loop_names[] = {"once", "repeat", "ping_pong", NULL};
const char *const itg_interpolation_names[] = {"step", "linear", "curve", NULL};

static itg_track_kind kind_of(const char *field) {
    static const char *const names[] = {"position", "rotation", "angle", "scale", "morph"};
    for (int i = 0; i < ITG_COUNT(names); i++)
        if (strcmp(field, names[i]) == 0)
            return (itg_track_kind)i;
    return strncmp(field, "morph.", strlen("morph.")) == 0 ? ITG_TRACK_MORPH : ITG_TRACK_FIELD;
}

static int numbers_in(const json_t *value) {
    if (json_is_number(json_array_get(value, 0)))
        return (int)json_array_size(value);
    return json_is_number(value) ? 1 : 0;
}

static int width_of(const itg_track *track) {
    static const int widths[ITG_TRACK_FIELD + 1] = {
        [ITG_TRACK_POSITION] = 3, [ITG_TRACK_ROTATION] = 4, [ITG_TRACK_ANGLE] = 1, [ITG_TRACK_SCALE] = 3};
    if (widths[track->kind])
        return widths[track->kind];

    int width = track->kind == ITG_TRACK_MORPH;
    for (int i = 0; i < track->key_count; i++)
        width = itg_maxi(width, numbers_in(json_object_get(json_array_get(track->keys, (size_t)i), "value")));
    return width;
}

/* `spare` stands for the z of a position or a scale that is given as a pair. */
static bool read_numbers(const itg_track *track, const json_t *key, const char *name, float spare, float *numbers,
                         itg_error *error) {
    bool spatial = track->kind == ITG_TRACK_POSITION || track->kind == ITG_TRACK_SCALE;
    if (json_is_number(json_object_get(key, name)) && (track->width == 1 || track->kind == ITG_TRACK_SCALE)) {
        bool read = itg_member_number(key, name, numbers, error);
        for (int i = 1; i < track->width; i++)
            numbers[i] = numbers[0];
        return read;
    }

    if (spatial)
        numbers[2] = spare;
    return itg_member_numbers(key, name, spatial ? 2 : track->width, track->width, numbers, error);
}

static const json_t *key_member(const itg_track *track, int key, const char *name) {
    return json_object_get(json_array_get(track->keys, (size_t)key), name);
}

static float dot4(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* A key with slopes of its own keeps its sign, which is part of its curve. */
static bool settle_rotation(itg_track *track, int index, itg_error *error) {
    float *q = track->values + 4 * (size_t)index;
    if (!(dot4(q, q) > 1e-12f))
        return itg_fail(error, "value: a rotation cannot be all zeros; no rotation is [0, 0, 0, 1]");
    if (key_member(track, index, "in") || key_member(track, index, "out"))
        return true;

    itg_quat unit = itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]});
    memcpy(q, &unit, sizeof unit);
    if (index > 0 && dot4(q, q - 4) < 0)
        memcpy(q, (float[]){-q[0], -q[1], -q[2], -q[3]}, sizeof unit);
    return true;
}

static bool read_key(itg_track *track, int index, int interpolation, itg_error *error) {
    const json_t *key = json_array_get(track->keys, (size_t)index);
    float *time = &track->times[index];
    if (!itg_members_present(key, (const char *[]){"time", "value", NULL}, error) ||
        !itg_member_number(key, "time", time, error) ||
        !itg_member_choice(key, "interpolation", itg_interpolation_names, &interpolation, error))
        return false;
    if (*time < 0)
        return itg_fail(error, "time: it cannot be negative");
    if (index > 0 && *time < time[-1])
        return itg_fail(error, "the keys are out of order: %g s comes after %g s", (double)*time, (double)time[-1]);

    track->interpolations[index] = (uint8_t)(track->width ? interpolation : ITG_KEY_STEP);
    float *value = track->values + (size_t)index * (size_t)track->width;
    if (track->width && !read_numbers(track, key, "value", track->kind == ITG_TRACK_SCALE, value, error))
        return false;
    return track->kind != ITG_TRACK_ROTATION || settle_rotation(track, index, error);
}

/* The harmonic mean of the slopes on either side, which is flat at a peak and never overshoots. */
static void smooth_slopes(const itg_track *track, int key, float *slopes) {
    int last = track->key_count - 1, width = track->width;
    float gap = track->cycle - track->times[last] + track->times[0];
    if (last == 0 || (track->cycle == 0 && (key == 0 || key == last)))
        return;

    /* Where the last key is the first one over again, its neighbours are the first one's. */
    int before = key > 0 ? key - 1 : gap > 0 ? last : last - 1, after = key < last ? key + 1 : gap > 0 ? 0 : 1;
    float since = track->times[key] - track->times[before] + (key > 0 ? 0 : track->cycle);
    float until = track->times[after] - track->times[key] + (key < last ? 0 : track->cycle);
    const float *a = track->values + (size_t)before * (size_t)width, *b = track->values + (size_t)key * (size_t)width;
    const float *c = track->values + (size_t)after * (size_t)width;
    bool turning = track->kind == ITG_TRACK_ROTATION;
    float sign_a = turning && dot4(a, b) < 0 ? -1 : 1, sign_c = turning && dot4(b, c) < 0 ? -1 : 1;
    for (int i = 0; i < width && since > 1e-6f && until > 1e-6f; i++) {
        double in = (double)(b[i] - sign_a * a[i]) / since, out = (double)(sign_c * c[i] - b[i]) / until;
        slopes[i] = in * out > 0 ? (float)(2 * in * out / (in + out)) : 0;
    }
}

static bool read_slopes(itg_track *track, itg_error *error) {
    if (!memchr(track->interpolations, ITG_KEY_CURVE, (size_t)track->key_count))
        return true;

    size_t width = (size_t)track->width;
    track->ins = itg_new_array(float, track->key_count * track->width);
    track->outs = itg_new_array(float, track->key_count * track->width);
    for (int i = 0; i < track->key_count; i++) {
        const json_t *key = json_array_get(track->keys, (size_t)i);
        float *in = track->ins + (size_t)i * width, *out = track->outs + (size_t)i * width;
        smooth_slopes(track, i, in);
        memcpy(out, in, width * sizeof *out);
        if ((json_object_get(key, "in") && !read_numbers(track, key, "in", 0, in, error)) ||
            (json_object_get(key, "out") && !read_numbers(track, key, "out", 0, out, error)))
            return itg_fail_in(error, "key %d", i + 1);
    }
    return true;
}

static void measure_arcs(itg_track *track) {
    track->arcs = itg_new_array(float, track->key_count);
    for (int i = 0; i < track->key_count; i++) {
        const float *a = track->values + 4 * (size_t)i, *b = track->values + 4 * (size_t)((i + 1) % track->key_count);
        float cosine = fabsf(dot4(a, b)) / sqrtf(dot4(a, a) * dot4(b, b));
        track->arcs[i] = (float)itg_acos(itg_min(cosine, 1));
    }
}

static bool read_keys(itg_track *track, const json_t *json, int *numbers, itg_error *error) {
    int interpolation = ITG_KEY_LINEAR;
    if (!itg_member_choice(json, "interpolation", itg_interpolation_names, &interpolation, error) ||
        !itg_member_list(json, "keys", &track->keys, error))
        return false;

    track->key_count = (int)json_array_size(track->keys);
    track->width = width_of(track);
    if (track->key_count == 0)
        return itg_fail(error, "keys: a track needs at least one");
    if (track->width > ITG_MAX_TRACK_WIDTH)
        return itg_fail(error, "a value holds %d numbers, and the limit is %d", track->width, ITG_MAX_TRACK_WIDTH);
    if (track->key_count > (MOST_NUMBERS - *numbers) / (track->width + 1))
        return itg_fail(error, "the clip holds more than the limit of %d numbers", MOST_NUMBERS);

    *numbers += track->key_count * (track->width + 1);
    track->times = itg_new_array(float, track->key_count);
    track->interpolations = itg_new_array(uint8_t, track->key_count);
    track->values = itg_new_array(float, track->key_count * track->width);
    for (int i = 0; i < track->key_count; i++)
        if (!read_key(track, i, interpolation, error))
            return itg_fail_in(error, "key %d", i + 1);
    if (track->kind == ITG_TRACK_ROTATION)
        measure_arcs(track);
    return true;
}

static bool fail_in_track(const itg_track *track, int index, itg_error *error) {
    if (!track->field)
        return itg_fail_in(error, "track %d", index + 1);
    return itg_fail_in(error, "track %d (%s of '%s')", index + 1, track->field, *track->node ? track->node : ".");
}

static bool read_track(itg_track *track, const json_t *json, itg_map *targets, int *numbers, itg_error *error) {
    track->node = "";
    if (!itg_members_present(json, (const char *[]){"field", "keys", NULL}, error) ||
        !itg_member_text(json, "node", &track->node, error) || !itg_member_text(json, "field", &track->field, error))
        return false;

    track->kind = kind_of(track->field);
    track->target = itg_hash_pair(itg_name(track->node), itg_name(track->field)) | 1;
    if (itg_map_put(targets, track->target)->number++)
        return itg_fail(error, "an earlier track has the same node and field");
    return read_keys(track, json, numbers, error);
}

static bool read_tracks(itg_clip *clip, const json_t *list, itg_error *error) {
    itg_map targets = {0};
    int numbers = 0;
    bool read = true;
    clip->track_count = (int)json_array_size(list);
    clip->tracks = itg_new_array(itg_track, clip->track_count);
    for (int i = 0; read && i < clip->track_count; i++) {
        itg_track *track = &clip->tracks[i];
        read = read_track(track, json_array_get(list, (size_t)i), &targets, &numbers, error) ||
               fail_in_track(track, i, error);
        if (read)
            clip->length = itg_max(clip->length, track->times[track->key_count - 1]);
    }
    itg_map_free(&targets);
    return read;
}

static int compare_events(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_clip_event *)a)->time, ((const itg_clip_event *)b)->time);
}

static bool read_events(itg_clip *clip, const json_t *list, itg_error *error) {
    clip->event_count = (int)json_array_size(list);
    clip->events = itg_new_array(itg_clip_event, clip->event_count);
    for (int i = 0; i < clip->event_count; i++) {
        const json_t *json = json_array_get(list, (size_t)i);
        itg_clip_event *event = &clip->events[i];
        if (!itg_members_present(json, (const char *[]){"time", "name", NULL}, error) ||
            !itg_member_number(json, "time", &event->time, error) ||
            !itg_member_text(json, "name", &event->name, error) ||
            !itg_member_number(json, "value", &event->value, error))
            return itg_fail_in(error, "event %d", i + 1);
        if (event->time < 0 || !*event->name)
            return itg_fail(error, "event %d: it needs a name, and a time that is not negative", i + 1);
        clip->length = itg_max(clip->length, event->time);
    }
    itg_sort(clip->events, clip->event_count, sizeof *clip->events, compare_events);
    return true;
}

static bool read_clip(itg_clip *clip, itg_error *error) {
    const json_t *file = clip->file, *tracks, *events;
    int loop = ITG_LOOP_ONCE;
    bool wrap = false;
    if (!itg_members_present(file, (const char *[]){NULL}, error) ||
        !itg_member_choice(file, "loop", itg_loop_names, &loop, error) ||
        !itg_member_flag(file, "wrap", &wrap, error) || !itg_member_list(file, "tracks", &tracks, error) ||
        !itg_member_list(file, "events", &events, error) || !read_tracks(clip, tracks, error) ||
        !read_events(clip, events, error) || !itg_member_number(file, "length", &clip->length, error))
        return false;
    if (clip->length < 0)
        return itg_fail(error, "length: it cannot be negative");

    clip->loop = (itg_loop)loop;
    for (int i = 0; i < clip->track_count; i++) {
        itg_track *track = &clip->tracks[i];
        track->cycle = wrap && track->times[track->key_count - 1] <= clip->length ? clip->length : 0;
        if (!read_slopes(track, error))
            return fail_in_track(track, i, error);
    }
    return true;
}

itg_clip *itg_clip_new(const json_t *file, itg_error *error) {
    itg_clip *clip = itg_new(itg_clip);
    clip->file = json_incref((json_t *)file);
    if (read_clip(clip, error))
        return clip;
    itg_clip_free(clip);
    return NULL;
}

void itg_clip_free(itg_clip *clip) {
    if (!clip)
        return;
    for (int i = 0; i < clip->track_count; i++) {
        const itg_track *track = &clip->tracks[i];
        void *blocks[] = {track->times, track->interpolations, track->values, track->ins, track->outs, track->arcs};
        for (int j = 0; j < ITG_COUNT(blocks); j++)
            itg_free(blocks[j]);
    }
    itg_free(clip->tracks);
    itg_free(clip->events);
    json_decref(clip->file);
    itg_free(clip);
}

static void *make(itg_bytes bytes, itg_error *error) {
    json_t *file = itg_asset_parse(bytes, ITG_CLIP_FORMAT, error);
    itg_clip *clip = file ? itg_clip_new(file, error) : NULL;
    json_decref(file);
    return clip;
}

static void destroy(void *derived) {
    itg_clip_free(derived);
}

const itg_clip *itg_clip_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_clip = {make, destroy};
    return itg_derive_file(store, version, &as_clip, path, error);
}
