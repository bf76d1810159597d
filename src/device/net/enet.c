/* The transport over ENet: UDP and IPv4. */
#include "core/base/memory.h"
#include "device/net/target.h"
#include "device/net/transport.h"

#if ITG_HAS_NETWORK
#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    MOST_WAITING_BYTES = 256 << 10,
    MOST_PEERS_AT_ONE_ADDRESS = ITG_MAX_PEERS / 2,
    MOST_BAD_DATAGRAMS = 256, /* in one poll */
    REDIAL_MS = 1500,
    SILENCE_MS = 15000, /* longer than a session's patience, so that it is the one to judge */
    FAREWELL_MS = 2000,
};

typedef struct {
    itg_transport transport;
    ENetHost *host;
    ENetPacket *packet; /* the one that was last polled */
    bool dialling;
    ENetAddress far_end;
    enet_uint32 dialled_at;
} enet_transport;

/* ENet's own retries grow ever rarer, which would leave a joiner asleep when its host comes. */
static void dial(enet_transport *self) {
    enet_peer_reset(self->host->peers);
    enet_host_connect(self->host, &self->far_end, 1, 0);
    self->dialled_at = enet_time_get();
}

/* ENet would throw away input when the delay wavers, just when it is needed most. */
static void greet(ENetPeer *peer) {
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, SILENCE_MS, SILENCE_MS);
}

static bool next_event(enet_transport *self, ENetEvent *event, enet_uint32 wait) {
    enet_packet_destroy(self->packet);
    self->packet = NULL;

    /* A datagram that is too large is an error to ENet, which must not keep the good ones behind it waiting. */
    int result = -1;
    for (int tries = 0; result < 0 && tries < MOST_BAD_DATAGRAMS; tries++)
        result = enet_host_service(self->host, event, wait);
    if (result > 0 && event->type == ENET_EVENT_TYPE_RECEIVE)
        self->packet = event->packet;
    return result > 0;
}

static bool poll_peers(itg_transport *transport, itg_peer_event *out) {
    enet_transport *self = (enet_transport *)transport;
    ENetEvent event;
    if (!next_event(self, &event, 0)) {
        if (self->dialling && enet_time_get() - self->dialled_at > REDIAL_MS)
            dial(self);
        return false;
    }

    *out = (itg_peer_event){ITG_PEER_GONE, (int)(event.peer - self->host->peers)};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        out->kind = ITG_PEER_ARRIVED;
        self->dialling = false;
        greet(event.peer);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        *out = (itg_peer_event){ITG_PEER_SENT, out->peer, event.packet->data, event.packet->dataLength};
    }
    return !self->dialling;
}

static void send_packet(itg_transport *transport, int peer, const void *data, size_t size, bool reliable) {
    enet_uint32 flags =
        reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = enet_packet_create(data, size, flags);
    if (packet && enet_peer_send(&((enet_transport *)transport)->host->peers[peer], 0, packet) != 0)
        enet_packet_destroy(packet);
}

static void hang_up(itg_transport *transport, int peer) {
    enet_peer_disconnect_later(&((enet_transport *)transport)->host->peers[peer], 0);
}

static void flush(itg_transport *transport, double seconds) {
    ENetHost *host = ((enet_transport *)transport)->host;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_host_flush(host);
    if (seconds > 0)
        enet_socket_wait(host->socket, &condition, (enet_uint32)(seconds * 1000));
}

static bool hang_up_on_all(enet_transport *self) {
    bool all_gone = true;
    for (ENetPeer *peer = self->host->peers; peer < self->host->peers + self->host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_CONNECTED)
            enet_peer_disconnect_later(peer, 0);
        all_gone &= peer->state < ENET_PEER_STATE_CONNECTED;
    }
    return all_gone;
}

static void close_transport(itg_transport *transport) {
    enet_transport *self = (enet_transport *)transport;
    ENetEvent event;
    for (enet_uint32 began = enet_time_get(); !hang_up_on_all(self) && enet_time_get() - began < FAREWELL_MS;)
        next_event(self, &event, 10);

    enet_packet_destroy(self->packet);
    enet_host_destroy(self->host);
    itg_free(self);
}

static enet_transport *open_transport(const ENetAddress *address, size_t peers) {
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(address, peers, 1, 0, 0) : NULL;
    if (!host)
        return NULL;

    host->maximumPacketSize = ITG_LARGEST_PACKET;
    host->maximumWaitingData = MOST_WAITING_BYTES;
    host->duplicatePeers = MOST_PEERS_AT_ONE_ADDRESS;
    enet_transport *self = itg_new(enet_transport);
    self->transport = (itg_transport){poll_peers, send_packet, hang_up, flush, close_transport, host->address.port};
    self->host = host;
    return self;
}

static bool look_up(const char *name, ENetAddress *address, itg_error *error) {
    return enet_address_set_host(address, name) == 0 || itg_fail(error, "no IPv4 address is known for '%s'", name);
}

bool itg_transport_available(void) {
    return true;
}

itg_transport *itg_transport_listen(const char *address, int port, itg_error *error) {
    ENetAddress own = {ENET_HOST_ANY, (enet_uint16)port};
    if (address && !look_up(address, &own, error))
        return NULL;

    enet_transport *self = open_transport(&own, ITG_MAX_PEERS);
    if (!self)
        itg_error_set(error, "cannot listen on %s:%d: %s", address ? address : "0.0.0.0", port, strerror(errno));
    return self ? &self->transport : NULL;
}

itg_transport *itg_transport_dial(const char *host, int port, itg_error *error) {
    ENetAddress far_end = {.port = (enet_uint16)port};
    if (!look_up(host, &far_end, error))
        return NULL;

    enet_transport *self = open_transport(NULL, 1);
    if (!self) {
        itg_error_set(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    self->far_end = far_end;
    self->dialling = true;
    dial(self);
    return &self->transport;
}
#endif
