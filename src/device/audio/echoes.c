#include "device/audio/echoes.h"

/* In frames. They are prime, so that no two lines ring together. */
static const unsigned line_lengths[ITG_ECHO_LINES] = {1361, 1607, 1933, 2251, 2609, 3001, 3391, 3833};
static const unsigned diffuser_lengths[ITG_DIFFUSERS] = {179, 463};

#define DIFFUSION 0.62f
/* Keeps a dying tail out of the denormal numbers, which are slow. */
#define HUM 1e-18f
/* The most that the amount moves in a block. */
#define AMOUNT_STEP 0.02f

static float diffuse(itg_echoes *echoes, float sample) {
    for (int i = 0; i < ITG_DIFFUSERS; i++) {
        float delayed = echoes->diffusers[i][(echoes->time - diffuser_lengths[i]) % ITG_LONGEST_DIFFUSER];
        float fed = sample + DIFFUSION * delayed;
        echoes->diffusers[i][echoes->time % ITG_LONGEST_DIFFUSER] = fed;
        sample = delayed - DIFFUSION * fed;
    }
    return sample;
}

/* A Hadamard matrix, but for its scale: each line feeds all the others, and no energy is lost. */
static inline void scatter(float lines[ITG_ECHO_LINES]) {
#pragma GCC unroll 3
    for (int span = 1; span < ITG_ECHO_LINES; span *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < ITG_ECHO_LINES; i++) {
            if (i & span)
                continue;
            float a = lines[i], b = lines[i + span];
            lines[i] = a + b;
            lines[i + span] = a - b;
        }
    }
}

void itg_echoes_add(itg_echoes *echoes, itg_reverb settings, const float *in, itg_block *out) {
    float before = echoes->amount;
    echoes->amount += itg_clamp(settings.amount - before, -AMOUNT_STEP, AMOUNT_STEP);
    if (echoes->amount == 0 && before == 0)
        return;

    float gains[ITG_ECHO_LINES], openness = 1 - 0.8f * settings.damping;
    for (int k = 0; k < ITG_ECHO_LINES; k++)
        gains[k] = powf(0.001f, line_lengths[k] / (settings.seconds * ITG_MIX_RATE)) / sqrtf(ITG_ECHO_LINES);

    itg_block wet;
    for (int i = 0; i < ITG_BLOCK; i++, echoes->time++) {
        float lines[ITG_ECHO_LINES], fresh = diffuse(echoes, in[i] + HUM);
        for (int k = 0; k < ITG_ECHO_LINES; k++) {
            float delayed = echoes->lines[k][(echoes->time - line_lengths[k]) % ITG_LONGEST_ECHO];
            echoes->lows[k] += openness * (delayed - echoes->lows[k]);
            lines[k] = echoes->lows[k] * gains[k];
        }
        wet.channels[0][i] = lines[0] - lines[2] + lines[4] - lines[6];
        wet.channels[1][i] = lines[1] - lines[3] + lines[5] - lines[7];

        scatter(lines);
        for (int k = 0; k < ITG_ECHO_LINES; k++)
            echoes->lines[k][echoes->time % ITG_LONGEST_ECHO] = lines[k] + fresh;
    }

    for (int channel = 0; channel < 2; channel++)
        itg_add_gliding(out->channels[channel], wet.channels[channel], before, echoes->amount);
    if (echoes->amount == 0)
        memset(echoes, 0, sizeof *echoes);
}
