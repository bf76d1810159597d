/* A session's life, its links, and the sorting of what comes over them. */
#include "device/net/state.h"

#include <stdarg.h>

enum {
    MOST_EVENTS = 1024, /* in one call, so that no flood can hold up a frame */
    PACKETS_PER_SECOND = 1000,
    LONGEST_HELLO = 256,
};

#define LONGEST_STEP 0.25
#define SLOWEST 0.85

itg_session *itg_session_new(itg_session_def def, itg_error *error) {
    itg_session *session = itg_new(itg_session);
    session->def = def;
    session->hosting = def.players > 0;
    session->status = (itg_session_status){.players = def.players, .present = 1, .leading = session->hosting};
    session->password = itg_copy_text(def.password ? def.password : "");
    session->last_now = INFINITY;
    if (itg_open_lobby(session, error))
        return session;

    itg_session_free(session);
    return NULL;
}

static void clear_link(itg_peer_link *link) {
    itg_array_free(&link->letter);
    itg_array_free(&link->unacknowledged);
    *link = (itg_peer_link){0};
}

void itg_session_free(itg_session *session) {
    if (!session)
        return;

    if (session->rollback)
        itg_share_results(session);
    each_link (link, session) {
        if (link->stage == ITG_ADMITTED && session->rollback)
            itg_send_beat(session, link, true);
        clear_link(link);
    }
    session->def.transport->close(session->def.transport);

    itg_array_free(&session->packet);
    itg_array_free(&session->letter);
    itg_array_free(&session->manifest);
    json_decref(session->beginning);
    itg_free(session->password);
    itg_free(session);
}

void itg_session_begin(itg_session *session, itg_rollback *rollback, const itg_world *world) {
    assert(session->status.phase == ITG_SESSION_READY);
    session->status.phase = ITG_SESSION_PLAYING;
    session->rollback = rollback;
    session->host_limits = itg_wire_limits_of(world, true);
    session->guest_limits = itg_wire_limits_of(world, false);
    each_link (link, session)
        link->heard_at = link->stuck_since = session->clock;
    itg_stream_idle_start(session);
}

itg_session_status itg_session_status_of(const itg_session *session) {
    itg_session_status status = session->status;
    status.refusal = session->refusal.message;
    status.speed = 1;
    if (!session->rollback)
        return status;

    status.finished = itg_settled_by_everyone(session) >= itg_rollback_progress_of(session->rollback).end;
    status.present = 0;
    for (int player = 0; player < status.players; player++)
        status.present += itg_rollback_is_playing(session->rollback, player);

    /* Whoever is ahead does all the guessing, and so gives way: 2% for each tick beyond the first half. */
    each_link (link, session)
        if (link->stage == ITG_ADMITTED)
            status.speed = fmax(fmin(status.speed, 1 - 0.02 * (link->skew - 0.5)), SLOWEST);
    return status;
}

void itg_tell_players(itg_session *session, const char *format, ...) {
    char news[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);
    if (session->def.tell)
        session->def.tell(session->def.context, news);
}

/* ---- Sending ---- */

void itg_send_packet(itg_session *session, itg_peer_link *link, bool reliable) {
    itg_transport *transport = session->def.transport;
    transport->send(transport, (int)(link - session->links), session->packet.items, (size_t)session->packet.count,
                    reliable);
}

itg_buffer *itg_begin_letter(itg_session *session, itg_letter_kind kind) {
    session->letter.count = 0;
    itg_pack(&session->letter, kind, 1);
    return &session->letter;
}

void itg_send_letter(itg_session *session, itg_peer_link *link) {
    for (int at = 0, size; at < session->letter.count; at += size) {
        size = itg_mini(session->letter.count - at, ITG_LARGEST_PACKET - 1);
        session->packet.count = 0;
        itg_pack(&session->packet, at + size < session->letter.count ? ITG_LETTER_PIECE : ITG_LETTER_END, 1);
        itg_append(&session->packet, session->letter.items + at, (size_t)size);
        itg_send_packet(session, link, true);
    }
}

void itg_session_send(itg_session *session, double patience) {
    if (session->rollback) {
        itg_share_results(session);
        each_link (link, session)
            if (link->stage == ITG_ADMITTED)
                itg_tend_player(session, link, patience > 0);
    }
    session->def.transport->flush(session->def.transport, patience);
}

/* ---- Parting ---- */

/* The guests know only the host, and none of them has been asked to listen, so each goes on alone. */
static void lose_host(itg_session *session) {
    for (int player = 0; player < session->status.players; player++)
        if (player != session->status.player)
            itg_rollback_drop(session->rollback, player);
    itg_rollback_take_over(session->rollback);
    session->status.leading = true;
}

static void lose_player(itg_session *session, const itg_peer_link *link, const char *why) {
    if (link->pulse.settled < itg_rollback_progress_of(session->rollback).end) {
        if (session->hosting)
            itg_tell_players(session, "Player %d %s.", link->player + 1, why);
        else
            itg_tell_players(session, "The host %s. The game goes on here alone.", why);
    }
    if (session->hosting)
        itg_stream_departure(session, link->player);
    else
        lose_host(session);
}

void itg_dismiss(itg_session *session, itg_peer_link *link, const char *why) {
    if (link->stage == ITG_NO_LINK || link->stage == ITG_DISMISSED)
        return;

    bool admitted = link->stage == ITG_ADMITTED;
    if (admitted && session->rollback)
        itg_send_beat(session, link, true);
    session->def.transport->hang_up(session->def.transport, (int)(link - session->links));
    link->stage = ITG_DISMISSED;

    if (admitted && session->rollback)
        lose_player(session, link, why);
    else if (admitted || !session->hosting)
        itg_leave_lobby(session, why);
}

/* ---- Receiving ---- */

static void read_letter_piece(itg_session *session, itg_peer_link *link, itg_reader piece, bool last) {
    size_t size = (size_t)(piece.end - piece.at);
    if ((size_t)link->letter.count + size > (session->hosting ? LONGEST_HELLO : ITG_LONGEST_LETTER)) {
        itg_dismiss(session, link, "has sent too long a message");
        return;
    }
    itg_append(&link->letter, piece.at, size);
    if (!last || link->letter.count == 0)
        return;

    itg_reader reader = itg_reader_of(link->letter.items, (size_t)link->letter.count);
    itg_letter_kind kind = (itg_letter_kind)itg_unpack(&reader, 1);
    if (kind == ITG_FACT && !session->hosting && session->rollback)
        itg_read_fact(session, link, &reader);
    else
        itg_read_lobby_letter(session, link, kind, &reader);
    link->letter.count = 0;
}

static void read_packet(itg_session *session, itg_peer_link *link, itg_reader reader) {
    uint64_t kind = itg_unpack(&reader, 1);
    if (reader.failed || link->stage == ITG_NO_LINK || link->stage == ITG_DISMISSED)
        return;

    if (kind == ITG_LETTER_PIECE || kind == ITG_LETTER_END) {
        read_letter_piece(session, link, reader, kind == ITG_LETTER_END);
    } else if (kind == ITG_BEAT && link->stage == ITG_ADMITTED && session->rollback && link->allowance >= 1) {
        link->allowance--;
        itg_read_beat(session, link, reader);
    }
}

static void handle(itg_session *session, const itg_peer_event *event) {
    itg_peer_link *link = &session->links[event->peer];
    if (event->kind == ITG_PEER_SENT) {
        if (event->size <= ITG_LARGEST_PACKET)
            read_packet(session, link, itg_reader_of(event->data, event->size));
        return;
    }

    if (event->kind == ITG_PEER_GONE)
        itg_dismiss(session, link, "has left");
    clear_link(link);
    if (event->kind == ITG_PEER_ARRIVED)
        *link = (itg_peer_link){.stage = ITG_STRANGER, .since = session->clock, .allowance = PACKETS_PER_SECOND};
}

void itg_session_receive(itg_session *session, double now) {
    double step = fmin(fmax(now - session->last_now, 0), LONGEST_STEP);
    session->last_now = now;
    session->clock += step;
    each_link (link, session)
        link->allowance = fmin(link->allowance + step * PACKETS_PER_SECOND, PACKETS_PER_SECOND);

    /* What follows the start must wait until the game is there to take it. */
    itg_transport *transport = session->def.transport;
    itg_peer_event event;
    for (int i = 0; i < MOST_EVENTS && session->status.phase != ITG_SESSION_READY; i++) {
        if (!transport->poll(transport, &event))
            break;
        handle(session, &event);
    }
    itg_tend_lobby(session);
}
