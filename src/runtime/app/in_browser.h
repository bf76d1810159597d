/* The loop, where it is the browser's to run. */
#pragma once

#include "runtime/app/app.h"

/* All that is left to do once the loop has ended. `ran` and `error` are as itg_app_run gives them. Returns the exit
 * status. */
typedef int itg_app_ending(void *context, itg_app *app, bool ran, itg_error *error);

/* In a browser, takes the place of itg_app_run and never returns. Anywhere else it does nothing. */
void itg_app_run_in_browser(itg_app *app, itg_app_ending *ending, void *context);
