#include "runtime/app/render_scale.h"

#include "core/base/array.h"
#include "integral/math.h"

/* A little under a thirtieth of a second, so that the slower frames still keep the rate. */
#define LONGEST_FRAME (1 / 33.0)
/* A change aims for this share of it. */
#define HEADROOM 0.9

enum { STEPS = 8, MOST_STEPS_DOWN = STEPS / 2, QUICK_SPELLS_TO_RISE = 3, MOST_SETBACKS = 5, PROBATION_SPELLS = 20 };

static float scale_at(int steps_down) {
    return (float)(STEPS - steps_down) / STEPS;
}

float itg_scaler_scale(const itg_scaler *scaler) {
    return scale_at(scaler->steps_down);
}

/* As if all of the time went on pixels. */
static bool would_fit(const itg_scaler *scaler, double seconds, int steps_down) {
    double ratio = scale_at(steps_down) / itg_scaler_scale(scaler);
    return seconds * ratio * ratio <= LONGEST_FRAME * HEADROOM;
}

/* Each rise that has to be taken back doubles the wait for the next, so that the picture does not pump. */
static void fall(itg_scaler *scaler, double seconds) {
    int steps = scaler->steps_down;
    while (steps < MOST_STEPS_DOWN && !would_fit(scaler, seconds, steps))
        steps++;

    bool mistaken = scaler->spells_since_rise > 0 && scaler->spells_since_rise <= PROBATION_SPELLS;
    *scaler =
        (itg_scaler){.steps_down = steps, .setbacks = mistaken ? itg_mini(scaler->setbacks + 1, MOST_SETBACKS) : 0};
}

static void consider_rising(itg_scaler *scaler, double seconds) {
    bool quick = scaler->steps_down > 0 && would_fit(scaler, seconds, scaler->steps_down - 1);
    scaler->quick_spells = quick ? scaler->quick_spells + 1 : 0;
    if (scaler->spells_since_rise > 0 && scaler->spells_since_rise <= PROBATION_SPELLS)
        scaler->spells_since_rise++;

    if (scaler->quick_spells >= QUICK_SPELLS_TO_RISE << scaler->setbacks)
        *scaler =
            (itg_scaler){.steps_down = scaler->steps_down - 1, .setbacks = scaler->setbacks, .spells_since_rise = 1};
}

static int by_size(const void *a, const void *b) {
    return ITG_COMPARE(*(const double *)a, *(const double *)b);
}

/* It goes by the middle frame of each spell, which a load or a new shader does not move. */
void itg_scaler_observe(itg_scaler *scaler, double seconds) {
    scaler->times[scaler->time_count++] = seconds;
    if (scaler->time_count < ITG_SCALER_FRAMES)
        return;

    scaler->time_count = 0;
    itg_sort(scaler->times, ITG_SCALER_FRAMES, sizeof *scaler->times, by_size);
    double usual = scaler->times[ITG_SCALER_FRAMES / 2];
    if (usual > LONGEST_FRAME)
        fall(scaler, usual);
    else
        consider_rising(scaler, usual);
}
