/* Words in the player's language. The World holds them as they were written, and they are translated as they are
 * drawn. A tick that asks for a translation gets the World's own language, so that it is the same for every player. */
#pragma once

#include "core/assets/catalog.h"
#include "core/base/json.h"
#include "integral/interface.h"

extern const itg_system itg_language_system;

/* Draws in this language, whatever the World's. "" goes back to that. It is no part of the World's state. */
void itg_show_language(const itg_world *world, const char *language);

/* The files and the translations that a tick sees, or those that the View does. */
typedef struct {
    itg_finder finder;
    const itg_catalog *catalog;
    const char *language;
} itg_wording;

itg_wording itg_wording_of_tick(const itg_world *world);
itg_wording itg_wording_of_view(const itg_world *world);

/* Appends the phrase, translated if it can be. Each {NAME} in it becomes that member of `values`, an object or NULL,
 * whose "count" also chooses among plurals. */
void itg_append_phrase(itg_buffer *out, const itg_catalog *catalog, itg_phrase phrase, const json_t *values);
