/* Turns device events, which come by the frame, into one input record a tick.
 *
 * Each press and each release of an action lasts at least a tick, however short it was and however many fell in one
 * frame. seats.h says whose each device is. */
#pragma once

#include "core/input/bindings.h"
#include "core/input/seats.h"

typedef struct itg_mapper itg_mapper;

itg_mapper *itg_mapper_new(void);
void itg_mapper_free(itg_mapper *mapper);

/* Copies them. Controls that are held stay held. */
void itg_mapper_bind(itg_mapper *mapper, const itg_bindings *bindings);

typedef struct {
    int players;
    float stick_dead_zone, trigger_dead_zone;
} itg_tuning;

#define ITG_USUAL_TUNING ((itg_tuning){.players = ITG_MAX_PLAYERS, .stick_dead_zone = 0.2f, .trigger_dead_zone = 0.1f})
#define ITG_MAX_DEAD_ZONE 0.9f

void itg_mapper_tune(itg_mapper *mapper, itg_tuning tuning);
/* A change to them shows from the next tick. */
itg_seats *itg_mapper_seats(itg_mapper *mapper);
/* What the controls on the screen do to each of the first player's actions. */
void itg_mapper_touch(itg_mapper *mapper, const float actions[ITG_MAX_ACTIONS]);

/* Losing the focus releases everything. */
void itg_mapper_handle(itg_mapper *mapper, const itg_device_event *event);
/* Adds motion of a captured mouse: in points, right and down, and in a game of that many ticks a second. The next tick
 * gets all of it, as a speed in thousands of points a second, so an action bound to it can pass 1. */
void itg_mapper_move_mouse(itg_mapper *mapper, itg_vec2 motion, int tick_rate);
/* Lets go of everything on the keyboard, or on the mouse. */
void itg_mapper_release(itg_mapper *mapper, itg_device device);
/* Keeps what is held now, and drops the taps and text that no tick has seen: for while the game is paused. */
void itg_mapper_drop_backlog(itg_mapper *mapper);

/* The input for the next tick, with the pointer still in the events' pixels and no view_size. */
itg_input itg_mapper_next(itg_mapper *mapper);
