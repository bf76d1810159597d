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

static void ask_for_turn(itg_platform *platform) {
    itg_page_tell("awaitTurn", "[Ibi]", (json_int_t)(uintptr_t)platform, !platform->headless, *platform->loop->cap);
}

void itg_browser_take_over(itg_platform *platform, const itg_browser_loop *loop) {
    platform->loop = loop;
    ask_for_turn(platform);
    emscripten_unwind_to_js_event_loop();
}

void itg_browser_turn(itg_platform *platform) {
    const itg_browser_loop *loop = platform->loop;
    if (!platform->headless)
        itg_page_catch_up(platform);

    double until = itg_clock() + LONGEST_HEADLESS_STRETCH;
    bool going = loop->frame(loop->context);
    while (going && platform->headless && itg_clock() < until)
        going = loop->frame(loop->context);

    if (going)
        ask_for_turn(platform);
    else
        itg_page_tell("end", "[i]", loop->end(loop->context));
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

/* A page cannot sleep: the browser does all the waiting. */
void itg_sleep(double seconds) {
    (void)seconds;
}

void itg_platform_wait(itg_platform *platform, double seconds) {
    (void)platform;
    (void)seconds;
}
