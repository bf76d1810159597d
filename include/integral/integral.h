/* Everything that a game written in C needs. Its `main` hands its own parts to itg_main; see examples/. */
#pragma once

#include "integral/animation.h"
#include "integral/body.h"
#include "integral/cameras.h"
#include "integral/component.h"
#include "integral/draw.h"
#include "integral/duplicate.h"
#include "integral/error.h"
#include "integral/event.h"
#include "integral/gizmo.h"
#include "integral/history.h"
#include "integral/input.h"
#include "integral/interface.h"
#include "integral/light.h"
#include "integral/limbs.h"
#include "integral/math.h"
#include "integral/navigation.h"
#include "integral/network.h"
#include "integral/node.h"
#include "integral/physics.h"
#include "integral/player_settings.h"
#include "integral/players.h"
#include "integral/progress.h"
#include "integral/saves.h"
#include "integral/sound.h"
#include "integral/store.h"
#include "integral/view.h"
#include "integral/weather.h"
#include "integral/world.h"

typedef struct {
    const char *name;
    void *service;
} itg_named_service;

/* What a program adds to the engine. Any part may be NULL. */
typedef struct {
    const char *folder;                     /* of the game, unless the command line names one; "." by default */
    const itg_component_type *const *types; /* ends in NULL */
    const itg_system *const *systems;       /* ends in NULL; they step after the engine's own */
    const itg_named_service *services;      /* ends in one with no name; they are there before the first tick */
} itg_program;

/* Plays the game under the options of `integral run`, all but --edit. Returns the exit status. */
int itg_main(int argument_count, char **arguments, const itg_program *program);
