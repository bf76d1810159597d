/* Stands in for the display and sound libraries that SDL was linked to, so that a game starts on a machine that has
 * only some of them. Each function here jumps to the real one. Where a library is missing, its functions fail, and SDL
 * goes on to its next driver. For x86-64. */
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

#define CALL(library, name)                                                                                            \
    __attribute__((used)) static void *real_##name;                                                                    \
    __asm__(".pushsection .text\n.globl " #name "\n.hidden " #name "\n" #name ": jmp *real_" #name                     \
            "(%rip)\n.popsection");
#include "optional_calls.h"
#undef CALL

static const struct {
    const char *library, *name;
    void **real;
} calls[] = {
#define CALL(library, name) {library, #name, &real_##name},
#include "optional_calls.h"
#undef CALL
};

static intptr_t give_nothing(void) {
    return 0;
}

static intptr_t give_error(void) {
    return -1;
}

/* SDL trusts this one's count without looking at its result. */
static void *give_no_devices(void *display, int which, int *count) {
    (void)display;
    (void)which;
    *count = 0;
    return NULL;
}

/* Most of these libraries fail with NULL or false. ALSA and DRM fail with a negative number, when they are first
 * opened. */
static void *failure_of(const char *name) {
    static const char *const negative[] = {"snd_pcm_open", "snd_device_name_hint", "drmSetClientCap", "XIQueryVersion"};
    for (size_t i = 0; i < sizeof negative / sizeof *negative; i++)
        if (strcmp(name, negative[i]) == 0)
            return (void *)give_error;
    return strcmp(name, "XIQueryDevice") == 0 ? (void *)give_no_devices : (void *)give_nothing;
}

__attribute__((constructor)) static void open_libraries(void) {
    void *library = NULL;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (i == 0 || strcmp(calls[i].library, calls[i - 1].library) != 0)
            library = dlopen(calls[i].library, RTLD_LAZY | RTLD_GLOBAL);

        void *real = library ? dlsym(library, calls[i].name) : NULL;
        *calls[i].real = real ? real : failure_of(calls[i].name);
    }
}
