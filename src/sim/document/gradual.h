/* Parses a file of nodes a few nodes at a time, so that no one tick bears it all. */
#pragma once

#include "core/base/json.h"
#include "integral/store.h"

/* Start from zero, and give every call the same bytes. */
typedef struct {
    json_t *file;        /* with the nodes so far; the caller's to release */
    size_t from, at, to; /* the text of the nodes, and how far it has been read */
    bool failed;         /* the file is broken or unusual; parsing it whole will tell */
} itg_gradual;

/* Reads on to a share of the way. Returns a new object of the nodes that this adds, or NULL if it has failed. */
json_t *itg_gradual_read(itg_gradual *reading, itg_bytes bytes, float share);

static inline bool itg_gradual_done(const itg_gradual *reading) {
    return reading->file && !reading->failed && reading->at > reading->to;
}
