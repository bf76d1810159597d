#include "device/platform/crashes.h"

#include "core/base/memory.h"

#include <signal.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 10, SPARE_STACK = 1 << 19 };

/* A signal handler can reach nothing but globals. */
static struct {
    int number;
    const char *name;
    struct sigaction before;
} fatal[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"}, {SIGFPE, "SIGFPE"}, {SIGILL, "SIGILL"}, {SIGABRT, "SIGABRT"}};

static void (*speak)(void *context, const char *cause);
static void *speaker;

static void stop_catching(void) {
    for (int i = 0; speak && i < ITG_COUNT(fatal); i++)
        sigaction(fatal[i].number, &fatal[i].before, NULL);
    speak = NULL;
}

static void crashed(int number) {
    void (*last_words)(void *, const char *) = speak;
    stop_catching();
    signal(SIGALRM, SIG_DFL);
    alarm(PATIENCE_SECONDS);
    for (int i = 0; last_words && i < ITG_COUNT(fatal); i++)
        if (fatal[i].number == number)
            last_words(speaker, fatal[i].name);
    alarm(0);
    raise(number);
}

/* So that a stack overflow leaves room to speak. A sanitizer brings its own. */
static void provide_stack(void) {
    static _Alignas(16) char spare[SPARE_STACK];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
}

void itg_on_crash(void (*last_words)(void *context, const char *cause), void *context) {
    stop_catching();
    if (!last_words)
        return;

    speak = last_words;
    speaker = context;
    provide_stack();
    struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (int i = 0; i < ITG_COUNT(fatal); i++)
        sigaction(fatal[i].number, &action, &fatal[i].before);
}
