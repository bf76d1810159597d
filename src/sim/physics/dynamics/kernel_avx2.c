/* The contact solver, eight contacts at a time. Only this file is built for AVX2, and it runs only where that exists.
 */
#include "sim/physics/dynamics/solver.h"

#ifdef ITG_HAS_AVX2_KERNEL
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

enum { LANES = 8 };
typedef float wide __attribute__((vector_size(32), aligned(32)));

static inline wide splat(float x) {
    return _mm256_set1_ps(x);
}
static inline wide root(wide x) {
    return _mm256_sqrt_ps(x);
}
static inline wide if_above(wide a, wide b, wide then, wide otherwise) {
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}
static inline wide larger(wide a, wide b) {
    return _mm256_max_ps(a, b);
}

/* Transposes the lower halves of four vectors, and their upper halves likewise. */
static inline void transpose_halves(const wide in[4], wide out[4]) {
    wide low_01 = _mm256_unpacklo_ps(in[0], in[1]), high_01 = _mm256_unpackhi_ps(in[0], in[1]);
    wide low_23 = _mm256_unpacklo_ps(in[2], in[3]), high_23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low_01, low_23, 0x44);
    out[1] = _mm256_shuffle_ps(low_01, low_23, 0xee);
    out[2] = _mm256_shuffle_ps(high_01, high_23, 0x44);
    out[3] = _mm256_shuffle_ps(high_01, high_23, 0xee);
}

static inline float *half_of(void *row, size_t offset, size_t half) {
    return (float *)((char *)row + offset) + 4 * half;
}

static inline void load_rows(void *const rows[LANES], size_t offset, wide columns[8]) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        wide parts[4];
#pragma GCC unroll 4
        for (int lane = 0; lane < 4; lane++)
            parts[lane] = _mm256_loadu2_m128(half_of(rows[lane + 4], offset, half), half_of(rows[lane], offset, half));
        transpose_halves(parts, columns + 4 * half);
    }
}

static inline void store_rows(void *const rows[LANES], size_t offset, const wide columns[8]) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        wide parts[4];
        transpose_halves(columns + 4 * half, parts);
#pragma GCC unroll 4
        for (int lane = 0; lane < 4; lane++)
            _mm256_storeu2_m128(half_of(rows[lane + 4], offset, half), half_of(rows[lane], offset, half), parts[lane]);
    }
}

#include "sim/physics/dynamics/kernel.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const itg_kernel itg_avx2_kernel = KERNEL;
#endif
