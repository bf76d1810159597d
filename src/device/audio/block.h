/* The unit in which sound is mixed. */
#pragma once

#include <string.h>

enum { ITG_MIX_RATE = 48000, ITG_BLOCK = 128 };

#define ITG_BLOCK_SECONDS ((float)ITG_BLOCK / ITG_MIX_RATE)

typedef struct {
    _Alignas(16) float channels[2][ITG_BLOCK];
} itg_block;

/* Four samples at once. The compiler makes SIMD of it where the target has any. */
typedef float itg_samples __attribute__((vector_size(16)));
typedef int itg_wholes __attribute__((vector_size(16)));

static inline itg_samples itg_samples_at(const float *place) {
    itg_samples samples;
    memcpy(&samples, place, sizeof samples);
    return samples;
}

static inline void itg_samples_put(float *place, itg_samples samples) {
    memcpy(place, &samples, sizeof samples);
}

/* Adds a block's worth of `in` to `out`, with a gain that glides from one value to another. */
static inline void itg_add_gliding(float *out, const float *in, float from, float to) {
    float step = (to - from) / ITG_BLOCK;
    itg_samples gains = from + step * (itg_samples){1, 2, 3, 4};
    for (int i = 0; i < ITG_BLOCK; i += 4, gains += 4 * step)
        itg_samples_put(out + i, itg_samples_at(out + i) + itg_samples_at(in + i) * gains);
}
