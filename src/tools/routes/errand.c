/* Choosing which moves to play from a stand. */
#include "tools/routes/scout.h"

#define TELLING 0.3f /* how far two moves must part to have done different things */

enum { RANDOM_MOVES = 12, TRIALS = 8, RETRIAL_ODDS = 32, SPARSENESS = 4 };

static bool suits(const itg_scout *scout, const itg_repertoire_entry *entry) {
    const itg_stand *stand = &scout->search->stands.items[scout->errand->stand];
    const itg_trace *basis = &scout->traces[itg_maxi(entry->basis, 0)],
                    *walk = &scout->traces[itg_maxi(entry->walk, 0)];
    if (entry->basis >= 0 && !basis->played)
        return false;

    bool rose = basis->told && basis->edge && basis->rise > TELLING;
    switch (entry->occasion) {
    case ITG_IF_PLATFORM_NEAR:
        return stand->platform_near;
    case ITG_IF_BLOCKED:
        return basis->blocked;
    case ITG_IF_TRAVELLED:
        return basis->depth > ITG_STIR;
    case ITG_IF_ROSE:
        return rose;
    case ITG_IF_ROSE_AT_EDGE:
        return rose && walk->edge;
    case ITG_IF_TOLD_AT_EDGE:
        return basis->told && walk->edge;
    default:
        return true;
    }
}

/* What does nothing elsewhere may do something in a doorway or at a lever. */
static bool is_passed_over(const itg_scout *scout, int index, bool attending) {
    const itg_stand *stand = &scout->search->stands.items[scout->errand->stand];
    const itg_repertoire_entry *entry = &scout->search->repertoire.entries.items[index];
    if (attending && entry->basis < 0)
        return false;

    uint64_t lot = itg_hash_pair(stand->place, (uint64_t)index);
    const itg_trace *walk = entry->walk < 0 ? NULL : &scout->traces[entry->walk];
    bool in_the_open = walk ? !walk->edge && !walk->blocked : !scout->errand->blocked;
    if (entry->sparse && (in_the_open || stand->revisit) && lot % SPARSENESS != 0)
        return true;

    /* Now and then anything tells, as when a creature gets in the way. */
    int tries = itg_map_number(&scout->search->tries, itg_trial_key(stand, index), 0);
    int told = itg_map_number(&scout->search->tellings, itg_trial_key(stand, index), 0);
    return entry->on_trial && tries >= TRIALS && told * 4 < tries && lot % RETRIAL_ODDS != 0;
}

static bool parted(const itg_trace *a, const itg_trace *b) {
    for (int tick = 0; tick < itg_mini(a->ticks, b->ticks); tick++)
        if (itg_length(itg_sub(a->positions[tick], b->positions[tick])) > TELLING)
            return true;
    return (a->edge != 0) != (b->edge != 0) && a->rise > b->rise + TELLING;
}

/* A move from an edge is judged against its basis from that edge, which is the entry after the basis. */
static bool tells(const itg_scout *scout, const itg_repertoire_entry *entry, const itg_trace *path) {
    if (entry->basis < 0)
        return (path->edge && path->rise > TELLING) || path->depth > TELLING;
    const itg_trace *basis = &scout->traces[entry->basis];
    return parted(path, basis->delay == path->delay || !basis[1].played ? basis : basis + 1);
}

static void play_repertoire(itg_scout *scout) {
    const itg_repertoire *repertoire = &scout->search->repertoire;
    itg_errand *errand = scout->errand;
    itg_scout_go_to(scout, errand->stand);
    bool attending = itg_place_of(scout->engine->world, itg_hero_of(scout->engine->world)).attention != 0;

    for (int i = 0; i < repertoire->entries.count; i++) {
        const itg_repertoire_entry *entry = &repertoire->entries.items[i];
        itg_trace *path = &scout->traces[i];
        path->played = false;
        if (!suits(scout, entry) || is_passed_over(scout, i, attending))
            continue;

        int delay = entry->from_edge ? itg_maxi(scout->traces[entry->walk].edge - 2, 0) : 0;
        itg_scout_play(scout, itg_move_delayed(entry->move, delay), entry->fork ? delay + entry->fork : 0, path);
        path->delay = delay;
        path->told = tells(scout, entry, path);
        if (entry->on_trial && !attending)
            itg_push(&errand->trials, (itg_trial){i, path->told});
        if (entry->walk == i) {
            errand->blocked |= path->blocked && entry->move.presses[0].action == repertoire->axes[0];
            errand->at_edge |= path->edge || errand->blocked;
            errand->in_danger |= path->repelled;
        }
    }
}

/* The hero may have to land first; and a game that opens on a title wants a button. */
static void begin_the_game(itg_scout *scout, itg_trace *spare) {
    itg_scout_play(scout, (itg_move){.least = 2}, 0, spare);
    itg_each (button, &scout->search->repertoire.buttons)
        if (!itg_last(&scout->errand->sightings).outcome.place && !itg_last(&scout->errand->sightings).error)
            itg_scout_play(scout, (itg_move){{{(int16_t)*button, 1, 10, 14}, {(int16_t)*button, 1, 130, 134}}, 14}, 0,
                           spare);
}

static void run_errand(itg_scout *scout, itg_errand *errand) {
    const itg_search *search = scout->search;
    const itg_stand *stand = &search->stands.items[errand->stand];
    itg_trace *spare = &scout->traces[search->repertoire.entries.count];
    scout->errand = errand;
    errand->range = (itg_aabb){stand->position, stand->position};

    if (errand->memory) {
        itg_each (move, &errand->chosen)
            itg_scout_play(scout, *move, 0, spare);
    } else if (errand->stand == 0) {
        begin_the_game(scout, spare);
    } else if (errand->round == 0) {
        play_repertoire(scout);
    } else {
        itg_random random = {stand->place + (uint64_t)errand->round};
        for (int i = 0; i < RANDOM_MOVES; i++)
            itg_scout_play(scout, itg_random_move(&search->repertoire, &random), 0, spare);
    }
    itg_scout_drop_forks(scout);
}

/* The stands that it found come first, as it has their snapshots. */
void itg_scout_work(void *job) {
    itg_scout *scout = job;
    const itg_search *search = scout->search;
    itg_map_clear(&scout->found);
    for (int pass = 0; pass < 2; pass++)
        itg_each (errand, &search->wave)
            if ((pass || search->stands.items[errand->stand].finder == scout->number) &&
                !atomic_exchange(&errand->taken, true)) {
                errand->scout = scout->number;
                run_errand(scout, errand);
            }
}
