/* Hosting and joining, for a player's own menus. The game's World cannot use these, and does not need to: to it, a
 * network game is a local one with several players. */
#pragma once

#include "integral/world.h"

enum { ITG_DEFAULT_PORT = 7777 };

/* One that hosts if `address` is NULL, and otherwise joins. */
typedef struct {
    const char *address;  /* the host's: "HOST" or "HOST:PORT" */
    const char *password; /* NULL or "" for none */

    int port;         /* to listen on; zero for any that is free */
    int players;      /* to wait for, from 2 to 4 with the host */
    const char *bind; /* the one address to listen on, or NULL for all */
} itg_network_def;

typedef enum { ITG_NETWORK_OFF, ITG_NETWORK_WAITING, ITG_NETWORK_JOINING, ITG_NETWORK_PLAYING } itg_network_state;

typedef struct {
    itg_network_state state;
    const char *message; /* the latest news, or why joining failed; good until the next frame */
    int player;          /* this machine's, from 1, while playing */
    int present, players;
} itg_network_status;

/* False in the game's World, and on a target with no network. */
bool itg_network_available(const itg_world *world);
/* Once everyone is there, the game begins again from tick 0. */
bool itg_network_open(itg_world *world, itg_network_def def, itg_error *error);
/* The game goes on as a local one. */
void itg_network_leave(itg_world *world);
itg_network_status itg_network_status_of(const itg_world *world);
