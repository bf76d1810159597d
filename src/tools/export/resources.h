/* The resources of a 64-bit Windows program: its icons, the facts that Explorer shows, and its manifest. */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    int type, id;
    itg_buffer bytes;
} itg_resource;

/* Gives a program that has none a section of these, which must be sorted by type and then by id. */
bool itg_add_resources(itg_buffer *program, const itg_resource *resources, int count, itg_error *error);

/* Little-endian, as is all of the format. */
void itg_append_16(itg_buffer *out, uint32_t number);
void itg_append_32(itg_buffer *out, uint32_t number);
/* With zeros, to a multiple of `alignment`. */
void itg_pad(itg_buffer *out, uint32_t alignment);
