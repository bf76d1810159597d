/* The contact solver, four contacts at a time, in whatever vectors the compiler has for the target. */
#include "core/geometry/lanes.h"
#include "sim/physics/dynamics/solver.h"

enum { LANES = 4 };
typedef itg_lanes wide;

static inline wide splat(float x) {
    return itg_lanes_all(x);
}
static inline wide root(wide x) {
    return itg_lanes_sqrt(x);
}
static inline wide if_above(wide a, wide b, wide then, wide otherwise) {
    return itg_lanes_choose(a > b, then, otherwise);
}
static inline wide larger(wide a, wide b) {
    return itg_lanes_max(a, b);
}

static inline void transpose(const wide in[4], wide out[4]) {
    wide low_01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    wide low_23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    wide high_01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    wide high_23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    out[0] = __builtin_shufflevector(low_01, low_23, 0, 1, 4, 5);
    out[1] = __builtin_shufflevector(low_01, low_23, 2, 3, 6, 7);
    out[2] = __builtin_shufflevector(high_01, high_23, 0, 1, 4, 5);
    out[3] = __builtin_shufflevector(high_01, high_23, 2, 3, 6, 7);
}

static inline void load_rows(void *const rows[LANES], size_t offset, wide columns[8]) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        wide parts[LANES];
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++)
            memcpy(&parts[lane], (const char *)rows[lane] + offset + half * sizeof(wide), sizeof(wide));
        transpose(parts, columns + 4 * half);
    }
}

static inline void store_rows(void *const rows[LANES], size_t offset, const wide columns[8]) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        wide parts[LANES];
        transpose(columns + 4 * half, parts);
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++)
            memcpy((char *)rows[lane] + offset + half * sizeof(wide), &parts[lane], sizeof(wide));
    }
}

#include "sim/physics/dynamics/kernel.h"

const itg_kernel itg_portable_kernel = KERNEL;
