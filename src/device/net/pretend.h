/* A network in memory, which loses and delays packets alike for the same seed: for tests and benchmarks. */
#pragma once

#include "device/net/transport.h"

typedef struct itg_pretend_network itg_pretend_network;

typedef struct {
    double loss;                    /* from 0 to 1 */
    double least_delay, most_delay; /* each way, in seconds */
    uint64_t seed;
} itg_pretend_def;

itg_pretend_network *itg_pretend_new(itg_pretend_def def);
/* Close its transports first. */
void itg_pretend_free(itg_pretend_network *network);

/* The first is the host's, and each later one dials that. There are ITG_MAX_PEERS at most. */
itg_transport *itg_pretend_plug_in(itg_pretend_network *network);
/* From now on nothing reaches it or leaves it, and nobody is told. */
void itg_pretend_unplug(itg_transport *transport);
/* Moves its clock on, and returns the time. */
double itg_pretend_pass(itg_pretend_network *network, double seconds);

/* What a guest has sent and been sent, lost or not, with the headers that IP, UDP and ENet would add. */
typedef struct {
    int64_t up, down;
} itg_traffic;

itg_traffic itg_pretend_traffic(const itg_transport *guest);
