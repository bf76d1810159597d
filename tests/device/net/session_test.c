#include "support/peers.h"

#include "core/base/file.h"
#include "device/net/state.h"

#define NEWS(peer) itg_buffer_text(&(peer).news)
#define PRINTED(peer) itg_buffer_text(&(peer).printed)

static itg_rollback_progress progress_of(const test_peer *peer) {
    return itg_rollback_progress_of(peer->rollback);
}

static void assert_agree(const test_peer *one, const test_peer *other) {
    assert_int_equal(itg_game_now(one->engine->game), progress_of(one).end);
    assert_int_equal(test_hash(one->engine->world), test_hash(other->engine->world));
    assert_string_equal(PRINTED(*one), PRINTED(*other));
    assert_int_equal(test_peer_status(one).divergence, 0);
}

TEST(four_players_roll_back_across_sectors_and_agree_with_a_plain_replay) {
    test_party party;
    test_party_start(&party, 4, 250);
    test_party_finish(&party);
    for (int player = 0; player < 4; player++) {
        assert_int_equal(test_peer_status(&party.peers[player]).player, player);
        assert_in_range(progress_of(&party.peers[player]).rollbacks, 20, 300);
        assert_agree(&party.peers[player], &party.peers[0]);
    }
    assert_contains(PRINTED(party.peers[0]), "playing 1234");
    assert_contains(PRINTED(party.peers[0]), "player 4 jumps");
    assert_contains(PRINTED(party.peers[0]), "enters second");
    test_replays_alike(party.peers[3].engine);
    test_party_close(&party);
}

TEST(the_others_play_on_when_a_guest_leaves_or_falls_silent) {
    test_party party;
    test_party_start(&party, 4, 160);
    test_peer_leave(&party.peers[1]);
    test_party_run(&party, 40);
    itg_pretend_unplug(party.peers[3].transport);
    test_party_finish(&party);

    assert_agree(&party.peers[2], &party.peers[0]);
    assert_contains(PRINTED(party.peers[2]), "playing 1-34");
    assert_contains(PRINTED(party.peers[2]), "playing 1-3-");
    assert_contains(NEWS(party.peers[0]), "Player 2 has left.\nPlayer 4 has stopped answering.");
    assert_contains(NEWS(party.peers[3]), "The host has stopped answering");
    assert_contains(PRINTED(party.peers[3]), "playing 1--4");
    test_party_close(&party);
}

TEST(guests_play_on_alone_when_the_host_leaves) {
    test_party party;
    test_party_start(&party, 3, 120);
    test_peer_leave(&party.peers[0]);
    test_party_finish(&party);
    assert_contains(NEWS(party.peers[2]), "The host has left");
    assert_contains(PRINTED(party.peers[2]), "playing 1-3-");
    assert_int_equal(itg_game_now(party.peers[2].engine->game), 120);
    test_replays_alike(party.peers[2].engine);
    test_party_close(&party);
}

TEST(a_world_that_differs_is_noticed_by_both_within_a_second) {
    test_party party;
    test_party_start(&party, 2, 150);
    itg_world *world = party.peers[1].engine->world;
    int64_t from = progress_of(&party.peers[1]).settled;
    for (int frame = 0; frame < 30; frame++) { /* a rollback would undo a single write */
        itg_world_random(world);
        test_party_run(&party, 1);
    }
    test_party_finish(&party);
    for (int player = 0; player < 2; player++) {
        assert_in_range(test_peer_status(&party.peers[player]).divergence, from, from + 60);
        assert_contains(NEWS(party.peers[player]), "has diverged");
    }
    test_party_close(&party);
}

TEST(whoever_runs_fast_gives_way) {
    for (int fast = 0; fast < 2; fast++) {
        test_party party;
        test_party_start(&party, 2, 1000);
        party.peers[fast].rate = 1.04;
        test_party_run(&party, 400);
        assert_near(progress_of(&party.peers[fast]).now, progress_of(&party.peers[!fast]).now, 4);
        assert_near(test_peer_status(&party.peers[!fast]).speed, 1, 0);
        test_party_close(&party);
    }
}

/* ---- Getting in ---- */

static void assert_refused(test_party *party, itg_session_def def, const char *why) {
    test_peer *guest = test_party_add(party, def);
    test_party_run(party, 90);
    assert_int_equal(test_peer_status(guest).phase, ITG_SESSION_REFUSED);
    assert_contains(test_peer_status(guest).refusal, why);
}

TEST(only_the_same_game_with_the_password_gets_in_and_only_before_the_start) {
    itg_path other = test_copy_game(TEST_RACE);
    test_write(other.text, "judge.lua", "return {}");
    test_write(other.text, "extra.txt", "more");
    test_write(other.text, "README.md", "no part of the game");
    require(itg_file_remove(itg_path_join(other.text, "levels/main/sectors/second.json").text, NULL));

    test_party party;
    test_party_open(&party, 10);
    json_t *parameters = test_json("{'mood': 'grim'}");
    test_party_add(&party, (itg_session_def){.players = 2, .password = "sesame", .game.parameters = parameters});
    json_decref(parameters);
    assert_refused(&party, (itg_session_def){0}, "the password is wrong");
    assert_refused(&party, (itg_session_def){.password = "sesame!", .folder = other.text}, "the password is wrong");
    assert_refused(&party, (itg_session_def){.password = "sesame", .folder = other.text},
                   "the host's:\n  judge.lua differs\n  levels/main/sectors/second.json is missing here\n"
                   "  extra.txt is not in the host's game");

    test_peer *guest = test_party_add(&party, (itg_session_def){.password = "sesame"});
    test_party_run(&party, 60);
    assert_refused(&party, (itg_session_def){.password = "sesame"}, "has begun");
    assert_agree(guest, &party.peers[0]);
    assert_string_equal(itg_parameter(guest->engine->world, "mood"), "grim");
    test_party_close(&party);
}

TEST(a_place_is_freed_by_one_who_leaves_before_the_start) {
    test_party party;
    test_party_open(&party, 10);
    test_party_add(&party, (itg_session_def){.players = 3});
    test_peer *early = test_party_add(&party, (itg_session_def){0});
    test_party_run(&party, 40);
    test_peer_leave(early);
    test_party_run(&party, 40);
    assert_int_equal(test_peer_status(&party.peers[0]).present, 1);

    test_peer *late = test_party_add(&party, (itg_session_def){0});
    test_party_run(&party, 40);
    test_peer_leave(&party.peers[0]);
    test_party_run(&party, 40);
    assert_string_equal(test_peer_status(late).refusal, "the host has left");
    test_party_close(&party);
}

TEST(a_joiner_waits_half_a_minute) {
    test_party party;
    test_party_open(&party, 10);
    itg_pretend_unplug(test_party_add(&party, (itg_session_def){.players = 2})->transport);
    test_peer *guest = test_party_add(&party, (itg_session_def){0});
    test_party_run(&party, 29 * 60);
    assert_int_equal(test_peer_status(guest).phase, ITG_SESSION_GATHERING);
    test_party_run(&party, 2 * 60);
    assert_contains(test_peer_status(guest).refusal, "no host answered");
    test_party_close(&party);
}

TEST(another_version_is_told_both) {
    test_party party;
    test_party_open(&party, 10);
    test_party_add(&party, (itg_session_def){.players = 2});
    itg_transport *joiner = itg_pretend_plug_in(party.network);
    test_party_run(&party, 30);
    char hello[64] = {ITG_LETTER_END, ITG_HELLO, ITG_PROTOCOL};
    snprintf(hello + 44, sizeof hello - 44, "9.9\033[2J");
    joiner->send(joiner, 0, hello, 44 + strlen(hello + 44), true);
    test_party_run(&party, 30);
    assert_contains(NEWS(party.peers[0]), "the host has engine version " ITG_VERSION ", and the joiner has 9.9?[2J");
    joiner->close(joiner);
    test_party_close(&party);
}

/* ---- Bad packets ---- */

static void send_noise(itg_transport *transport, int peer, itg_random *random, bool letters) {
    uint8_t packet[ITG_LARGEST_PACKET];
    int size = itg_random_below(random, itg_random_below(random, 4) ? 60 : ITG_LARGEST_PACKET);
    for (int i = 0; i < size; i++)
        packet[i] = (uint8_t)itg_random_below(random, i < 2 ? 8 : 256);
    packet[0] = letters ? packet[0] : ITG_BEAT;
    transport->send(transport, peer, packet, (size_t)size, false);
}

TEST(a_flood_of_noise_from_strangers_changes_nothing) {
    uint64_t hashes[2];
    for (int noisy = 0; noisy < 2; noisy++) {
        test_party party;
        itg_random random = {7};
        test_party_start(&party, 2, 120);
        for (int stranger = 0; noisy && stranger < 12; stranger++) {
            itg_transport *transport = itg_pretend_plug_in(party.network);
            test_party_run(&party, 5);
            for (int i = 0; i < 300; i++)
                send_noise(transport, 0, &random, true);
            transport->close(transport);
        }
        test_party_finish(&party);
        assert_agree(&party.peers[1], &party.peers[0]);
        hashes[noisy] = test_hash(party.peers[0].engine->world);
        test_party_close(&party);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(noise_from_a_guest_leaves_the_others_agreeing_and_noise_from_a_host_is_survived) {
    for (int from_host = 0; from_host < 2; from_host++) {
        test_party party;
        itg_random random = {8};
        test_party_start(&party, 3, 120);
        for (int i = 0; i < 2000; i++) {
            send_noise(party.peers[from_host ? 0 : 2].transport, from_host ? 2 : 0, &random, i > 1500);
            test_party_run(&party, i % 50 == 0);
        }
        test_party_finish(&party);
        assert_agree(&party.peers[1], &party.peers[0]);
        test_party_close(&party);
    }
}

/* Has the second guest add a message to its stream, and returns how far the host has then read beyond its start. */
static int64_t read_beyond(const uint8_t *message, size_t size) {
    test_party party;
    test_party_start(&party, 3, 100);
    itg_peer_link *link = party.peers[2].session->links;
    int64_t start = link->acknowledged + link->unacknowledged.count;
    itg_append(&link->unacknowledged, message, size);
    test_party_run(&party, 30);
    int64_t beyond = party.peers[0].session->links[2].received - start;

    test_party_finish(&party);
    assert_agree(&party.peers[1], &party.peers[0]);
    if (beyond == 0)
        assert_contains(NEWS(party.peers[0]), "Player 3 has kept the game waiting too long");
    test_party_close(&party);
    return beyond;
}

TEST(a_guest_speaks_only_for_its_own_player) {
    assert_true(read_beyond((uint8_t[10]){63 << 2 | 2, 1}, 10) > 0); /* a hash of its own */
    assert_int_equal(read_beyond((uint8_t[]){0}, 1), 0);             /* the host's input */
    assert_int_equal(read_beyond((uint8_t[]){1}, 1), 0);             /* the other guest's */
    assert_int_equal(read_beyond((uint8_t[]){62 << 2 | 1}, 1), 0);   /* that one's departure */
}
