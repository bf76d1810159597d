/* Checked reading of another program's JSON.
 *
 * An entry is one object in a file, and knows the way to itself, so that every complaint names file, place and cause.
 * The first complaint is kept and later reads give their defaults: a reader can take field after field and ask once
 * whether all went well. Absent and null members read as their defaults. */
#pragma once

#include "core/base/json.h"

/* In JSON that was made from XML, each object has its line under this key, and numbers and flags are text. */
#define ITG_LINE_KEY "@line"

typedef struct {
    itg_error *error;
    bool failed;
} itg_reading;

typedef struct itg_entry {
    itg_reading *reading;
    const char *file;
    const json_t *json; /* NULL for an absent one */
    const struct itg_entry *parent;
    bool from_xml;
    char label[96]; /* its part of the place; may be empty */
} itg_entry;

itg_entry itg_entry_root(itg_reading *reading, const char *file, const json_t *json);
/* These point at `parent`, which must outlive them. Each must be an object; a member may be absent. */
itg_entry itg_entry_child(const itg_entry *parent, const json_t *json, const char *label, ...) ITG_PRINTF(3);
itg_entry itg_entry_member(const itg_entry *parent, const char *key);
itg_entry itg_entry_item(const itg_entry *parent, const char *key, int index);
void itg_entry_label(itg_entry *entry, const char *format, ...) ITG_PRINTF(2);

/* Is false, for `return itg_entry_fail(...)`. */
bool itg_entry_fail(const itg_entry *entry, const char *format, ...) ITG_PRINTF(2);
bool itg_entry_ok(const itg_entry *entry);

/* NULL for an absent or null member. */
const json_t *itg_entry_get(const itg_entry *entry, const char *key);
/* Complains of an absent member. */
bool itg_entry_require(const itg_entry *entry, const char *key);

/* The length of a list, or 0 once anything has failed, which ends the loops over it. */
int itg_entry_count(const itg_entry *entry, const char *key);
const char *itg_entry_text(const itg_entry *entry, const char *key, const char *otherwise);
bool itg_entry_flag(const itg_entry *entry, const char *key, bool otherwise);
double itg_entry_number(const itg_entry *entry, const char *key, double low, double high, double otherwise);
int64_t itg_entry_whole(const itg_entry *entry, const char *key, int64_t low, int64_t high, int64_t otherwise);
/* An index into `choices`, which ends in NULL. The first is the default. */
int itg_entry_choice(const itg_entry *entry, const char *key, const char *const *choices);
