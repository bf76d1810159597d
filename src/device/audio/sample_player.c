#include "device/audio/sample_player.h"

#include "integral/math.h"

/* The fastest reading, in frames for each one played, that each filter serves without aliasing. */
static const float filter_speeds[ITG_FILTERS] = {1, 1.4f, 2, 4};

/* A patch keeps this share of itself each frame, and so is gone after about TAIL of them. */
#define PATCH_DECAY 0.99f
#define SILENT 1e-6f
enum { TAIL = 1400, MIDDLE_TAP = ITG_TAPS / 2 - 1 };

static void make_filter(float taps[ITG_TAPS], double offset, double cutoff) {
    double weights[ITG_TAPS], sum = 0;
    for (int i = 0; i < ITG_TAPS; i++) {
        double x = i - MIDDLE_TAP - offset, turn = 2 * ITG_PI * x / ITG_TAPS;
        double blackman = 0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn);
        weights[i] = blackman * (x == 0 ? 1 : sin(ITG_PI * cutoff * x) / (ITG_PI * cutoff * x));
        sum += weights[i];
    }
    for (int i = 0; i < ITG_TAPS; i++)
        taps[i] = (float)(weights[i] / sum);
}

void itg_resampler_prepare(itg_resampler *resampler) {
    for (int filter = 0; filter < ITG_FILTERS; filter++)
        for (int phase = 0; phase < ITG_PHASES; phase++)
            make_filter(resampler->filters[filter][phase], (phase + 0.5) / ITG_PHASES, 0.88 / filter_speeds[filter]);
}

/* A start, an end or a loop's seam that is far steeper than the sound before it would click. The step is cancelled
 * by an offset, which then dies away. */
static void patch_jump(float *samples, int count, bool jumped, float *patch) {
    if (jumped) {
        float usual = 0, step = samples[0] + *patch - samples[-1];
        for (int i = -4; i < 0; i++)
            usual = itg_max(usual, fabsf(samples[i] - samples[i - 1]));
        if (fabsf(step) > 2 * usual)
            *patch -= step;
    }
    for (int i = 0; i < count && *patch != 0; i++) {
        samples[i] += *patch;
        *patch = fabsf(*patch) > SILENT ? *patch * PATCH_DECAY : 0;
    }
}

static void widen(const int16_t *in, int stride, int count, float *out) {
    int i = 0;
    for (; i + 4 <= count; i += 4, in += 4 * stride) {
        itg_wholes four = {in[0], in[stride], in[2 * stride], in[3 * stride]};
        itg_samples_put(out + i, __builtin_convertvector(four, itg_samples) / 32768);
    }
    for (; i < count; i++, in += stride)
        out[i] = *in / 32768.0f;
}

/* Reads into the window as far as the next seam or end, at most. Returns how many frames. */
static int read_run(itg_sample_player *player, itg_resampler *resampler, int at, int wanted) {
    int channels = player->recording->channels;
    int64_t left = (player->loop_end ? player->loop_end : player->recording->frames) - player->cursor;
    int count = itg_mini(left > 0 && left < wanted ? (int)left : wanted, ITG_MAX_FRAMES_A_READ);
    const int16_t *frames = left > 0 ? itg_playhead_read(player->playhead, player->cursor, count) : NULL;

    for (int channel = 0; channel < channels; channel++) {
        float *samples = resampler->window[channel] + at;
        if (frames)
            widen(frames + channel, channels, count, samples);
        else
            memset(samples, 0, (size_t)count * sizeof *samples);
        patch_jump(samples, count, player->jumped || player->cursor == 0, &player->patch[channel]);
    }

    player->jumped = count == left;
    player->cursor = player->jumped && player->loop_end ? player->loop_start : player->cursor + count;
    return count;
}

/* Four sums, which together make the sample at a place in the window. */
static inline itg_samples weigh(const float *window, float filter[ITG_PHASES][ITG_TAPS], uint64_t place) {
    const float *samples = window + (place >> 32), *taps = filter[(uint32_t)place / (UINT32_MAX / ITG_PHASES + 1)];
    return (itg_samples_at(samples) * itg_samples_at(taps) + itg_samples_at(samples + 4) * itg_samples_at(taps + 4)) +
           (itg_samples_at(samples + 8) * itg_samples_at(taps + 8) +
            itg_samples_at(samples + 12) * itg_samples_at(taps + 12));
}

static inline itg_samples add_neighbours(itg_samples a, itg_samples b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

static void resample(const float *window, float filter[ITG_PHASES][ITG_TAPS], uint64_t place, uint64_t step,
                     float *out) {
    for (int i = 0; i < ITG_BLOCK; i += 4, place += 4 * step) {
        itg_samples first = add_neighbours(weigh(window, filter, place), weigh(window, filter, place + step));
        itg_samples second =
            add_neighbours(weigh(window, filter, place + 2 * step), weigh(window, filter, place + 3 * step));
        itg_samples_put(out + i, add_neighbours(first, second));
    }
}

bool itg_sample_player_play(itg_sample_player *player, itg_resampler *resampler, float pitch, itg_block *out) {
    const uint64_t one = 1ULL << 32;
    int channels = player->recording->channels;
    double speed = fmin((double)pitch * player->recording->rate / ITG_MIX_RATE, ITG_FASTEST_READING);
    uint64_t step = (uint64_t)(speed * (double)one), end = player->fraction + step * ITG_BLOCK;
    int wanted = (int)(end >> 32), filter = 0;
    while (filter < ITG_FILTERS - 1 && speed > filter_speeds[filter] * 1.1)
        filter++;

    for (int channel = 0; channel < channels; channel++)
        memcpy(resampler->window[channel], player->history[channel], sizeof player->history[channel]);
    for (int read = 0; read < wanted;)
        read += read_run(player, resampler, ITG_TAPS + read, wanted - read);

    for (int channel = 0; channel < channels; channel++) {
        const float *window = resampler->window[channel];
        if (step == one && player->fraction == 0)
            memcpy(out->channels[channel], window + MIDDLE_TAP, sizeof out->channels[channel]);
        else
            resample(window, resampler->filters[filter], player->fraction, step, out->channels[channel]);
        memcpy(player->history[channel], window + wanted, sizeof player->history[channel]);
    }
    player->fraction = (uint32_t)end;

    bool patching = player->patch[0] != 0 || player->patch[1] != 0;
    return player->loop_end || player->cursor < player->recording->frames + (patching ? TAIL : 2 * ITG_TAPS);
}
