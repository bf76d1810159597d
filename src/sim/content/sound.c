#include "sim/content/sound.h"

#include "core/scene/world.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_sound, file, ITG_ASSET, .asset = "sound", .doc = "A WAV or Ogg Vorbis file."),
    ITG_FIELD(itg_sound, volume, ITG_FLOAT, .min = 0, .max = 16, .doc = "Multiplies the file's amplitude."),
    ITG_FIELD(itg_sound, pitch, ITG_FLOAT, .min = 0.125f, .max = 4, .doc = "Its speed: 2 is an octave up."),
    ITG_FIELD(itg_sound, volume_variation, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The most by which each play is quieter, as a share."),
    ITG_FIELD(itg_sound, pitch_variation, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The most by which each play is higher or lower, as a share."),
    ITG_FIELD(itg_sound, bus, ITG_TEXT, .doc = "The bus that it plays through. With none, `effects`."),
    ITG_FIELD(itg_sound, loop, ITG_BOOL, .doc = "Whether it repeats, for as long as its node is active."),
    ITG_FIELD(itg_sound, playing, ITG_BOOL, .doc = "Whether its loop is heard."),
    ITG_FIELD(itg_sound, autoplay, ITG_BOOL, .doc = "Whether one that does not loop plays as its node starts."),
    ITG_FIELD(itg_sound, fade, ITG_FLOAT, .min = 0, .max = 600,
              .doc = "The seconds in which it comes in, and goes when it is stopped."),
    ITG_FIELD(itg_sound, spatial, ITG_BOOL, .doc = "Whether it comes from its node, or is everywhere alike."),
    ITG_FIELD(itg_sound, inner_range, ITG_FLOAT, .min = 0.01f, .max = 1e6f,
              .doc = "The metres within which it is at full volume."),
    ITG_FIELD(itg_sound, range, ITG_FLOAT, .min = 0.01f, .max = 1e6f, .doc = "The metres beyond which it is silent."),
    ITG_FIELD(itg_sound, limit, ITG_INT, .min = 1, .max = 64,
              .doc = "The most plays of its file at once. The oldest gives way. Loops are not counted."),
    ITG_FIELD(itg_sound, priority, ITG_INT, .min = -100, .max = 100,
              .doc = "When voices run out, the lowest gives way, and among those the quietest."),
};

static const itg_sound usual = {
    .volume = 1, .pitch = 1, .inner_range = 5, .range = 30, .limit = 8, .spatial = true, .playing = true};

static void start(itg_world *world, itg_node node) {
    const itg_sound *sound = itg_get(world, node, &itg_sound_type);
    if (sound->autoplay && !sound->loop)
        itg_play_sound_on(world, sound, node);
}

const itg_component_type itg_sound_type = {
    .name = "sound",
    .doc = "A sound at its node: a loop, or one that `play` starts.",
    .size = sizeof(itg_sound),
    .defaults = &usual,
    ITG_FIELDS(fields),
    .start = start,
};

itg_sound itg_sound_from(const itg_world *world, const char *file) {
    itg_sound sound = usual;
    sound.file = itg_intern(world, file);
    return sound;
}

static void post(itg_world *world, const char *name, itg_sound_cue cue) {
    _Static_assert(sizeof cue <= ITG_MESSAGE_DETAILS, "a cue must fit in a message");
    itg_post_details(world, name, &cue, sizeof cue);
}

void itg_play_sound(itg_world *world, const itg_sound *sound) {
    itg_sound_cue cue = {*sound};
    cue.sound.spatial = false;
    post(world, ITG_PLAY_SOUND, cue);
}

void itg_play_sound_at(itg_world *world, const itg_sound *sound, itg_vec3 point) {
    post(world, ITG_PLAY_SOUND, (itg_sound_cue){*sound, .position = point});
}

void itg_play_sound_on(itg_world *world, const itg_sound *sound, itg_node node) {
    itg_sound_cue cue = {*sound, node, itg_world_position(world, node)};
    cue.sound.spatial = sound->spatial && !itg_on_screen(world, node);
    post(world, ITG_PLAY_SOUND, cue);
}

static void set_playing(itg_world *world, itg_node node, itg_sound *sound, bool playing) {
    sound->playing = playing;
    itg_mark_changed(world, node, &itg_sound_type);
}

void itg_sound_play(itg_world *world, itg_node node) {
    itg_sound *sound = itg_get(world, node, &itg_sound_type);
    if (sound && sound->loop)
        set_playing(world, node, sound, true);
    else if (sound)
        itg_play_sound_on(world, sound, node);
}

void itg_sound_stop(itg_world *world, itg_node node) {
    itg_sound *sound = itg_get(world, node, &itg_sound_type);
    if (sound && sound->loop)
        set_playing(world, node, sound, false);
    post(world, ITG_STOP_SOUND, (itg_sound_cue){.node = node});
}
