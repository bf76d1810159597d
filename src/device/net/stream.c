/* What players tell each other as they play. A message of the stream begins with a byte that has a player in its two
 * lowest bits. Above them is the count of changes in that player's next input, or one of the kinds below. */
#include "device/net/state.h"

enum { DEPARTURE = 62, HASH = 63 };

_Static_assert(ITG_MAX_WIRE_CHANGES + 1 <= DEPARTURE && ITG_MAX_PLAYERS <= 4, "a message's head is one byte");

static uint8_t head_of(int kind, int player) {
    return (uint8_t)(kind << 2 | player);
}

/* To everyone but the player whom it is about. */
static void broadcast(itg_session *session, int player, const void *message, size_t size) {
    each_link (link, session)
        if (link->stage == ITG_ADMITTED && link->player != player)
            itg_append(&link->unacknowledged, message, size);
}

static void broadcast_packet(itg_session *session, int player) {
    broadcast(session, player, session->packet.items, (size_t)session->packet.count);
}

static const itg_wire_limits *limits_of(const itg_session *session, int player) {
    return player == 0 ? &session->host_limits : &session->guest_limits;
}

static void keep_hash(itg_recent_hashes *hashes, itg_settled_hash hash) {
    hashes->items[hashes->next] = hash;
    hashes->next = (hashes->next + 1) % ITG_KEPT_HASHES;
}

/* ---- Out ---- */

void itg_stream_idle_start(itg_session *session) {
    for (int tick = 0; tick < ITG_INPUT_DELAY; tick++)
        itg_session_give(session, &(itg_input){0});
}

bool itg_session_wants_input(const itg_session *session) {
    return itg_rollback_given(session->rollback, session->status.player) <=
           itg_rollback_progress_of(session->rollback).now + ITG_INPUT_DELAY;
}

void itg_session_give(itg_session *session, const itg_input *input) {
    int player = session->status.player;
    itg_wire_input wire = itg_wire_from_input(input, limits_of(session, session->status.leading ? 0 : player));
    itg_input rounded = itg_wire_to_input(&wire);
    itg_rollback_give(session->rollback, player, &rounded);

    itg_buffer *message = &session->packet;
    itg_set_count(message, 1);
    int changes = itg_wire_write(message, &session->latest[player], &wire);
    message->items[0] = (char)head_of(changes, player);
    session->latest[player] = wire;
    broadcast_packet(session, player);
}

void itg_stream_departure(itg_session *session, int player) {
    itg_rollback_drop(session->rollback, player);
    broadcast(session, player, &(uint8_t){head_of(DEPARTURE, player)}, 1);
}

static void share_fact(itg_session *session, const itg_shared_fact *fact) {
    itg_buffer *letter = itg_begin_letter(session, ITG_FACT);
    itg_pack_short(letter, (uint64_t)fact->tick);
    itg_pack(letter, fact->missing, 1);
    itg_append(letter, fact->name, strlen(fact->name) + 1);
    itg_append(letter, fact->answer.data, fact->answer.size);
    session->facts++;
    each_link (link, session)
        if (link->stage == ITG_ADMITTED)
            itg_send_letter(session, link);
}

void itg_share_results(itg_session *session) {
    for (itg_shared_fact fact; itg_rollback_take_fact(session->rollback, &fact);)
        share_fact(session, &fact);

    for (itg_settled_hash hash; itg_rollback_take_hash(session->rollback, &hash);) {
        keep_hash(&session->hashes, hash);
        session->packet.count = 0;
        itg_pack(&session->packet, head_of(HASH, session->status.player), 1);
        itg_pack_short(&session->packet, (uint64_t)hash.tick);
        itg_pack(&session->packet, hash.hash, 8);
        broadcast_packet(session, session->status.player);
    }
}

/* ---- In ---- */

static bool read_input(itg_session *session, int player, int changes, itg_reader *reader) {
    itg_wire_input wire = session->latest[player];
    if (changes > ITG_MAX_WIRE_CHANGES || !itg_wire_read(reader, changes, limits_of(session, player), &wire))
        return false;

    itg_input input = itg_wire_to_input(&wire);
    if (!itg_rollback_give(session->rollback, player, &input))
        return false;
    session->latest[player] = wire;
    return true;
}

static bool read_hash(itg_peer_link *link, itg_reader *reader) {
    itg_settled_hash hash = {(int64_t)(itg_unpack_short(reader) & INT64_MAX)};
    hash.hash = itg_unpack(reader, 8);
    if (!reader->failed)
        keep_hash(&link->hashes, hash);
    return !reader->failed;
}

static bool read_departure(itg_session *session, int player) {
    if (session->hosting || player == 0 || !itg_rollback_is_playing(session->rollback, player))
        return false;

    itg_rollback_drop(session->rollback, player);
    if (itg_rollback_given(session->rollback, player) < itg_rollback_progress_of(session->rollback).end)
        itg_tell_players(session, "Player %d has left.", player + 1);
    return true;
}

/* A guest speaks for itself alone, and the host for anyone but the guest that it speaks to. */
static bool read_message(itg_session *session, itg_peer_link *link, itg_reader *reader) {
    const char *start = reader->at;
    int head = (int)itg_unpack(reader, 1), player = head & 3, kind = head >> 2;
    if (reader->failed || (session->hosting ? player != link->player : player == session->status.player))
        return false;

    if (kind == HASH)
        return read_hash(link, reader);
    if (kind == DEPARTURE)
        return read_departure(session, player);
    if (!read_input(session, player, kind, reader))
        return false;
    if (session->hosting)
        broadcast(session, player, start, (size_t)(reader->at - start));
    return true;
}

void itg_read_stream(itg_session *session, itg_peer_link *link, itg_reader reader) {
    for (const char *start = reader.at; read_message(session, link, &reader); start = reader.at)
        link->received += reader.at - start;
}

void itg_read_fact(itg_session *session, itg_peer_link *link, itg_reader *reader) {
    itg_shared_fact fact = {.tick = (int64_t)(itg_unpack_short(reader) & INT64_MAX)};
    fact.missing = itg_unpack(reader, 1) != 0;
    fact.name = reader->failed ? NULL : itg_take(reader, strlen(reader->at) + 1); /* a letter ends in a NUL */
    fact.answer = (itg_bytes){reader->at, (size_t)(reader->end - reader->at)};
    if (!fact.name || !itg_rollback_learn_fact(session->rollback, fact)) {
        itg_dismiss(session, link, "has sent something that makes no sense");
        return;
    }
    if (++session->facts >= link->pulse.facts)
        itg_rollback_vouch(session->rollback, link->pulse.vouched);
}
