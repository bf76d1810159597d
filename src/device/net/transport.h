/* Packets between this machine and its peers. ENet carries them on Linux; other targets have no transport yet. */
#pragma once

#include "integral/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    ITG_MAX_PEERS = 32,        /* players, and strangers who have not yet been turned away */
    ITG_LARGEST_PACKET = 1200, /* a transport drops any that is larger */
};

typedef enum { ITG_PEER_ARRIVED, ITG_PEER_SENT, ITG_PEER_GONE } itg_peer_event_kind;

typedef struct {
    itg_peer_event_kind kind;
    int peer;         /* from 0, below ITG_MAX_PEERS; used again once it has gone */
    const void *data; /* good until the next poll */
    size_t size;
} itg_peer_event;

typedef struct itg_transport itg_transport;

struct itg_transport {
    /* False if nothing more has happened. It never waits. */
    bool (*poll)(itg_transport *transport, itg_peer_event *event);
    /* Reliable packets come in order. The others may come in any, or never. */
    void (*send)(itg_transport *transport, int peer, const void *data, size_t size, bool reliable);
    /* Once its reliable packets have reached it. ITG_PEER_GONE follows. */
    void (*hang_up)(itg_transport *transport, int peer);
    /* Sends what is queued, and then waits up to so long for a packet. */
    void (*flush)(itg_transport *transport, double seconds);
    /* Hangs up on everyone, which may take two seconds, and frees the transport. */
    void (*close)(itg_transport *transport);
    int port; /* the one that it listens on, or zero */
};

bool itg_transport_available(void);
/* `address` is NULL for all of this machine's. Port 0 is any that is free. */
itg_transport *itg_transport_listen(const char *address, int port, itg_error *error);
/* Keeps trying until the host answers. It takes no other peer. */
itg_transport *itg_transport_dial(const char *host, int port, itg_error *error);
