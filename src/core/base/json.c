#include "core/base/json.h"

#include "core/base/file.h"
#include "core/base/text.h"

#include <math.h>

/* The line of the first marker that git leaves in a conflict, or 0. */
static int conflict_line(const char *text) {
    for (int line = 1; text; line++) {
        if (strncmp(text, "<<<<<<<", 7) == 0)
            return line;
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return 0;
}

/* Jansson's words, but for the slips of people who write JSON by hand. */
static const char *plain_cause(const json_error_t *cause) {
    static const struct {
        const char *said, *meant;
    } slips[] = {
        {"string or '}' expected near '}'", "JSON allows no comma before '}'"},
        {"near '/'", "JSON allows no comments"},
        {"JSON_ALLOW_NUL", "text cannot hold \\u0000"},
    };
    for (int i = 0; i < ITG_COUNT(slips); i++)
        if (strstr(cause->text, slips[i].said))
            return slips[i].meant;
    return cause->text;
}

static void explain(const char *name, const itg_buffer *text, const json_error_t *cause, itg_error *error) {
    int conflict = conflict_line(itg_buffer_text(text));
    if (conflict)
        itg_error_set(error, "%s:%d: the file has conflict markers from a merge; resolve the conflict first", name,
                      conflict);
    else if (json_error_code(cause) == json_error_premature_end_of_input)
        itg_error_set(error, "%s:%d:%d: the file ends too early (%s)", name, cause->line, cause->column, cause->text);
    else
        itg_error_set(error, "%s:%d:%d: %s", name, cause->line, cause->column, plain_cause(cause));
}

json_t *itg_json_parse(const char *name, const void *bytes, size_t size, itg_error *error) {
    itg_buffer text = {0};
    itg_append(&text, bytes, size);
    itg_text_to_utf8(&text);

    json_error_t cause;
    json_t *value =
        json_loadb(itg_buffer_text(&text), (size_t)text.count, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!value)
        explain(name, &text, &cause, error);
    itg_array_free(&text);
    return value;
}

json_t *itg_json_load(const char *path, itg_error *error) {
    itg_buffer bytes = {0};
    json_t *value =
        itg_file_read(path, &bytes, error) ? itg_json_parse(path, bytes.items, (size_t)bytes.count, error) : NULL;
    itg_array_free(&bytes);
    return value;
}

static bool check_format(const char *name, const json_t *file, int newest, itg_error *error) {
    if (!json_is_object(file))
        return itg_fail(error, "%s: expected an object with a 'format' number, but found %s", name,
                        itg_json_kind(file));

    const json_t *format = json_object_get(file, "format");
    double number = json_number_value(format);
    if (!json_is_number(format))
        return itg_fail(error, "%s: format: expected a whole number from 1, but found %s", name, itg_json_kind(format));
    if (number < 1 || number != floor(number))
        return itg_fail(error, "%s: format: expected a whole number from 1, but found %g", name, number);
    if (number > newest)
        return itg_fail(
            error, "%s: format: the file has format %.0f, which is newer than this engine reads (%d); update Integral",
            name, number, newest);
    return true;
}

static json_t *if_readable(const char *name, json_t *file, int newest, itg_error *error) {
    if (file && !check_format(name, file, newest, error)) {
        json_decref(file);
        return NULL;
    }
    return file;
}

json_t *itg_json_parse_format(const char *name, const void *bytes, size_t size, int newest, itg_error *error) {
    return if_readable(name, itg_json_parse(name, bytes, size, error), newest, error);
}

json_t *itg_json_parse_frozen(const char *name, const char *text, size_t size, int newest, itg_error *error) {
    json_t *file = itg_json_parse_shared(text, size);
    return if_readable(name, file ? file : itg_json_parse(name, text, size, error), newest, error);
}

static void print_string(itg_buffer *out, const char *text) {
    itg_append_text(out, "\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        itg_append(out, text, plain);
        text += plain;
        if (*text == '\n')
            itg_append_text(out, "\\n");
        else if (*text)
            itg_append_format(out, *text >= ' ' ? "\\%c" : "\\u%04x", *text);
        text += *text != '\0';
    }
    itg_append_text(out, "\"");
}

static void print_scalar(itg_buffer *out, const json_t *value) {
    if (json_is_string(value))
        print_string(out, json_string_value(value));
    else if (json_is_integer(value) && !(json_number_value(value) < 0x1p53 && json_number_value(value) > -0x1p53))
        itg_append_format(out, "%lld", (long long)json_integer_value(value));
    else if (json_is_number(value))
        itg_append_number(out, json_number_value(value));
    else
        itg_append_text(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
}

static bool is_table(const char *key, const json_t *value) {
    return json_array_size(value) > 0 &&
           (strcmp(key, "rows") == 0 || strcmp(key, "vertices") == 0 || strcmp(key, "faces") == 0);
}

static bool holds_table(const json_t *value) {
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)value, key, member)
        if (is_table(key, member) || holds_table(member))
            return true;
    return false;
}

typedef struct {
    itg_buffer *out;
    int open_depth; /* negative keeps everything on one line */
} printer;

static void begin_line(const printer *p, int depth) {
    itg_append_text(p->out, "\n");
    for (int i = 0; i < depth; i++)
        itg_append_text(p->out, "  ");
}

static bool opens(const printer *p, const char *key, const json_t *value, int depth) {
    if (p->open_depth < 0)
        return false;
    if (json_is_object(value))
        return json_object_size(value) > 0 && (depth < p->open_depth || holds_table(value));
    return is_table(key, value) || (depth < p->open_depth && json_is_object(json_array_get(value, 0)));
}

static void print_value(const printer *p, const char *key, const json_t *value, int depth) {
    bool object = json_is_object(value);
    if (!object && !json_is_array(value)) {
        print_scalar(p->out, value);
        return;
    }

    bool open = opens(p, key, value, depth);
    itg_append_text(p->out, object ? "{" : "[");
    void *member = json_object_iter((json_t *)value);
    for (size_t i = 0; member || i < json_array_size(value); i++) {
        if (i > 0)
            itg_append_text(p->out, open ? "," : ", ");
        if (open)
            begin_line(p, depth + 1);
        if (member) {
            print_string(p->out, json_object_iter_key(member));
            itg_append_text(p->out, ": ");
            print_value(p, json_object_iter_key(member), json_object_iter_value(member), depth + 1);
            member = json_object_iter_next((json_t *)value, member);
        } else {
            print_value(p, "", json_array_get(value, i), depth + 1);
        }
    }
    if (open)
        begin_line(p, depth);
    itg_append_text(p->out, object ? "}" : "]");
}

void itg_json_print(itg_buffer *out, const json_t *value) {
    print_value(&(printer){out, -1}, "", value, 0);
}

void itg_json_print_file(itg_buffer *out, const json_t *value, int open_depth) {
    print_value(&(printer){out, open_depth}, "", value, 0);
    itg_append_text(out, "\n");
}

bool itg_json_equal(const json_t *a, const json_t *b) {
    if (a == b)
        return true;
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b))
        return json_number_value(a) == json_number_value(b);

    if (json_is_array(a) && json_is_array(b)) {
        bool equal = json_array_size(a) == json_array_size(b);
        for (size_t i = 0; equal && i < json_array_size(a); i++)
            equal = itg_json_equal(json_array_get(a, i), json_array_get(b, i));
        return equal;
    }
    if (json_is_object(a) && json_is_object(b)) {
        const char *key;
        const json_t *member;
        json_object_foreach ((json_t *)a, key, member)
            if (!itg_json_equal(member, json_object_get(b, key)))
                return false;
        return json_object_size(a) == json_object_size(b);
    }
    return json_equal(a, b);
}

json_t *itg_json_float(float value) {
    return json_real(itg_shortest(value));
}

json_t *itg_json_floats(const float *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, itg_json_float(values[i]));
    return list;
}

const char *itg_json_text(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

const char *itg_json_kind(const json_t *value) {
    if (!value || json_is_null(value))
        return "nothing";
    if (json_is_number(value))
        return "a number";
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    return json_is_string(value) ? "text" : json_is_array(value) ? "a list" : "an object";
}
