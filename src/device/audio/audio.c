#include "device/audio/audio.h"

#include "core/base/hash.h"
#include "core/scene/world.h"
#include "device/audio/buses.h"
#include "device/audio/hearing.h"
#include "device/audio/shelf.h"
#include "device/audio/speaker.h"
#include "sim/content/sound.h"

/* A loop that begins or ends with its node, or at the edge of its range, takes at least this many seconds to. */
#define LOOP_FADE 0.05f
enum { MUSIC_PRIORITY = 1000 };

/* A sound that has a voice. */
typedef struct {
    itg_sound_cue cue;
    const itg_recording *recording;
    itg_voice voice;
    float volume_share, pitch_share; /* its variation */
    bool looping;
} source;

struct itg_audio {
    itg_audio_output output;
    itg_speaker speaker;
    itg_mixer *mixer; /* NULL until something is to be heard */
    itg_shelf shelf;
    itg_buses buses;
    ITG_ARRAY(source) sources;
    uint64_t draws; /* of random variation, which must leave the World's generator alone */

    itg_music music;
    const itg_recording *music_recording;
    itg_voice music_voice;
};

itg_audio *itg_audio_new(itg_audio_output output) {
    itg_audio *audio = itg_new(itg_audio);
    audio->output = output;
    audio->buses = itg_standard_buses();
    if (output == ITG_TO_BUFFER)
        audio->mixer = itg_mixer_new();
    return audio;
}

void itg_audio_free(itg_audio *audio) {
    if (!audio)
        return;

    itg_speaker_close(&audio->speaker);
    itg_mixer_free(audio->mixer);
    itg_shelf_free(&audio->shelf);
    itg_array_free(&audio->sources);
    itg_free(audio);
}

/* Decoding takes too long to do while the sound card waits, so this comes outside the lock. */
static const itg_recording *recording_of(itg_audio *audio, const itg_world *world, itg_blob file) {
    return file ? itg_shelf_take(&audio->shelf, itg_world_library(world), itg_text(world, file)) : NULL;
}

static itg_voice play(itg_audio *audio, const itg_voice_def *def) {
    itg_speaker_lock(&audio->speaker);
    itg_voice voice = itg_mixer_play(audio->mixer, def);
    itg_speaker_unlock(&audio->speaker);
    return voice;
}

static bool adjust(itg_audio *audio, itg_voice voice, itg_voicing voicing) {
    itg_speaker_lock(&audio->speaker);
    bool playing = itg_mixer_adjust(audio->mixer, voice, voicing);
    itg_speaker_unlock(&audio->speaker);
    return playing;
}

static void stop(itg_audio *audio, itg_voice voice, float fade) {
    itg_speaker_lock(&audio->speaker);
    itg_mixer_stop(audio->mixer, voice, fade);
    itg_speaker_unlock(&audio->speaker);
}

/* The mixer stands still while there is no sound card, and the next one must not play what is long past. */
static bool can_be_heard(itg_audio *audio) {
    if (!audio->mixer)
        audio->mixer = itg_mixer_new();
    if (audio->output == ITG_TO_BUFFER || itg_speaker_keep_open(&audio->speaker, audio->mixer))
        return true;

    itg_each (playing, &audio->sources)
        stop(audio, playing->voice, 0);
    audio->sources.count = 0;
    return false;
}

/* ---- Sounds ---- */

static float random_share(itg_audio *audio) {
    return (float)(itg_scramble(++audio->draws) >> 40) / (1 << 24);
}

static itg_voicing voicing_of(itg_audio *audio, const itg_ears *ears, const source *playing) {
    const itg_sound *sound = &playing->cue.sound;
    return (itg_voicing){
        itg_scale2(itg_hear(ears, sound, playing->cue.position), sound->volume * playing->volume_share),
        sound->pitch * playing->pitch_share, itg_bus_named(&audio->buses, sound->bus)};
}

static bool is_silent(itg_vec2 gain) {
    return gain.x == 0 && gain.y == 0;
}

static float fade_of(const source *playing) {
    return itg_max(playing->cue.sound.fade, playing->looping ? LOOP_FADE : 0);
}

static void begin(itg_audio *audio, const itg_world *world, const itg_ears *ears, itg_sound_cue cue, bool looping) {
    if (is_silent(itg_hear(ears, &cue.sound, cue.position)))
        return;

    source fresh = {cue, recording_of(audio, world, cue.sound.file), .looping = looping};
    if (!fresh.recording)
        return;

    fresh.volume_share = 1 - cue.sound.volume_variation * random_share(audio);
    fresh.pitch_share = powf(1 + cue.sound.pitch_variation, 2 * random_share(audio) - 1);
    fresh.voice = play(audio, &(itg_voice_def){
                                  .recording = fresh.recording,
                                  .voicing = voicing_of(audio, ears, &fresh),
                                  .loop_start = looping ? fresh.recording->loop_start : 0,
                                  .loop_end = looping ? fresh.recording->loop_end : 0,
                                  .fade = fade_of(&fresh),
                                  .limit = cue.sound.limit,
                                  .priority = cue.sound.priority,
                              });
    if (fresh.voice)
        itg_push(&audio->sources, fresh);
}

void itg_audio_deliver(itg_audio *audio, const itg_world *world, const itg_message *message) {
    itg_sound_cue cue;
    memcpy(&cue, message->details, sizeof cue);
    if (message->name == itg_name(ITG_PLAY_SOUND) && can_be_heard(audio)) {
        itg_ears ears = itg_find_ears(world);
        begin(audio, world, &ears, cue, false);
    } else if (message->name == itg_name(ITG_STOP_SOUND)) {
        itg_each (playing, &audio->sources)
            if (itg_same_node(playing->cue.node, cue.node))
                stop(audio, playing->voice, fade_of(playing));
    }
}

static bool is_looping(const itg_world *world, itg_node node, const itg_sound *sound) {
    return sound && sound->loop && sound->playing && itg_active(world, node);
}

static itg_sound_cue cue_of_loop(const itg_world *world, itg_node node, const itg_sound *sound) {
    itg_sound_cue cue = {*sound, node, itg_world_position(world, node)};
    cue.sound.spatial = sound->spatial && !itg_on_screen(world, node);
    return cue;
}

/* Returns whether it plays on. */
static bool follow_source(itg_audio *audio, const itg_world *world, const itg_ears *ears, source *playing) {
    itg_node node = playing->cue.node;
    if (itg_alive(world, node))
        playing->cue.position = itg_world_position(world, node);

    if (playing->looping) {
        const itg_sound *sound = itg_get(world, node, &itg_sound_type);
        if (!sound || !is_looping(world, node, sound) ||
            recording_of(audio, world, sound->file) != playing->recording ||
            is_silent(itg_hear(ears, &playing->cue.sound, playing->cue.position))) {
            stop(audio, playing->voice, fade_of(playing));
            return false;
        }
        playing->cue = cue_of_loop(world, node, sound);
    }
    return adjust(audio, playing->voice, voicing_of(audio, ears, playing));
}

static bool has_loop(const itg_audio *audio, itg_node node) {
    itg_each (playing, &audio->sources)
        if (playing->looping && itg_same_node(playing->cue.node, node))
            return true;
    return false;
}

static void follow_sounds(itg_audio *audio, const itg_world *world) {
    itg_ears ears = itg_find_ears(world);
    for (int i = audio->sources.count - 1; i >= 0; i--)
        if (!follow_source(audio, world, &ears, &audio->sources.items[i]))
            itg_remove(&audio->sources, i);

    itg_components all = itg_all(world, &itg_sound_type);
    for (int i = 0; i < all.count; i++) {
        const itg_sound *sound = (const itg_sound *)all.items + i;
        if (is_looping(world, all.nodes[i], sound) && !has_loop(audio, all.nodes[i]))
            begin(audio, world, &ears, cue_of_loop(world, all.nodes[i], sound), true);
    }
}

/* ---- Music ---- */

static void place_loop(const itg_music *music, itg_voice_def *def) {
    const itg_recording *recording = def->recording;
    def->loop_start = recording->loop_start;
    def->loop_end = recording->loop_end;
    if (music->loop_start == 0 && music->loop_end == 0)
        return;

    int64_t start = llround((double)music->loop_start * recording->rate);
    int64_t end = llround((double)music->loop_end * recording->rate);
    def->loop_end = end > 0 && end < recording->frames ? end : recording->frames;
    def->loop_start = start < def->loop_end ? start : 0;
}

/* The same file plays on from room to room, and from level to level. */
static void follow_music(itg_audio *audio, const itg_world *world) {
    const itg_music *heard = itg_music_heard(world);
    itg_music music = heard ? *heard : (itg_music){.fade = audio->music.fade};
    itg_voice_def def = {
        .recording = recording_of(audio, world, music.file),
        .voicing = {{music.volume, music.volume}, 1, ITG_MUSIC_BUS},
        .fade = audio->music_recording ? music.fade : 0,
        .priority = MUSIC_PRIORITY,
    };

    if (def.recording == audio->music_recording && music.loop == audio->music.loop &&
        music.loop_start == audio->music.loop_start && music.loop_end == audio->music.loop_end) {
        adjust(audio, audio->music_voice, def.voicing);
    } else {
        stop(audio, audio->music_voice, music.fade);
        if (def.recording && music.loop)
            place_loop(&music, &def);
        audio->music_voice = def.recording ? play(audio, &def) : 0;
    }
    audio->music = music;
    audio->music_recording = def.recording;
}

void itg_audio_follow(itg_audio *audio, const itg_world *world, bool paused) {
    bool wanted = audio->mixer || itg_all(world, &itg_sound_type).count + itg_all(world, &itg_music_type).count > 0;
    if (!wanted || !can_be_heard(audio))
        return;

    itg_speaker_lock(&audio->speaker);
    itg_mixer_hold(audio->mixer, paused, ITG_INTERFACE_BUS);
    itg_mixer_set_reverb(audio->mixer, itg_reverb_heard(world));
    itg_buses_follow(&audio->buses, world, audio->mixer);
    itg_shelf_tidy(&audio->shelf, audio->mixer);
    itg_speaker_unlock(&audio->speaker);

    follow_sounds(audio, world);
    follow_music(audio, world);
}

void itg_audio_set_volume(itg_audio *audio, const char *bus, float volume) {
    audio->buses.players_volumes[itg_bus_named(&audio->buses, itg_name(bus))] = itg_clamp(volume, 0, 1);
}

int itg_audio_voice_count(const itg_audio *audio) {
    itg_speaker_lock(&audio->speaker);
    int count = audio->mixer ? itg_mixer_voice_count(audio->mixer) : 0;
    itg_speaker_unlock(&audio->speaker);
    return count;
}

void itg_audio_render(itg_audio *audio, float *out, int frames) {
    assert(audio->output == ITG_TO_BUFFER);
    itg_mixer_render(audio->mixer, out, frames);
}
