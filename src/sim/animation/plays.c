/* What each layer plays: fading from one play to the next, keeping time, and passing events. */
#include "core/base/text.h"
#include "sim/animation/playing.h"

/* Rounding must not leave a clip just short of a key or an event that falls exactly on a tick. */
#define NUDGE (1 + 1.2e-7)
#define MOST_PASSES_IN_A_TICK 1024.0

const itg_clip *itg_clip_named(const itg_performer *performer, const char *name, const char **path, itg_error *error) {
    itg_store *store = itg_world_store(performer->world);
    itg_blob list = performer->animator->clips;
    const json_t *clips = itg_store_json(store, list), *file;
    const char *listed = json_string_value(json_object_get(clips, name));
    *path = listed ? listed : name;
    if (itg_has_suffix(*path, ITG_CLIP_SUFFIX))
        return itg_clip_from(store, itg_world_file(performer->world, *path, NULL), *path, error);

    itg_suggestion suggestion = {.wanted = name};
    const char *known;
    json_object_foreach ((json_t *)clips, known, file)
        itg_suggest(&suggestion, known);
    for (int i = 0; i < performer->machine->layer_count; i++)
        itg_each (state, &performer->machine->layers[i].states)
            if (strcmp(state->name, name) != 0)
                itg_suggest(&suggestion, state->name);
    itg_error_set(error, "there is no clip '%s'%s", name, suggestion.hint);
    return NULL;
}

static bool add_clip(const itg_performer *performer, const char *name, float share, itg_motion *motion,
                     itg_error *error) {
    const itg_clip *clip = itg_clip_named(performer, name, &motion->paths[motion->count], error);
    if (!clip)
        return false;

    motion->clips[motion->count] = clip;
    motion->shares[motion->count++] = share;
    motion->length += share * clip->length;
    motion->loop = motion->clips[0]->loop;
    return true;
}

static bool add_blend(const itg_performer *performer, const itg_machine_state *state, itg_motion *motion,
                      itg_error *error) {
    float value = itg_amount_now(performer, state->blend);
    const itg_blend_point *low = state->points.items, *last = &itg_last(&state->points);
    while (low < last && low[1].at <= value)
        low++;
    if (low == last || value <= low->at)
        return add_clip(performer, low->clip, 1, motion, error);

    float share = (value - low->at) / (low[1].at - low->at);
    bool upper = share > 0.5f;
    return add_clip(performer, low[upper].clip, upper ? share : 1 - share, motion, error) &&
           add_clip(performer, low[!upper].clip, upper ? 1 - share : share, motion, error);
}

bool itg_motion_named(const itg_performer *performer, int layer, itg_blob name, itg_motion *motion, itg_error *error) {
    const itg_machine_state *state = itg_state_named(performer, layer, name);
    *motion = (itg_motion){.speed = 1};
    if (!state)
        return !name || add_clip(performer, itg_text(performer->world, name), 1, motion, error);

    motion->speed = itg_amount_now(performer, state->speed);
    if (state->points.count > 0 && !add_blend(performer, state, motion, error))
        return itg_fail_in(error, "state '%s'", state->name);
    if (state->loop >= 0)
        motion->loop = (itg_loop)state->loop;
    return true;
}

/* ---- Fades ---- */

/* Gives the older plays what the newest leaves, in the proportions that they have. */
static void share_out(itg_animation_layer *layer) {
    float older = 0;
    for (int i = 1; i < ITG_MAX_PLAYS; i++)
        older += layer->plays[i].share;
    for (int i = 1; i < ITG_MAX_PLAYS && older > 0; i++)
        layer->plays[i].share = layer->plays[i].share / older * (1 - layer->plays[0].share);
}

/* The play to give up for a new one: the lightest. */
static int spare_play(const itg_animation_layer *layer) {
    int spare = 0;
    for (int i = 1; i < ITG_MAX_PLAYS; i++) {
        const itg_play *play = &layer->plays[i], *best = &layer->plays[spare];
        if (best->used && (!play->used || play->share <= best->share))
            spare = i;
    }
    return spare;
}

void itg_begin_play(itg_performer *performer, itg_blob name, itg_play_options options) {
    itg_animation_layer *layer = &performer->animator->layers[options.layer];
    itg_motion motion;
    itg_motion_named(performer, options.layer, name, &motion, NULL);

    itg_play play = {.name = name, .speed = options.speed != 0 ? options.speed : 1, .used = true};
    double from = motion.length > 0 ? (double)options.from / motion.length : 0;
    if (motion.loop == ITG_LOOP_ONCE)
        from = fmax(0, fmin(from, 1));
    play.phase = play.speed * motion.speed * performer->animator->speed < 0 ? 1 - from : from;

    /* The first thing that an animator plays has nothing to fade from. */
    bool fades = options.fade > 0 && (options.layer > 0 || layer->plays[0].used);
    play.share = fades ? 0 : 1;
    layer->fade_rate = fades ? 1 / itg_max(options.fade, 1e-6f) : 0;
    if (!layer->plays[0].used)
        layer->plays[0] = (itg_play){.share = 1, .used = true};
    memmove(layer->plays + 1, layer->plays, (size_t)spare_play(layer) * sizeof play);
    layer->plays[0] = play;
    share_out(layer);
    if (options.layer == 0)
        performer->animator->clip = name;
}

/* A play that has faded out stays for one more pose, in which it hands back what it moved. */
static void advance_fade(itg_animation_layer *layer, float dt) {
    layer->plays[0].share = itg_min(layer->plays[0].share + layer->fade_rate * dt * (1 + 1e-5f), 1);
    share_out(layer);
    for (int i = 1; i < ITG_MAX_PLAYS; i++) {
        itg_play *play = &layer->plays[i];
        if (play->spent)
            *play = (itg_play){0};
        play->spent = play->used && play->share == 0;
    }
}

/* ---- Time ---- */

double itg_phase_share(itg_loop loop, double phase) {
    if (loop == ITG_LOOP_ONCE)
        return fmax(0, fmin(phase, 1));
    double pass = floor(phase);
    return loop == ITG_LOOP_PING_PONG && fmod(pass, 2) != 0 ? 1 - (phase - pass) : phase - pass;
}

static void queue_event(const itg_performer *performer, int layer, const char *name, float value) {
    itg_queue(performer->world, (itg_event){.name = itg_intern(performer->world, name),
                                            .target = performer->node,
                                            .value = value,
                                            .flags = ITG_CLIP_EVENT,
                                            .data = performer->animator->layers[layer].plays[0].name});
}

/* Those of one pass through the clip that lie after `from` and up to where the play now is. */
static void pass_events(const itg_performer *performer, int layer, const itg_motion *motion, const itg_play *play,
                        double from, double pass) {
    const itg_clip *clip = motion->clips[0];
    bool forwards = play->phase >= from, returning = motion->loop == ITG_LOOP_PING_PONG && fmod(pass, 2) != 0;
    for (int i = 0; i < clip->event_count; i++) {
        const itg_clip_event *event = &clip->events[forwards != returning ? i : clip->event_count - 1 - i];
        double share = clip->length > 0 ? (double)event->time / clip->length : 0;
        double at = pass + (returning ? 1 - share : share);
        bool passed = forwards ? at > from && at <= play->phase : at < from && at >= play->phase;
        bool turning_point = returning && (share == 0 || share == 1); /* the pass beside this one has it */
        if (share <= 1 && !turning_point && (passed || (at == from && !play->begun)))
            queue_event(performer, layer, event->name, event->value);
    }
}

static void queue_events(const itg_performer *performer, int layer, const itg_motion *motion, const itg_play *play,
                         double from) {
    bool forwards = play->phase >= from, once = motion->loop == ITG_LOOP_ONCE;
    double first = forwards ? floor(from) : ceil(from) - 1,
           last = forwards ? floor(play->phase) : ceil(play->phase) - 1;
    int passes = once ? 1 : (int)fabs(last - first) + 1;
    for (int i = 0; i < passes; i++)
        pass_events(performer, layer, motion, play, from, once ? 0 : first + (forwards ? i : -i));
}

static void advance_play(const itg_performer *performer, int layer, const itg_motion *motion, itg_play *play,
                         float dt) {
    double seconds = NUDGE * dt * performer->animator->speed * play->speed * motion->speed, from = play->phase;
    if (seconds == 0)
        return;

    double passes = motion->length > 0 ? seconds / motion->length : copysign(1, seconds);
    play->phase += fmax(-MOST_PASSES_IN_A_TICK, fmin(passes, MOST_PASSES_IN_A_TICK));
    bool finished = motion->loop == ITG_LOOP_ONCE && (passes > 0 ? play->phase >= 1 : play->phase <= 0);
    if (motion->loop == ITG_LOOP_ONCE)
        play->phase = itg_phase_share(ITG_LOOP_ONCE, play->phase);

    if (motion->count > 0 && play == performer->animator->layers[layer].plays) {
        queue_events(performer, layer, motion, play, from);
        if (finished && !play->finished)
            queue_event(performer, layer, "clip_finished", (float)layer + 1);
    }
    play->begun = true;
    play->finished = finished;
}

static float layer_weight(const itg_performer *performer, int index) {
    const itg_animation_layer *layer = &performer->animator->layers[index];
    if (layer->weighed)
        return layer->weight;
    if (index >= performer->machine->layer_count)
        return 1;
    return itg_clamp(itg_amount_now(performer, performer->machine->layers[index].weight), 0, 1);
}

static void advance_layer(itg_performer *performer, int index, float dt) {
    itg_animation_layer *layer = &performer->animator->layers[index];
    float weight = layer_weight(performer, index);
    if (dt > 0)
        advance_fade(layer, dt);

    for (itg_play *play = layer->plays; play < layer->plays + ITG_MAX_PLAYS; play++) {
        itg_motion motion;
        itg_error error;
        if (!play->used)
            continue;
        if (!itg_motion_named(performer, index, play->name, &motion, &error)) {
            if (play == layer->plays)
                itg_complain(performer->world, performer->node, "animator", &error);
            continue;
        }

        double before = play->phase;
        advance_play(performer, index, &motion, play, dt);
        for (int i = 0; i < motion.count; i++)
            performer->parts[performer->part_count++] =
                (itg_part){motion.clips[i], motion.paths[i], index,      weight * play->share * motion.shares[i],
                           motion.loop,     before,          play->phase};
    }
}

void itg_advance_plays(itg_performer *performer, float dt) {
    performer->part_count = 0;
    for (int i = 0; i < ITG_MAX_ANIMATOR_LAYERS; i++)
        if (performer->animator->layers[i].plays[0].used)
            advance_layer(performer, i, dt);
}
