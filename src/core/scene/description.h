/* A description is one node as JSON, the same in a level's file, in a patch and in itg.spawn:
 *
 *     {"name": "ledge", "position": [4, 2], "brush": {"points": [[0, 0], [3, 0], [3, 1]]}}
 *
 * `angle`, in degrees about Z, may stand for `rotation`. The keys "parent", "order", "prefab" and "overrides" are the
 * Document's, and are passed over here. */
#pragma once

#include "core/base/log.h"
#include "core/scene/field.h"

/* Where unknown keys go. With no `place` they are errors; with one, each is a warning in `log`, if there is a log. */
typedef struct {
    itg_log *log;
    const char *place;
} itg_leniency;

#define ITG_STRICT ((itg_leniency){0})
#define ITG_QUIET ((itg_leniency){.place = ""})

/* Fills `component` from an object of fields, over the defaults. Errors begin "TYPE.FIELD". */
bool itg_component_decode(itg_store *store, const itg_component_type *type, const json_t *fields, itg_leniency leniency,
                          void *component, itg_error *error);
/* The fields that differ from the defaults, in the table's order. */
json_t *itg_component_encode(itg_store *store, const itg_component_type *type, const void *component);
/* Valid fields as they are saved, with any unknown ones kept. */
json_t *itg_component_tidy(itg_store *store, const itg_component_type *type, const json_t *fields);

bool itg_description_check(const itg_registry *registry, itg_store *store, const json_t *description,
                           itg_leniency leniency, itg_error *error);
/* The description as it is saved: keys in their fixed order, defaults left out, unknown keys kept. It must be valid. */
json_t *itg_description_tidy(const itg_registry *registry, itg_store *store, const json_t *description);
/* The node's own fields. What is invalid reads as its default. */
itg_node_fields itg_description_fields(itg_store *store, const json_t *description);

/* Where a node belongs. One spawned in play has no id, and the file of the sector that the player was in, if any. */
typedef struct {
    itg_id id;
    itg_blob file;
    double order; /* among its siblings; ties go by id */
} itg_origin;

/* Strict. On an error it returns ITG_NO_NODE and the World is as it was. */
itg_node itg_spawn_described(itg_world *world, itg_node parent, const json_t *description, itg_error *error);
/* For a description that has been checked. */
itg_node itg_spawn_authored(itg_world *world, itg_node parent, const json_t *description, itg_origin origin);
/* Adds a component from an object of fields, or sets those fields on the one that is there. Strict. */
bool itg_attach_described(itg_world *world, itg_node node, const itg_component_type *type, const json_t *fields,
                          itg_error *error);
/* Writes to a live node just what differs between two checked descriptions. */
void itg_apply_difference(itg_world *world, itg_node node, const json_t *before, const json_t *after);
/* The live node as it is now. */
json_t *itg_describe(const itg_world *world, itg_node node);
