#include "device/net/pretend.h"

#include "core/base/array.h"
#include "core/base/hash.h"

#include <math.h>

enum { HEADERS = 20 + 8 + 4 + 8 };

typedef struct {
    double due;
    itg_peer_event event;
    char data[ITG_LARGEST_PACKET];
} parcel;

typedef struct {
    itg_transport transport;
    itg_pretend_network *network;
    int index; /* zero for the host, to whom it is also a guest's number as a peer */
    bool unplugged;
    ITG_ARRAY(parcel) coming;
    parcel polled;
    double last_reliable[ITG_MAX_PEERS];
    itg_traffic traffic;
} end;

struct itg_pretend_network {
    itg_pretend_def def;
    itg_random random;
    double now;
    end ends[ITG_MAX_PEERS];
    int count;
};

static void carry(end *from, end *to, itg_peer_event event, bool reliable) {
    itg_pretend_network *network = from->network;
    itg_pretend_def def = network->def;
    parcel sent = {network->now + itg_random_range(&network->random, (float)def.least_delay, (float)def.most_delay),
                   event};
    *(from->index ? &from->traffic.up : &to->traffic.down) += (int64_t)event.size + HEADERS;

    bool lost = itg_random_unit(&network->random) < def.loss;
    if ((lost && !reliable) || from->unplugged || to->unplugged || event.size > sizeof sent.data)
        return;
    if (reliable) {
        sent.due = fmax(sent.due + (lost ? 3 * def.most_delay : 0), to->last_reliable[from->index]);
        to->last_reliable[from->index] = sent.due;
    }
    sent.event.peer = from->index;
    if (event.size > 0)
        memcpy(sent.data, event.data, event.size);
    itg_push(&to->coming, sent);
}

static bool poll_end(itg_transport *transport, itg_peer_event *event) {
    end *self = (end *)transport;
    for (int i = 0; i < self->coming.count; i++)
        if (self->coming.items[i].due <= self->network->now) {
            self->polled = self->coming.items[i];
            itg_remove(&self->coming, i);
            *event = self->polled.event;
            event->data = self->polled.data;
            return true;
        }
    return false;
}

static void send_packet(itg_transport *transport, int peer, const void *data, size_t size, bool reliable) {
    end *self = (end *)transport;
    carry(self, &self->network->ends[peer], (itg_peer_event){ITG_PEER_SENT, .data = data, .size = size}, reliable);
}

static void announce(end *one, end *other, itg_peer_event_kind kind) {
    carry(one, other, (itg_peer_event){kind}, true);
    carry(other, one, (itg_peer_event){kind}, true);
}

static void hang_up(itg_transport *transport, int peer) {
    end *self = (end *)transport;
    announce(self, &self->network->ends[peer], ITG_PEER_GONE);
}

static void flush(itg_transport *transport, double seconds) {
    (void)transport, (void)seconds;
}

static void close_end(itg_transport *transport) {
    end *self = (end *)transport;
    for (int peer = 0; peer < self->network->count; peer++)
        if ((peer == 0) != (self->index == 0))
            hang_up(transport, peer);
    self->unplugged = true;
    itg_array_free(&self->coming);
}

itg_pretend_network *itg_pretend_new(itg_pretend_def def) {
    itg_pretend_network *network = itg_new(itg_pretend_network);
    network->def = def;
    network->random.state = def.seed;
    return network;
}

void itg_pretend_free(itg_pretend_network *network) {
    itg_free(network);
}

itg_transport *itg_pretend_plug_in(itg_pretend_network *network) {
    assert(network->count < ITG_MAX_PEERS);
    end *self = &network->ends[network->count];
    *self = (end){{poll_end, send_packet, hang_up, flush, close_end}, network, network->count++};
    if (self->index > 0)
        announce(self, network->ends, ITG_PEER_ARRIVED);
    return &self->transport;
}

void itg_pretend_unplug(itg_transport *transport) {
    ((end *)transport)->unplugged = true;
}

double itg_pretend_pass(itg_pretend_network *network, double seconds) {
    return network->now += seconds;
}

itg_traffic itg_pretend_traffic(const itg_transport *guest) {
    return ((const end *)guest)->traffic;
}
