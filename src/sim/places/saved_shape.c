/* Checking that this folder's part of a slot has the shape that recalling.c relies on. */
#include "sim/places/saving.h"
#include "sim/places/state.h"

#define FURTHEST 1e9

enum { DEEPEST_NODE = 200 };

typedef bool entry_check(const itg_world *world, json_t *entry, int depth);

static bool is_list_of(const itg_world *world, const json_t *list, entry_check *check, int depth) {
    bool valid = !list || json_is_array(list);
    for (size_t i = 0; valid && i < json_array_size(list); i++)
        valid = check(world, json_array_get(list, i), depth);
    return valid;
}

/* The sum of the squares of so many numbers; or infinity, if that is not what it is. */
static double squares_of(const json_t *list, size_t count) {
    double sum = json_array_size(list) == count ? 0 : INFINITY;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        sum += json_is_number(item) ? json_number_value(item) * json_number_value(item) : INFINITY;
    }
    return sum;
}

static bool is_place(const json_t *list) {
    return squares_of(list, 3) <= FURTHEST * FURTHEST;
}

static bool is_player(const itg_world *world, json_t *entry, int depth) {
    json_int_t number;
    const json_t *position, *rotation;
    (void)world, (void)depth;
    return !json_unpack(entry, "{s:I, s:o, s:o}", "number", &number, "position", &position, "rotation", &rotation) &&
           is_place(position) && fabs(squares_of(rotation, 4) - 1) < 0.1;
}

static bool is_holding(const itg_world *world, json_t *entry, int depth) {
    (void)world, (void)depth;
    return json_is_string(json_object_get(entry, "name"));
}

static bool has_id(const itg_world *world, json_t *entry, int depth) {
    (void)world, (void)depth;
    return itg_id_parse(json_string_value(json_object_get(entry, "id"))) != 0;
}

static bool is_seen_place(const itg_world *world, json_t *entry, int depth) {
    (void)world, (void)depth;
    return json_is_string(json_object_get(entry, "sector")) &&
           (!json_object_get(entry, "room") ||
            isfinite(squares_of(json_object_get(entry, "from"), 3) + squares_of(json_object_get(entry, "to"), 3)));
}

static bool is_node(const itg_world *world, json_t *entry, int depth) {
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    const json_t *fields = json_object_get(entry, "fields"), *self = json_object_get(entry, "self");
    return json_is_object(entry) && depth < DEEPEST_NODE && (!fields || json_is_object(fields)) &&
           (!json_object_get(entry, "id") || has_id(world, entry, depth)) &&
           (!self || (keeper && keeper->accepts(self))) &&
           is_list_of(world, json_object_get(entry, "children"), is_node, depth + 1);
}

static bool check_list(const itg_world *world, const json_t *object, const char *key, entry_check *check,
                       itg_error *error) {
    return is_list_of(world, json_object_get(object, key), check, 0) || itg_fail(error, "`%s` is damaged", key);
}

bool itg_places_check_saved(const itg_world *world, const json_t *slot, itg_error *error) {
    const json_t *progress = json_object_get(slot, "progress"), *checkpoint = json_object_get(progress, "checkpoint");
    if ((progress && !json_is_object(progress)) || (checkpoint && !is_place(checkpoint)))
        return itg_fail(error, "`progress` is damaged");

    return check_list(world, slot, "players", is_player, error) &&
           check_list(world, progress, "held", is_holding, error) &&
           check_list(world, progress, "reached", has_id, error) &&
           check_list(world, slot, "map", is_seen_place, error) && check_list(world, slot, "gone", has_id, error) &&
           check_list(world, slot, "nodes", is_node, error);
}
