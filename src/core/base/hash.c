#include "core/base/hash.h"

#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t itg_hash(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

itg_random itg_random_from_system(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        seed = itg_hash_pair((uint64_t)time(NULL), (uint64_t)getpid());
    return (itg_random){seed};
}
