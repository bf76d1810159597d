/* A slot's name, and the outside of its file. docs/saves.md describes what is in it. */
#pragma once

#include "core/base/json.h"

enum { ITG_SLOT_FORMAT = 1, ITG_LARGEST_SLOT = 64 << 20 };

bool itg_slot_name_check(const char *name, itg_error *error);

/* Appends the slot, with a checksum as its last member. */
void itg_slot_print(itg_buffer *out, const json_t *slot);
/* Checks the format, the members that a listing shows, and the checksum if there is one. Errors begin with `label`. */
json_t *itg_slot_parse(const char *label, const char *text, size_t size, itg_error *error);

/* A new object of the slot's "level", "summary", "played", "date" and "time", with "name" and "damaged". The slot may
 * be NULL. */
json_t *itg_slot_entry(const char *name, const json_t *slot, bool damaged);
