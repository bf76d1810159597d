/* How many ticks each frame runs and when the next frame is due, worked out from clock readings alone. */
#pragma once

#include <stdbool.h>

/* A zeroed one is ready. Times are in seconds. */
typedef struct {
    double speed; /* seconds of play to each real one; zero for 1 */
    bool running; /* whether `frame_start` counts towards ticks */
    double frame_start;
    double owed;       /* time that no tick has covered yet */
    double next_frame; /* when the frame cap allows one */
    double lag;        /* how late the frames have been; quick ones wear it down */
    bool slow;
} itg_pacer;

typedef struct {
    int ticks;
    float alpha; /* how far through the last tick to draw, from 0 to 1 */
    bool running_slowly;
} itg_pace;

/* A frame covers this much time at most. Beyond it the game slows down, rather than falling ever further behind. */
#define ITG_LONGEST_FRAME 0.25

/* Call at the start of each frame in which the game is playing. */
itg_pace itg_pacer_advance(itg_pacer *pacer, double now, int tick_rate);
/* The time until the next advance will not be caught up: for loads, pauses and idling. */
void itg_pacer_rest(itg_pacer *pacer);

/* Call at the end of each frame. Returns how long to wait so as to draw at most `frame_cap` a second; 0 is no cap. */
double itg_pacer_wait(itg_pacer *pacer, double now, double frame_cap);
