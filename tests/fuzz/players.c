/* What players bring: save slots, and each other's packets. */
#include "fuzz/fuzz.h"

#include "device/net/pretend.h"
#include "device/net/session.h"
#include "runtime/api/standard.h"
#include "sim/game/engine.h"
#include "sim/game/restart.h"
#include "sim/game/saves.h"

#include <stdlib.h>

static const char keeper[] =
    "return { start = function(self)\n"
    "    self.kept = { 1, 2.5, 'a\\0', at = itg.vec(1, 2), node = self.node }\n"
    "    itg.state.bag = itg.state.bag or { keys = 3, [4] = true, color = itg.color(1, 0, 0) }\n"
    "    itg.state.bag.bag = itg.state.bag\n"
    "    itg.progress.grant('wings')\n"
    "end }";

static const char sector[] =
    "{\"format\": 1, \"rooms\": {\"main\": {}}, \"nodes\": {"
    "\"0000000000000001\": {\"name\": \"player\", \"player\": {}, \"mover\": {}, \"box_collider\": {}},"
    "\"0000000000000002\": {\"persistent\": {}, \"body\": {}, \"script\": {\"file\": \"keeper.lua\"}},"
    "\"0000000000000003\": {\"pickup\": {\"ability\": \"dash\"}},"
    "\"0000000000000004\": {\"room\": {\"size\": [9, 9, 0]}}}}";

static void write_game(const char *folder) {
    fuzz_write(folder, "keeper.lua", (itg_bytes){keeper, strlen(keeper)});
    fuzz_write(folder, "levels/main/sectors/main.json", (itg_bytes){sector, strlen(sector)});
}

static itg_engine *open_game(const char *folder) {
    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry()}, NULL);
    if (!engine)
        abort();
    return engine;
}

/* ---- Slots ---- */

static void seed_save(const char *folder, fuzz_inputs *seeds) {
    itg_error error;
    write_game(folder);
    itg_engine *engine = open_game(folder);
    for (int tick = 0; tick < 4; tick++) {
        if (tick == 3)
            itg_save_game(engine->world, "slot", &error);
        itg_game_tick(engine->game, NULL, &error);
    }

    /* A slot with no checksum is taken on trust, as one edited by hand. */
    itg_buffer text = {0};
    itg_each (message, itg_world_outbox(engine->world)) {
        json_t *slot =
            message->name == itg_name("save") ? json_loads(itg_text(engine->world, message->text), 0, NULL) : NULL;
        json_object_del(slot, "checksum");
        if (slot)
            itg_json_print_file(&text, slot, 3);
        json_decref(slot);
    }
    itg_push(seeds, text);
    itg_engine_close(engine);
}

static bool answer(void *context, const char *name, itg_buffer *out) {
    const itg_bytes *slot = context;
    if (strcmp(name, "slot/slot") != 0)
        return false;
    itg_append(out, slot->data, slot->size);
    return true;
}

static bool run_save(const char *folder, itg_bytes input) {
    itg_error error;
    itg_engine *engine = open_game(folder);
    itg_game_set_facts(engine->game, (itg_fact_source){answer, &input});
    bool loaded = itg_load_game(engine->world, "slot", &error) == ITG_LOADED;
    for (int tick = 0; tick < 3; tick++) {
        if (tick == 2)
            itg_save_game(engine->world, "again", &error);
        itg_game_tick(engine->game, NULL, &error);
    }
    itg_engine_close(engine);
    return loaded;
}

const fuzz_target fuzz_save = {"save", seed_save, run_save};

/* ---- Packets ---- */

/* A host and a guest play, and the input is laid over the bytes that they send: it begins with who sends them, and
 * from which packet on. So it meets the other side in every state, with a sound packet to spoil. */
enum { FRAMES = 30 };

typedef struct {
    itg_transport transport; /* the session's, which passes all on to `real` */
    itg_transport *real;
    itg_engine *engine;
    itg_session *session;
    itg_rollback *rollback;
    itg_reader overlay;
    int sound_packets;
    itg_buffer *sent; /* or NULL */
} peer;

static bool pass_poll(itg_transport *transport, itg_peer_event *event) {
    return ((peer *)transport)->real->poll(((peer *)transport)->real, event);
}

static void pass_hang_up(itg_transport *transport, int other) {
    ((peer *)transport)->real->hang_up(((peer *)transport)->real, other);
}

static void pass_flush(itg_transport *transport, double seconds) {
    ((peer *)transport)->real->flush(((peer *)transport)->real, seconds);
}

static void pass_close(itg_transport *transport) {
    ((peer *)transport)->real->close(((peer *)transport)->real);
}

/* In the overlay, each packet is a byte of length and then its bytes. */
static void spoil_and_send(itg_transport *transport, int other, const void *data, size_t size, bool reliable) {
    peer *sender = (peer *)transport;
    uint8_t length = size < UINT8_MAX ? (uint8_t)size : 0;
    bool replaced = sender->sound_packets-- <= 0;
    if (replaced && sender->sent) {
        itg_append(sender->sent, &length, 1);
        itg_append(sender->sent, data, length);
    }

    const void *spoilt = replaced && itg_read(&sender->overlay, &length, 1) ? itg_take(&sender->overlay, length) : NULL;
    sender->real->send(sender->real, other, spoilt && length ? spoilt : data, spoilt && length ? length : size,
                       reliable);
}

static void drop_messages(void *context) {
    itg_world_outbox(((peer *)context)->engine->world)->count = 0;
}

static void drop_news(void *context, const char *news) {
    (void)context;
    (void)news;
}

static void take_turn(peer *p, double now, int frame) {
    itg_error error;
    itg_session_receive(p->session, now);
    itg_session_status status = itg_session_status_of(p->session);
    if (status.phase == ITG_SESSION_READY &&
        itg_game_restart(p->engine->game, p->engine->document, status.game, &error)) {
        p->rollback =
            itg_rollback_new(p->engine->game, (itg_rollback_def){status.players, status.leading, drop_messages, p});
        itg_session_begin(p->session, p->rollback, p->engine->world);
    }
    if (p->rollback && itg_rollback_settle(p->rollback, &error) && itg_rollback_can_advance(p->rollback)) {
        if (itg_session_wants_input(p->session))
            itg_session_give(p->session, &(itg_input){{{{(float)(frame % 3) / 2}, {(float)frame, 1}, "a"}}});
        itg_rollback_advance(p->rollback);
    }
    itg_session_send(p->session, 0);
}

static bool play_together(const char *folder, itg_bytes input, itg_buffer *sent) {
    itg_reader reader = itg_reader_of(input.data, input.size);
    uint8_t head[2];
    itg_read(&reader, head, sizeof head);

    peer peers[2];
    itg_pretend_network *network = itg_pretend_new((itg_pretend_def){0});
    for (int i = 0; i < 2; i++) {
        peers[i] = (peer){{pass_poll, spoil_and_send, pass_hang_up, pass_flush, pass_close},
                          itg_pretend_plug_in(network),
                          open_game(folder),
                          .overlay = reader,
                          .sound_packets = i == head[0] % 2 ? head[1] % 8 : INT32_MAX,
                          .sent = sent};
        itg_session_def def = {&peers[i].transport, i == 0 ? 2 : 0, .folder = folder, .tell = drop_news};
        peers[i].session = itg_session_new(def, NULL);
    }
    for (int frame = 0; frame < 2 * FRAMES; frame++)
        take_turn(&peers[frame % 2], itg_pretend_pass(network, 1.0 / 120), frame);

    bool played = true;
    for (int i = 0; i < 2; i++) {
        played &= peers[i].rollback && itg_rollback_progress_of(peers[i].rollback).settled > FRAMES / 3;
        itg_session_free(peers[i].session);
        itg_rollback_free(peers[i].rollback);
        itg_engine_close(peers[i].engine);
    }
    itg_pretend_free(network);
    return played;
}

static void seed_packets(const char *folder, fuzz_inputs *seeds) {
    write_game(folder);
    for (int i = 0; i < 4; i++) {
        itg_buffer sent = {0};
        const uint8_t head[2] = {i % 2, i < 2 ? 4 : 0};
        itg_append(&sent, head, sizeof head);
        play_together(folder, (itg_bytes){head, sizeof head}, &sent);
        itg_push(seeds, sent);
    }
}

static bool run_packets(const char *folder, itg_bytes input) {
    return play_together(folder, input, NULL);
}

const fuzz_target fuzz_packets = {"packets", seed_packets, run_packets};
