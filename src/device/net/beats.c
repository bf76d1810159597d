/* The packets of play, and what they show of a peer: how far it has come, whether it agrees, whether it is there. */
#include "device/net/state.h"

/* In seconds. The first is a little under two ticks, so that at 60 frames a second every other frame sends. */
#define BEAT_INTERVAL 0.031
#define HURRIED_INTERVAL 0.003
#define LONGEST_SILENCE 6.0
#define LONGEST_HOLD_UP 20.0

enum { LARGEST_BACKLOG = 64 << 10, LARGEST_LEAD = 127 };

/* No count gets this far, and sums of two cannot overflow. */
#define LARGEST_COUNT ((uint64_t)1 << 48)

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t lead_over(const itg_session *session, const itg_peer_link *link) {
    int64_t lead = itg_rollback_progress_of(session->rollback).now - link->pulse.now;
    return lead < -LARGEST_LEAD ? -LARGEST_LEAD : least(lead, LARGEST_LEAD);
}

int64_t itg_settled_by_everyone(const itg_session *session) {
    int64_t tick = itg_rollback_progress_of(session->rollback).settled;
    each_link (link, session)
        if (link->stage == ITG_ADMITTED)
            tick = least(tick, session->hosting ? link->pulse.settled : link->pulse.everyone);
    return tick;
}

void itg_send_beat(itg_session *session, itg_peer_link *link, bool reliable) {
    itg_rollback_progress progress = itg_rollback_progress_of(session->rollback);
    itg_buffer *packet = &session->packet;
    packet->count = 0;
    itg_pack(packet, ITG_BEAT, 1);
    itg_pack_short(packet, (uint64_t)link->received);
    itg_pack_short(packet, (uint64_t)link->acknowledged);
    itg_pack_short(packet, (uint64_t)progress.now);
    itg_pack_short(packet, (uint64_t)progress.settled);
    itg_pack(packet, (uint64_t)(lead_over(session, link) + LARGEST_LEAD), 1);
    if (session->hosting) {
        itg_pack_short(packet, (uint64_t)itg_settled_by_everyone(session));
        itg_pack_short(packet, (uint64_t)progress.vouched);
        itg_pack_short(packet, (uint64_t)session->facts);
    }
    itg_append(packet, itg_buffer_text(&link->unacknowledged),
               (size_t)itg_mini(link->unacknowledged.count, ITG_LARGEST_PACKET - packet->count));

    itg_send_packet(session, link, reliable);
    link->sent_at = session->clock;
    link->sent_end = link->acknowledged + link->unacknowledged.count;
    link->sent_settled = progress.settled;
}

static int64_t read_count(itg_reader *reader) {
    uint64_t count = itg_unpack_short(reader);
    reader->failed |= count > LARGEST_COUNT;
    return reader->failed ? 0 : (int64_t)count;
}

static itg_pulse read_pulse(itg_reader *reader, bool from_host) {
    itg_pulse pulse = {0};
    pulse.now = read_count(reader);
    pulse.settled = read_count(reader);
    pulse.lead = (int64_t)itg_unpack(reader, 1) - LARGEST_LEAD;
    if (from_host) {
        pulse.everyone = read_count(reader);
        pulse.vouched = read_count(reader);
        pulse.facts = read_count(reader);
    }
    return pulse;
}

/* One that was overtaken on its way says nothing new. */
static void take_pulse(itg_session *session, itg_peer_link *link, itg_pulse pulse) {
    if (pulse.settled < link->pulse.settled || pulse.everyone < link->pulse.everyone)
        return;

    link->pulse = pulse;
    if (!session->hosting && session->facts >= pulse.facts)
        itg_rollback_vouch(session->rollback, pulse.vouched);
}

static void acknowledge(itg_peer_link *link, int64_t position) {
    if (position <= link->acknowledged)
        return;

    int count = (int)(position - link->acknowledged);
    link->acknowledged = position;
    link->unacknowledged.count -= count;
    memmove(link->unacknowledged.items, link->unacknowledged.items + count, (size_t)link->unacknowledged.count);
}

void itg_read_beat(itg_session *session, itg_peer_link *link, itg_reader reader) {
    int64_t acknowledged = read_count(&reader), start = read_count(&reader);
    itg_pulse pulse = read_pulse(&reader, !session->hosting);
    if (reader.failed || acknowledged > link->sent_end || start > link->received)
        return;

    link->heard_at = session->clock;
    acknowledge(link, acknowledged);
    take_pulse(session, link, pulse);
    if (link->received - start < reader.end - reader.at && itg_take(&reader, (size_t)(link->received - start)))
        itg_read_stream(session, link, reader);
}

/* ---- Judging a peer ---- */

/* The first tick for which its hash is not ours, or zero. */
static int64_t divergence_from(const itg_session *session, const itg_peer_link *link) {
    int64_t first = 0;
    for (const itg_settled_hash *own = session->hashes.items; own < session->hashes.items + ITG_KEPT_HASHES; own++)
        for (const itg_settled_hash *its = link->hashes.items; its < link->hashes.items + ITG_KEPT_HASHES; its++)
            if (own->tick > 0 && own->tick == its->tick && own->hash != its->hash)
                first = first ? least(first, own->tick) : own->tick;
    return first;
}

/* A guest waits through the host's own wait for another, so it is the more patient. */
static bool has_held_up_the_game(itg_session *session, itg_peer_link *link) {
    itg_rollback_progress progress = itg_rollback_progress_of(session->rollback);
    bool awaited = progress.settled == progress.end
                       ? link->pulse.settled < progress.end
                       : itg_rollback_given(session->rollback, link->player) <= progress.settled;
    if ((session->hosting && !awaited) || progress.settled != link->stuck_at) {
        link->stuck_since = session->clock;
        link->stuck_at = progress.settled;
    }
    return session->clock - link->stuck_since > (session->hosting ? 1 : 2) * LONGEST_HOLD_UP ||
           link->unacknowledged.count > LARGEST_BACKLOG;
}

static bool beat_is_due(const itg_session *session, const itg_peer_link *link, bool hurried) {
    bool news = link->sent_end < link->acknowledged + link->unacknowledged.count ||
                link->sent_settled < itg_rollback_progress_of(session->rollback).settled;
    return session->clock - link->sent_at >= (hurried && news ? HURRIED_INTERVAL : BEAT_INTERVAL);
}

/* Each side's lead is the delay between them, plus or minus the difference of their clocks. */
static void measure_skew(const itg_session *session, itg_peer_link *link) {
    link->skew += ((double)(lead_over(session, link) - link->pulse.lead) / 2 - link->skew) / 16;
}

void itg_tend_player(itg_session *session, itg_peer_link *link, bool hurried) {
    int64_t divergence = divergence_from(session, link);
    if (divergence) {
        char why[64];
        snprintf(why, sizeof why, "has diverged by tick %lld", (long long)divergence);
        session->status.divergence = divergence;
        itg_dismiss(session, link, why);
    } else if (session->clock - link->heard_at > LONGEST_SILENCE) {
        itg_dismiss(session, link, "has stopped answering");
    } else if (has_held_up_the_game(session, link)) {
        itg_dismiss(session, link, "has kept the game waiting too long");
    } else if (beat_is_due(session, link, hurried)) {
        measure_skew(session, link);
        itg_send_beat(session, link, false);
    }
}
