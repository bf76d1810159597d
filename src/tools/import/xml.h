/* XML, parsed into JSON for entry.h to read. */
#pragma once

#include "tools/import/entry.h"

/* Called as each element ends, to put it in its parent in whatever way the format calls for. `json` holds the
 * element's attributes, its line and whatever its children have put there. The root has no parent. */
typedef struct itg_element {
    char name[32];
    json_t *json;
    itg_buffer text;
    const struct itg_element *parent;
} itg_element;

typedef void itg_xml_fold(const itg_element *element);

/* True when the first thing in the text, in any encoding, is a tag. */
bool itg_looks_like_xml(const itg_buffer *bytes);

/* Returns the root. Takes UTF-8, UTF-16 and whatever encoding is declared. Errors begin "NAME:LINE:COLUMN". */
json_t *itg_xml_parse(const char *name, const itg_buffer *bytes, itg_xml_fold *fold, itg_error *error);
