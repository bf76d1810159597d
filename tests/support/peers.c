#include "support/peers.h"

#include "sim/game/restart.h"

void test_party_open(test_party *party, int64_t end) {
    *party = (test_party){itg_pretend_new((itg_pretend_def){0.1, 0.03, 0.07, 1}), .end = end};
}

void test_peer_leave(test_peer *peer) {
    itg_session_free(peer->session);
    peer->session = NULL;
}

void test_party_close(test_party *party) {
    for (test_peer *peer = party->peers; peer < party->peers + party->count; peer++) {
        test_peer_leave(peer);
        itg_rollback_free(peer->rollback);
        itg_engine_close(peer->engine);
        itg_array_free(&peer->printed);
        itg_array_free(&peer->news);
    }
    itg_pretend_free(party->network);
}

itg_session_status test_peer_status(const test_peer *peer) {
    return itg_session_status_of(peer->session);
}

static void hear(void *context, const char *news) {
    itg_append_format(&((test_peer *)context)->news, "%s\n", news);
}

static void deliver(void *context) {
    test_peer *peer = context;
    itg_outbox *outbox = itg_world_outbox(peer->engine->world);
    itg_each (message, outbox)
        if (message->name == itg_name("print"))
            itg_append_format(&peer->printed, "%s\n", itg_text(peer->engine->world, message->text));
    outbox->count = 0;
}

test_peer *test_party_add(test_party *party, itg_session_def def) {
    itg_error error;
    test_peer *peer = &party->peers[party->count++];
    def.folder = def.folder ? def.folder : TEST_RACE;
    *peer = (test_peer){test_engine(def.folder), itg_pretend_plug_in(party->network), .rate = 1};
    def.transport = peer->transport;
    def.tell = hear;
    def.context = peer;
    assert_ok(peer->session = itg_session_new(def, &error), error);

    const itg_world *world = peer->engine->world;
    itg_bindings_read(&peer->bindings,
                      itg_store_derive(itg_world_store(world), itg_world_settings(world)->actions, &itg_as_json, NULL),
                      NULL, "");
    peer->monkey = itg_monkey_new((uint64_t)party->count);
    return peer;
}

static void begin(test_peer *peer, itg_session_status status, int64_t end) {
    itg_error error;
    itg_engine *engine = peer->engine;
    status.game.census_interval = 20;
    assert_ok(itg_game_restart(engine->game, engine->document, status.game, &error), error);
    peer->rollback = itg_rollback_new(engine->game, (itg_rollback_def){status.players, status.leading, deliver, peer});
    itg_rollback_end_at(peer->rollback, end);
    itg_session_begin(peer->session, peer->rollback, engine->world);
}

static void play(test_peer *peer) {
    itg_error error;
    assert_ok(itg_rollback_settle(peer->rollback, &error), error);
    peer->owed += peer->rate * test_peer_status(peer).speed;
    for (; peer->owed >= 1; peer->owed--) {
        if (!itg_rollback_can_advance(peer->rollback))
            continue;
        if (itg_session_wants_input(peer->session)) {
            itg_input input = {{itg_monkey_next(&peer->monkey, &peer->bindings, itg_v2(1280, 720))}};
            if (itg_random_below(&peer->monkey.random, 40) == 0)
                strcpy(input.players[0].text, "é!");
            itg_session_give(peer->session, &input);
        }
        itg_rollback_advance(peer->rollback);
    }
}

void test_party_run(test_party *party, int frames) {
    for (; frames > 0; frames--) {
        double now = itg_pretend_pass(party->network, 1.0 / 60);
        for (test_peer *peer = party->peers; peer < party->peers + party->count; peer++) {
            if (!peer->session)
                continue;
            itg_session_receive(peer->session, now);
            if (test_peer_status(peer).phase == ITG_SESSION_READY)
                begin(peer, test_peer_status(peer), party->end);
            if (peer->rollback)
                play(peer);
            itg_session_send(peer->session, 0);
        }
    }
}

void test_party_start(test_party *party, int players, int64_t end) {
    test_party_open(party, end);
    for (int player = 0; player < players; player++) {
        test_party_add(party, (itg_session_def){.players = player == 0 ? players : 0});
        test_party_run(party, 40);
    }
    for (int player = 0; player < players; player++)
        require(party->peers[player].rollback);
}

static bool all_finished(const test_party *party) {
    for (const test_peer *peer = party->peers; peer < party->peers + party->count; peer++)
        if (peer->session && peer->rollback && !test_peer_status(peer).finished)
            return false;
    return true;
}

void test_party_finish(test_party *party) {
    for (int frames = 0; !all_finished(party); frames++) {
        require(frames < 6000);
        test_party_run(party, 1);
    }
}
