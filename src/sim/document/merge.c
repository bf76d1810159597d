#include "sim/document/merge.h"

#include <string.h>

static json_t *merge(const char *key, const json_t *base, const json_t *mine, const json_t *theirs, int *conflicts);

static void merge_keys_of(const json_t *side, const json_t *base, const json_t *mine, const json_t *theirs,
                          json_t *result, int *conflicts) {
    for (void *each = json_object_iter((json_t *)side); each; each = json_object_iter_next((json_t *)side, each)) {
        const char *key = json_object_iter_key(each);
        if (side != mine && json_object_get(mine, key))
            continue;
        json_t *merged =
            merge(key, json_object_get(base, key), json_object_get(mine, key), json_object_get(theirs, key), conflicts);
        if (merged)
            json_object_set_new(result, key, merged);
    }
}

/* Rows are told apart only by their place, so they merge only while everything beside them stays as it was. */
static bool rows_line_up(const json_t *base, const json_t *side) {
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)base, key, value) {
        const json_t *other = json_object_get(side, key);
        if (strcmp(key, "rows") == 0 ? json_array_size(value) != json_array_size(other) : !itg_json_equal(value, other))
            return false;
    }
    return json_object_size(base) == json_object_size(side);
}

static bool merges_by_keys(const json_t *base, const json_t *mine, const json_t *theirs) {
    if (!json_is_object(mine) || !json_is_object(theirs) || json_object_get(mine, "faces"))
        return false;
    return !json_object_get(mine, "rows") || (rows_line_up(base, mine) && rows_line_up(base, theirs));
}

static json_t *merge(const char *key, const json_t *base, const json_t *mine, const json_t *theirs, int *conflicts) {
    if (itg_json_equal(base, mine))
        return json_incref((json_t *)theirs);
    if (itg_json_equal(base, theirs) || itg_json_equal(mine, theirs))
        return json_incref((json_t *)mine);

    if (merges_by_keys(base, mine, theirs)) {
        json_t *result = json_object();
        merge_keys_of(mine, base, mine, theirs, result, conflicts);
        merge_keys_of(theirs, base, mine, theirs, result, conflicts);
        return result;
    }
    if (strcmp(key, "rows") == 0 && json_is_array(mine)) {
        json_t *result = json_array();
        for (size_t i = 0; i < json_array_size(mine); i++)
            json_array_append_new(result, merge("", json_array_get(base, i), json_array_get(mine, i),
                                                json_array_get(theirs, i), conflicts));
        return result;
    }
    ++*conflicts;
    return json_incref((json_t *)mine);
}

json_t *itg_merge(const json_t *base, const json_t *mine, const json_t *theirs, int *conflicts) {
    return merge("", base, mine, theirs, conflicts);
}
