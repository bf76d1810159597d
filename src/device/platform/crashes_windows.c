#include "device/platform/crashes.h"

#include "core/base/process.h"
#include "core/base/wide.h"

#include <signal.h>

enum { PATIENCE_MILLISECONDS = 10000 };

/* A handler can reach nothing but globals. */
static void (*speak)(void *context, const char *cause);
static void *speaker;
static const char *cause;
static bool speaking;

static DWORD WINAPI say_last_words(void *unused) {
    (void)unused;
    speak(speaker, cause);
    fflush(stderr);
    return 0;
}

/* On another thread, as this one's stack may be used up, and so that it can be given up on. */
static void crashed(const char *name) {
    if (!speak || speaking)
        return;

    speaking = true;
    cause = name;
    HANDLE thread = CreateThread(NULL, 0, say_last_words, NULL, 0, NULL);
    if (thread && WaitForSingleObject(thread, PATIENCE_MILLISECONDS) == WAIT_OBJECT_0)
        itg_show_unseen_errors();
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
        crashed("access violation");
        break;
    case EXCEPTION_STACK_OVERFLOW:
        crashed("stack overflow");
        break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        crashed("division by zero");
        break;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        crashed("illegal instruction");
        break;
    default:
        crashed("exception");
    }
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number) {
    (void)number;
    crashed("SIGABRT"); /* NOLINT(bugprone-signal-handler): on Windows it is an ordinary call from abort */
}

void itg_on_crash(void (*last_words)(void *context, const char *cause), void *context) {
    speak = last_words;
    speaker = context;
    SetUnhandledExceptionFilter(last_words ? on_exception : NULL);
    signal(SIGABRT, last_words ? on_abort : SIG_DFL);
}
