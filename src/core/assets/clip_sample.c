/* A track's value at a time. */
#include "core/assets/clip.h"
#include "core/geometry/lanes.h"

/* The stretch between two keys that a time falls in. */
typedef struct {
    int from, to;
    float share, seconds;
} span;

float itg_clip_time(const itg_clip *clip, double played) {
    double length = clip->length;
    if (clip->loop == ITG_LOOP_ONCE || length == 0)
        return itg_clamp((float)played, 0, clip->length);

    double period = clip->loop == ITG_LOOP_PING_PONG ? 2 * length : length;
    double into = played - floor(played / period) * period;
    return (float)(into > length ? period - into : into);
}

static inline int key_at(const itg_track *track, float time) {
    if (time < track->times[0])
        return track->cycle > 0 ? track->key_count - 1 : 0;

    int low = 0;
    for (int count = track->key_count; count > 1; count -= count / 2)
        low += track->times[low + count / 2] <= time ? count / 2 : 0;
    return low;
}

int itg_track_key(const itg_track *track, float time) {
    return key_at(track, time);
}

static span span_at(const itg_track *track, float time) {
    int from = key_at(track, time);
    float start = track->times[from];
    if (from + 1 < track->key_count && time > start) {
        float seconds = track->times[from + 1] - start;
        return (span){from, from + 1, (time - start) / seconds, seconds};
    }

    float seconds = track->cycle - start + track->times[0];
    if (from + 1 < track->key_count || track->cycle == 0 || seconds <= 0)
        return (span){from, from};
    return (span){from, 0, itg_min((time - start + (time < start ? track->cycle : 0)) / seconds, 1), seconds};
}

/* sin(x) / x, to a float's precision up to a quarter turn. */
static itg_lanes sine_ratio(itg_lanes x) {
    itg_lanes s = x * x;
    return 1 + s * (-1.f / 6 + s * (1.f / 120 + s * (-1.f / 5040 + s * (1.f / 362880 - s * (1.f / 39916800)))));
}

static void mix_curve(const itg_track *track, span s, float sign, float *value) {
    size_t from = (size_t)s.from * (size_t)track->width, to = (size_t)s.to * (size_t)track->width;
    float t = s.share, of_b = t * t * (3 - 2 * t);
    float of_out = s.seconds * t * (1 - t) * (1 - t), of_in = s.seconds * t * t * (t - 1);
    for (size_t i = 0; i < (size_t)track->width; i++)
        value[i] = itg_lerp(track->values[from + i], sign * track->values[to + i], of_b) +
                   of_out * track->outs[from + i] + of_in * sign * track->ins[to + i];
}

static float dot(itg_lanes a, itg_lanes b) {
    itg_lanes products = a * b;
    return products[0] + products[1] + products[2] + products[3];
}

static void sample_rotation(const itg_track *track, span s, itg_interpolation how, float *q) {
    itg_lanes a, b, mixed;
    memcpy(&a, track->values + 4 * (size_t)s.from, sizeof a);
    memcpy(&b, track->values + 4 * (size_t)s.to, sizeof b);
    float sign = dot(a, b) < 0 ? -1 : 1;
    if (how == ITG_KEY_CURVE) {
        mix_curve(track, s, s.to < s.from ? sign : 1, q);
        memcpy(&mixed, q, sizeof mixed);
    } else {
        float t = how == ITG_KEY_STEP ? 0 : s.share;
        itg_lanes shares = {1 - t, t};
        shares *= sine_ratio(shares * track->arcs[s.from]);
        mixed = a * shares[0] + b * (sign * shares[1]);
    }

    float square = dot(mixed, mixed);
    mixed = square > 0 && square < INFINITY ? mixed / sqrtf(square) : (itg_lanes){0, 0, 0, 1};
    memcpy(q, &mixed, sizeof mixed);
}

void itg_track_sample(const itg_track *track, float time, float *value) {
    span s = span_at(track, time);
    itg_interpolation how = s.from == s.to ? ITG_KEY_STEP : track->interpolations[s.from];
    size_t width = (size_t)track->width;
    const float *a = track->values + (size_t)s.from * width, *b = track->values + (size_t)s.to * width;
    if (track->kind == ITG_TRACK_ROTATION)
        sample_rotation(track, s, how, value);
    else if (how == ITG_KEY_CURVE)
        mix_curve(track, s, 1, value);
    else
        for (size_t i = 0; i < width; i++)
            value[i] = how == ITG_KEY_STEP ? a[i] : itg_lerp(a[i], b[i], s.share);
}

bool itg_track_pose(const itg_track *track, float time, itg_transform *pose) {
    if (track->kind > ITG_TRACK_SCALE)
        return false;

    float v[4] = {0};
    itg_track_sample(track, time, v);
    if (track->kind == ITG_TRACK_POSITION)
        pose->position = itg_v3(v[0], v[1], v[2]);
    else if (track->kind == ITG_TRACK_SCALE)
        pose->scale = itg_v3(v[0], v[1], v[2]);
    else if (track->kind == ITG_TRACK_ANGLE)
        pose->rotation = itg_quat_from_axis(itg_v3(0, 0, 1), v[0]);
    else
        pose->rotation = (itg_quat){v[0], v[1], v[2], v[3]};
    return true;
}
