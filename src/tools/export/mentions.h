/* The strings in a game's file that might name other files. */
#pragma once

#include "core/base/buffer.h"

typedef enum {
    ITG_IN_FIELD,  /* of a component: the engine takes it as it is */
    ITG_IN_SCRIPT, /* or in data that scripts read: more may be joined to it */
    ITG_IN_PART,   /* more is plainly joined to it */
} itg_mention;

typedef void itg_mention_visitor(void *context, const char *text, itg_mention kind);

/* Whether a file of this name is of a kind that names others. */
bool itg_may_mention(const char *path);
/* Lua and JSON are read as such. Of anything else, each run of text is a string. */
void itg_visit_mentions(const char *path, itg_buffer *bytes, itg_mention_visitor *visit, void *context);
