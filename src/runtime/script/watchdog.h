/* A thread that notices when one turn of work has used too much of the processor. Time spent waiting for a busy machine
 * does not count, and the worker pays next to nothing for being watched. */
#pragma once

#include <stdbool.h>

typedef struct itg_watchdog itg_watchdog;

/* `bark` is called from the watchdog's thread, again and again, until the turn ends. */
itg_watchdog *itg_watchdog_new(double seconds, void (*bark)(void *context), void *context);
void itg_watchdog_free(itg_watchdog *watchdog);
void itg_watchdog_set_limit(itg_watchdog *watchdog, double seconds);

/* Only the time that the calling thread spends busy counts. */
void itg_watchdog_set_busy(itg_watchdog *watchdog, bool busy);
void itg_watchdog_next_turn(itg_watchdog *watchdog);
bool itg_watchdog_expired(itg_watchdog *watchdog);
/* Zero, unless there are no threads. Nothing then barks, and a script must ask after this many instructions. */
int itg_watchdog_stride(void);
