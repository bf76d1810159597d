#include "support/relay.h"

#include "device/platform/platform.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {htonl(0x7f000001)}};
}

test_relay test_relay_open(uint64_t seed) {
    test_relay relay = {socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), .random = {seed}};
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    require(relay.socket >= 0 && bind(relay.socket, (struct sockaddr *)&address, size) == 0);
    require(getsockname(relay.socket, (struct sockaddr *)&address, &size) == 0);
    relay.port = ntohs(address.sin_port);
    return relay;
}

void test_relay_close(test_relay *relay) {
    close(relay->socket);
    itg_array_free(&relay->delayed);
    itg_array_free(&relay->overheard);
}

static void send_to(const test_relay *relay, struct sockaddr_in address, const void *data, size_t size) {
    if (address.sin_port)
        sendto(relay->socket, data, size, 0, (struct sockaddr *)&address, sizeof address);
}

void test_relay_inject(test_relay *relay, const void *data, size_t size) {
    send_to(relay, loopback(relay->host_port), data, size);
}

static bool take_in(test_relay *relay) {
    test_datagram datagram = {itg_clock() + itg_random_range(&relay->random, 0.03f, 0.07f)};
    struct sockaddr_in from = {0};
    datagram.size = (int)recvfrom(relay->socket, datagram.data, sizeof datagram.data, 0, (struct sockaddr *)&from,
                                  &(socklen_t){sizeof from});
    if (datagram.size < 0)
        return false;

    datagram.to_host = ntohs(from.sin_port) != relay->host_port;
    if (datagram.to_host)
        relay->guest = from;
    itg_append(&relay->overheard, datagram.data, (size_t)datagram.size);
    if (itg_random_below(&relay->random, 10) == 0)
        relay->dropped++;
    else
        itg_push(&relay->delayed, datagram);
    return true;
}

void test_relay_pump(test_relay *relay) {
    while (take_in(relay)) {
    }
    int kept = 0;
    itg_each (datagram, &relay->delayed) {
        if (datagram->due > itg_clock())
            relay->delayed.items[kept++] = *datagram;
        else
            send_to(relay, datagram->to_host ? loopback(relay->host_port) : relay->guest, datagram->data,
                    (size_t)datagram->size);
    }
    relay->delayed.count = kept;
}
