/* The translations of one language, from a gettext PO file. */
#pragma once

#include "core/assets/finder.h"

typedef struct itg_catalog itg_catalog;

/* It lasts as long as that version of the file. Errors begin with `path` and give the line. */
const itg_catalog *itg_catalog_from(itg_store *store, itg_blob version, const char *path, itg_error *error);
/* That of translations/LANGUAGE.po, where "pt_BR" falls back to "pt". NULL if there is none; a bad one is logged. */
const itg_catalog *itg_catalog_find(itg_finder finder, const char *language);

/* Words as the game has them. Any part but `text` may be NULL or "". */
typedef struct {
    const char *text, *plural, *context;
} itg_phrase;

/* The form for a count, which matters only with a plural. NULL if it is missing, empty or marked fuzzy. */
const char *itg_catalog_look_up(const itg_catalog *catalog, itg_phrase phrase, uint64_t count);
/* The translation of a plain text, or else that text. `catalog` may be NULL. */
const char *itg_catalog_translate(const itg_catalog *catalog, const char *text);
/* Whether every form of it is there. */
bool itg_catalog_has(const itg_catalog *catalog, itg_phrase phrase);
/* All of its translations, each ending in a NUL. */
itg_bytes itg_catalog_texts(const itg_catalog *catalog);
