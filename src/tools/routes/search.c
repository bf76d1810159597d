/* Waves of errands, and joining what they find. Every choice is made here, on one thread and in one order. */
#include "tools/routes/search.h"

#define NEAR 9.0f /* how far from something that is missing the search tries harder */

enum { LARGEST_WAVE = 96, DOUBTS_A_WAVE = 8, CONTESTED_A_WAVE = 6, MOST_CRASHES = 8 };

static itg_held bit_for(itg_search *search, const char *name, size_t length) {
    itg_title label;
    snprintf(label.text, sizeof label.text, "%.*s", (int)length, name);
    int index = 0;
    while (index < search->names.count && strcmp(search->names.items[index].text, label.text) != 0)
        index++;
    if (index == ITG_MAX_NAMES)
        return 0;
    if (index == search->names.count)
        itg_push(&search->names, label);
    return (itg_held)1 << index;
}

/* Returns all that are named. Those with no '*' are also noted as the stand's abilities. */
static itg_held read_names(itg_search *search, const char *names, itg_stand *stand) {
    itg_held all = 0;
    for (size_t length; names && *(names += strspn(names, " ,")); names += length) {
        bool is_switch = *names == '*';
        length = strcspn(names, " ,");
        itg_held bit = bit_for(search, names + is_switch, length - is_switch);
        all |= bit;
        stand->abilities |= is_switch ? 0 : bit;
        stand->latest = is_switch ? stand->latest : bit;
    }
    return all;
}

itg_held itg_held_named(itg_search *search, const char *names) {
    return read_names(search, names, &(itg_stand){0});
}

void itg_search_together(itg_search *search, void (*work)(void *job), void *const *jobs) {
    for (int i = 0; i < search->workers.count; i++)
        itg_worker_add(search->workers.items[i], work, jobs[i + 1]);
    work(jobs[0]);
    itg_each (worker, &search->workers) {
        itg_worker_wait(*worker);
        itg_worker_take(*worker);
    }
}

void itg_search_tell(const itg_search *search, const char *phase, int done, int total) {
    if (search->def.progress)
        search->def.progress((itg_routes_progress){phase, done, total, search->ticks}, search->def.context);
}

/* ---- Joining ---- */

static itg_mark *mark_of(const itg_search *search, uint64_t key) {
    int index = key ? itg_map_number(&search->survey.mark_by_key, key, -1) : -1;
    return index < 0 ? NULL : &search->survey.marks.items[index];
}

static bool reached_with(const itg_mark *mark, itg_held abilities) {
    itg_each (arrival, &mark->arrivals)
        if (itg_holds_all(abilities, arrival->abilities))
            return true;
    return false;
}

static bool wins(const itg_search *search, const itg_outcome *outcome) {
    for (int i = 0; i < ITG_MAX_DEEDS; i++)
        if (mark_of(search, outcome->deeds[i]) && mark_of(search, outcome->deeds[i])->kind == ITG_GOAL_MARK)
            return true;
    return false;
}

static void add_link(itg_search *search, int from, const itg_outcome *outcome) {
    itg_link_found link = {from, outcome->place, wins(search, outcome)};
    if (link.to || link.wins)
        itg_push(&search->links, link);
}

static void add_stand(itg_search *search, const itg_errand *errand, const itg_sighting *seen) {
    const itg_stand *parent = &search->stands.items[errand->stand];
    const itg_outcome *outcome = &seen->outcome;
    itg_stand stand = {
        .parent = errand->stand, .move = outcome->move, .ticks = outcome->ticks, .finder = errand->scout};
    stand.place = outcome->place;
    stand.path = itg_path_after(parent->path, &outcome->move);
    stand.level = seen->level;
    stand.context = seen->context;
    stand.attending = seen->attending;
    stand.sector = itg_survey_sector_at(&search->survey, seen->level, seen->position);
    stand.position = seen->position;
    stand.ground = seen->ground;
    stand.contest = seen->contest;
    stand.ever_held = parent->ever_held | read_names(search, seen->held, &stand);
    stand.won = parent->won || wins(search, outcome);
    stand.platform_near = seen->platform_near;
    stand.falling = seen->falling;
    stand.riding = seen->riding;
    stand.revisit = itg_map_put(&search->visits, seen->timeless | 1)->number++ > 0;
    itg_map_put(&search->stand_by_place, stand.place)->number = search->stands.count;
    itg_push(&search->stands, stand);
}

static void add_crash(itg_search *search, const char *message, itg_route route) {
    itg_each (crash, &search->crashes)
        if (strcmp(crash->message, message) == 0)
            return;
    if (search->crashes.count < MOST_CRASHES)
        itg_push(&search->crashes, (itg_crash){itg_copy_text(message), route});
}

static uint64_t contest_key(const itg_stand *stand) {
    return itg_hash_pair(itg_mark_key(stand->level, stand->contest.lever), stand->ever_held) | 1;
}

static void join_sighting(itg_search *search, const itg_errand *errand, const itg_sighting *seen) {
    const itg_outcome *outcome = &seen->outcome;
    const itg_stand *from = &search->stands.items[errand->stand];
    itg_held abilities = from->abilities;
    if (seen->decides)
        itg_map_put(&search->decided, contest_key(from));
    for (int i = 0; i < ITG_MAX_DEEDS; i++) {
        itg_mark *mark = mark_of(search, outcome->deeds[i]);
        if (mark && !reached_with(mark, abilities))
            itg_push(&mark->arrivals, (itg_arrival){abilities, {errand->stand, outcome->deed_ticks[i], outcome->move}});
    }
    if (seen->error)
        add_crash(search, seen->error, (itg_route){errand->stand, outcome->ticks, outcome->move});
    if (outcome->place && !itg_map_find(&search->stand_by_place, outcome->place))
        add_stand(search, errand, seen);
    add_link(search, errand->stand, outcome);
}

static void join_errand(itg_search *search, itg_errand *errand) {
    itg_each (trial, &errand->trials) {
        uint64_t key = itg_trial_key(&search->stands.items[errand->stand], trial->entry);
        itg_map_put(&search->tries, key)->number++;
        itg_map_put(&search->tellings, key)->number += trial->told;
    }
    itg_stand *stand = &search->stands.items[errand->stand];
    stand->at_edge |= errand->memory ? errand->memory->head.at_edge : errand->at_edge;
    stand->in_danger |= errand->memory ? errand->memory->head.in_danger : errand->in_danger;
    search->ticks += errand->ticks;
    if (errand->memory)
        itg_push(&search->recalled, (itg_recollection){errand->stand, errand->round, errand->memory});
    else
        itg_cache_note(search, errand);
    if (errand->round == 0 && !(errand->memory && errand->memory->borrowed))
        itg_cache_lend(search, errand->stand);

    itg_each (seen, &errand->sightings) {
        join_sighting(search, errand, seen);
        itg_free(seen->held);
        itg_free(seen->error);
    }
    itg_array_free(&errand->sightings);
    itg_array_free(&errand->trials);
    itg_array_free(&errand->chosen);
}

static void run_wave(itg_search *search) {
    itg_search_together(search, itg_scout_work, (void *const *)search->scouts.items);
    itg_each (errand, &search->wave)
        join_errand(search, errand);
    search->wave.count = 0;
    itg_map_clear(&search->promised);
    search->out_of_budget = search->ticks >= search->def.budget || itg_search_stopped(search);
    itg_search_tell(search, "searching", search->explored, search->stands.count);
}

/* ---- Going by memory. A remembered move is played again only if it led to something that is still missing. ---- */

static bool promise(itg_search *search, uint64_t key) {
    return itg_map_put(&search->promised, key)->number++ == 0;
}

static bool is_wanted(itg_search *search, const itg_stand *stand, const itg_outcome *outcome) {
    bool wanted = outcome->failed;
    if (outcome->place && !itg_map_find(&search->stand_by_place, outcome->place))
        wanted |= promise(search, outcome->place);
    for (int i = 0; i < ITG_MAX_DEEDS; i++) {
        const itg_mark *mark = mark_of(search, outcome->deeds[i]);
        if (mark && !reached_with(mark, stand->abilities))
            wanted |= promise(search, itg_hash_pair(mark->key, stand->abilities));
    }
    return wanted;
}

static void send(itg_search *search, int index, int round, bool from_memory) {
    itg_errand errand = {index, round};
    errand.memory = from_memory && index > 0 ? itg_cache_recall(search, &errand) : NULL;
    if (from_memory && index > 0 && round == 0 && !errand.memory)
        errand.memory = itg_cache_borrow(search, index);
    for (int i = 0; errand.memory && i < errand.memory->head.count; i++)
        if (is_wanted(search, &search->stands.items[index], &errand.memory->outcomes[i]))
            itg_push(&errand.chosen, errand.memory->outcomes[i].move);
    itg_push(&search->wave, errand);
    if (search->wave.count == LARGEST_WAVE)
        run_wave(search);
}

/* A replayed move may end elsewhere than it did, as the hero no longer arrives quite as it did. */
static bool is_borne_out(const itg_search *search, const itg_memory *memory) {
    for (const itg_outcome *outcome = memory->outcomes; outcome < memory->outcomes + memory->head.count; outcome++) {
        if (outcome->place && !itg_map_find(&search->stand_by_place, outcome->place))
            return false;
        for (int i = 0; i < ITG_MAX_DEEDS; i++)
            if (mark_of(search, outcome->deeds[i]) && mark_of(search, outcome->deeds[i])->arrivals.count == 0)
                return false;
    }
    return true;
}

/* Takes the links of the memories that are borne out, and sends a wave to try the others' stands afresh. */
static void settle_memories(itg_search *search) {
    int waiting = 0, sent = 0;
    itg_each (recalled, &search->recalled) {
        if (is_borne_out(search, recalled->memory)) {
            search->errands_recalled++;
            for (int i = 0; i < recalled->memory->head.count; i++)
                add_link(search, recalled->stand, &recalled->memory->outcomes[i]);
        } else if (sent++ < DOUBTS_A_WAVE) {
            itg_push(&search->wave, (itg_errand){recalled->stand, recalled->round});
        } else {
            search->recalled.items[waiting++] = *recalled;
        }
    }
    search->recalled.count = waiting;
    run_wave(search);
}

/* ---- Exploring ---- */

/* A fight has every place again at each of its stages. So the furthest goes first, and winning spares the rest. */
static void press_on_with_contests(itg_search *search) {
    int waiting = 0;
    itg_each (index, &search->contested)
        if (!itg_map_find(&search->decided, contest_key(&search->stands.items[*index])))
            search->contested.items[waiting++] = *index;
    search->contested.count = waiting;

    for (int sent = 0; sent < CONTESTED_A_WAVE && search->contested.count > 0; sent++) {
        const int *indices = search->contested.items;
        itg_stand *stands = search->stands.items;
        int best = 0;
        for (int i = 1; i < search->contested.count; i++)
            best = stands[indices[i]].contest.stage > stands[indices[best]].contest.stage ? i : best;
        int index = indices[best];
        itg_remove(&search->contested, best);
        send(search, index, stands[index].rounds++, true);
    }
}

static bool has_unexplored(const itg_search *search) {
    return search->explored < search->stands.count || search->contested.count > 0;
}

static void explore(itg_search *search) {
    while (!search->out_of_budget && (has_unexplored(search) || search->recalled.count > 0)) {
        if (!has_unexplored(search))
            settle_memories(search);
        for (int end = search->stands.count; search->explored < end && !search->out_of_budget;) {
            int index = search->explored++;
            itg_stand *stand = &search->stands.items[index];
            if (stand->contest.lever && !stand->falling)
                itg_push(&search->contested, index);
            else if (!stand->falling)
                send(search, index, stand->rounds++, true);
        }
        press_on_with_contests(search);
        run_wave(search);
    }
}

/* ---- Trying harder ---- */

static bool is_missing(itg_search *search, const itg_mark *mark, const itg_stand *stand, itg_held every_ability) {
    if (mark->kind == ITG_GATE_MARK) {
        itg_held needs = itg_held_named(search, mark->needs.text);
        return itg_find_passage(search, mark, itg_holds_all(stand->ever_held, needs) ? 0 : needs, 0) < 0;
    }
    if (mark->grants.text[0] && mark->kind == ITG_PICKUP_MARK)
        return !reached_with(mark, stand->abilities);
    return mark->arrivals.count == 0 && stand->abilities == every_ability;
}

static bool is_near_the_missing(itg_search *search, const itg_stand *stand, itg_held every_ability) {
    itg_each (mark, &search->survey.marks) {
        float reach = mark->kind == ITG_GATE_MARK ? itg_length(mark->size) / 2 + NEAR / 3 : NEAR;
        if (search->survey.sectors.items[mark->sector].level_key == stand->level &&
            itg_length(itg_sub(mark->position, stand->position)) < reach &&
            is_missing(search, mark, stand, every_ability))
            return true;
    }
    return false;
}

/* Returns whether any stand was worth another round. */
static bool try_harder(itg_search *search) {
    bool won = false, sent = false;
    itg_held richest = 0;
    itg_each (link, &search->links)
        won |= link->wins;
    itg_each (stand, &search->stands)
        richest = __builtin_popcountll(stand->abilities) > __builtin_popcountll(richest) ? stand->abilities : richest;

    int *traps = itg_find_traps(search);
    for (int i = 1, end = search->stands.count; i < end && !search->out_of_budget; i++) {
        itg_stand *stand = &search->stands.items[i];
        bool stuck = stand->at_edge && (traps[i] || (!won && stand->abilities == richest));
        stuck |= stand->in_danger && stand->rounds == 1;
        if (!stand->falling && stand->rounds <= search->def.effort &&
            (stuck || is_near_the_missing(search, stand, richest))) {
            send(search, i, stand->rounds++, true);
            sent = true;
        }
    }
    itg_free(traps);
    run_wave(search);
    return sent;
}

bool itg_search_run(itg_search *search, itg_error *error) {
    itg_push(&search->stands, (itg_stand){.parent = -1, .path = 1, .sector = -1});
    do
        explore(search);
    while (!search->out_of_budget && try_harder(search));

    if (search->stands.count > 1)
        return true;
    if (search->crashes.count > 0)
        return itg_fail(error, "%s", search->crashes.items[0].message);
    return itg_fail(error, "%s: the game has no hero: give a node a `player`, or name it \"player\"",
                    search->def.folder);
}
