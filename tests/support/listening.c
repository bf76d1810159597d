#include "support/listening.h"

static void put(itg_buffer *out, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        itg_push(out, (char)(number >> 8 * i));
}

static void put_name(itg_buffer *out, const char *name) {
    while (*name)
        itg_push(out, *name++);
}

static void put_sample(itg_buffer *out, double sample, int bits) {
    uint64_t wide;
    uint32_t narrow;
    memcpy(&wide, &sample, sizeof wide);
    memcpy(&narrow, &(float){(float)sample}, sizeof narrow);
    if (bits == 64) {
        put(out, (uint32_t)wide, 4);
        put(out, (uint32_t)(wide >> 32), 4);
    } else if (bits == 32) {
        put(out, narrow, 4);
    } else {
        put(out, (uint32_t)(lround(sample * ((1 << (bits - 1)) - 1)) + (bits == 8 ? 128 : 0)), bits / 8);
    }
}

itg_buffer test_wav(test_tone tone) {
    uint32_t rate = tone.rate ? tone.rate : ITG_MIX_RATE, channels = tone.channels ? tone.channels : 1;
    int bits = tone.bits ? tone.bits : 16, frames = (int)lround((tone.seconds ? tone.seconds : 1) * rate);
    uint32_t stride = channels * bits / 8, size = frames * stride;

    itg_buffer out = {0};
    put_name(&out, "RIFF");
    put(&out, 36 + size + (tone.loop_end ? 68 : 0), 4);
    put_name(&out, "WAVEfmt ");
    const uint32_t format[] = {16, (bits >= 32 ? 3 : 1) | channels << 16, rate, rate * stride, stride | bits << 16};
    for (int i = 0; i < ITG_COUNT(format); i++)
        put(&out, format[i], 4);

    if (tone.loop_end) {
        const uint32_t sampler[16] = {60, [8] = 1, [12] = tone.loop_start, tone.loop_end - 1};
        put_name(&out, "smpl");
        for (int i = 0; i < ITG_COUNT(sampler); i++)
            put(&out, sampler[i], 4);
    }

    put_name(&out, "data");
    put(&out, size, 4);
    for (int i = 0; i < frames * (int)channels; i++) {
        int frame = i / (int)channels;
        double turns = tone.phase + tone.hertz * frame / rate;
        put_sample(&out, (tone.amplitude ? tone.amplitude : 0.5) * sin(2 * ITG_PI * turns), bits);
    }
    return out;
}

static int frame_at(const test_mix *mix, double seconds) {
    int frame = (int)lround(seconds * ITG_MIX_RATE);
    require(frame <= mix->count);
    return frame;
}

/* Under a Hann window, so that other tones do not leak in. */
double test_amplitude_at(const test_mix *mix, double hertz, double from, double to) {
    int first = frame_at(mix, from), count = frame_at(mix, to) - first;
    double along = 0, across = 0;
    for (int i = 0; i < count; i++) {
        double sample = mix->items[first + i].x * (1 - cos(2 * ITG_PI * i / count));
        along += sample * cos(2 * ITG_PI * hertz * i / ITG_MIX_RATE);
        across += sample * sin(2 * ITG_PI * hertz * i / ITG_MIX_RATE);
    }
    return 2 * hypot(along, across) / count;
}

double test_rms(const test_mix *mix, double from, double to) {
    int first = frame_at(mix, from), end = frame_at(mix, to);
    double sum = 0;
    for (int i = first; i < end; i++)
        sum += (double)mix->items[i].x * mix->items[i].x;
    return sqrt(sum / (end - first));
}

double test_steepest(const test_mix *mix) {
    float steepest = 0;
    for (int i = 1; i < mix->count; i++) {
        itg_vec2 step = itg_sub2(mix->items[i], mix->items[i - 1]);
        steepest = fmaxf(steepest, fmaxf(fabsf(step.x), fabsf(step.y)));
    }
    return steepest;
}

double test_peak(const test_mix *mix) {
    float peak = 0;
    itg_each (frame, mix) {
        require(isfinite(frame->x) && isfinite(frame->y));
        peak = fmaxf(peak, fmaxf(fabsf(frame->x), fabsf(frame->y)));
    }
    return peak;
}

void test_swap_channels(test_mix *mix) {
    itg_each (frame, mix)
        *frame = itg_v2(frame->y, frame->x);
}
