/* Keeps the pairs and their contacts from step to step. Most pairs of a heap have barely moved, and are only copied. */
#include "core/base/hash.h"
#include "sim/physics/dynamics/contacts.h"
#include "sim/physics/dynamics/joints.h"
#include "sim/physics/dynamics/pose.h"

/* A contact begins to touch at the first of these gaps, or by pushing, and stops at the second. In metres. */
#define TOUCH_GAP 0.001f
#define PARTED_GAP 0.005f

/* Fewer pairs are done sooner than another thread can hear of them. */
enum { LEAST_SHARED_PAIRS = 64 };

static itg_side *side_at(itg_dynamics *dynamics, uint32_t proxy) {
    if ((int)proxy >= dynamics->sides.count)
        itg_set_count(&dynamics->sides, (int)proxy + 1);
    return &dynamics->sides.items[proxy];
}

static void widen_body(itg_dynamics *dynamics, int index) {
    const itg_rigid *body = &dynamics->bodies.items[index];
    const itg_body_state *state = body->state;
    const itg_motion *motion = &dynamics->motions.items[index];
    itg_side side = {
        .step = dynamics->step,
        .stamp = itg_scramble(state->makeup + state->revision),
        .body = index,
        .moved = state->moved,
        .swing = state->radius * itg_min(itg_length(motion->spin) * dynamics->dt, 1),
        .travel = itg_scale(motion->velocity, dynamics->dt),
        .centre = state->centre,
        .thickness = state->thickness,
        .jointed = body->joints != 0,
        .leaves_plane = body->dynamic && !state->fields.plane,
    };

    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    for (int i = 0; i < body->part_count; i++) {
        const itg_proxy *part = dynamics->parts.items[body->first_part + i];
        side.key = part->key;
        *side_at(dynamics, (uint32_t)(part - proxies)) = side;

        itg_aabb bounds = itg_aabb_grow(part->bounds, ITG_CONTACT_MARGIN + side.swing);
        bounds.min = itg_add(bounds.min, itg_lower(side.travel, (itg_vec3){0}));
        bounds.max = itg_add(bounds.max, itg_upper(side.travel, (itg_vec3){0}));
        itg_physics_widen(dynamics->physics, part, bounds);
    }
}

static int ground_of(const itg_dynamics *dynamics, const itg_proxy *proxy) {
    const itg_mover *mover = itg_get(dynamics->world, proxy->owner, &itg_mover_type);
    if (!mover || !mover->grounded)
        return 0;
    return itg_body_index(dynamics, itg_nearest_body(dynamics->world, itg_follow(dynamics->world, mover->ground)));
}

/* A proxy that no body has claimed in this step is an obstacle at rest. */
static void note_obstacle(itg_dynamics *dynamics, uint32_t index) {
    const itg_proxy *proxy = &itg_physics_proxies(dynamics->physics)[index];
    uint64_t stamp = itg_hash(&proxy->shape.frame, sizeof proxy->shape.frame, proxy->form + proxy->node.serial);
    stamp = itg_hash(&proxy->collider, sizeof proxy->collider, stamp);
    *side_at(dynamics, index) = (itg_side){.step = dynamics->step,
                                           .stamp = stamp,
                                           .key = proxy->key,
                                           .ground = ground_of(dynamics, proxy),
                                           .thickness = FLT_MAX};
}

static inline void know_side(itg_dynamics *dynamics, uint32_t proxy) {
    if ((int)proxy >= dynamics->sides.count || dynamics->sides.items[proxy].step != dynamics->step)
        note_obstacle(dynamics, proxy);
}

static void rouse_owner(itg_dynamics *dynamics, uint32_t key) {
    const itg_proxy *proxy = itg_physics_find(dynamics->physics, key);
    int index = proxy ? itg_body_index(dynamics, proxy->owner) : 0;
    if (index)
        itg_rouse(dynamics->bodies.items[index].state);
}

/* Wakes both sides of a pair that has changed under them, if these contacts of it matter. */
static void rouse_pair(itg_dynamics *dynamics, uint64_t keys, const itg_body_contact *contacts, int count) {
    bool touching = false;
    for (int i = 0; i < count; i++)
        for (int point = 0; point < contacts[i].count; point++)
            touching |= contacts[i].touching || contacts[i].points[point].separation < 0;
    if (!touching)
        return;
    rouse_owner(dynamics, (uint32_t)(keys >> 32));
    rouse_owner(dynamics, (uint32_t)keys);
}

/* Walks the last step's pairs, in order. */
typedef struct {
    const itg_body_pair *pair, *end;
    const itg_body_contact *contacts;
} old_pairs;

/* Passes over the old pairs that have ended. Returns the one with these keys, if there was one. */
static const itg_body_pair *old_pair(itg_dynamics *dynamics, old_pairs *old, uint64_t keys) {
    for (; old->pair < old->end && old->pair->keys < keys; old->contacts += old->pair->count, old->pair++)
        rouse_pair(dynamics, old->pair->keys, old->contacts, old->pair->count);
    return old->pair < old->end && old->pair->keys == keys ? old->pair : NULL;
}

static void keep_contacts(itg_dynamics *dynamics, const itg_encounter *encounter) {
    itg_reserve(&dynamics->contacts, dynamics->contacts.count + encounter->old_count);
    for (int i = 0; i < encounter->old_count; i++)
        dynamics->contacts.items[dynamics->contacts.count++] = encounter->old[i];
}

static itg_body_pair pair_of(const itg_side *a, const itg_side *b) {
    return (itg_body_pair){.keys = (uint64_t)a->key << 32 | b->key, .stamp = a->stamp + 3 * b->stamp};
}

/* Sets the encounter's margin and the pair's slack. True if the old contacts will do for this step too. */
static inline bool stays_fresh(itg_encounter *encounter, itg_body_pair *pair, const itg_body_pair *old, bool hidden) {
    const itg_side *a = encounter->a, *b = encounter->b;
    float reach = itg_length(itg_sub(a->travel, b->travel)) + a->swing + b->swing, moved = a->moved + b->moved;
    encounter->margin = ITG_CONTACT_MARGIN + reach;
    if (!old || old->stamp != pair->stamp)
        return false;

    pair->slack = old->slack - moved;
    return (old->count > 0 ? pair->slack >= reach && !hidden : pair->slack >= encounter->margin) || moved + reach == 0;
}

static void update_pair(itg_dynamics *dynamics, itg_encounter *encounter, itg_body_pair *pair,
                        const itg_body_pair *old) {
    if (stays_fresh(encounter, pair, old, encounter->old_count > 0 && encounter->old->hidden)) {
        keep_contacts(dynamics, encounter);
        return;
    }

    int first = dynamics->contacts.count;
    pair->slack = itg_collide_pair(dynamics, encounter);
    if (!old || old->stamp != pair->stamp) {
        rouse_pair(dynamics, pair->keys, encounter->old, encounter->old_count);
        rouse_pair(dynamics, pair->keys, dynamics->contacts.items + first, dynamics->contacts.count - first);
    }
}

/* A mover rides what it stands on and presses on it with its weight. As an obstacle, it would pin a seesaw, or the next
 * plank of a bridge. */
static bool rides(const itg_dynamics *dynamics, const itg_side *mover, const itg_side *other) {
    const itg_rigid *bodies = dynamics->bodies.items;
    return mover->ground && bodies[mover->ground].assembly == bodies[other->body].assembly;
}

static bool passes_through(const itg_dynamics *dynamics, itg_value_pair pair) {
    const itg_side *a = &dynamics->sides.items[pair.a], *b = &dynamics->sides.items[pair.b];
    if ((!a->body && !b->body) || rides(dynamics, a, b) || rides(dynamics, b, a))
        return true;
    if (!a->jointed && !b->jointed)
        return false;

    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    return itg_joined(dynamics, &proxies[pair.a], &proxies[pair.b]);
}

static void add_pair(itg_dynamics *dynamics, itg_value_pair proxies, old_pairs *old, const itg_early_manifold *early) {
    know_side(dynamics, proxies.a);
    know_side(dynamics, proxies.b);
    const itg_side *a = &dynamics->sides.items[proxies.a], *b = &dynamics->sides.items[proxies.b];
    if (passes_through(dynamics, proxies))
        return;

    itg_body_pair pair = pair_of(a, b);
    const itg_body_pair *before = old_pair(dynamics, old, pair.keys);
    itg_encounter encounter = {proxies,       a, b, .old = old->contacts, .old_count = before ? before->count : 0,
                               .early = early};
    old->contacts += encounter.old_count;
    old->pair += before != NULL;

    int first = dynamics->contacts.count;
    update_pair(dynamics, &encounter, &pair, before);
    pair.count = dynamics->contacts.count - first;
    dynamics->pairs.items[dynamics->pairs.count++] = pair;

    for (int i = first; i < dynamics->contacts.count; i++) {
        dynamics->contacts.items[i].a = a->body;
        dynamics->contacts.items[i].b = b->body;
        itg_push(&dynamics->contact_of, proxies);
    }
}

typedef struct {
    itg_dynamics *dynamics;
    const itg_value_pair *near;
    old_pairs old;
} early_search;

static void collide_stretch_early(void *context, int first, int end) {
    const early_search *search = context;
    itg_dynamics *dynamics = search->dynamics;
    const itg_body_pair *old = search->old.pair;
    for (int i = first; i < end; i++) {
        itg_value_pair proxies = search->near[i];
        itg_encounter encounter = {proxies, &dynamics->sides.items[proxies.a], &dynamics->sides.items[proxies.b]};
        itg_body_pair pair = pair_of(encounter.a, encounter.b);
        while (old < search->old.end && old->keys < pair.keys)
            old++;

        const itg_body_pair *before = old < search->old.end && old->keys == pair.keys ? old : NULL;
        encounter.old_count = before ? before->count : 0;
        dynamics->early.items[i].found = false;
        if (!stays_fresh(&encounter, &pair, before, false))
            itg_collide_early(dynamics, &encounter, &dynamics->early.items[i]);
    }
}

/* Threads find the manifolds that add_pair is likely to want. It works out any other itself. */
static void collide_early(itg_dynamics *dynamics, const itg_value_pairs *near, old_pairs old) {
    bool worth_sharing = dynamics->jobs && near->count >= 2 * LEAST_SHARED_PAIRS;
    itg_set_count(&dynamics->early, worth_sharing ? near->count : 0);
    if (!worth_sharing)
        return;

    itg_each (proxies, near) {
        know_side(dynamics, proxies->a);
        know_side(dynamics, proxies->b);
    }
    itg_jobs_share(dynamics->jobs, near->count, LEAST_SHARED_PAIRS, collide_stretch_early,
                   &(early_search){dynamics, near->items, old});
}

/* The World's arrays stay at their addresses, and trade their contents with the spare ones. */
static old_pairs retire_pairs(itg_dynamics *dynamics) {
    itg_body_pairs pairs = dynamics->pairs;
    dynamics->pairs = dynamics->old_pairs;
    dynamics->old_pairs = pairs;

    itg_body_contacts contacts = dynamics->contacts;
    dynamics->contacts = dynamics->old_contacts;
    dynamics->old_contacts = contacts;

    dynamics->pairs.count = dynamics->contacts.count = dynamics->contact_of.count = 0;
    itg_reserve(&dynamics->old_pairs, 1);
    itg_reserve(&dynamics->old_contacts, 1);
    itg_reserve(&dynamics->contacts, dynamics->old_contacts.capacity);
    itg_reserve(&dynamics->pairs, dynamics->old_pairs.capacity);
    return (old_pairs){dynamics->old_pairs.items, dynamics->old_pairs.items + pairs.count,
                       dynamics->old_contacts.items};
}

void itg_find_contacts(itg_dynamics *dynamics) {
    old_pairs old = retire_pairs(dynamics);
    if (dynamics->parts.count == 0)
        return;

    for (int i = 1; i < dynamics->bodies.count; i++)
        widen_body(dynamics, i);

    const itg_value_pairs *near = itg_physics_solid_pairs(dynamics->physics);
    itg_reserve(&dynamics->pairs, near->count);
    collide_early(dynamics, near, old);
    for (int i = 0; i < near->count; i++) {
        const itg_early_manifold *early = i < dynamics->early.count ? &dynamics->early.items[i] : NULL;
        add_pair(dynamics, near->items[i], &old, early && early->found ? early : NULL);
    }
    old_pair(dynamics, &old, UINT64_MAX);
}

/* The solver keeps the separations of its own contacts; these are the hidden ones, and those where nothing gives. */
static void follow_unsolved(const itg_dynamics *dynamics, itg_body_contact *contact) {
    const itg_motion *a = &dynamics->motions.items[contact->a], *b = &dynamics->motions.items[contact->b];
    for (itg_contact_point *point = contact->points; point < contact->points + contact->count; point++) {
        itg_vec3 of_a = itg_add(a->shift, itg_cross(a->turn, point->arm));
        itg_vec3 of_b = itg_add(b->shift, itg_cross(b->turn, itg_add(point->arm, contact->offset)));
        point->separation += itg_dot(itg_sub(of_b, of_a), contact->normal);
    }
}

static bool touches(const itg_body_contact *contact) {
    float gap = contact->touching ? PARTED_GAP : TOUCH_GAP;
    for (int i = 0; i < contact->count; i++)
        if (contact->points[i].separation < gap)
            return true;
    return false;
}

void itg_report_contacts(itg_dynamics *dynamics) {
    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    for (int i = 0; i < dynamics->contacts.count; i++) {
        itg_body_contact *contact = &dynamics->contacts.items[i];
        itg_rigid *a = &dynamics->bodies.items[contact->a], *b = &dynamics->bodies.items[contact->b];
        if (contact->hidden || (!a->dynamic && !b->dynamic))
            follow_unsolved(dynamics, contact);

        bool pushed = itg_contact_pushed(contact);
        a->held |= pushed;
        b->held |= pushed;
        contact->touching = pushed || touches(contact);
        if (!contact->touching)
            continue;

        itg_value_pair of = dynamics->contact_of.items[i];
        itg_vec3 point = itg_add(contact->grip, contact->offset);
        if (b->state)
            point = itg_add(point, itg_add(b->state->centre, dynamics->motions.items[contact->b].shift));
        itg_physics_touch(dynamics->physics, &proxies[of.a], &proxies[of.b], point, contact->normal);
    }
}
