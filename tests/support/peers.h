/* Network games within one process, on a pretend network that loses 10% and delays 30 to 70 ms each way. */
#pragma once

#include "core/input/monkey.h"
#include "device/net/pretend.h"
#include "device/net/session.h"
#include "support/replays.h"

#define TEST_RACE "tests/device/net/race"

typedef struct {
    itg_engine *engine;
    itg_transport *transport;
    itg_session *session; /* NULL once it has left */
    itg_rollback *rollback;
    itg_bindings bindings;
    itg_monkey monkey;
    double rate, owed; /* its clock's speed, and the part of a tick that it has yet to run */
    itg_buffer printed, news;
} test_peer;

/* The first peer is the host. */
typedef struct {
    itg_pretend_network *network;
    test_peer peers[8];
    int count;
    int64_t end; /* the tick at which they stop */
} test_party;

void test_party_open(test_party *party, int64_t end);
void test_party_close(test_party *party);
/* Fills in the transport and who is told. The folder is TEST_RACE unless given. */
test_peer *test_party_add(test_party *party, itg_session_def def);
/* A host and its guests, each played by a monkey, with the game begun. */
void test_party_start(test_party *party, int players, int64_t end);
/* Frames of a 60th of a second. */
void test_party_run(test_party *party, int frames);
/* Runs until all who are still there have finished. */
void test_party_finish(test_party *party);

void test_peer_leave(test_peer *peer);
itg_session_status test_peer_status(const test_peer *peer);
