/* What stands behind integral/network.h. The loop provides it, as "network", to a World that may use it. */
#pragma once

#include "integral/network.h"

typedef struct {
    bool (*open)(void *context, itg_network_def def, itg_error *error);
    void (*leave)(void *context);
    itg_network_status (*status)(void *context);
    void *context;
} itg_network_service;

typedef struct {
    char host[256];
    int port;
} itg_address;

/* Reads "HOST" or "HOST:PORT". */
bool itg_address_parse(const char *text, itg_address *address, itg_error *error);
