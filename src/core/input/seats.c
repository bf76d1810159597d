#include "core/input/seats.h"

#include <stddef.h>

#define PATIENCE_SECONDS 30 /* long enough to change batteries */

itg_pad *itg_seats_pad(itg_seats *seats, const itg_device_event *event) {
    itg_pad *vacant = NULL;
    for (itg_pad *pad = seats->pads; pad < seats->pads + ITG_MAX_PADS; pad++) {
        if (pad->plugged && pad->id == event->pad)
            return pad;
        if (!pad->plugged && !vacant)
            vacant = pad;
    }
    if (vacant)
        *vacant = (itg_pad){true, event->pad, 0, event->style ? event->style : ITG_STYLE_XBOX, event->identity};
    return vacant;
}

static int waiting_seat(const itg_seats *seats, const itg_pad *pad) {
    int any = 0;
    for (int player = 1; player <= seats->most; player++) {
        const itg_seat *seat = &seats->seats[player - 1];
        if (seat->unplugged && seat->identity == pad->identity)
            return player;
        if (seat->unplugged && !any)
            any = player;
    }
    return any;
}

static int take_new_seat(itg_seats *seats) {
    for (int player = 2; player <= seats->most; player++)
        if (!seats->seats[player - 1].taken) {
            seats->seats[player - 1].taken = true;
            return player;
        }
    return 0;
}

static bool first_has_pad(const itg_seats *seats) {
    for (const itg_pad *pad = seats->pads; pad < seats->pads + ITG_MAX_PADS; pad++)
        if (pad->seat == 1)
            return true;
    return false;
}

void itg_seat_pad(itg_seats *seats, itg_pad *pad, itg_pad_control first_used) {
    int player = seats->most == 1 ? 1 : waiting_seat(seats, pad);
    if (!player && (first_has_pad(seats) || (first_used == ITG_PAD_START && seats->keyboard_used))) {
        player = take_new_seat(seats);
        pad->muted |= player && first_used == ITG_PAD_START ? 1u << ITG_PAD_START : 0; /* or joining would pause */
    }
    if (!player && !first_has_pad(seats))
        player = 1;

    pad->seat = player;
    if (player)
        seats->seats[player - 1].unplugged = false;
}

void itg_seat_second_keys(itg_seats *seats) {
    int player = take_new_seat(seats);
    if (player)
        seats->seats[player - 1].has_second_keys = true;
}

bool itg_second_keys_in_use(const itg_seats *seats) {
    for (int i = 0; i < ITG_MAX_PLAYERS; i++)
        if (seats->seats[i].has_second_keys)
            return true;
    return false;
}

void itg_unplug_pad(itg_seats *seats, itg_pad *pad) {
    if (pad->seat) {
        itg_seat *seat = &seats->seats[pad->seat - 1];
        seat->unplugged = true;
        seat->identity = pad->identity;
        seat->seconds = 0;
    }
    *pad = (itg_pad){0};
}

void itg_free_seat(itg_seats *seats, int player) {
    if (player < 2 || player > ITG_MAX_PLAYERS)
        return;

    seats->seats[player - 1] = (itg_seat){0};
    for (itg_pad *pad = seats->pads; pad < seats->pads + ITG_MAX_PADS; pad++) {
        if (pad->seat != player)
            continue;

        /* What is still held must not join again. */
        pad->seat = 0;
        for (int control = 0; control < ITG_PAD_COUNT; control++)
            pad->muted |= fabsf(pad->controls[control]) > 0.5f ? 1u << control : 0;
    }
}

void itg_seats_wait(itg_seats *seats, float seconds) {
    for (int player = 1; player <= ITG_MAX_PLAYERS; player++) {
        itg_seat *seat = &seats->seats[player - 1];
        seat->seconds += seat->unplugged ? seconds : 0;
        if (seat->unplugged && seat->seconds > PATIENCE_SECONDS) {
            seat->unplugged = false;
            itg_free_seat(seats, player);
        }
    }
}
