#include "sim/content/properties.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_properties, class_name, ITG_TEXT, .name = "class", .doc = "What kind of thing it is, in any words."),
    ITG_FIELD(itg_properties, values, ITG_DATA, .doc = "Any data, by name."),
};

const itg_component_type itg_properties_type = {
    .name = "properties",
    .doc = "Data for scripts to read, such as an imported object's class and properties.",
    .size = sizeof(itg_properties),
    ITG_FIELDS(fields),
};
