/* Finding component types and their fields by name. */
#pragma once

#include "integral/component.h"

/* A node's own fields, as a type that every node has, so that they are read, written and inspected like any others.
 * `parent` is not among them. */
typedef struct {
    itg_blob name;
    itg_transform transform; /* the fields position, rotation and scale */
    bool enabled, screen;
} itg_node_fields;

extern const itg_component_type itg_node_type;
/* The table of itg_settings. It is no component, and is never registered. */
extern const itg_component_type itg_settings_type;

itg_registry *itg_registry_new(void);
/* Those registered so far give their names up to a game's, so that a new component of the engine breaks no game. */
void itg_registry_end_engine_types(itg_registry *registry);
void itg_registry_free(itg_registry *registry);

/* In the order that they were registered. */
int itg_type_count(const itg_registry *registry);
const itg_component_type *itg_type_at(const itg_registry *registry, int index);

/* Both return NULL with an error that suggests the nearest name. */
const itg_component_type *itg_type_find(const itg_registry *registry, const char *name, itg_error *error);
const itg_field *itg_field_find(const itg_component_type *type, const char *name, itg_error *error);

/* With the inherited ones, which come first. */
int itg_field_count(const itg_component_type *type);
const itg_field *itg_field_at(const itg_component_type *type, int index);

/* Fills `component` with the type's defaults, inherited ones included. */
void itg_type_defaults(const itg_component_type *type, void *component);

/* Room for any component. */
typedef struct {
    _Alignas(16) unsigned char bytes[ITG_MAX_COMPONENT_SIZE];
} itg_any_component;
