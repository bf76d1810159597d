/* JSON as the engine reads and writes it, over Jansson. Values that have been shared are never changed. */
#pragma once

#include "core/base/buffer.h"

#include <jansson.h>

/* Accepts a byte order mark and UTF-16; refuses duplicate keys. Errors begin "NAME:LINE:COLUMN". */
json_t *itg_json_parse(const char *name, const void *bytes, size_t size, itg_error *error);
json_t *itg_json_load(const char *path, itg_error *error);

/* Parses one of our files: an object whose `format` is a whole number from 1 to `newest`. */
json_t *itg_json_parse_format(const char *name, const void *bytes, size_t size, int newest, itg_error *error);

/* The same, but equal parts of the file may be one value, which suits a large file that is only read. */
json_t *itg_json_parse_frozen(const char *name, const char *text, size_t size, int newest, itg_error *error);
/* Its first try, on text that is followed by a NUL. NULL for what is broken or unusual. */
json_t *itg_json_parse_shared(const char *text, size_t size);
/* How far it is, up to about `most`, to the comma or closing bracket that ends the member in which `text` lies. */
size_t itg_json_member_length(const char *text, size_t most);

/* All on one line, keys in the object's own order, numbers as short as round-trips. */
void itg_json_print(itg_buffer *out, const json_t *value);

/* A whole file. Containers less than `open_depth` deep get a line for each member, and so does a list under the key
 * "rows", "vertices" or "faces" at any depth, so that edits to different rows merge. */
void itg_json_print_file(itg_buffer *out, const json_t *value, int open_depth);

/* Like json_equal, but 2 equals 2.0, and NULL equals NULL. */
bool itg_json_equal(const json_t *a, const json_t *b);

/* With as few digits as read back the same float. */
json_t *itg_json_float(float value);
json_t *itg_json_floats(const float *values, int count);

/* An object's member if it is text, and `otherwise` if it is missing or anything else. */
const char *itg_json_text(const json_t *object, const char *key, const char *otherwise);

/* "a number", "a list" and so on, for messages. */
const char *itg_json_kind(const json_t *value);
