/* The components that shape the whole mix. Each is a room's if it is on one, and otherwise the level's. */
#include "integral/sound.h"

static const itg_field music_fields[] = {
    ITG_FIELD(itg_music, file, ITG_ASSET, .asset = "sound", .doc = "An Ogg Vorbis or WAV file. With none, silence."),
    ITG_FIELD(itg_music, volume, ITG_FLOAT, .min = 0, .max = 16, .doc = "Multiplies the file's amplitude."),
    ITG_FIELD(itg_music, fade, ITG_FLOAT, .min = 0, .max = 600,
              .doc = "The seconds in which it takes over from the music before it."),
    ITG_FIELD(itg_music, loop, ITG_BOOL, .doc = "Whether it repeats."),
    ITG_FIELD(itg_music, loop_start, ITG_FLOAT, .min = 0, .max = 1e5f,
              .doc = "The second that it goes back to. With both at zero, the file's own loop points hold."),
    ITG_FIELD(itg_music, loop_end, ITG_FLOAT, .min = 0, .max = 1e5f,
              .doc = "The second at which it goes back. Zero is the file's end."),
    ITG_FIELD(itg_music, priority, ITG_INT, .doc = "The highest plays. Among equals, a room's beats the level's."),
};

static bool check_music(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_music *music = component;
    return music->loop_end == 0 || music->loop_end > music->loop_start ||
           itg_fail(error, "loop_end: must come after loop_start");
}

const itg_component_type itg_music_type = {
    .name = "music",
    .doc = "What plays: in a room if it is on one, and otherwise in the level. A change cross-fades.",
    .size = sizeof(itg_music),
    .defaults = &(const itg_music){.volume = 1, .fade = 2, .loop = true},
    ITG_FIELDS(music_fields),
    .check = check_music,
};

static const itg_field reverb_fields[] = {
    ITG_FIELD(itg_reverb, amount, ITG_FLOAT, .min = 0, .max = 1, .doc = "How loud the echoes are."),
    ITG_FIELD(itg_reverb, seconds, ITG_FLOAT, .min = 0.1f, .max = 30, .doc = "How long they take to fall by 60 dB."),
    ITG_FIELD(itg_reverb, damping, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "How much sooner high notes die: 0 for bare stone, 1 for curtains."),
};

const itg_component_type itg_reverb_type = {
    .name = "reverb",
    .doc = "Echoes: a room's if it is on one, and otherwise the level's.",
    .size = sizeof(itg_reverb),
    .defaults = &(const itg_reverb){.amount = 0.3f, .seconds = 1.5f, .damping = 0.4f},
    ITG_FIELDS(reverb_fields),
};

static const itg_field bus_fields[] = {
    ITG_FIELD(itg_bus, name, ITG_TEXT,
              .doc = "`master`, `music`, `effects`, `ambience`, `voice`, `interface`, or one of the game's own."),
    ITG_FIELD(itg_bus, volume, ITG_FLOAT, .min = 0, .max = 16, .doc = "Multiplies all that plays through it."),
    ITG_FIELD(itg_bus, reverb, ITG_FLOAT, .min = 0, .max = 1, .doc = "Multiplies the share of it that echoes."),
    ITG_FIELD(itg_bus, ducked_by, ITG_TEXT, .doc = "Another bus, whose sounds turn this one down."),
    ITG_FIELD(itg_bus, duck, ITG_FLOAT, .min = 0, .max = 1, .doc = "The share of its volume that they take away."),
};

const itg_component_type itg_bus_type = {
    .name = "bus",
    .doc = "Changes a bus of the mix: in a room if it is on one, and otherwise everywhere.",
    .size = sizeof(itg_bus),
    .defaults = &(const itg_bus){.volume = 1, .duck = 0.6f, .reverb = 1},
    ITG_FIELDS(bus_fields),
};

const itg_component_type itg_listener_type = {
    .name = "listener",
    .doc = "Where sounds are heard from. With none, each camera that shows listens.",
    .size = sizeof(int32_t),
};
