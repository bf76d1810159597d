/* Signed distances between proxies of any kind. */
#pragma once

#include "sim/physics/proxy.h"

enum { ITG_MOST_IN_GROUP = ITG_SOURCE_LIMIT };

/* Some proxies that count as one solid. */
typedef struct {
    const itg_proxy *proxies[ITG_MOST_IN_GROUP];
    int count;
} itg_group;

/* False if they are farther apart than `reach`, which may be INFINITY, or if either has no pieces. */
bool itg_group_gap(const itg_group *a, const itg_group *b, float reach, itg_gap *gap);
