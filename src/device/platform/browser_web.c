#include "device/platform/browser.h"

#include "device/platform/crashes.h"
#include "device/platform/page.h"

#include <stdarg.h>
#include <stdlib.h>

#define LONGEST_HEADLESS_STRETCH 0.1

json_t *itg_page_ask(const char *method, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *arguments = json_vpack_ex(NULL, 0, format, values);
    va_end(values);
    if (!arguments)
        return NULL;

    char *question = json_dumps(arguments, JSON_COMPACT);
    char *reply = itg_page_call(method, question);
    json_t *answer = json_loads(reply, JSON_DECODE_ANY, NULL);
    free(reply);
    itg_free(question);
    json_decref(arguments);
    return answer;
}

bool itg_in_browser(void) {
    return true;
}

bool itg_browser_is_touched(void) {
    json_t *answer = itg_page_ask("isTouched", "[]");
    bool touched = json_is_true(answer);
    json_decref(answer);
    return touched;
}

bool itg_browser_await_frame(itg_platform *platform, int cap) {
    if (platform->headless && itg_clock() < platform->last_pause + LONGEST_HEADLESS_STRETCH)
        return true;

    itg_page_await_frame(!platform->headless, cap);
    platform->last_pause = itg_clock();
    if (!platform->headless)
        itg_page_catch_up(platform);
    return true;
}

bool itg_browser_renewed_graphics(itg_platform *platform) {
    bool renewed = platform->graphics_renewed;
    platform->graphics_renewed = false;
    if (renewed)
        itg_page_renew_context();
    return renewed;
}

void itg_browser_offer(const char *path) {
    itg_page_tell("offer", "[s]", path);
}

void itg_browser_show_buttons(bool shown) {
    itg_page_tell("showButtons", "[b]", shown);
}

/* A trap leaves nothing that could speak, so the page tells of a crash itself. */
void itg_on_crash(void (*last_words)(void *context, const char *cause), void *context) {
    (void)last_words;
    (void)context;
}

double itg_clock(void) {
    return emscripten_get_now() / 1000;
}

/* A page cannot sleep: itg_browser_await_frame does all the waiting. */
void itg_sleep(double seconds) {
    (void)seconds;
}

void itg_platform_wait(itg_platform *platform, double seconds) {
    (void)platform;
    (void)seconds;
}
