/* Changing a clip's file in place. Each call expects a file that itg_clip_new accepts, and leaves its keys in order. */
#pragma once

#include "core/assets/clip.h"

/* Keys closer than this, in seconds, are at the same time. */
#define ITG_KEY_TOLERANCE 5e-4f

enum { ITG_EVENT_TRACK = -1 };

/* A key of a track, or an event. */
typedef struct {
    int track;
    float time;
} itg_key_place;

typedef ITG_ARRAY(itg_key_place) itg_key_places;

/* A place in the list, or -1. */
int itg_find_key_place(const itg_key_places *places, itg_key_place place);

float itg_key_time(const json_t *key);
/* A track's keys, or the events. NULL if there are none. */
json_t *itg_clip_keys(const json_t *file, int track);
json_t *itg_clip_key(const json_t *file, itg_key_place place);
/* The index of the track for a node's field. A new one is a curve's, and must be given a key. */
int itg_clip_need_track(json_t *file, const char *node, const char *field);
/* Adds a key, or changes the value of the one that is there. It takes the value. */
void itg_clip_set_key(json_t *file, itg_key_place place, json_t *value);
/* Drops the tracks that have no keys, which changes the indices of those after them. */
void itg_clip_prune(json_t *file);

/* A new clip with copies of some keys and events. */
json_t *itg_clip_excerpt(const json_t *file, const itg_key_places *places);
/* It leaves tracks that it has emptied. */
void itg_clip_remove_keys(json_t *file, const itg_key_places *places);
/* Takes every key and event from its time t to t * scale + offset, but not below 0. The scale must be positive. */
void itg_clip_retime(json_t *file, float scale, float offset);
/* Adds another clip's keys and events, in place of any at their times. `pasted`, unless NULL, becomes a list of them.
 */
void itg_clip_paste(json_t *file, const json_t *excerpt, itg_key_places *pasted);
