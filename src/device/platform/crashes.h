/* Last words when the process crashes. */
#pragma once

/* Until it is called with NULL, a fatal signal first calls `last_words` with the signal's name, and then has its usual
 * effect. The heap may be in any state by then, so they are cut off if they crash too or take over ten seconds. */
void itg_on_crash(void (*last_words)(void *context, const char *cause), void *context);
