/* What the files of a session share. */
#pragma once

#include "device/net/password.h"
#include "device/net/session.h"
#include "device/net/wire.h"
#include "sim/game/packing.h"

/* A packet's first byte. A *letter* is reliable and of any length, so it may come in pieces. A *beat* is not reliable:
 * it says how far its sender has come, and repeats all of the stream of input that has not been acknowledged. */
typedef enum { ITG_BEAT, ITG_LETTER_PIECE, ITG_LETTER_END } itg_packet_kind;

/* A letter's first byte. The first three, and the number that follows in two of them, must never change. */
typedef enum {
    ITG_CHALLENGE, /* host: the protocol's number, the salt, the challenge */
    ITG_HELLO,     /* guest: the protocol's number, the proof, the hash of its files, its engine's version */
    ITG_REFUSAL,   /* host: why */
    ITG_MANIFEST,  /* host: its files, which the guest's are not */
    ITG_ROLL_CALL, /* host: how many are present, and of how many */
    ITG_START,     /* host: the guest's player, how many there are, and JSON with the level and the parameters */
    ITG_FACT,      /* host: the tick, whether it is missing, the name, a NUL and the answer */
} itg_letter_kind;

enum { ITG_PROTOCOL = 1, ITG_KEPT_HASHES = 8, ITG_LONGEST_LETTER = 64 << 20 };

typedef enum { ITG_NO_LINK, ITG_STRANGER, ITG_CHALLENGED, ITG_ADMITTED, ITG_DISMISSED } itg_link_stage;

/* What a beat says of its sender. */
typedef struct {
    int64_t now, settled;
    int64_t lead;           /* its tick, less the last that it had heard of from the receiver */
    int64_t everyone;       /* the host's: what all have settled */
    int64_t vouched, facts; /* the host's: once that many facts have come, they are all those before that tick */
} itg_pulse;

typedef struct {
    itg_settled_hash items[ITG_KEPT_HASHES];
    int next;
} itg_recent_hashes;

/* Times are on the session's clock. */
typedef struct {
    itg_link_stage stage;
    int player;
    itg_secret challenge;
    itg_buffer letter; /* its pieces so far */
    double since;      /* when it reached this stage */
    double heard_at, allowance;

    itg_buffer unacknowledged;
    int64_t acknowledged, received; /* bytes of the stream, out and in */
    double sent_at;
    int64_t sent_end, sent_settled;
    itg_pulse pulse;
    double skew;        /* the ticks by which our clock is ahead of its */
    double stuck_since; /* when it last was not keeping the game waiting */
    int64_t stuck_at;
    itg_recent_hashes hashes;
} itg_peer_link;

struct itg_session {
    itg_session_def def; /* its texts are not kept */
    itg_session_status status;
    bool hosting;
    itg_peer_link links[ITG_MAX_PEERS];
    double clock, last_now; /* the clock stands still while this process does */
    itg_buffer packet, letter;

    char *password;
    itg_secret salt, key;
    double next_challenge;
    itg_buffer manifest;
    json_t *beginning;
    itg_error refusal;

    itg_rollback *rollback;
    itg_wire_limits host_limits, guest_limits;
    itg_wire_input latest[ITG_MAX_PLAYERS];
    int64_t facts; /* how many have been sent, or have come */
    itg_recent_hashes hashes;
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_link(link, session)                                                                                       \
    for (__typeof__((session)->links + 0) link = (session)->links; (link) < (session)->links + ITG_MAX_PEERS; (link)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- session.c ---- */

void itg_tell_players(itg_session *session, const char *format, ...) ITG_PRINTF(2);
/* Sends `packet`. */
void itg_send_packet(itg_session *session, itg_peer_link *link, bool reliable);
/* Empties `letter`, and returns it for the rest to be added. */
itg_buffer *itg_begin_letter(itg_session *session, itg_letter_kind kind);
void itg_send_letter(itg_session *session, itg_peer_link *link);
/* Hangs up, and lets the game go on without it. `why` completes "Player 2 ...". */
void itg_dismiss(itg_session *session, itg_peer_link *link, const char *why);

/* ---- lobby.c ---- */

bool itg_open_lobby(itg_session *session, itg_error *error);
void itg_read_lobby_letter(itg_session *session, itg_peer_link *link, itg_letter_kind kind, itg_reader *reader);
void itg_tend_lobby(itg_session *session);
/* Someone who had been let in has gone before the start; or for a guest, the host. */
void itg_leave_lobby(itg_session *session, const char *why);

/* ---- stream.c ---- */

/* Takes as many whole and lawful messages as the bytes begin with. */
void itg_read_stream(itg_session *session, itg_peer_link *link, itg_reader reader);
/* The ticks that come before anyone's first press. */
void itg_stream_idle_start(itg_session *session);
void itg_stream_departure(itg_session *session, int player);
/* Passes on the rollback's hashes and facts. */
void itg_share_results(itg_session *session);
void itg_read_fact(itg_session *session, itg_peer_link *link, itg_reader *reader);

/* ---- beats.c ---- */

void itg_read_beat(itg_session *session, itg_peer_link *link, itg_reader reader);
void itg_send_beat(itg_session *session, itg_peer_link *link, bool reliable);
/* Sends a beat if one is due, and judges the peer's hashes, its clock and its silence. */
void itg_tend_player(itg_session *session, itg_peer_link *link, bool hurried);
int64_t itg_settled_by_everyone(const itg_session *session);
