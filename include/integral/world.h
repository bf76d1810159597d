/* The World: everything that a tick reads and writes. It can be copied, restored and hashed at any tick. */
#pragma once

#include "integral/input.h"
#include "integral/store.h"

typedef struct itg_world itg_world;

/* game.json. */
typedef struct {
    itg_blob name;
    itg_blob start;               /* the level that the game begins in */
    itg_blob input;               /* JSON: how many may play, dead zones and touch controls */
    itg_blob actions;             /* JSON: each action's name, and its list of controls */
    itg_blob collision_layers;    /* JSON: each layer's name, and the list of layers that it passes through */
    itg_blob menus, saves;        /* JSON objects; see docs/screens.md and docs/saves.md */
    itg_blob icon, always_export; /* a path, and a JSON list of patterns; see docs/exporting.md */
    itg_vec3 gravity;
    int32_t tick_rate, seed;
    itg_vec2 window; /* its size, which is also the size of the screen in screen units */
    itg_color background;
    int32_t frame_cap, multisampling;
    bool fullscreen, vsync, idle_when_unfocused, unused;
} itg_settings;

const itg_settings *itg_world_settings(const itg_world *world);
itg_store *itg_world_store(const itg_world *world);

/* Short for putting text in the World's store, and for reading it. */
itg_blob itg_intern(const itg_world *world, const char *text);
const char *itg_text(const itg_world *world, itg_blob blob);

/* How many ticks have finished, and the length of one in seconds. */
int64_t itg_world_tick(const itg_world *world);
float itg_world_dt(const itg_world *world);

/* The World's own generator. */
uint64_t itg_world_random(itg_world *world);
void itg_world_seed(itg_world *world, uint64_t seed);

/* The current level, or "". Loading replaces every node once this tick has ended; a bad name fails the tick. */
const char *itg_world_level(const itg_world *world);
void itg_load_level(itg_world *world, const char *name);

/* A launch parameter (`--param NAME=VALUE`), or NULL. */
const char *itg_parameter(const itg_world *world, const char *name);

/* Services are pointers found by name. They are not part of a snapshot, so what a tick depends on belongs in a
 * component or a system. Each system's state is a service under the system's name. */
void itg_provide(itg_world *world, const char *name, void *service);
void *itg_service(const itg_world *world, const char *name);

/* An action's index, or -1 with an error that suggests the nearest name. */
int itg_action_find(const itg_world *world, const char *name, itg_error *error);
/* Players count from 1. An action is down beyond one half either way; pressed and released compare with the tick
 * before. */
float itg_action_value(const itg_world *world, int player, int action);
bool itg_action_down(const itg_world *world, int player, int action);
bool itg_action_pressed(const itg_world *world, int player, int action);
bool itg_action_released(const itg_world *world, int player, int action);
/* The latest tick's input, with view_size filled in. */
const itg_input *itg_world_input(const itg_world *world);

/* The outbox carries effects out of the World. Each is delivered once, never again when its tick is repeated.
 * The game loop acts on "print" (text), "quit" (value is the exit status), "fullscreen" (value is 0 or 1),
 * "skip_draw" and "level_loaded". */
enum { ITG_MESSAGE_DETAILS = 88 };

typedef struct {
    itg_blob name, text;
    float value;
    _Alignas(8) unsigned char details[ITG_MESSAGE_DETAILS]; /* the sender's to define. Blobs named in it are kept */
} itg_message;

void itg_post(itg_world *world, const char *name, const char *text, float value);
void itg_post_details(itg_world *world, const char *name, const void *details, size_t size);

/* Stops the tick: no more hooks run, and the tick is rolled back. The first message is the one kept. */
void itg_world_fail(itg_world *world, const char *format, ...) ITG_PRINTF(2);
bool itg_world_failed(const itg_world *world);
