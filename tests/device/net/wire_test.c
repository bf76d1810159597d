#include "support/engine.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "device/net/service.h"
#include "device/net/wire.h"

enum { MOVE, LOOK };

static itg_wire_limits limits_of(bool host) {
    itg_path folder = test_game();
    test_write(folder.text, "game.json",
               "{\"format\": 1, \"actions\": {\"move\": [\"key:a\"], \"look\": [\"mouse:x\"]}}");
    itg_engine *engine = test_engine(folder.text);
    itg_wire_limits limits = itg_wire_limits_of(engine->world, host);
    itg_engine_close(engine);
    return limits;
}

static itg_input rounded(itg_input input, bool host) {
    itg_wire_limits limits = limits_of(host);
    itg_wire_input wire = itg_wire_from_input(&input, &limits);
    return itg_wire_to_input(&wire);
}

TEST(only_the_mouse_passes_one_and_only_the_host_has_a_view) {
    itg_input input = {{{{[MOVE] = 7, [LOOK] = -7.5f, [30] = 1}, {INFINITY, NAN}, "\xff"}},
                       .view_size = {640, 480},
                       .signals = ITG_DEACTIVATED | 16};
    itg_input guest = rounded(input, false), host = rounded(input, true);
    assert_near(guest.players[0].actions[MOVE], 1, 0);
    assert_near(guest.players[0].actions[LOOK], -7.5, 0);
    assert_near(guest.players[0].actions[30], 0, 0);
    assert_near(guest.players[0].pointer.x, 65536, 0);
    assert_near(guest.players[0].pointer.y, 0, 0);
    assert_string_equal(guest.players[0].text, "");
    assert_near(guest.view_size.x, 0, 0);
    assert_int_equal(guest.signals, 0);
    assert_near(host.view_size.x, 640, 0);
    assert_int_equal(host.signals, 16);
}

TEST(every_change_arrives_exactly_and_none_that_is_cut_short) {
    itg_wire_limits limits = limits_of(true);
    itg_random random = {1};
    itg_wire_input sent = {0}, received = {0};
    itg_buffer bytes = {0};
    for (int round = 0; round < 500; round++) {
        itg_wire_input before = sent;
        for (int word = 0; word < ITG_WIRE_WORDS; word++)
            if (itg_random_below(&random, 3) == 0)
                sent.words[word] = limits.words[word] / 4 * (itg_random_below(&random, 9) - 4);
        strncpy(sent.text, round % 3 ? "" : "fifteen bytesé", sizeof sent.text);

        bytes.count = 0;
        int changes = itg_wire_write(&bytes, &before, &sent);
        itg_reader cut = itg_reader_of(bytes.items, (size_t)itg_random_below(&random, bytes.count));
        assert_true(changes == 0 || !itg_wire_read(&cut, changes, &limits, &before));
        itg_reader whole = itg_reader_of(bytes.items, (size_t)bytes.count);
        assert_true(itg_wire_read(&whole, changes, &limits, &received));
        assert_memory_equal(&received, &sent, sizeof sent);
    }
    itg_array_free(&bytes);
}

TEST(whatever_is_read_keeps_to_the_limits) {
    itg_wire_limits limits = limits_of(false);
    itg_random random = {2};
    itg_wire_input wire = {0};
    int accepted = 0;
    for (int round = 0; round < 100000; round++) {
        uint64_t bytes[3] = {itg_random_bits(&random), itg_random_bits(&random), itg_random_bits(&random)};
        itg_reader reader = itg_reader_of(bytes, sizeof bytes);
        itg_wire_input next = wire;
        if (!itg_wire_read(&reader, 1 + round % 2, &limits, &next))
            continue;

        accepted++;
        wire = next;
        for (int word = 0; word < ITG_WIRE_WORDS; word++)
            require(abs(wire.words[word]) <= limits.words[word]);
        require(wire.text[sizeof wire.text - 1] == 0 && itg_is_utf8(wire.text, strlen(wire.text)));
    }
    assert_in_range(accepted, 1000, 50000);
}

TEST(addresses) {
    itg_address address;
    assert_true(itg_address_parse("attic:80", &address, NULL));
    assert_string_equal(address.host, "attic");
    assert_int_equal(address.port, 80);
    assert_true(itg_address_parse("127.0.0.1", &address, NULL));
    assert_int_equal(address.port, ITG_DEFAULT_PORT);

    const char *wrong[] = {"", ":80", "attic:", "attic:0", "attic:65536", "attic:8o", "::1"};
    for (int i = 0; i < ITG_COUNT(wrong); i++)
        assert_false(itg_address_parse(wrong[i], &address, NULL));
}
