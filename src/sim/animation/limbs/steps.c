/* A foot is planted, follows its clip, or takes a step of its own. A clip says when to lift it; a procedural gait has
 * a cycle for that. Either way, a foot that is left too far behind steps at once. */
#include "sim/animation/limbs/walk.h"
#include "sim/weather/curves.h"

#define STILL 0.05f        /* leg lengths a second */
#define TIDY 0.1f          /* leg lengths: a character that stands still puts right a foot that is farther out */
#define MOST_TWIST 0.6f    /* the cosine of the most that the body turns over a planted foot */
#define QUICK_STEP 0.16f   /* seconds, for a step out of turn */
#define SLOWEST_STEP 0.32f /* seconds */
#define SLIP_TIME 0.07f    /* seconds for a lifted foot to catch up with its clip */
#define FORESIGHT 0.12f    /* seconds: a swinging foot rises for ground that is this far ahead */

/* The procedural cycle in this tick. */
typedef struct {
    float before, turned; /* its phase, and how far that has moved */
    float duty, rate;     /* the share of it that a foot is down, and cycles a second */
} cycle;

static bool is_procedural(const itg_walk *walk) {
    return walk->legs->gait == ITG_GAIT_PROCEDURAL;
}

static bool is_moving(const itg_walk *walk) {
    return walk->speed > STILL * walk->length;
}

static itg_vec3 level_gap(const itg_walk *walk, itg_vec3 from, itg_vec3 to) {
    return itg_across(itg_sub(to, from), walk->up);
}

static bool is_untidy(const itg_walk *walk, const itg_leg *leg) {
    float most = TIDY * leg->length;
    return itg_dot(itg_normalize(itg_across(leg->place.heading, walk->up)), leg->heading) < 0.95f ||
           (itg_length(level_gap(walk, leg->place.point, leg->home)) > most &&
            itg_span(leg->place.point, itg_best_footing(walk, leg, leg->home).point) > most);
}

/* To keep this foot down, the hips would have to sink to half their height. */
static bool is_strained(const itg_walk *walk, const itg_leg *leg) {
    itg_vec3 ankle = itg_add(leg->place.point, itg_sub(leg->pose.origin, leg->middle));
    float out = itg_length(level_gap(walk, leg->hip, ankle));
    float least = itg_dot(itg_sub(leg->hip, leg->pose.origin), walk->up) / 2;
    float twist = itg_dot(itg_normalize(itg_across(leg->place.heading, walk->up)), leg->heading);
    return out * out + least * least > leg->length * leg->length || (leg->sole > 0 && twist < MOST_TWIST) ||
           fabsf(itg_height_of(walk, leg->place.point)) > walk->reach + leg->length / 2;
}

static bool any_is_stepping(const itg_walk *walk) {
    for (int i = 0; i < walk->count; i++)
        if (walk->items[i].foot->stepping)
            return true;
    return false;
}

static void plant(const itg_walk *walk, itg_leg *leg) {
    leg->foot->planted = true;
    leg->foot->stepping = false;
    leg->lift = 0;
    if (!walk->fresh)
        itg_queue(walk->world, (itg_event){itg_intern(walk->world, "stepped"), walk->node, leg->place.surface,
                                           leg->node, leg->place.point, leg->place.normal, walk->speed});
}

static void begin_step(itg_foot *foot, bool out_of_turn) {
    foot->planted = false;
    foot->stepping = true;
    foot->progress = 0;
    foot->hurry = out_of_turn ? 1 / QUICK_STEP : 0;
}

/* The share of what is left that an eased motion covers between two times. */
static float share_between(float before, float now) {
    float left = 1 - itg_ease(before);
    return left > 1e-4f ? (itg_ease(now) - itg_ease(before)) / left : 1;
}

/* Moves a part of the remaining way each tick, so the landing place may change under it. */
static void continue_step(const itg_walk *walk, itg_leg *leg, const cycle *gait) {
    itg_foot *foot = leg->foot;
    float pace = itg_max(itg_max(gait->rate / (1 - gait->duty), foot->hurry), 1 / SLOWEST_STEP);
    float before = foot->progress, now = foot->progress = itg_min(before + pace * walk->dt, 1);
    float lead = gait->rate > 0 ? (1 - now) / pace + gait->duty / gait->rate / 2 : 0;
    itg_hold landing = itg_best_footing(walk, leg, itg_add_scaled(leg->home, walk->velocity, lead)),
             *place = &leg->place;

    /* A foot goes up before it goes over a stair, and over before it goes down. */
    float share = share_between(before, now), climb = itg_dot(itg_sub(landing.point, place->point), walk->up);
    float late = climb > 0 ? 0 : 0.4f, rise = climb * share_between(1.4f * before - late, 1.4f * now - late);
    place->point = itg_add_scaled(place->point, level_gap(walk, place->point, landing.point), share);
    place->point = itg_add_scaled(place->point, walk->up, rise);
    place->normal = itg_normalize(itg_mix(place->normal, landing.normal, share));
    place->heading = itg_square_to(place->normal, itg_mix(place->heading, landing.heading, share));
    place->surface = landing.surface;
    leg->descent = itg_max(rise - climb, 0) * itg_ease(1.5f * now);

    itg_hold under;
    itg_footing(walk, leg, place->point, &under);
    float height = walk->legs->lift > 0 ? walk->legs->lift * walk->scale : 0.16f * leg->length;
    leg->lift = itg_max(4 * now * (1 - now) * height * (is_moving(walk) ? 1 : 0.5f),
                        itg_dot(itg_sub(under.point, place->point), walk->up));
    if (now >= 1) {
        *place = landing;
        plant(walk, leg);
    }
}

/* The ground under a swinging foot jumps at each stair, so its lift is room in which to smooth that. */
static void smooth_swing(const itg_walk *walk, itg_leg *leg, itg_hold last) {
    itg_hold *place = &leg->place, ahead;
    itg_footing(walk, leg, itg_add_scaled(place->point, walk->velocity, FORESIGHT), &ahead);
    float ground = itg_height_of(walk, place->point);
    float wanted = itg_max(ground, itg_plane_height(walk, ahead, place->point));
    float height = itg_lerp(itg_plane_height(walk, last, place->point), wanted, itg_closing(walk->dt, 0.03f));
    height = itg_clamp(height, ground - leg->lift, ground + 2 * leg->lift);

    place->point = itg_add_scaled(place->point, walk->up, height - ground);
    leg->descent = itg_max(height - itg_height_of(walk, ahead.point), 0);
    float share = itg_closing(walk->dt, itg_min(leg->lift / leg->length, 0.06f));
    place->normal = itg_normalize(itg_mix(last.normal, place->normal, share));
    place->heading = itg_square_to(place->normal, itg_mix(last.heading, place->heading, share));
}

static void follow_clip(const itg_walk *walk, itg_leg *leg) {
    itg_foot *foot = leg->foot;
    itg_hold last = leg->place;
    itg_vec3 nudge = level_gap(walk, leg->home, itg_best_footing(walk, leg, leg->home).point);
    foot->slip = walk->fresh ? nudge : itg_mix(foot->slip, nudge, itg_closing(walk->dt, SLIP_TIME));
    foot->planted = foot->stepping = false;

    bool even = itg_footing(walk, leg, itg_add(leg->home, foot->slip), &leg->place);
    if (!walk->grounded) {
        leg->place.point = itg_add(leg->home, foot->slip);
    } else if (leg->lift == 0 && (even || walk->fresh)) {
        plant(walk, leg);
    } else if (leg->lift == 0) { /* the end of a step takes it off the edge */
        begin_step(foot, true);
        foot->progress = 0.6f;
    } else if (!walk->fresh) {
        smooth_swing(walk, leg, last);
    }
}

static bool is_due(const itg_leg *leg, const cycle *gait) {
    return floorf(gait->before + gait->turned - leg->phase) != floorf(gait->before - leg->phase);
}

static void move_foot(const itg_walk *walk, itg_leg *leg, const cycle *gait) {
    itg_foot *foot = leg->foot;
    if (!walk->grounded || leg->lift > 0 || !(foot->planted || foot->stepping)) {
        follow_clip(walk, leg);
        return;
    }

    if (foot->planted) {
        bool in_turn = is_procedural(walk) ? is_due(leg, gait) : !is_moving(walk) && !any_is_stepping(walk);
        if (in_turn && (is_moving(walk) || is_untidy(walk, leg)))
            begin_step(foot, !is_procedural(walk));
        else if (is_strained(walk, leg))
            begin_step(foot, true);
    }
    if (foot->stepping)
        continue_step(walk, leg, gait);
}

/* A faster walk keeps its stride, and spends less of each cycle on the ground. */
static cycle turn_cycle(const itg_walk *walk) {
    itg_legs *legs = walk->legs;
    float stride = (legs->stride > 0 ? legs->stride * walk->scale : 0.75f * walk->length) * walk->stride_share;
    float brisk = 1.8f * sqrtf(walk->length);
    cycle gait = {legs->phase, .duty = legs->duty * itg_max(sqrtf(brisk / itg_max(walk->speed, brisk)), 0.5f)};

    bool busy = is_moving(walk) || any_is_stepping(walk);
    float behind = 0;
    for (const itg_leg *leg = walk->items; leg < walk->items + walk->count; leg++) {
        if (!leg->foot->planted)
            continue;
        busy = busy || is_untidy(walk, leg);
        behind = itg_max(behind, itg_dot(itg_sub(leg->home, leg->place.point), itg_normalize(walk->velocity)));
    }
    if (!busy) { /* so that the first foot sets off at once */
        legs->phase = walk->items[0].phase + (walk->items[0].phase < 1e-3f ? 1 : 0) - 1e-3f;
        return gait;
    }

    float catching_up = 1 + 4 * itg_clamp(behind / stride - 0.55f, 0, 0.25f);
    gait.rate = itg_max(walk->speed * gait.duty / stride, (1 - gait.duty) / SLOWEST_STEP) * catching_up;
    gait.turned = itg_min(gait.rate * walk->dt, 0.5f);
    legs->phase = fmodf(gait.before + gait.turned, 1);
    return gait;
}

static void recall(const itg_walk *walk, itg_leg *leg) {
    itg_foot *foot = leg->foot;
    if (walk->fresh || !itg_hold_lasts(walk->world, foot->hold) || itg_length(foot->hold.normal) == 0) {
        foot->planted = foot->stepping = false;
        itg_footing(walk, leg, leg->home, &leg->place);
    } else {
        leg->place = itg_hold_now(walk->world, foot->hold);
    }
    leg->lift = is_procedural(walk) ? 0 : itg_max(leg->lowest - walk->legs->contact * walk->scale, 0);
}

void itg_take_steps(itg_walk *walk) {
    for (int i = 0; i < walk->count; i++)
        recall(walk, &walk->items[i]);

    cycle gait = is_procedural(walk) && walk->grounded ? turn_cycle(walk) : (cycle){0};
    for (itg_leg *leg = walk->items; leg < walk->items + walk->count; leg++) {
        itg_foot *foot = leg->foot;
        bool was_planted = foot->planted;
        move_foot(walk, leg, &gait);
        foot->slip = itg_sub(leg->place.point, leg->home);
        if (!was_planted || !foot->planted) /* to keep it again each tick would let rounding walk it away */
            foot->hold = itg_hold_kept(walk->world, leg->place);
    }
}
