/* Time as a game may use it: turning the World back, and asking about the outside in a way that can be repeated. */
#pragma once

#include "integral/node.h"

/* From now on the World may be turned back by up to this many ticks. It starts at zero. */
void itg_keep_past(itg_world *world, int64_t ticks);
/* How many ticks it could be turned back by now. */
int64_t itg_past_ticks(const itg_world *world);
/* Once this tick has ended, the World becomes what it was `ticks` before this tick began, or as far back as it can go.
 * The `survivors`, and the nodes below them, keep their fields and their behaviours' values, if they were alive then.
 * Edits and the players' input are not turned back. */
void itg_turn_back(itg_world *world, int64_t ticks, const itg_node *survivors, int count);

/* How much memory history may hold: 256 MiB at first. Snapshots thin out to fit, and then the oldest ticks are
 * forgotten, but never those that itg_keep_past has asked for. */
void itg_set_history_budget(itg_world *world, size_t bytes);

/* Something from outside the World, such as a save slot, under a name such as "slot/1". The answer is part of the
 * tick's record, so a tick that is repeated or replayed gets the same one. False if there is no such thing. The bytes
 * are good until the next call, and in a replay they come from a stranger. */
bool itg_fact(itg_world *world, const char *name, itg_bytes *answer);
