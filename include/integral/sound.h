/* Sound. The World only says what should be heard: loops, music, reverb and buses are components, and a sound that
 * plays once leaves through the outbox. So a tick that is repeated is silent, and no tick depends on a sound card. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_blob file;
    itg_blob bus; /* zero is "effects" */
    float volume, pitch;
    float volume_variation, pitch_variation; /* the most that each play strays, as a share */
    float inner_range, range;                /* in metres: at full volume within the first, silent beyond the second */
    float fade;                              /* seconds in which it comes in, and goes when it is stopped */
    int32_t limit, priority;
    bool spatial, loop, playing, autoplay;
} itg_sound;

typedef struct {
    itg_blob file;
    float volume, fade;
    float loop_start, loop_end; /* in seconds; both zero for the file's own */
    int32_t priority;
    bool loop, unused[3];
} itg_music;

typedef struct {
    float amount, seconds, damping;
} itg_reverb;

typedef struct {
    itg_blob name, ducked_by;
    float volume, duck, reverb, unused;
} itg_bus;

extern const itg_component_type itg_sound_type, itg_music_type, itg_reverb_type, itg_bus_type, itg_listener_type;

/* The default settings, for a WAV or Ogg file of the game. */
itg_sound itg_sound_from(const itg_world *world, const char *file);

/* Each plays it once: everywhere alike; at a point; or at a node, which it follows while that lives. */
void itg_play_sound(itg_world *world, const itg_sound *sound);
void itg_play_sound_at(itg_world *world, const itg_sound *sound, itg_vec3 point);
void itg_play_sound_on(itg_world *world, const itg_sound *sound, itg_node node);

/* Plays a node's `sound` once more, or sets its loop going. */
void itg_sound_play(itg_world *world, itg_node node);
/* Fades out its loop, and whatever else plays on the node. */
void itg_sound_stop(itg_world *world, itg_node node);
