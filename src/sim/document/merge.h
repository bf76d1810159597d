/* The three-way merge of authored files. */
#pragma once

#include "core/base/json.h"

/* Joins two sets of changes to `base`, key by key and row by row. NULL stands for an absent value. Where both changed
 * the same thing, `mine` wins and *conflicts grows. Returns a new reference, or NULL for absent. */
json_t *itg_merge(const json_t *base, const json_t *mine, const json_t *theirs, int *conflicts);
