/* `properties`: a class name and any data, from an imported map or from the game's maker. The engine reads neither. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_blob class_name; /* the field `class` */
    itg_blob values;     /* JSON text */
} itg_properties;

extern const itg_component_type itg_properties_type;
