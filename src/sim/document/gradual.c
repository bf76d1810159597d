#include "sim/document/gradual.h"

#include "sim/document/files.h"

static size_t past_spaces(const char *text, size_t at) {
    return at + strspn(text + at, " \t\r\n");
}

/* The comma or closing bracket that ends the member in which `at` lies; or the end of the text. */
static size_t end_of_member(const char *text, size_t at) {
    return at + itg_json_member_length(text + at, SIZE_MAX);
}

/* Finds what lies between the braces of "nodes". */
static bool find_nodes(itg_gradual *reading, const char *text) {
    static const char key[] = "\"nodes\":";
    for (size_t at = past_spaces(text, 0); text[at] == '{' || text[at] == ','; at = end_of_member(text, at)) {
        at = past_spaces(text, at + 1);
        if (strncmp(text + at, key, strlen(key)) != 0)
            continue;

        size_t open = past_spaces(text, at + strlen(key)), close = open;
        while (text[close] == (close == open ? '{' : ','))
            close = end_of_member(text, close + 1);
        reading->from = reading->at = open + 1;
        reading->to = close;
        return close > open && text[close] == '}';
    }
    return false;
}

static void read_head(itg_gradual *reading, itg_bytes bytes) {
    const char *text = bytes.data;
    itg_buffer head = {0};
    if (find_nodes(reading, text)) {
        itg_append(&head, text, reading->from);
        itg_append(&head, text + reading->to, bytes.size - reading->to);
        reading->file = itg_json_parse_format("", head.items, (size_t)head.count, ITG_NODES_FORMAT, NULL);
    }
    reading->failed = !reading->file;
    itg_array_free(&head);
}

static json_t *parse_members(const char *text, size_t size) {
    itg_buffer object = {0};
    itg_append_text(&object, "{");
    itg_append(&object, text, size);
    itg_append_text(&object, "}");
    json_t *members = itg_json_parse("", object.items, (size_t)object.count, NULL);
    itg_array_free(&object);
    return members;
}

json_t *itg_gradual_read(itg_gradual *reading, itg_bytes bytes, float share) {
    if (!reading->file && !reading->failed)
        read_head(reading, bytes);
    if (reading->failed)
        return NULL;

    const char *text = bytes.data;
    size_t start = reading->at, goal = reading->from + (size_t)((double)(reading->to - reading->from) * share);
    while (reading->at <= goal && reading->at <= reading->to)
        reading->at = end_of_member(text, reading->at) + 1;
    if (reading->at == start)
        return json_object();

    /* A stray comma or a repeated id could hide at the join between two batches. */
    json_t *nodes = json_object_get(reading->file, "nodes");
    json_t *batch = parse_members(text + start, reading->at - 1 - start);
    size_t expected = json_object_size(nodes) + json_object_size(batch);
    reading->failed =
        json_object_size(batch) == 0 || json_object_update(nodes, batch) != 0 || json_object_size(nodes) != expected;
    if (!reading->failed)
        return batch;
    json_decref(batch);
    return NULL;
}
