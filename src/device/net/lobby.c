/* Who gets in: the password, the engine's version and the game's files; and then the start. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "device/net/manifest.h"
#include "device/net/state.h"

/* In seconds. */
#define JOINER_PATIENCE 30.0
#define STRANGER_PATIENCE 10.0
#define WRONG_PASSWORD_PAUSE 0.5

#define NO_MEMORY "there is not the memory to check a password"

static uint64_t content_hash(const itg_session *session) {
    return itg_hash(session->manifest.items, (size_t)session->manifest.count, 0);
}

/* A stranger's words end up on a terminal. */
static void make_plain(char *text) {
    bool is_utf8 = itg_is_utf8(text, strlen(text));
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if ((*at < ' ' && *at != '\n') || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0) || (*at >= 0x80 && !is_utf8))
            *at = '?';
}

bool itg_open_lobby(itg_session *session, itg_error *error) {
    itg_manifest_of(session->def.folder, &session->manifest);
    if (!session->hosting)
        return true;

    itg_game_def game = session->def.game;
    json_t *parameters = json_is_object(game.parameters) ? json_deep_copy(game.parameters) : NULL;
    session->beginning = json_pack("{s:s*,s:o*}", "level", game.level, "parameters", parameters);
    session->salt = itg_secret_random();
    return itg_password_key(session->password, session->salt, &session->key) || itg_fail(error, NO_MEMORY);
}

static void get_ready(itg_session *session) {
    session->status.phase = ITG_SESSION_READY;
    session->status.game = (itg_game_def){.level = json_string_value(json_object_get(session->beginning, "level")),
                                          .parameters = json_object_get(session->beginning, "parameters")};
}

/* ---- The host ---- */

static void start(itg_session *session) {
    each_link (link, session) {
        if (link->stage != ITG_ADMITTED)
            continue;
        itg_buffer *letter = itg_begin_letter(session, ITG_START);
        itg_pack(letter, (uint64_t)link->player, 1);
        itg_pack(letter, (uint64_t)session->status.players, 1);
        itg_json_print(letter, session->beginning);
        itg_send_letter(session, link);
    }
    get_ready(session);
}

static void call_roll(itg_session *session) {
    session->status.present = 1;
    each_link (link, session)
        session->status.present += link->stage == ITG_ADMITTED;
    itg_tell_players(session, "%d of %d players are here.", session->status.present, session->status.players);

    itg_buffer *letter = itg_begin_letter(session, ITG_ROLL_CALL);
    itg_pack(letter, (uint64_t)session->status.present, 1);
    itg_pack(letter, (uint64_t)session->status.players, 1);
    each_link (link, session)
        if (link->stage == ITG_ADMITTED)
            itg_send_letter(session, link);
}

static void admit(itg_session *session, itg_peer_link *guest) {
    unsigned taken = 1;
    each_link (link, session)
        taken |= link->stage == ITG_ADMITTED ? 1u << link->player : 0;
    guest->player = __builtin_ctz(~taken);
    guest->stage = ITG_ADMITTED;

    call_roll(session);
    if (session->status.present == session->status.players)
        start(session);
}

/* Sends the letter that has been written. Once the game is on, strangers cannot disturb it with news. */
static void turn_away(itg_session *session, itg_peer_link *link, const char *why) {
    itg_send_letter(session, link);
    itg_dismiss(session, link, "");
    if (session->status.phase == ITG_SESSION_GATHERING)
        itg_tell_players(session, "A player was turned away: %s.", why);
}

static void refuse(itg_session *session, itg_peer_link *link, const char *why) {
    itg_append_text(itg_begin_letter(session, ITG_REFUSAL), why);
    turn_away(session, link, why);
}

static bool has_our_engine(uint64_t protocol, const char *version, itg_error *why) {
    if (protocol != ITG_PROTOCOL)
        return itg_fail(why, "the host has engine version %s, with protocol %d, and the joiner has protocol %d",
                        ITG_VERSION, ITG_PROTOCOL, (int)protocol);
    return strcmp(version, ITG_VERSION) == 0 ||
           itg_fail(why, "the host has engine version %s, and the joiner has %.32s", ITG_VERSION, version);
}

static void read_hello(itg_session *session, itg_peer_link *link, itg_reader *reader) {
    itg_secret proof;
    uint64_t protocol = itg_unpack(reader, 2);
    itg_read(reader, &proof, sizeof proof);
    uint64_t content = itg_unpack(reader, 8);

    itg_error why;
    if (!has_our_engine(protocol, reader->failed ? "" : reader->at, &why)) {
        make_plain(why.message);
        refuse(session, link, why.message);
    } else if (!itg_password_proven(session->key, link->challenge, proof)) {
        session->next_challenge = fmax(session->next_challenge, session->clock) + WRONG_PASSWORD_PAUSE;
        refuse(session, link, session->password[0] ? "the password is wrong" : "the host has set no password");
    } else if (session->status.phase != ITG_SESSION_GATHERING) {
        refuse(session, link, "the game is full, and has begun");
    } else if (content != content_hash(session)) {
        itg_append(itg_begin_letter(session, ITG_MANIFEST), session->manifest.items, (size_t)session->manifest.count);
        turn_away(session, link, "the content of their game differs");
    } else {
        admit(session, link);
    }
}

static void challenge(itg_session *session, itg_peer_link *link) {
    link->stage = ITG_CHALLENGED;
    link->challenge = itg_secret_random();
    itg_buffer *letter = itg_begin_letter(session, ITG_CHALLENGE);
    itg_pack(letter, ITG_PROTOCOL, 2);
    itg_append(letter, &session->salt, sizeof session->salt);
    itg_append(letter, &link->challenge, sizeof link->challenge);
    itg_send_letter(session, link);
}

static void tend_strangers(itg_session *session) {
    each_link (link, session) {
        if (link->stage == ITG_STRANGER && session->clock >= session->next_challenge)
            challenge(session, link);
        if ((link->stage == ITG_STRANGER || link->stage == ITG_CHALLENGED) &&
            session->clock > link->since + STRANGER_PATIENCE)
            itg_dismiss(session, link, "");
    }
}

/* ---- A guest ---- */

/* The first reason is the one kept. */
static void give_up(itg_session *session, const char *prefix, const char *why) {
    if (session->status.phase != ITG_SESSION_GATHERING)
        return;
    session->status.phase = ITG_SESSION_REFUSED;
    itg_error_set(&session->refusal, "%s%s", prefix, why);
    make_plain(session->refusal.message);
}

/* It answers a challenge of another protocol too, so that the host can say what differs. */
static void say_hello(itg_session *session, itg_peer_link *link, itg_reader *reader) {
    itg_unpack(reader, 2);
    itg_read(reader, &session->salt, sizeof session->salt);
    itg_read(reader, &link->challenge, sizeof link->challenge);
    if (!itg_password_key(session->password, session->salt, &session->key)) {
        give_up(session, "", NO_MEMORY);
        return;
    }

    itg_secret proof = itg_password_proof(session->key, link->challenge);
    itg_buffer *letter = itg_begin_letter(session, ITG_HELLO);
    itg_pack(letter, ITG_PROTOCOL, 2);
    itg_append(letter, &proof, sizeof proof);
    itg_pack(letter, content_hash(session), 8);
    itg_append_text(letter, ITG_VERSION);
    itg_send_letter(session, link);
    link->stage = ITG_CHALLENGED;
}

static void read_manifest(itg_session *session, const itg_reader *reader) {
    itg_buffer lines = {0};
    itg_manifest_compare((itg_bytes){session->manifest.items, (size_t)session->manifest.count},
                         (itg_bytes){reader->at, (size_t)(reader->end - reader->at)}, &lines);
    give_up(session, "the game's content differs from the host's:", itg_buffer_text(&lines));
    itg_array_free(&lines);
}

static void read_roll_call(itg_session *session, itg_peer_link *link, itg_reader *reader) {
    link->stage = ITG_ADMITTED;
    session->status.present = itg_mini((int)itg_unpack(reader, 1), ITG_MAX_PLAYERS);
    session->status.players = itg_mini((int)itg_unpack(reader, 1), ITG_MAX_PLAYERS);
    itg_tell_players(session, "%d of %d players are here.", session->status.present, session->status.players);
}

static bool is_beginning(json_t *json) {
    const char *name;
    json_t *value, *parameters = json_object_get(json, "parameters");
    json_object_foreach (parameters, name, value)
        if (!json_is_string(value))
            return false;
    return json_is_object(json) && (!parameters || json_is_object(parameters));
}

static void read_start(itg_session *session, itg_reader *reader) {
    int player = (int)itg_unpack(reader, 1), players = (int)itg_unpack(reader, 1);
    session->beginning = itg_json_parse("start", reader->at, (size_t)(reader->end - reader->at), NULL);
    if (player < 1 || player >= players || players > ITG_MAX_PLAYERS || !is_beginning(session->beginning)) {
        give_up(session, "", "the host has sent something that makes no sense");
        return;
    }
    session->status.player = player;
    session->status.players = players;
    get_ready(session);
}

static void read_hosts_letter(itg_session *session, itg_peer_link *link, itg_letter_kind kind, itg_reader *reader) {
    if (kind == ITG_CHALLENGE && link->stage == ITG_STRANGER)
        say_hello(session, link, reader);
    else if (kind == ITG_REFUSAL)
        give_up(session, "", reader->at);
    else if (kind == ITG_MANIFEST)
        read_manifest(session, reader);
    else if (kind == ITG_ROLL_CALL && link->stage != ITG_STRANGER)
        read_roll_call(session, link, reader);
    else if (kind == ITG_START && link->stage == ITG_ADMITTED)
        read_start(session, reader);
}

/* ---- Both ---- */

void itg_read_lobby_letter(itg_session *session, itg_peer_link *link, itg_letter_kind kind, itg_reader *reader) {
    if (session->hosting && kind == ITG_HELLO && link->stage == ITG_CHALLENGED)
        read_hello(session, link, reader);
    else if (!session->hosting && session->status.phase == ITG_SESSION_GATHERING)
        read_hosts_letter(session, link, kind, reader);
}

void itg_tend_lobby(itg_session *session) {
    if (session->hosting)
        tend_strangers(session);
    else if (session->status.players == 0 && session->clock > JOINER_PATIENCE)
        give_up(session, "", "no host answered in 30 seconds");
}

void itg_leave_lobby(itg_session *session, const char *why) {
    if (session->hosting)
        call_roll(session);
    else
        give_up(session, "the host ", why);
}
