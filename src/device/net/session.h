/* A network game, from the first hello to the last goodbye. Guests talk only to the host, who passes each one's input
 * on to the others. A session feeds an itg_rollback and never runs a tick itself. Players count from 0. */
#pragma once

#include "device/net/transport.h"
#include "sim/game/rollback/rollback.h"

enum { ITG_INPUT_DELAY = 2 }; /* ticks from a press to its effect, which spare as many ticks of guessing */

typedef struct itg_session itg_session;

typedef struct {
    itg_transport *transport; /* the session takes it, even if it fails to open */
    int players;              /* for a host, how many to wait for, itself included; zero for a guest */
    const char *password;     /* NULL or "" for none */
    const char *folder;       /* the game's */
    itg_game_def game;        /* for a host, what everyone begins with */
    /* Is told what players would like to know: who has come, who has gone, and why. */
    void (*tell)(void *context, const char *news);
    void *context;
} itg_session_def;

itg_session *itg_session_new(itg_session_def def, itg_error *error);
/* Says goodbye, which may take two seconds. The rollback must still be there. */
void itg_session_free(itg_session *session);

typedef enum {
    ITG_SESSION_GATHERING, /* not everyone is there yet */
    ITG_SESSION_READY,     /* call itg_session_begin */
    ITG_SESSION_PLAYING,   /* perhaps alone, by now */
    ITG_SESSION_REFUSED,   /* a guest that did not get in */
} itg_session_phase;

typedef struct {
    itg_session_phase phase;
    int player, players, present;
    bool leading;        /* it is the host, or has lost it */
    itg_game_def game;   /* once it is ready */
    const char *refusal; /* why */
    int64_t divergence;  /* the tick at which another's World was last found to differ, or zero */
    bool finished;       /* everyone has settled the rollback's last tick */
    double speed;        /* a little under 1 while this machine's clock is ahead of another's */
} itg_session_status;

itg_session_status itg_session_status_of(const itg_session *session);

/* The rollback must be new, and of a game that has begun as the status says. It must outlive the session. */
void itg_session_begin(itg_session *session, itg_rollback *rollback, const itg_world *world);

/* Takes in what has come. `now` is in seconds. */
void itg_session_receive(itg_session *session, double now);
/* Whether the local player owes the input for another tick, before the game may advance. */
bool itg_session_wants_input(const itg_session *session);
/* The local player is input->players[0]. */
void itg_session_give(itg_session *session, const itg_input *input);
/* Sends what is due, and waits up to `patience` seconds for an answer. With any, it sends sooner. */
void itg_session_send(itg_session *session, double patience);
