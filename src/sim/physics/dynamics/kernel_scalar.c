/* The contact solver, one contact at a time: the twin that the wide ones are held to. */
#include "sim/physics/dynamics/solver.h"

enum { LANES = 1 };
typedef float wide;

static inline wide splat(float x) {
    return x;
}
static inline wide root(wide x) {
    return sqrtf(x);
}
static inline wide if_above(wide a, wide b, wide then, wide otherwise) {
    return a > b ? then : otherwise;
}
static inline wide larger(wide a, wide b) {
    return a > b ? a : b;
}

static inline void load_rows(void *const rows[LANES], size_t offset, wide columns[8]) {
    memcpy(columns, (const char *)rows[0] + offset, 8 * sizeof(float));
}

static inline void store_rows(void *const rows[LANES], size_t offset, const wide columns[8]) {
    memcpy((char *)rows[0] + offset, columns, 8 * sizeof(float));
}

#include "sim/physics/dynamics/kernel.h"

const itg_kernel itg_scalar_kernel = KERNEL;
