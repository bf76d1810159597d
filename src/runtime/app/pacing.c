#include "runtime/app/pacing.h"

#include <math.h>

/* A game is running slowly once it is this late, and stops being so when it has made that good. */
#define SLOW_LAG 0.1
#define MOST_LAG 0.25

/* A frame is late by whatever it takes beyond two ticks, and a quick one earns back the difference. So one hitch does
 * not raise the flag for long, and a frame rate that wavers does not make it flicker. */
static void judge_speed(itg_pacer *pacer, double elapsed, double tick) {
    pacer->lag = fmin(fmax(pacer->lag + elapsed - 2.1 * tick, 0), MOST_LAG);
    pacer->slow = pacer->slow ? pacer->lag > 0 : pacer->lag > SLOW_LAG;
}

itg_pace itg_pacer_advance(itg_pacer *pacer, double now, int tick_rate) {
    double tick = 1.0 / tick_rate;

    /* Starting half a tick in keeps a display of the same rate from jittering between no ticks and two. */
    double elapsed = pacer->running ? now - pacer->frame_start : tick;
    if (!pacer->running)
        pacer->owed = tick / 2;
    pacer->running = true;
    pacer->frame_start = now;

    judge_speed(pacer, elapsed, tick);
    pacer->owed += fmin(elapsed, fmax(ITG_LONGEST_FRAME, tick)) * (pacer->speed > 0 ? pacer->speed : 1);

    int ticks = (int)(pacer->owed / tick);
    pacer->owed = fmax(pacer->owed - ticks * tick, 0);
    return (itg_pace){.ticks = ticks, .alpha = (float)(pacer->owed / tick), .running_slowly = pacer->slow};
}

void itg_pacer_rest(itg_pacer *pacer) {
    pacer->running = false;
    pacer->lag = 0;
    pacer->slow = false;
}

double itg_pacer_wait(itg_pacer *pacer, double now, double frame_cap) {
    if (frame_cap <= 0)
        return 0;

    /* Counting from the last deadline rather than from now keeps oversleeping from lowering the rate. */
    pacer->next_frame = fmax(pacer->next_frame + 1 / frame_cap, now);
    return pacer->next_frame - now;
}
