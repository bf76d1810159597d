/* Playing one move, and telling where it ends. */
#include "integral/interface.h"
#include "integral/physics.h"
#include "integral/progress.h"
#include "tools/routes/scout.h"

#define TELEPORT 4.0f      /* more than this is not travel */
#define ENDLESS_FALL 60.0f /* with nothing below */
#define REBOUND 0.03f      /* more than this in a tick down, and then as much up, with no rest between */
#define PLATFORM_SIGHT 14.0f

enum { TICKS_AFTER_READING = 6 };

static void notice_deeds(const itg_scout *scout, itg_attempt *play) {
    int count;
    const itg_deed *deeds = itg_progress_deeds(scout->engine->world, &count);
    for (; play->deeds_before < count && play->deed_count < ITG_MAX_DEEDS; play->deed_count++) {
        itg_deed deed = deeds[play->deeds_before++];
        play->seen.outcome.deeds[play->deed_count] = itg_mark_key(deed.level, deed.id);
        play->seen.outcome.deed_ticks[play->deed_count] = play->seen.outcome.ticks;
    }
}

/* A hero on a trampoline never stands. Its second rebound counts as footing, or the move would not end. */
static bool keeps_rebounding(itg_attempt *play, float climb) {
    bool rebounds =
        play->climb < -REBOUND && climb > REBOUND && play->seen.outcome.ticks >= play->seen.outcome.move.least;
    play->climb = fabsf(climb) > REBOUND || play->level_ticks > 0 ? climb : play->climb;
    play->rebounds += rebounds;
    return rebounds && play->rebounds > 1;
}

/* Follows the hero through a tick. Returns whether it has footing: the ground, a ladder, or a hold of its own code's.
 */
static bool follow(itg_scout *scout, itg_attempt *play, itg_node hero) {
    const itg_world *world = scout->engine->world;
    itg_trace *path = play->trace;
    itg_vec3 position = itg_world_position(world, hero), step = itg_sub(position, play->seen.position);
    play->seen.position = position;
    play->teleported |= itg_length(step) > TELEPORT;
    play->still_ticks = itg_length(step) < ITG_STIR ? play->still_ticks + 1 : 0;
    play->level_ticks = fabsf(step.y) < ITG_STIR / 4 ? play->level_ticks + 1 : 0;
    if (!play->teleported) {
        scout->errand->range = itg_aabb_include(scout->errand->range, position);
        path->rise = itg_max(path->rise, position.y - play->origin.y);
        path->depth = itg_max(path->depth, fabsf(position.z - play->origin.z));
    }
    if (path->ticks < ITG_TRACED_TICKS)
        path->positions[path->ticks++] = position;

    /* A mover that has weight may keep its height for a while in a dash. Any other that does so is walking. */
    const itg_mover *mover = itg_get(world, hero, &itg_mover_type);
    bool has_weight = mover && mover->gravity_scale * itg_world_settings(world)->gravity.y != 0;
    bool footing = itg_hero_supported(world, hero) || (has_weight ? play->still_ticks : play->level_ticks) >= 3;
    footing |= keeps_rebounding(play, step.y);
    if (!footing && !path->edge && play->level_ticks == 0)
        path->edge = play->seen.outcome.ticks;
    return footing;
}

/* A contact may flicker, so what the hero attends to is remembered for a few ticks. */
static bool is_somewhere_new(const itg_world *world, itg_attempt *play, itg_node hero) {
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

static bool falls_without_end(const itg_world *world, const itg_attempt *play, itg_node hero) {
    itg_hit hit;
    return play->origin.y - play->seen.position.y > ENDLESS_FALL && play->seen.outcome.ticks > ITG_LONGEST_MOVE / 2 &&
           !itg_raycast(world, play->seen.position, itg_v3(0, -1, 0), INFINITY, (itg_filter){.ignore = hero}, &hit);
}

/* Returns whether a dialogue is being read, or has only just closed. */
static bool read_on(const itg_scout *scout, itg_attempt *play) {
    itg_press *reading = &play->seen.outcome.move.reading;
    int16_t now = play->seen.outcome.ticks, accept = (int16_t)scout->search->repertoire.accept;
    bool open = accept >= 0 && !play->had_menu && itg_active_menu(scout->engine->world, 1).slot;
    if (open && !reading->value)
        *reading = (itg_press){accept, 1, now, ITG_LONGEST_MOVE};
    else if (!open && reading->until > now)
        reading->until = now;
    return reading->value && now < reading->until + TICKS_AFTER_READING;
}

static void leave_fork(itg_scout *scout, const itg_attempt *play) {
    itg_snapshot *snapshot = itg_game_snapshot(scout->engine->game, NULL);
    if (snapshot)
        itg_push(&scout->forks, (itg_fork){*play, *play->trace, snapshot});
}

/* Returns whether the hero is somewhere at the end. */
static bool play_out(itg_scout *scout, itg_attempt *play, int fork) {
    const itg_world *world = scout->engine->world;
    itg_outcome *outcome = &play->seen.outcome;
    while (outcome->ticks < ITG_LONGEST_MOVE) {
        itg_error error = {""};
        bool going = itg_scout_tick(scout, &outcome->move, outcome->ticks++, &error);
        notice_deeds(scout, play);
        if (!going) {
            outcome->failed = error.message[0] != '\0';
            play->seen.error = outcome->failed ? itg_copy_text(error.message) : NULL;
            return false;
        }

        itg_node hero = itg_hero_of(world);
        if (!hero.slot)
            continue;
        bool footing = follow(scout, play, hero);
        if (read_on(scout, play))
            continue;
        if (!footing) {
            play->seen.falling = falls_without_end(world, play, hero);
            if (play->seen.falling)
                return true;
            if (outcome->ticks == fork && !outcome->move.reading.value)
                leave_fork(scout, play);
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

static void describe_end(itg_scout *scout, itg_attempt *play) {
    const itg_world *world = scout->engine->world;
    itg_sighting *seen = &play->seen;
    itg_node hero = itg_hero_of(world);
    seen->level = itg_name(itg_world_level(world));
    seen->context = play->place.context;
    seen->decides = play->stand->contest.lever && itg_contest_is_won(world, play->stand->contest);
    seen->attending = play->place.attention || play->place.phase;
    play->place.attention += seen->outcome.move.reading.value; /* a dialogue that has been read may not open again */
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
    seen->timeless = itg_place_key((itg_place){play->place.context, play->place.cell, play->place.attention});
    seen->contest = itg_contest_near(world, hero);
    seen->held = describe_holdings(world);
    if (itg_map_put(&scout->found, seen->outcome.place)->number++ == 0)
        itg_scout_keep(scout, itg_path_after(play->stand->path, &seen->outcome.move));
}

/* The latest that the move would come to by itself, or NULL. */
static const itg_fork *fork_for(const itg_scout *scout, const itg_move *move) {
    const itg_fork *latest = NULL;
    itg_each (fork, &scout->forks) {
        const itg_outcome *so_far = &fork->attempt.seen.outcome;
        if (itg_move_begins_as(move, &so_far->move, so_far->ticks) &&
            (!latest || so_far->ticks > latest->attempt.seen.outcome.ticks))
            latest = fork;
    }
    return latest;
}

void itg_scout_drop_forks(itg_scout *scout) {
    itg_each (fork, &scout->forks)
        itg_snapshot_free(fork->snapshot);
    scout->forks.count = 0;
}

static itg_attempt set_out(itg_scout *scout, itg_move move, itg_trace *path) {
    const itg_fork *fork = fork_for(scout, &move);
    if (fork) {
        itg_game_restore(scout->engine->game, fork->snapshot, NULL);
        itg_attempt play = fork->attempt;
        play.seen.outcome.move = move;
        play.trace = path;
        *path = fork->trace;
        return play;
    }

    const itg_world *world = scout->engine->world;
    const itg_stand *stand = &scout->search->stands.items[scout->errand->stand];
    itg_scout_go_to(scout, scout->errand->stand);
    *path = (itg_trace){.played = true};
    itg_attempt play = {stand, {{.move = move}, .position = stand->position}, path, .origin = stand->position};
    if (scout->errand->stand > 0)
        play.began = itg_place_of(world, itg_hero_of(world));
    play.had_menu = itg_active_menu(world, 1).slot != 0;
    itg_progress_deeds(world, &play.deeds_before);
    return play;
}

void itg_scout_play(itg_scout *scout, itg_move move, int fork, itg_trace *path) {
    itg_errand *errand = scout->errand;
    move.reading = (itg_press){0};
    itg_attempt play = set_out(scout, move, path);
    int skipped = play.seen.outcome.ticks;
    if (play_out(scout, &play, fork))
        describe_end(scout, &play);

    itg_press steering = move.presses[0];
    bool sideways = steering.action == scout->search->repertoire.axes[0];
    path->repelled = sideways &&
                     (play.teleported || (play.seen.position.x - play.origin.x) * (float)steering.value < -1) &&
                     path->edge;
    errand->ticks += play.seen.outcome.ticks - skipped;
    itg_push(&errand->sightings, play.seen);
}
