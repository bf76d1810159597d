#include "core/base/hash.h"

#include <windows.h>

#include <ntsecapi.h>

itg_random itg_random_from_system(void) {
    uint64_t seed;
    if (!RtlGenRandom(&seed, sizeof seed))
        seed = itg_hash_pair(GetTickCount64(), GetCurrentProcessId());
    return (itg_random){seed};
}
