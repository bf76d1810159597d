#include "tools/import/entry.h"

#include "core/base/text.h"

#include <math.h>
#include <stdarg.h>

static itg_entry checked(itg_entry entry) {
    if (entry.json && !json_is_object(entry.json)) {
        itg_entry_fail(&entry, "expected an object, but found %s", itg_json_kind(entry.json));
        entry.json = NULL;
    }
    return entry;
}

itg_entry itg_entry_root(itg_reading *reading, const char *file, const json_t *json) {
    return checked((itg_entry){reading, file, json, .from_xml = json_object_get(json, ITG_LINE_KEY) != NULL});
}

itg_entry itg_entry_child(const itg_entry *parent, const json_t *json, const char *label, ...) {
    itg_entry child = {parent->reading, parent->file, json, parent, parent->from_xml};
    va_list arguments;
    va_start(arguments, label);
    vsnprintf(child.label, sizeof child.label, label, arguments);
    va_end(arguments);
    return checked(child);
}

itg_entry itg_entry_member(const itg_entry *parent, const char *key) {
    return itg_entry_child(parent, itg_entry_get(parent, key), "%s", key);
}

itg_entry itg_entry_item(const itg_entry *parent, const char *key, int index) {
    return itg_entry_child(parent, json_array_get(itg_entry_get(parent, key), (size_t)index), "%s[%d]", key, index);
}

void itg_entry_label(itg_entry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->label, sizeof entry->label, format, arguments);
    va_end(arguments);
}

bool itg_entry_fail(const itg_entry *entry, const char *format, ...) {
    if (entry->reading->failed)
        return false;
    entry->reading->failed = true;

    itg_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);

    long long line = 0;
    for (const itg_entry *step = entry; step; step = step->parent) {
        if (step->label[0])
            itg_error_prefix(&cause, "%s", step->label);
        if (line == 0)
            line = json_integer_value(json_object_get(step->json, ITG_LINE_KEY));
    }
    if (line > 0)
        return itg_fail(entry->reading->error, "%s:%lld: %s", entry->file, line, cause.message);
    return itg_fail(entry->reading->error, "%s: %s", entry->file, cause.message);
}

bool itg_entry_ok(const itg_entry *entry) {
    return !entry->reading->failed;
}

const json_t *itg_entry_get(const itg_entry *entry, const char *key) {
    const json_t *value = json_object_get(entry->json, key);
    return json_is_null(value) ? NULL : value;
}

bool itg_entry_require(const itg_entry *entry, const char *key) {
    return itg_entry_get(entry, key) || itg_entry_fail(entry, "'%s' is missing", key);
}

static void fail_to_be(const itg_entry *entry, const char *key, const char *expected) {
    const json_t *value = itg_entry_get(entry, key);
    itg_buffer found = {0};
    if (json_is_string(value))
        itg_append_format(&found, "%s'%.40s'", entry->from_xml ? "" : "the text ", json_string_value(value));
    else if (json_is_number(value))
        itg_json_print(&found, value);
    else
        itg_append_text(&found, itg_json_kind(value));
    itg_entry_fail(entry, "%s: expected %s, but found %s", key, expected, found.items);
    itg_array_free(&found);
}

int itg_entry_count(const itg_entry *entry, const char *key) {
    const json_t *value = itg_entry_get(entry, key);
    if (value && !json_is_array(value))
        fail_to_be(entry, key, "a list");
    return itg_entry_ok(entry) ? (int)json_array_size(value) : 0;
}

const char *itg_entry_text(const itg_entry *entry, const char *key, const char *otherwise) {
    const json_t *value = itg_entry_get(entry, key);
    if (value && !json_is_string(value))
        fail_to_be(entry, key, "text");
    return json_is_string(value) ? json_string_value(value) : otherwise;
}

/* NaN for anything but a number. */
static double number_in(const itg_entry *entry, const json_t *value) {
    if (json_is_number(value))
        return json_number_value(value);

    double number;
    const char *rest =
        entry->from_xml && json_is_string(value) ? itg_parse_number(json_string_value(value), &number) : NULL;
    return rest && !rest[strspn(rest, " \t\r\n")] ? number : NAN;
}

bool itg_entry_flag(const itg_entry *entry, const char *key, bool otherwise) {
    const json_t *value = itg_entry_get(entry, key);
    if (!value)
        return otherwise;

    const char *text = entry->from_xml && json_is_string(value) ? json_string_value(value) : "";
    double number = number_in(entry, value);
    if (json_is_true(value) || number == 1 || itg_same_letters(text, "true"))
        return true;
    if (!json_is_false(value) && number != 0 && !itg_same_letters(text, "false"))
        fail_to_be(entry, key, "true or false");
    return false;
}

static double bounded(const itg_entry *entry, const char *key, bool whole, double low, double high, double otherwise) {
    const json_t *value = itg_entry_get(entry, key);
    if (!value)
        return otherwise;

    double number = number_in(entry, value);
    if (number >= low && number <= high && (!whole || number == floor(number)))
        return number;

    itg_buffer expected = {0};
    itg_append_text(&expected, whole ? "a whole number" : "a number");
    if (number < low || number > high) {
        itg_append_text(&expected, " from ");
        itg_append_number(&expected, low);
        itg_append_text(&expected, " to ");
        itg_append_number(&expected, high);
    }
    fail_to_be(entry, key, expected.items);
    itg_array_free(&expected);
    return otherwise;
}

double itg_entry_number(const itg_entry *entry, const char *key, double low, double high, double otherwise) {
    return bounded(entry, key, false, low, high, otherwise);
}

int64_t itg_entry_whole(const itg_entry *entry, const char *key, int64_t low, int64_t high, int64_t otherwise) {
    return (int64_t)bounded(entry, key, true, (double)low, (double)high, (double)otherwise);
}

int itg_entry_choice(const itg_entry *entry, const char *key, const char *const *choices) {
    const char *text = itg_entry_text(entry, key, "");
    for (int i = 0; choices[i]; i++)
        if (!text[0] || itg_same_letters(text, choices[i]))
            return i;

    itg_buffer expected = {0};
    for (int i = 0; choices[i]; i++)
        itg_append_format(&expected, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    fail_to_be(entry, key, itg_buffer_text(&expected));
    itg_array_free(&expected);
    return 0;
}
