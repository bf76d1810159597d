/* From voices to samples. */
#include "device/audio/mixer_state.h"

/* The share of the way to its new value that a gain goes in each block. */
#define GLIDE 0.2f
/* A bus ducks others while it has been louder than this within the hold. The rest are in seconds. */
#define AUDIBLE 0.01f
#define DUCK_ATTACK 0.08f
#define DUCK_HOLD 0.3f
#define DUCK_RELEASE 0.6f
#define LIMITER_RELEASE 0.25f

static float peak_of(const float *samples) {
    float peaks[4] = {0};
    for (int i = 0; i < ITG_BLOCK; i += 4)
        for (int k = 0; k < 4; k++)
            peaks[k] = itg_max(peaks[k], fabsf(samples[i + k]));
    return itg_max(itg_max(peaks[0], peaks[1]), itg_max(peaks[2], peaks[3]));
}

static void duck_buses(itg_mixer *mixer) {
    for (itg_bus_state *bus = mixer->buses; bus < mixer->buses + ITG_MAX_BUSES; bus++) {
        bool crowded = bus->setting.duck > 0 && mixer->buses[bus->setting.ducked_by].quiet_for < DUCK_HOLD;
        bus->ducked = itg_clamp(bus->ducked + ITG_BLOCK_SECONDS / (crowded ? DUCK_ATTACK : -DUCK_RELEASE), 0, 1);
    }
    for (itg_bus_state *bus = mixer->buses; bus < mixer->buses + ITG_MAX_BUSES; bus++)
        bus->quiet_for += ITG_BLOCK_SECONDS;
}

static float volume_of(const itg_bus_state *bus) {
    return bus->setting.volume * (1 - bus->setting.duck * bus->ducked);
}

static float glide(float from, float to) {
    return fabsf(to - from) < 1e-6f ? to : from + GLIDE * (to - from);
}

/* Moves a voice's gains on by a block. Fades keep the power, so that a cross-fade does not dip. */
static void follow_gains(const itg_mixer *mixer, itg_voice_state *voice) {
    const itg_bus_state *bus = &mixer->buses[voice->voicing.bus], *master = &mixer->buses[ITG_MASTER_BUS];
    itg_vec2 wanted = itg_scale2(voice->voicing.gain, volume_of(bus) * (bus == master ? 1 : volume_of(master)));
    bool held = mixer->held && voice->voicing.bus != mixer->spared_bus;
    if (voice->begun) {
        voice->smoothed = itg_v2(glide(voice->smoothed.x, wanted.x), glide(voice->smoothed.y, wanted.y));
        voice->presence = itg_clamp(voice->presence + (held ? -1 : 1) * ITG_BLOCK_SECONDS / ITG_SHORTEST_FADE, 0, 1);
        if (voice->presence > 0 || voice->stopping)
            voice->envelope = itg_clamp(voice->envelope + voice->slope, 0, 1);
    } else {
        voice->smoothed = wanted;
        voice->presence = !held;
    }

    float envelope = voice->envelope < 1 ? sinf(voice->envelope * (float)ITG_PI / 2) : 1;
    voice->gain = itg_scale2(voice->smoothed, envelope * voice->presence);
    voice->send = (voice->gain.x + voice->gain.y) / 2 * bus->setting.reverb;
}

static void mix_voice(itg_mixer *mixer, itg_voice_state *voice, itg_block *dry, float *send) {
    if (!voice->begun)
        follow_gains(mixer, voice);
    voice->begun = true;
    const itg_vec2 from = voice->gain;
    const float send_from = voice->send, was_present = voice->presence;
    follow_gains(mixer, voice);

    bool goes_on = !voice->stopping || voice->envelope > 0;
    if (was_present > 0 || voice->presence > 0) {
        itg_block own;
        goes_on &= itg_sample_player_play(&voice->player, &mixer->resampler, voice->voicing.pitch, &own);

        int last = voice->player.recording->channels - 1;
        itg_add_gliding(dry->channels[0], own.channels[0], from.x, voice->gain.x);
        itg_add_gliding(dry->channels[1], own.channels[last], from.y, voice->gain.y);
        for (int channel = 0; channel <= last && mixer->echoes.amount + mixer->reverb.amount > 0; channel++)
            itg_add_gliding(send, own.channels[channel], send_from / (last + 1), voice->send / (last + 1));

        itg_bus_state *bus = &mixer->buses[voice->voicing.bus];
        if (bus->quiet_for > 0 && peak_of(own.channels[0]) * itg_max(voice->gain.x, voice->gain.y) > AUDIBLE)
            bus->quiet_for = 0;
    }
    if (!goes_on)
        voice->id = 0;
}

/* The gain glides across a block to what both it and the next can bear, and began at what it can bear itself. */
static void limit(itg_mixer *mixer, const itg_block *next) {
    float peak = itg_max(peak_of(next->channels[0]), peak_of(next->channels[1]));
    float bearable = peak > ITG_MIX_CEILING ? ITG_MIX_CEILING / peak : 1;
    float released = mixer->limit * (1 + ITG_BLOCK_SECONDS / LIMITER_RELEASE);
    float gain = itg_min(itg_min(bearable, mixer->limit_ahead), released);

    mixer->ready = (itg_block){0};
    for (int channel = 0; channel < 2; channel++)
        itg_add_gliding(mixer->ready.channels[channel], mixer->ahead.channels[channel], mixer->limit, gain);
    mixer->ahead = *next;
    mixer->limit = gain;
    mixer->limit_ahead = bearable;
}

static void mix_block(itg_mixer *mixer) {
    itg_block mix = {0};
    float send[ITG_BLOCK] = {0};

    duck_buses(mixer);
    for (int i = 0; i < ITG_COUNT(mixer->voices); i++)
        if (mixer->voices[i].id)
            mix_voice(mixer, &mixer->voices[i], &mix, send);
    itg_echoes_add(&mixer->echoes, mixer->reverb, send, &mix);
    limit(mixer, &mix);
}

void itg_mixer_render(itg_mixer *mixer, float *out, int frames) {
    for (int i = 0; i < frames; i++, mixer->handed_out++) {
        if (mixer->handed_out == ITG_BLOCK) {
            mix_block(mixer);
            mixer->handed_out = 0;
        }
        out[2 * i] = mixer->ready.channels[0][mixer->handed_out];
        out[2 * i + 1] = mixer->ready.channels[1][mixer->handed_out];
    }
}
