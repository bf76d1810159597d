#include "core/base/hash.h"

#include <time.h>
#include <unistd.h>

itg_random itg_random_from_system(void) {
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        seed = itg_hash_pair((uint64_t)time(NULL), (uint64_t)getpid());
    return (itg_random){seed};
}
