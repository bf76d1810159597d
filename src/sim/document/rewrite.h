/* New JSON from old. Arguments are never changed, and results are new references that share what they can. */
#pragma once

#include "core/base/map.h"
#include "core/scene/field.h"

/* Offers `replace` each value, outermost first. It returns a new reference to put there, or NULL to look inside. */
json_t *itg_rewrite(const json_t *value, json_t *(*replace)(const char *key, const json_t *value, void *context),
                    void *context);

/* With a value at a dotted path, or with nothing there for NULL. */
json_t *itg_with(const json_t *object, const char *path, const json_t *value);
json_t *itg_at(const json_t *object, const char *path); /* borrowed */

/* `value`, made of `like`'s parts wherever they are equal, so that the versions of a large value stay small. */
json_t *itg_sharing(const json_t *value, const json_t *like);

/* Overrides hold the fields in which a description differs from the one it inherits. Null undoes an inherited key. */
json_t *itg_overrides_between(const json_t *inherited, const json_t *wanted);
json_t *itg_overridden(const json_t *inherited, const json_t *overrides);

/* Passes every link, and the "parent", through `translate`. */
json_t *itg_relinked(const json_t *description, itg_link (*translate)(itg_id id, void *context), void *context);
/* A `translate` for an itg_map from old ids to new. Other ids stay as they are. */
itg_link itg_translate_by_map(itg_id id, void *map);

/* Releases what *place holds and puts `value` there, for `itg_become(&json, itg_with(json, ...))`. */
static inline void itg_become(json_t **place, json_t *value) {
    json_decref(*place);
    *place = value;
}
