/* From a finished search to its report. */
#include "tools/routes/search.h"

static json_t *point_json(itg_vec3 point) {
    float numbers[] = {roundf(point.x * 100) / 100 + 0, roundf(point.y * 100) / 100 + 0,
                       roundf(point.z * 100) / 100 + 0};
    return itg_json_floats(numbers, numbers[2] == 0 ? 2 : 3);
}

/* Each run of equal input is [ticks, the actions at 1, those at -1], with a bit for each action. */
static void append_move(json_t *runs, const itg_move *move, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        itg_input input = itg_move_input(move, tick);
        json_int_t up = 0, down = 0;
        for (int action = 0; action < ITG_MAX_ACTIONS; action++) {
            up |= (json_int_t)(input.players[0].actions[action] > 0) << action;
            down |= (json_int_t)(input.players[0].actions[action] < 0) << action;
        }

        json_t *last = json_array_get(runs, json_array_size(runs) - 1), *length = json_array_get(last, 0);
        if (last && json_integer_value(json_array_get(last, 1)) == up &&
            json_integer_value(json_array_get(last, 2)) == down)
            json_integer_set(length, json_integer_value(length) + 1);
        else
            json_array_append_new(runs, json_pack("[iII]", 1, up, down));
    }
}

static void add_route(itg_search *search, json_t *finding, itg_route route, itg_proof proof) {
    itg_stand_list way = {0};
    for (int stand = route.stand; stand > 0; stand = search->stands.items[stand].parent)
        itg_push(&way, stand);

    json_t *runs = json_array();
    for (int i = way.count - 1; i >= 0; i--)
        append_move(runs, &search->stands.items[way.items[i]].move, search->stands.items[way.items[i]].ticks);
    append_move(runs, &route.move, route.ticks);
    itg_array_free(&way);

    json_object_set_new(finding, "with", itg_names_json(search, search->stands.items[route.stand].abilities));
    json_object_set_new(finding, "input", runs);
    proof.finding = finding;
    itg_push(&search->proofs, proof);
}

static void add_route_to(itg_search *search, json_t *finding, int index) {
    const itg_stand *stand = &search->stands.items[index];
    add_route(search, finding, (itg_route){index}, (itg_proof){.stand = stand});
}

static json_t *add_finding(const itg_search *search, json_t *findings, const char *kind, const char *verdict,
                           int sector, itg_vec3 position) {
    const itg_surveyed_sector *where = &search->survey.sectors.items[itg_maxi(sector, 0)];
    json_t *finding = json_pack("{ss ss ss ss so}", "kind", kind, "verdict", verdict, "level", where->level.text,
                                "sector", where->name.text, "position", point_json(position));
    json_array_append_new(findings, finding);
    return finding;
}

static void set_text(json_t *finding, const char *key, const char *text) {
    if (*text)
        json_object_set_new(finding, key, json_string(text));
}

static json_t *add_mark(const itg_search *search, json_t *findings, const itg_mark *mark, const char *verdict) {
    static const char *const kinds[] = {"goal", "pickup", "switch", "checkpoint", "gate"};
    json_t *finding = add_finding(search, findings, kinds[mark->kind], verdict, mark->sector, mark->position);
    set_text(finding, "name", mark->name.text);
    set_text(finding, "gives", mark->grants.text);
    set_text(finding, "needs", mark->needs.text);
    return finding;
}

static void report_gate(itg_search *search, json_t *findings, const itg_mark *gate) {
    itg_held needs = itg_held_named(search, gate->needs.text);
    int skipped = needs ? itg_find_passage(search, gate, needs, 0) : -1;
    int passed = skipped >= 0 ? skipped : itg_find_passage(search, gate, 0, ~needs);
    passed = passed >= 0 ? passed : itg_find_passage(search, gate, 0, 0);
    json_t *finding = add_mark(search, findings, gate,
                               skipped >= 0  ? "skipped"
                               : passed >= 0 ? "reached"
                                             : "not found");
    if (passed >= 0)
        add_route_to(search, finding, passed);
}

/* Once for each set of abilities that has none to spare. */
static void report_arrivals(itg_search *search, json_t *findings, const itg_mark *mark) {
    if (mark->arrivals.count == 0)
        add_mark(search, findings, mark, "not found");
    itg_each (arrival, &mark->arrivals) {
        bool bettered = false;
        itg_each (other, &mark->arrivals)
            bettered |= other != arrival && itg_holds_all(arrival->abilities, other->abilities);
        if (!bettered)
            add_route(search, add_mark(search, findings, mark, "reached"), arrival->route,
                      (itg_proof){.deed = mark->key});
    }
}

static bool has_bounded_sectors(const itg_survey *survey, uint64_t level) {
    itg_each (sector, &survey->sectors)
        if (sector->level_key == level && itg_sector_is_bounded(sector))
            return true;
    return false;
}

static bool is_a_place(const itg_survey *survey, int index) {
    const itg_surveyed_sector *sector = &survey->sectors.items[index];
    return itg_sector_is_bounded(sector) || (!has_bounded_sectors(survey, sector->level_key) &&
                                             itg_survey_sector_at(survey, sector->level_key, itg_v3(0, 0, 0)) == index);
}

static void report_sectors(itg_search *search, json_t *findings) {
    for (int sector = 0; sector < search->survey.sectors.count; sector++) {
        const itg_stand *best = NULL;
        itg_each (stand, &search->stands)
            if (stand->sector == sector && !stand->falling &&
                (!best || __builtin_popcountll(stand->abilities) < __builtin_popcountll(best->abilities)))
                best = stand;

        const itg_surveyed_sector *where = &search->survey.sectors.items[sector];
        itg_vec3 middle =
            itg_sector_is_bounded(where) ? itg_mix(where->bounds.min, where->bounds.max, 0.5f) : itg_v3(0, 0, 0);
        if (best)
            add_route_to(search, add_finding(search, findings, "sector", "reached", sector, best->position),
                         (int)(best - search->stands.items));
        else if (is_a_place(&search->survey, sector))
            add_finding(search, findings, "sector", "not found", sector, itg_v3(middle.x, middle.y, 0));
    }
}

/* The same pit with other abilities is told of once. */
static bool is_told_already(const itg_search *search, const int *traps, int trap) {
    const itg_stand *first = &search->stands.items[trap];
    float near = first->falling ? 12 : 2;
    for (int i = 1; i < search->stands.count; i++) {
        const itg_stand *other = &search->stands.items[i];
        if (traps[i] && traps[i] < trap && other->level == first->level && other->falling == first->falling &&
            itg_length(itg_sub(other->position, first->position)) < near)
            return true;
    }
    return false;
}

static void report_traps(itg_search *search, json_t *findings, const int *traps) {
    for (int i = 1; i < search->stands.count; i++) {
        const itg_stand *stand = &search->stands.items[i];
        if (traps[i] == i && !is_told_already(search, traps, i))
            add_route_to(search,
                         add_finding(search, findings, stand->falling ? "fall" : "place", "no way back", stand->sector,
                                     stand->position),
                         i);
    }
}

static void report_crashes(itg_search *search, json_t *findings) {
    itg_each (crash, &search->crashes) {
        const itg_stand *stand = &search->stands.items[crash->route.stand];
        json_t *finding = add_finding(search, findings, "error", "failed", stand->sector, stand->position);
        set_text(finding, "name", crash->message);
        add_route(search, finding, crash->route, (itg_proof){.fails = true});
    }
}

static uint64_t spot_of(const itg_stand *stand) {
    float cell[] = {floorf(stand->ground.x / 1.5f) + 0, floorf(stand->ground.y + 0.5f) + 0,
                    floorf(stand->ground.z / 1.5f) + 0};
    return itg_hash(cell, sizeof cell, stand->level);
}

/* What a spot is shown as, the least first: trapped, or else the number of abilities. */
static int rank_of(const itg_search *search, const int *traps, int stand) {
    return traps[stand] ? -1 : __builtin_popcountll(search->stands.items[stand].abilities);
}

static json_t *ground_json(const itg_search *search, const int *traps) {
    itg_map best = {0};
    for (int i = 1; i < search->stands.count; i++) {
        itg_map_entry *entry = itg_map_put(&best, spot_of(&search->stands.items[i]));
        if (!entry->number || rank_of(search, traps, i) < rank_of(search, traps, (int)entry->number))
            entry->number = i;
    }

    json_t *ground = json_array();
    for (int i = 1; i < search->stands.count; i++) {
        const itg_stand *stand = &search->stands.items[i];
        if (itg_map_number(&best, spot_of(stand), 0) == i && !stand->falling && !stand->riding && stand->sector >= 0)
            json_array_append_new(
                ground, json_pack("{ss so so sb}", "level", search->survey.sectors.items[stand->sector].level.text,
                                  "position", point_json(stand->ground), "with",
                                  itg_names_json(search, stand->abilities), "trapped", traps[i] != 0));
    }
    itg_map_free(&best);
    return ground;
}

json_t *itg_report_of(itg_search *search) {
    int *traps = itg_find_traps(search);
    json_t *findings = json_array();
    for (itg_mark_kind kind = ITG_GOAL_MARK; kind <= ITG_GATE_MARK; kind++) {
        itg_each (mark, &search->survey.marks) {
            if (mark->kind == kind && kind == ITG_GATE_MARK)
                report_gate(search, findings, mark);
            else if (mark->kind == kind)
                report_arrivals(search, findings, mark);
        }
    }
    report_sectors(search, findings);
    report_traps(search, findings, traps);
    report_crashes(search, findings);

    json_t *report =
        json_pack("{si si sI si si sb so so so}", "format", ITG_ROUTES_FORMAT, "places", search->stands.count - 1,
                  "ticks", (json_int_t)search->ticks, "searched", search->errands_run, "recalled",
                  search->errands_recalled, "complete", !search->out_of_budget, "orders", itg_find_orders(search),
                  "findings", findings, "ground", ground_json(search, traps));
    itg_free(traps);
    return report;
}
