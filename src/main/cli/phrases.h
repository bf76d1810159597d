/* The words in a game that players read: in its nodes, in its scripts, and in the engine's scripts that those name. */
#pragma once

#include "core/assets/catalog.h"

typedef struct {
    char *text, *plural, *context; /* never NULL */
    char *file;
    int line; /* zero in a level */
} itg_found_phrase;

typedef struct {
    ITG_ARRAY(itg_found_phrase) list; /* each once, in the order of the files */
    ITG_ARRAY(char *) fonts;          /* every font file in the game */
    itg_map seen;
} itg_phrases;

/* Files that cannot be read are passed over. */
itg_phrases itg_find_phrases(itg_library *library);
void itg_phrases_free(itg_phrases *phrases);
