/* Voices, through buses and reverb, into stereo that never clips. Every change glides, so none clicks. It knows no
 * World and no device. Calls must not overlap; rendering never touches the heap, so a sound card's thread may do it. */
#pragma once

#include "device/audio/block.h"
#include "device/audio/recording.h"
#include "integral/sound.h"

enum { ITG_MAX_VOICES = 64, ITG_MAX_BUSES = 32, ITG_MASTER_BUS = 0 };

/* No sample of the mix is larger. */
#define ITG_MIX_CEILING 0.98f

typedef struct itg_mixer itg_mixer;
typedef uint32_t itg_voice; /* zero is none */

itg_mixer *itg_mixer_new(void);
void itg_mixer_free(itg_mixer *mixer);

/* What may change while a voice plays. */
typedef struct {
    itg_vec2 gain; /* left and right */
    float pitch;
    int bus;
} itg_voicing;

typedef struct {
    const itg_recording *recording; /* it must last for as long as itg_mixer_uses says */
    itg_voicing voicing;
    int64_t loop_start, loop_end; /* in frames; a zero end plays it once */
    float fade;                   /* seconds in which it comes in */
    int limit;                    /* the most plays of the recording at once, loops aside */
    int priority;
} itg_voice_def;

/* Zero if every voice is taken by something that matters more. */
itg_voice itg_mixer_play(itg_mixer *mixer, const itg_voice_def *def);
/* False if the voice has ended, or been stopped. */
bool itg_mixer_adjust(itg_mixer *mixer, itg_voice voice, itg_voicing voicing);
void itg_mixer_stop(itg_mixer *mixer, itg_voice voice, float fade);
/* Fades every voice out and holds its place, or brings them back. Those of the spared bus play on; -1 spares none. */
void itg_mixer_hold(itg_mixer *mixer, bool held, int spared_bus);

typedef struct {
    float volume, reverb;
    float duck;
    int ducked_by;
} itg_bus_setting;

void itg_mixer_set_bus(itg_mixer *mixer, int bus, itg_bus_setting setting);
void itg_mixer_set_reverb(itg_mixer *mixer, itg_reverb reverb);

/* How many voices play and have not been stopped. */
int itg_mixer_voice_count(const itg_mixer *mixer);
bool itg_mixer_uses(const itg_mixer *mixer, const itg_recording *recording);

/* Writes frames of left and right, at ITG_MIX_RATE. */
void itg_mixer_render(itg_mixer *mixer, float *out, int frames);
