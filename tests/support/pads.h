/* A whole game in a window that nobody sees, played through SDL's virtual pads, keys and fingers.
 * Its ticks are exactly those that are asked for. Each call fails the test if it fails. */
#pragma once

#include "runtime/app/app.h"
#include "support/engine.h"

typedef struct {
    itg_engine *engine;
    itg_app *app;
} couch;

/* With a `home`, which stands for the user's data folder, the player's settings are read and written. */
couch couch_open(const char *folder, const char *home, int width, int height);
void couch_close(couch *c);
/* Hands the game what the devices have done, and runs that many frames of one tick each. */
void couch_play(couch *c, int ticks);
/* The frame as the window shows it; the caller frees it. */
itg_image couch_picture(couch *c);

/* It must stay where it is while it is plugged in. */
typedef struct {
    int id;
    int rumbles; /* how many have been asked for, and the motors of the last */
    float low, high;
} virtual_pad;

void couch_plug(couch *c, virtual_pad *pad, itg_device_style style);
void couch_unplug(couch *c, virtual_pad *pad);
void couch_push(couch *c, const virtual_pad *pad, itg_pad_control control, float value);
/* Presses for two ticks, and lets go for two. */
void couch_tap(couch *c, const virtual_pad *pad, itg_pad_control button);

void couch_key(itg_key key, bool down);
typedef enum { FINGER_DOWN, FINGER_MOVES, FINGER_UP } finger_phase;
/* In shares of the window. */
void couch_finger(int finger, finger_phase phase, float x, float y);
