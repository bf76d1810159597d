#include "runtime/app/in_browser.h"

#include "device/platform/browser.h"
#include "runtime/app/launch.h"
#include "runtime/app/state.h"

typedef struct {
    itg_app *app;
    itg_app_ending *ending;
    void *context;
} run;

static bool frame(void *context) {
    return itg_app_frame(((run *)context)->app);
}

static int end(void *context) {
    const run *self = context;
    itg_app *app = self->app;
    itg_error error = app->error;
    app->running = false;
    return itg_end_program(self->ending(self->context, app, !(app->failed && app->def.headless), &error));
}

void itg_app_run_in_browser(itg_app *app, itg_app_ending *ending, void *context) {
    if (!itg_in_browser())
        return;

    run self = {app, ending, context};
    app->running = true;
    itg_browser_take_over(app->platform, &(itg_browser_loop){frame, end, &self, &app->settings.frame_cap});
}
