/* Who gets a voice. */
#include "device/audio/mixer_state.h"

/* A loop that is refused asks again, so it must be this much louder than its rival, or the two would take turns. */
#define LOOP_MARGIN 1.5f

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_voice(voice, mixer)                                                                                       \
    for (__typeof__((mixer)->voices + 0) voice = (mixer)->voices;                                                      \
         voice < (mixer)->voices + ITG_COUNT((mixer)->voices); voice++)
/* NOLINTEND(bugprone-macro-parentheses) */

itg_mixer *itg_mixer_new(void) {
    itg_mixer *mixer = itg_new(itg_mixer);
    itg_resampler_prepare(&mixer->resampler);
    for (int i = 0; i < ITG_MAX_BUSES; i++)
        mixer->buses[i] = (itg_bus_state){.setting = {.volume = 1, .reverb = 1}, .quiet_for = FLT_MAX};
    mixer->reverb.seconds = 1;
    mixer->limit = mixer->limit_ahead = 1;
    mixer->handed_out = ITG_BLOCK;
    return mixer;
}

void itg_mixer_free(itg_mixer *mixer) {
    if (!mixer)
        return;

    each_voice (voice, mixer) {
        itg_playhead_close(voice->player.playhead);
    }
    itg_free(mixer);
}

static bool is_live(const itg_voice_state *voice) {
    return voice->id && !voice->stopping;
}

static float loudness(itg_voicing voicing) {
    return itg_max(voicing.gain.x, voicing.gain.y);
}

static float slope_for(float fade) {
    return ITG_BLOCK_SECONDS / itg_max(fade, ITG_SHORTEST_FADE);
}

static void stop(itg_voice_state *voice, float fade) {
    voice->stopping = true;
    voice->slope = -slope_for(fade);
    if (!voice->begun)
        voice->id = 0;
}

static void keep_to_limit(itg_mixer *mixer, const itg_voice_def *def) {
    itg_voice_state *oldest = NULL;
    int count = 0;
    each_voice (voice, mixer) {
        if (!is_live(voice) || voice->player.recording != def->recording || voice->player.loop_end)
            continue;
        count++;
        oldest = oldest && oldest->id < voice->id ? oldest : voice;
    }
    if (oldest && count >= def->limit)
        stop(oldest, 0);
}

static bool matters_less(const itg_voice_state *a, const itg_voice_state *b) {
    if (a->priority != b->priority)
        return a->priority < b->priority;
    return loudness(a->voicing) != loudness(b->voicing) ? loudness(a->voicing) < loudness(b->voicing) : a->id < b->id;
}

static bool make_room(itg_mixer *mixer, const itg_voice_def *def) {
    itg_voice_state *least = NULL;
    each_voice (voice, mixer) {
        if (is_live(voice) && (!least || matters_less(voice, least)))
            least = voice;
    }
    if (!least || itg_mixer_voice_count(mixer) < ITG_MAX_VOICES)
        return true;

    bool louder = loudness(def->voicing) >= loudness(least->voicing) * (def->loop_end ? LOOP_MARGIN : 1);
    bool wins = def->priority > least->priority || (def->priority == least->priority && louder);
    if (wins)
        stop(least, 0);
    return wins;
}

static itg_voice_state *free_slot(itg_mixer *mixer) {
    each_voice (voice, mixer) {
        if (!voice->id)
            return voice;
    }
    return NULL;
}

itg_voice itg_mixer_play(itg_mixer *mixer, const itg_voice_def *def) {
    assert(def->loop_start >= 0 && def->loop_end <= def->recording->frames);
    assert(def->loop_end == 0 || def->loop_start < def->loop_end);
    if (!def->loop_end && def->limit > 0)
        keep_to_limit(mixer, def);
    itg_voice_state *voice = make_room(mixer, def) ? free_slot(mixer) : NULL;
    if (!voice)
        return 0;

    /* Rendering cannot free, so a slot keeps its playhead until it is used again. */
    itg_playhead_close(voice->player.playhead);
    *voice = (itg_voice_state){
        .id = ++mixer->last_id,
        .player = {def->recording, itg_playhead_open(def->recording), def->loop_start, def->loop_end},
        .voicing = def->voicing,
        .priority = def->priority,
        .envelope = def->fade > 0 ? 0 : 1,
        .slope = slope_for(def->fade),
    };
    return voice->id;
}

static itg_voice_state *find(itg_mixer *mixer, itg_voice id) {
    each_voice (voice, mixer) {
        if (voice->id == id && is_live(voice))
            return voice;
    }
    return NULL;
}

bool itg_mixer_adjust(itg_mixer *mixer, itg_voice voice, itg_voicing voicing) {
    itg_voice_state *state = find(mixer, voice);
    if (state)
        state->voicing = voicing;
    return state != NULL;
}

void itg_mixer_stop(itg_mixer *mixer, itg_voice voice, float fade) {
    itg_voice_state *state = find(mixer, voice);
    if (state)
        stop(state, fade);
}

void itg_mixer_hold(itg_mixer *mixer, bool held, int spared_bus) {
    mixer->held = held;
    mixer->spared_bus = spared_bus;
}

void itg_mixer_set_bus(itg_mixer *mixer, int bus, itg_bus_setting setting) {
    mixer->buses[bus].setting = setting;
}

void itg_mixer_set_reverb(itg_mixer *mixer, itg_reverb reverb) {
    mixer->reverb = reverb;
}

int itg_mixer_voice_count(const itg_mixer *mixer) {
    int count = 0;
    each_voice (voice, mixer) {
        count += is_live(voice);
    }
    return count;
}

bool itg_mixer_uses(const itg_mixer *mixer, const itg_recording *recording) {
    each_voice (voice, mixer) {
        if (voice->id && voice->player.recording == recording)
            return true;
    }
    return false;
}
