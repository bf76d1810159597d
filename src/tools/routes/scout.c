/* A scout has a game of its own, and plays the moves of an errand in it. */
#include "integral/physics.h"
#include "integral/progress.h"
#include "tools/routes/search.h"

#define STIR 2e-3f         /* less than this in a tick is standing still */
#define TELEPORT 4.0f      /* more than this is not travel */
#define ENDLESS_FALL 60.0f /* with nothing below */
#define TELLING 0.3f       /* how far two moves must part to have done different things */
#define PLATFORM_SIGHT 14.0f

enum { TRACED_TICKS = 160, KEPT_SNAPSHOTS = 1024, RANDOM_MOVES = 12, TRIALS = 8, RETRIAL_ODDS = 32, SPARSENESS = 4 };

typedef struct {
    uint64_t path;
    itg_snapshot *snapshot;
    int64_t used;
} kept_state;

/* How one move went. */
typedef struct {
    bool played, told, blocked, changed;
    bool repelled; /* it ended behind where it began, or was sent elsewhere */
    int ticks, delay;
    int edge; /* the tick in which the hero lost its footing, or zero */
    float rise, depth;
    itg_vec3 positions[TRACED_TICKS];
} trace;

struct itg_scout {
    itg_search *search;
    int number;
    itg_engine *engine;
    itg_snapshot *start;
    ITG_ARRAY(kept_state) kept;
    int64_t clock;
    itg_map found; /* the new places of this wave; only the first way to each is likely to become its stand */
    trace *traces; /* one for each entry of the repertoire, and a spare */
    itg_errand *errand;
};

itg_engine *itg_routes_open(const itg_routes_def *def, itg_error *error) {
    return itg_engine_open((itg_engine_def){.folder = def->folder, .registry = def->registry()}, error);
}

itg_scout *itg_scout_new(itg_search *search, int number, itg_error *error) {
    itg_engine *engine = itg_routes_open(&search->def, error);
    itg_snapshot *start = engine ? itg_game_snapshot(engine->game, error) : NULL;
    if (!start) {
        if (engine)
            itg_engine_close(engine);
        return NULL;
    }

    itg_scout *scout = itg_new(itg_scout);
    *scout = (itg_scout){search, number, engine, start};
    scout->traces = itg_new_array(trace, search->repertoire.entries.count + 1);
    return scout;
}

void itg_scout_free(itg_scout *scout) {
    itg_each (state, &scout->kept)
        itg_snapshot_free(state->snapshot);
    itg_array_free(&scout->kept);
    itg_map_free(&scout->found);
    itg_snapshot_free(scout->start);
    itg_engine_close(scout->engine);
    itg_free(scout->traces);
    itg_free(scout);
}

/* ---- Getting to a stand ---- */

/* False if the game failed or quit. */
static bool run_tick(itg_scout *scout, const itg_move *move, int tick, itg_error *error) {
    itg_input input = itg_move_input(move, tick);
    bool going = itg_game_tick(scout->engine->game, &input, error);
    itg_outbox *outbox = itg_world_outbox(scout->engine->world);
    itg_each (message, outbox)
        going &= message->name != itg_name("quit");
    outbox->count = 0;
    return going;
}

static kept_state *find_kept(itg_scout *scout, uint64_t path) {
    itg_each (state, &scout->kept) {
        if (state->path == path) {
            state->used = ++scout->clock;
            return state;
        }
    }
    return NULL;
}

static void keep(itg_scout *scout, uint64_t path) {
    itg_snapshot *snapshot = itg_game_snapshot(scout->engine->game, NULL);
    if (!snapshot)
        return;

    if (scout->kept.count == KEPT_SNAPSHOTS) {
        int stalest = 0;
        for (int i = 1; i < scout->kept.count; i++)
            stalest = scout->kept.items[i].used < scout->kept.items[stalest].used ? i : stalest;
        itg_snapshot_free(scout->kept.items[stalest].snapshot);
        itg_remove(&scout->kept, stalest);
    }
    itg_push(&scout->kept, (kept_state){path, snapshot, .used = ++scout->clock});
}

/* Restores the nearest ancestor that is kept, and plays the moves from there. */
static void go_to(itg_scout *scout, int index) {
    const itg_stand *stands = scout->search->stands.items;
    itg_stand_list way = {0};
    const kept_state *state = NULL;
    for (; index > 0 && !(state = find_kept(scout, stands[index].path)); index = stands[index].parent)
        itg_push(&way, index);

    itg_game_restore(scout->engine->game, state ? state->snapshot : scout->start, NULL);
    for (int i = way.count - 1; i >= 0; i--) {
        const itg_stand *stand = &stands[way.items[i]];
        for (int tick = 0; tick < stand->ticks; tick++)
            run_tick(scout, &stand->move, tick, &(itg_error){""});
        if (i % 8 == 0)
            keep(scout, stand->path);
    }
    itg_array_free(&way);
}

/* ---- Playing a move ---- */

typedef struct {
    const itg_stand *stand;
    itg_sighting seen;
    trace *trace;
    itg_place began, place;
    itg_vec3 origin;
    int deeds_before, deed_count;
    int level_ticks, still_ticks, attention_ticks;
    bool teleported;
} attempt;

static void notice_deeds(const itg_scout *scout, attempt *play) {
    int count;
    const itg_deed *deeds = itg_progress_deeds(scout->engine->world, &count);
    for (; play->deeds_before < count && play->deed_count < ITG_MOST_DEEDS; play->deed_count++) {
        itg_deed deed = deeds[play->deeds_before++];
        play->seen.outcome.deeds[play->deed_count] = itg_mark_key(deed.level, deed.id);
        play->seen.outcome.deed_ticks[play->deed_count] = play->seen.outcome.ticks;
    }
}

/* Follows the hero through a tick. Returns whether it has footing: the ground, a ladder, or a hold of its own code's.
 */
static bool follow(itg_scout *scout, attempt *play, itg_node hero) {
    const itg_world *world = scout->engine->world;
    trace *path = play->trace;
    itg_vec3 position = itg_world_position(world, hero), step = itg_sub(position, play->seen.position);
    play->seen.position = position;
    play->teleported |= itg_length(step) > TELEPORT;
    play->still_ticks = itg_length(step) < STIR ? play->still_ticks + 1 : 0;
    play->level_ticks = fabsf(step.y) < STIR / 4 ? play->level_ticks + 1 : 0;
    if (!play->teleported) {
        scout->errand->range = itg_aabb_include(scout->errand->range, position);
        path->rise = itg_max(path->rise, position.y - play->origin.y);
        path->depth = itg_max(path->depth, fabsf(position.z - play->origin.z));
    }
    if (path->ticks < TRACED_TICKS)
        path->positions[path->ticks++] = position;

    /* A mover that has weight may keep its height for a while in a dash. Any other that does so is walking. */
    const itg_mover *mover = itg_get(world, hero, &itg_mover_type);
    bool has_weight = mover && mover->gravity_scale * itg_world_settings(world)->gravity.y != 0;
    bool footing = itg_hero_supported(world, hero) || (has_weight ? play->still_ticks : play->level_ticks) >= 3;
    if (!footing && !path->edge && play->level_ticks == 0)
        path->edge = play->seen.outcome.ticks;
    return footing;
}

/* A contact may flicker, so what the hero attends to is remembered for a few ticks. */
static bool is_somewhere_new(const itg_world *world, attempt *play, itg_node hero) {
    itg_place place = itg_place_of(world, hero), began = play->began;
    play->attention_ticks = place.attention ? 3 : play->attention_ticks - 1;
    if (!place.attention && play->attention_ticks > 0)
        place.attention = play->place.attention;
    play->place = place;

    bool waiting = !play->seen.outcome.move.presses[0].value;
    return itg_place_key(place) != play->stand->place &&
           (place.cell != began.cell || place.context != began.context ||
            (place.attention && place.attention != began.attention) || (waiting && place.phase));
}

static bool falls_without_end(const itg_world *world, const attempt *play, itg_node hero) {
    itg_hit hit;
    return play->origin.y - play->seen.position.y > ENDLESS_FALL && play->seen.outcome.ticks > ITG_LONGEST_MOVE / 2 &&
           !itg_raycast(world, play->seen.position, itg_v3(0, -1, 0), INFINITY, (itg_filter){.ignore = hero}, &hit);
}

/* Returns whether the hero is somewhere at the end. */
static bool play_out(itg_scout *scout, attempt *play) {
    const itg_world *world = scout->engine->world;
    itg_outcome *outcome = &play->seen.outcome;
    while (outcome->ticks < ITG_LONGEST_MOVE) {
        itg_error error = {""};
        bool going = run_tick(scout, &outcome->move, outcome->ticks++, &error);
        notice_deeds(scout, play);
        if (!going) {
            outcome->failed = error.message[0] != '\0';
            play->seen.error = outcome->failed ? itg_copy_text(error.message) : NULL;
            return false;
        }

        itg_node hero = itg_hero_of(world);
        if (!hero.slot)
            continue;
        if (!follow(scout, play, hero)) {
            play->seen.falling = falls_without_end(world, play, hero);
            if (play->seen.falling)
                return true;
        } else if (outcome->ticks >= outcome->move.least) {
            play->trace->changed = is_somewhere_new(world, play, hero);
            play->trace->blocked = !play->trace->changed && play->still_ticks >= outcome->move.patience;
            if (play->trace->changed || play->trace->blocked || play->trace->edge)
                return true;
        }
    }

    itg_node hero = itg_hero_of(world);
    if (hero.slot)
        is_somewhere_new(world, play, hero);
    return hero.slot != 0;
}

static char *describe_holdings(const itg_world *world) {
    int count;
    const itg_holding *holdings = itg_progress_holdings(world, &count);
    itg_buffer text = {0};
    for (int i = 0; i < count; i++)
        itg_append_format(&text, " %s%s", holdings[i].is_switch ? "*" : "", itg_text(world, holdings[i].name));
    return text.items;
}

static void describe_end(itg_scout *scout, attempt *play) {
    const itg_world *world = scout->engine->world;
    itg_sighting *seen = &play->seen;
    itg_node hero = itg_hero_of(world);
    seen->level = itg_name(itg_world_level(world));
    seen->context = play->place.context;
    seen->attending = play->place.attention || play->place.phase;
    seen->outcome.place =
        seen->falling ? play->began.context + itg_hash_pair(play->began.cell, 1) : itg_place_key(play->place);
    if (itg_map_find(&scout->search->stand_by_place, seen->outcome.place))
        return;

    itg_hit hit;
    if (seen->falling)
        seen->position = play->trace->positions[itg_mini(play->trace->edge + 20, play->trace->ticks - 1)];
    bool above = itg_raycast(world, seen->position, itg_v3(0, -1, 0), 2, (itg_filter){.ignore = hero}, &hit);
    seen->ground = above ? hit.point : seen->position;
    seen->riding = above && itg_can_move(world, hit.node);
    seen->platform_near = itg_platform_phase(world, hero, PLATFORM_SIGHT) != 0;
    seen->held = describe_holdings(world);
    if (itg_map_put(&scout->found, seen->outcome.place)->number++ == 0)
        keep(scout, itg_path_after(play->stand->path, &seen->outcome.move));
}

static void play_move(itg_scout *scout, itg_move move, trace *path) {
    const itg_world *world = scout->engine->world;
    itg_errand *errand = scout->errand;
    const itg_stand *stand = &scout->search->stands.items[errand->stand];
    go_to(scout, errand->stand);

    *path = (trace){.played = true};
    attempt play = {stand, {{.move = move}, .position = stand->position}, path, .origin = stand->position};
    if (errand->stand > 0)
        play.began = itg_place_of(world, itg_hero_of(world));
    itg_progress_deeds(world, &play.deeds_before);
    if (play_out(scout, &play))
        describe_end(scout, &play);
    itg_press steering = move.presses[0];
    bool sideways = steering.action == scout->search->repertoire.axes[0];
    path->repelled = sideways &&
                     (play.teleported || (play.seen.position.x - play.origin.x) * (float)steering.value < -1) &&
                     path->edge;
    errand->ticks += play.seen.outcome.ticks;
    itg_push(&errand->sightings, play.seen);
}

/* ---- Choosing moves ---- */

static bool suits(const itg_scout *scout, const itg_repertoire_entry *entry) {
    const itg_stand *stand = &scout->search->stands.items[scout->errand->stand];
    const trace *basis = &scout->traces[itg_maxi(entry->basis, 0)], *walk = &scout->traces[itg_maxi(entry->walk, 0)];
    if (entry->basis >= 0 && !basis->played)
        return false;

    bool rose = basis->told && basis->edge && basis->rise > TELLING;
    switch (entry->occasion) {
    case ITG_IF_PLATFORM_NEAR:
        return stand->platform_near;
    case ITG_IF_BLOCKED:
        return basis->blocked;
    case ITG_IF_TRAVELLED:
        return basis->depth > STIR;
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
    const trace *walk = entry->walk < 0 ? NULL : &scout->traces[entry->walk];
    bool in_the_open = walk ? !walk->edge && !walk->blocked : !scout->errand->blocked;
    if (entry->sparse && in_the_open && lot % SPARSENESS != 0)
        return true;

    /* Now and then anything tells, as when a creature gets in the way. */
    int tries = itg_map_number(&scout->search->tries, itg_trial_key(stand, index), 0);
    int told = itg_map_number(&scout->search->tellings, itg_trial_key(stand, index), 0);
    return entry->on_trial && tries >= TRIALS && told * 4 < tries && lot % RETRIAL_ODDS != 0;
}

static bool parted(const trace *a, const trace *b) {
    for (int tick = 0; tick < itg_mini(a->ticks, b->ticks); tick++)
        if (itg_length(itg_sub(a->positions[tick], b->positions[tick])) > TELLING)
            return true;
    return (a->edge != 0) != (b->edge != 0) && a->rise > b->rise + TELLING;
}

/* A move from an edge is judged against its basis from that edge, which is the entry after the basis. */
static bool tells(const itg_scout *scout, const itg_repertoire_entry *entry, const trace *path) {
    if (entry->basis < 0)
        return (path->edge && path->rise > TELLING) || path->depth > TELLING;
    const trace *basis = &scout->traces[entry->basis];
    return parted(path, basis->delay == path->delay || !basis[1].played ? basis : basis + 1);
}

static void play_repertoire(itg_scout *scout) {
    const itg_repertoire *repertoire = &scout->search->repertoire;
    itg_errand *errand = scout->errand;
    go_to(scout, errand->stand);
    bool attending = itg_place_of(scout->engine->world, itg_hero_of(scout->engine->world)).attention != 0;

    for (int i = 0; i < repertoire->entries.count; i++) {
        const itg_repertoire_entry *entry = &repertoire->entries.items[i];
        trace *path = &scout->traces[i];
        path->played = false;
        if (!suits(scout, entry) || is_passed_over(scout, i, attending))
            continue;

        int delay = entry->from_edge ? itg_maxi(scout->traces[entry->walk].edge - 2, 0) : 0;
        play_move(scout, itg_move_delayed(entry->move, delay), path);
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
static void begin_the_game(itg_scout *scout, trace *spare) {
    play_move(scout, (itg_move){.least = 2}, spare);
    itg_each (button, &scout->search->repertoire.buttons)
        if (!itg_last(&scout->errand->sightings).outcome.place && !itg_last(&scout->errand->sightings).error)
            play_move(scout, (itg_move){{{(int16_t)*button, 1, 10, 14}, {(int16_t)*button, 1, 130, 134}}, 14}, spare);
}

static void run_errand(itg_scout *scout, itg_errand *errand) {
    const itg_search *search = scout->search;
    const itg_stand *stand = &search->stands.items[errand->stand];
    trace *spare = &scout->traces[search->repertoire.entries.count];
    scout->errand = errand;
    errand->range = (itg_aabb){stand->position, stand->position};

    if (errand->memory) {
        itg_each (move, &errand->chosen)
            play_move(scout, *move, spare);
    } else if (errand->stand == 0) {
        begin_the_game(scout, spare);
    } else if (errand->round == 0) {
        play_repertoire(scout);
    } else {
        itg_random random = {stand->place + (uint64_t)errand->round};
        for (int i = 0; i < RANDOM_MOVES; i++)
            play_move(scout, itg_random_move(&search->repertoire, &random), spare);
    }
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
