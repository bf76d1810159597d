/* Whose each device is. The keyboard, the mouse and the screen are the first player's.
 *
 * A pad finds its player when it is first used: one whose pad was unplugged, the same make before any other; or else
 * the first player, if they have none; or else a new one. Start always asks for a new one once the keyboard is in use.
 */
#pragma once

#include "core/input/device_event.h"
#include "integral/input.h"

enum { ITG_MAX_PADS = 16 };

typedef struct {
    bool plugged;
    int id, seat; /* its seat counts from 1, and is zero while it has none */
    itg_device_style style;
    uint64_t identity;
    float controls[ITG_PAD_COUNT];
    uint32_t muted; /* a bit for each control that counts for nothing until it is let go */
} itg_pad;

typedef struct {
    bool taken, has_second_keys;
    bool unplugged; /* its pad, of that identity, has been gone for so many seconds */
    uint64_t identity;
    float seconds;
    itg_device_style style; /* of what its player last used */
} itg_seat;

/* A zeroed one has no pads. */
typedef struct {
    int most; /* players; with one, every pad is theirs */
    bool keyboard_used;
    itg_seat seats[ITG_MAX_PLAYERS];
    itg_pad pads[ITG_MAX_PADS];
} itg_seats;

/* The pad of an event, which is added if it is new. NULL if there are too many. */
itg_pad *itg_seats_pad(itg_seats *seats, const itg_device_event *event);
/* Both leave it without a player if there is no room. */
void itg_seat_pad(itg_seats *seats, itg_pad *pad, itg_pad_control first_used);
void itg_seat_second_keys(itg_seats *seats);

bool itg_second_keys_in_use(const itg_seats *seats);
void itg_unplug_pad(itg_seats *seats, itg_pad *pad);

/* Players count from 1. */
void itg_free_seat(itg_seats *seats, int player);
/* Frees the seats whose pads have been gone too long. */
void itg_seats_wait(itg_seats *seats, float seconds);
