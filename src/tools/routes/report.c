/* Reading a report, and putting it into words. It may have come from a file, so nothing in it is taken on trust. */
#include "core/base/path.h"
#include "integral/input.h"
#include "tools/routes/routes.h"

enum { LONGEST_ROUTE = 1 << 20 };

const char *itg_finding_text(const json_t *finding, const char *key) {
    const char *text = json_string_value(json_object_get(finding, key));
    return text ? text : "";
}

static bool has(const json_t *finding, const char *key, const char *text) {
    return strcmp(itg_finding_text(finding, key), text) == 0;
}

itg_vec3 itg_finding_position(const json_t *finding) {
    const json_t *position = json_object_get(finding, "position");
    return itg_v3((float)json_number_value(json_array_get(position, 0)),
                  (float)json_number_value(json_array_get(position, 1)),
                  (float)json_number_value(json_array_get(position, 2)));
}

itg_color itg_ground_color(const json_t *spot) {
    static const itg_color by_abilities[] = {{0.36f, 0.86f, 0.5f, 1},
                                             {0.33f, 0.72f, 1, 1},
                                             {0.78f, 0.55f, 1, 1},
                                             {1, 0.82f, 0.35f, 1},
                                             {0.35f, 0.95f, 0.9f, 1}};
    if (json_is_true(json_object_get(spot, "trapped")))
        return (itg_color){1, 0.33f, 0.3f, 1};
    return by_abilities[json_array_size(json_object_get(spot, "with")) % ITG_COUNT(by_abilities)];
}

/* A sector may be scenery, and a gate may lead to nothing yet. */
bool itg_finding_is_fault(const json_t *finding) {
    if (has(finding, "verdict", "not found"))
        return !has(finding, "kind", "sector") && !has(finding, "kind", "gate");
    return !has(finding, "verdict", "reached");
}

bool itg_finding_input(const json_t *finding, itg_route_input *input) {
    const json_t *runs = json_object_get(finding, "input");
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        json_int_t ticks = json_integer_value(json_array_get(run, 0));
        uint64_t up = (uint64_t)json_integer_value(json_array_get(run, 1));
        uint64_t down = (uint64_t)json_integer_value(json_array_get(run, 2));
        if (ticks < 1 || ticks > LONGEST_ROUTE - input->count)
            return false;

        itg_input held = {0};
        for (int action = 0; action < ITG_MAX_ACTIONS; action++)
            held.players[0].actions[action] = (float)(up >> action & 1) - (float)(down >> action & 1);
        while (ticks-- > 0)
            itg_push(input, held);
    }
    return json_array_size(runs) > 0;
}

void itg_append_names(itg_buffer *out, const json_t *names, const char *between) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        itg_append_format(out, "%s%s", i > 0 ? between : "", name ? name : "");
    }
    if (json_array_size(names) == 0)
        itg_append_text(out, "no abilities");
}

static void describe_subject(itg_buffer *out, const json_t *finding) {
    const char *kind = itg_finding_text(finding, "kind"), *name = itg_finding_text(finding, "name");
    itg_vec3 at = itg_finding_position(finding);
    if (has(finding, "kind", "sector")) {
        itg_append_format(out, "sector %s/%s", itg_finding_text(finding, "level"), itg_finding_text(finding, "sector"));
        return;
    }

    itg_append_text(out, has(finding, "kind", "fall") ? "endless fall" : kind);
    if (*name)
        itg_append_format(out, " '%s'", name);
    if (*itg_finding_text(finding, "gives"))
        itg_append_format(out, " (gives %s)", itg_finding_text(finding, "gives"));
    if (*itg_finding_text(finding, "needs"))
        itg_append_format(out, " (needs %s)", itg_finding_text(finding, "needs"));
    itg_append_format(out, " in %s/%s at %.1f, %.1f", itg_finding_text(finding, "level"),
                      itg_finding_text(finding, "sector"), at.x, at.y);
    if (at.z != 0)
        itg_append_format(out, ", %.1f", at.z);
}

void itg_describe_finding(itg_buffer *out, const json_t *finding) {
    describe_subject(out, finding);
    if (has(finding, "verdict", "not found")) {
        itg_append_format(out, ": %snot found within the budget",
                          has(finding, "kind", "gate") ? "a way past was " : "");
        return;
    }

    if (has(finding, "verdict", "no way back"))
        itg_append_text(out, ": a way back was not found within the budget, with ");
    else if (has(finding, "verdict", "skipped"))
        itg_append_text(out, ": can be skipped with ");
    else if (has(finding, "verdict", "unrepeatable"))
        itg_append_text(out, ": its route did not repeat from the start, with ");
    else
        itg_append_text(out, has(finding, "kind", "gate") ? ": passed with " : ": reached with ");
    itg_append_names(out, json_object_get(finding, "with"), ", ");
}

static void print_section(itg_buffer *out, const json_t *report, const char *verdict, const char *title) {
    const json_t *findings = json_object_get(report, "findings");
    int count = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (!has(finding, "verdict", verdict))
            continue;

        if (count++ == 0)
            itg_append_format(out, "%s\n", title);
        itg_append_text(out, "  ");
        itg_describe_finding(out, finding);
        if (*itg_finding_text(finding, "replay"))
            itg_append_format(out, "  [%s]", itg_path_name(itg_finding_text(finding, "replay")));
        itg_append_text(out, "\n");
    }
    itg_append_text(out, count > 0 ? "\n" : "");
}

static void print_orders(itg_buffer *out, const json_t *orders) {
    for (size_t i = 0; i < json_array_size(orders); i++) {
        itg_append_text(out, i == 0 ? "Orders in which abilities can be taken\n  " : "  ");
        itg_append_names(out, json_array_get(orders, i), ", then ");
        itg_append_text(out, i + 1 == json_array_size(orders) ? "\n\n" : "\n");
    }
}

void itg_summarise_routes(itg_buffer *out, const json_t *report) {
    const json_t *findings = json_object_get(report, "findings");
    int goals = 0, goals_reached = 0, faults = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        goals += has(finding, "kind", "goal");
        goals_reached += has(finding, "kind", "goal") && has(finding, "verdict", "reached");
        faults += itg_finding_is_fault(finding);
    }

    itg_append_text(out, goals == 0          ? "The game declares no goal."
                         : goals_reached > 0 ? "The game can be finished."
                                             : "A way to a goal was not found within the budget.");
    itg_append_format(out, " %d problem%s.", faults, faults == 1 ? "" : "s");
    if (!json_is_true(json_object_get(report, "complete")))
        itg_append_text(out, " The budget ran out with places left to explore.");
}

void itg_print_routes(itg_buffer *out, const json_t *report) {
    print_section(out, report, "reached", "Reached");
    print_orders(out, json_object_get(report, "orders"));
    print_section(out, report, "not found", "Not reached");
    print_section(out, report, "skipped", "Gates that can be skipped");
    print_section(out, report, "no way back", "Places with no way back");
    print_section(out, report, "failed", "Script errors");
    print_section(out, report, "unrepeatable", "Routes that do not repeat");

    long long searched = json_integer_value(json_object_get(report, "searched"));
    long long recalled = json_integer_value(json_object_get(report, "recalled"));
    itg_append_format(out,
                      "Stood in %lld places and played %lld ticks; %.0f%% came from the cache. Replays are in %s.\n",
                      (long long)json_integer_value(json_object_get(report, "places")),
                      (long long)json_integer_value(json_object_get(report, "ticks")),
                      100 * (double)recalled / fmax((double)searched + (double)recalled, 1), ITG_ROUTES_REPLAYS);
    itg_summarise_routes(out, report);
    itg_append_text(out, "\n");
}
