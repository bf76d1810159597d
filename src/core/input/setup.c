#include "core/input/setup.h"

#include "core/base/text.h"

static void read_number(const char *key, const json_t *value, float least, float most, float *number, itg_log *log) {
    float given = (float)json_number_value(value);
    if (json_is_number(value) && given >= least && given <= most)
        *number = given;
    else
        itg_log_add(log, ITG_PROBLEM, "game.json: input.%s: expected a number from %g to %g", key, least, most);
}

/* It is the page of a web export that acts on this. */
static void check_orientation(const json_t *value, itg_log *log) {
    const char *way = json_is_string(value) ? json_string_value(value) : "";
    if (strcmp(way, "any") != 0 && strcmp(way, "landscape") != 0 && strcmp(way, "portrait") != 0)
        itg_log_add(log, ITG_PROBLEM, "game.json: input.orientation: expected any, landscape or portrait");
}

static void refuse_key(const char *key, itg_log *log) {
    static const char *const known[] = {"players", "stick_dead_zone", "trigger_dead_zone", "touch", "orientation"};
    itg_suggestion suggestion = {.wanted = key};
    for (int i = 0; i < ITG_COUNT(known); i++)
        itg_suggest(&suggestion, known[i]);
    itg_log_add(log, ITG_PROBLEM, "game.json: input: there is no '%s'%s", key, suggestion.hint);
}

itg_tuning itg_input_setup_read(const json_t *input, const itg_bindings *bindings, itg_touch *touch, itg_log *log) {
    if (input && !json_is_object(input))
        itg_log_add(log, ITG_PROBLEM, "game.json: input: expected an object, not %s", itg_json_kind(input));

    itg_tuning tuning = ITG_USUAL_TUNING;
    float players = (float)tuning.players;
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)input, key, value) {
        if (strcmp(key, "players") == 0)
            read_number(key, value, 1, ITG_MAX_PLAYERS, &players, log);
        else if (strcmp(key, "stick_dead_zone") == 0)
            read_number(key, value, 0, ITG_MAX_DEAD_ZONE, &tuning.stick_dead_zone, log);
        else if (strcmp(key, "trigger_dead_zone") == 0)
            read_number(key, value, 0, ITG_MAX_DEAD_ZONE, &tuning.trigger_dead_zone, log);
        else if (strcmp(key, "orientation") == 0)
            check_orientation(value, log);
        else if (strcmp(key, "touch") != 0)
            refuse_key(key, log);
    }

    tuning.players = (int)players;
    itg_touch_lay_out(touch, json_object_get(input, "touch"), bindings, log);
    return tuning;
}
