#include "device/platform/state.h"

#include <time.h>

double itg_clock(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* SDL_Delay counts whole milliseconds, which is too coarse for a frame cap. */
void itg_sleep(double seconds) {
    if (seconds <= 0)
        return;

    struct timespec length = {.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)};
    nanosleep(&length, NULL);
}

void itg_platform_wait(itg_platform *platform, double seconds) {
    if (platform->headless)
        itg_sleep(seconds);
    else if (seconds > 0)
        SDL_WaitEventTimeout(NULL, (int)ceil(seconds * 1000));
}
