/* Turns device events, which come by the frame, into one input record a tick.
 *
 * Each press and each release of an action lasts at least a tick, however short it was and however many fell in one
 * frame. The keyboard and mouse are the first player's. A pad goes to the first player without one when it is first
 * used, so a pad that is plugged in again finds its player waiting. */
#pragma once

#include "core/input/bindings.h"
#include "core/input/device_event.h"

typedef struct itg_mapper itg_mapper;

itg_mapper *itg_mapper_new(void);
void itg_mapper_free(itg_mapper *mapper);

/* Copies them. Controls that are held stay held. */
void itg_mapper_bind(itg_mapper *mapper, const itg_bindings *bindings);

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
