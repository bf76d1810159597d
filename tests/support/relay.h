/* A bad line on the loopback interface: it passes datagrams between one guest and a host, dropping a tenth of them and
 * delaying the rest by 30 to 70 ms, each way. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/hash.h"

#include <netinet/in.h>

typedef struct {
    double due;
    bool to_host;
    int size;
    char data[1500];
} test_datagram;

typedef struct {
    int socket, port; /* the guest dials this port */
    int host_port;    /* until it is set, nobody is there */
    struct sockaddr_in guest;
    itg_random random;
    ITG_ARRAY(test_datagram) delayed;
    int dropped;
    itg_buffer overheard; /* all that has come, either way */
} test_relay;

test_relay test_relay_open(uint64_t seed);
void test_relay_close(test_relay *relay);
/* Takes in what has come, and passes on what is due. It never waits. */
void test_relay_pump(test_relay *relay);
/* Sends a datagram straight to the host, as the guest's own would come. */
void test_relay_inject(test_relay *relay, const void *data, size_t size);
