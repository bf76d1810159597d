/* The scale at which lit passes are drawn, worked out from how long frames take, so as to hold 30 of them a second. */
#pragma once

enum { ITG_SCALER_FRAMES = 9 };

/* A zeroed one is ready, and at full scale. */
typedef struct {
    double times[ITG_SCALER_FRAMES];
    int time_count;
    int steps_down;
    int quick_spells; /* in a row, in each of which the next scale up would have fitted */
    int setbacks;     /* how often going up has lately been a mistake */
    int spells_since_rise;
} itg_scaler;

/* From one half to 1. */
float itg_scaler_scale(const itg_scaler *scaler);
/* Call with the seconds of work in each frame that was drawn at that scale. */
void itg_scaler_observe(itg_scaler *scaler, double seconds);
