/* What sounds put in the outbox, for whoever plays them. */
#pragma once

#include "integral/sound.h"

#define ITG_PLAY_SOUND "play_sound"
#define ITG_STOP_SOUND "stop_sound"

/* The details of both messages. */
typedef struct {
    itg_sound sound;
    itg_node node; /* or ITG_NO_NODE */
    itg_vec3 position;
} itg_sound_cue;
