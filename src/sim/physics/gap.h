/* Signed distances between proxies of any kind. */
#pragma once

#include "sim/physics/proxy.h"

/* Some proxies that count as one solid. */
typedef struct {
    const itg_proxy *proxies[ITG_SOURCE_LIMIT];
    int count;
} itg_proxy_set;

/* False if they are farther apart than `reach`, which may be INFINITY, or if either has no pieces. */
bool itg_proxies_gap(const itg_proxy_set *a, const itg_proxy_set *b, float reach, itg_gap *gap);
