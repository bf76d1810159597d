/* Hashing and random numbers, the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t itg_hash(const void *bytes, size_t size, uint64_t seed);

/* Spreads every bit over all the others (the SplitMix64 finaliser). */
static inline uint64_t itg_scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static inline uint64_t itg_hash_pair(uint64_t a, uint64_t b) {
    return itg_scramble(itg_scramble(a) + b);
}

/* A generator's whole state. Any value is a good seed. */
typedef struct {
    uint64_t state;
} itg_random;

static inline uint64_t itg_random_bits(itg_random *random) {
    return itg_scramble(random->state += 0x9e3779b97f4a7c15u);
}

/* From 0 up to, but never, 1. */
static inline double itg_random_unit(itg_random *random) {
    return (double)(itg_random_bits(random) >> 11) * 0x1p-53;
}
static inline float itg_random_range(itg_random *random, float low, float high) {
    return (float)(low + (high - low) * itg_random_unit(random));
}

/* From 0 to count - 1. */
static inline int itg_random_below(itg_random *random, int count) {
    return (int)(itg_random_unit(random) * count);
}

/* A seed that differs between runs and machines. Never for the World. */
itg_random itg_random_from_system(void);
