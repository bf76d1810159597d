#include "sim/physics/dynamics/contacts.h"

#include "sim/physics/dynamics/foresight.h"

/* Lengths as shares of the thinner body's thickness. */
#define REUSE 0.02f      /* how far a pair may move before its contacts are found again */
#define LOOK_PAST 0.125f /* how far beyond the margin to look, so that a near miss need not be tested in every step */
#define SAME_PLACE 0.1f  /* how near a point must be to an old one to take over its force */
#define GRAZE 0.05f
/* The same, at most, in metres. */
#define MOST_REUSE 0.01f
#define MOST_GRAZE 0.002f

/* The cosine of the angle within which a contact faces the way that an old one did. */
#define SAME_WAY 0.95f
/* Friction acts amid the points that are this near to being the deepest, in metres. */
#define GRIP_DEPTH 0.005f
/* A normal with this much z is along Z, and then a shape is made this many times deeper. */
#define ALONG_Z 0.99f
#define DEEPENING 100.0f

static const itg_body_contact *old_contact_like(const itg_encounter *encounter, const itg_manifold *manifold) {
    const itg_body_contact *best = NULL;
    for (const itg_body_contact *old = encounter->old; old < encounter->old + encounter->old_count; old++)
        if (itg_dot(old->normal, manifold->normal) > SAME_WAY && (!best || old->piece == manifold->triangle))
            best = old;
    return best;
}

/* Features change when two faces swap roles, so a point also takes after an old one that lay at the same place. */
static void inherit_forces(itg_body_contact *contact, const itg_body_contact *old, float same_place) {
    unsigned taken = 0;
    for (itg_contact_point *point = contact->points; point < contact->points + contact->count; point++) {
        for (int i = 0; i < old->count; i++) {
            itg_vec3 apart = itg_sub(point->arm, old->points[i].arm);
            bool same = point->feature == old->points[i].feature || itg_dot(apart, apart) < same_place * same_place;
            if (same && !(taken & 1u << i)) {
                point->force = old->points[i].force;
                taken |= 1u << i;
                break;
            }
        }
    }

    contact->drag = itg_add_scaled(old->drag, contact->normal, -itg_dot(old->drag, contact->normal));
    if (contact->count > 1)
        contact->twist =
            old->twist - itg_dot(contact->normal, itg_cross(itg_sub(contact->grip, old->grip), contact->drag));
    contact->touching = old->touching;
}

static void find_grip(itg_body_contact *contact, float deepest) {
    itg_vec3 first = contact->points[0].arm, sum = {0};
    float total = 0;
    for (int i = 0; i < contact->count; i++) {
        float weight = itg_clamp(2 - (contact->points[i].separation - deepest) / GRIP_DEPTH, 0, 1);
        sum = itg_add_scaled(sum, itg_sub(contact->points[i].arm, first), weight);
        total += weight;
    }

    contact->grip = itg_add_scaled(first, sum, 1 / total);
}

/* `manifold` was found with a moved by `shift`. */
static itg_body_contact *add_contact(itg_dynamics *dynamics, const itg_encounter *encounter,
                                     const itg_approach *approach, const itg_manifold *manifold, itg_vec3 shift) {
    const itg_collider *a = &approach->a->collider, *b = &approach->b->collider;
    itg_vec3 centre = itg_add(encounter->a->centre, shift);
    float ahead = itg_dot(shift, manifold->normal);

    itg_set_count(&dynamics->contacts, dynamics->contacts.count + 1);
    itg_body_contact *contact = &itg_last(&dynamics->contacts);
    contact->normal = manifold->normal;
    contact->friction = a->friction == b->friction ? a->friction : sqrtf(a->friction) * sqrtf(b->friction);
    contact->offset = itg_sub(centre, encounter->b->centre);
    contact->restitution = itg_max(a->restitution, b->restitution);
    contact->count = manifold->count;
    contact->piece = manifold->triangle;
    for (int i = 0; i < manifold->count; i++) {
        contact->points[i].arm = itg_sub(manifold->points[i].position, centre);
        contact->points[i].separation = manifold->points[i].separation + ahead;
        contact->points[i].feature = manifold->points[i].feature;
    }

    find_grip(contact, itg_least_separation(manifold) + ahead);
    return contact;
}

/* Drops the points that are farther apart than the margin, and returns how far apart the nearest is. */
static float trim(itg_manifold *manifold, float margin) {
    float least = itg_least_separation(manifold);
    int kept = 0;
    for (int i = 0; i < manifold->count; i++)
        if (manifold->points[i].separation <= margin)
            manifold->points[kept++] = manifold->points[i];
    manifold->count = kept;
    return least;
}

/* Thin bodies that are held to the plane may overlap least along Z, which is no way out. Made deep, they find one. */
static void part_within_plane(const itg_approach *approach, itg_manifold *manifold) {
    if (fabsf(manifold->normal.z) < ALONG_Z || itg_least_separation(manifold) > -approach->graze ||
        !approach->a->convex || !approach->b->convex)
        return;

    itg_shape deep = approach->a->shape;
    deep.distorted = true;
    deep.frame.x.z *= DEEPENING;
    deep.frame.y.z *= DEEPENING;
    deep.frame.z.z *= DEEPENING;

    itg_manifold sideways;
    if (itg_collide(&deep, &approach->b->shape, approach->margin, &sideways))
        *manifold = sideways;
}

/* False if the manifold is a ghost. */
static bool take_manifold(itg_dynamics *dynamics, const itg_encounter *encounter, const itg_approach *approach,
                          itg_manifold *manifold, float thickness) {
    const itg_body_contact *old = old_contact_like(encounter, manifold);
    itg_vec3 shift = {0};
    if (!(old && old->touching) && !itg_foresee(approach, manifold, &shift))
        return false;

    itg_body_contact *contact = add_contact(dynamics, encounter, approach, manifold, shift);
    if (old)
        inherit_forces(contact, old, SAME_PLACE * thickness);
    return true;
}

/* Where pieces or one-way colliders give no manifold, they may yet be near. */
static bool is_plain(const itg_proxy *a, const itg_proxy *b) {
    return a->convex && b->convex && !a->collider.one_way && !b->collider.one_way;
}

static float how_far_to_look(const itg_encounter *encounter, bool plain) {
    float thickness = itg_min(encounter->a->thickness, encounter->b->thickness);
    return encounter->margin + (plain && encounter->old_count == 0 ? LOOK_PAST * thickness : 0);
}

void itg_collide_early(const itg_dynamics *dynamics, const itg_encounter *encounter, itg_early_manifold *early) {
    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    const itg_proxy *a = &proxies[encounter->proxies.a], *b = &proxies[encounter->proxies.b];
    early->found = a->convex && b->convex;
    if (early->found)
        early->count = itg_proxies_collide(a, b, how_far_to_look(encounter, is_plain(a, b)), &early->manifold, 1);
}

float itg_collide_pair(itg_dynamics *dynamics, const itg_encounter *encounter) {
    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    float thickness = itg_min(encounter->a->thickness, encounter->b->thickness);
    itg_approach approach = {
        .a = &proxies[encounter->proxies.a],
        .b = &proxies[encounter->proxies.b],
        .travel = itg_sub(encounter->a->travel, encounter->b->travel),
        .margin = encounter->margin,
        .graze = itg_min(GRAZE * thickness, MOST_GRAZE),
    };

    bool plain = is_plain(approach.a, approach.b);
    float clear = how_far_to_look(encounter, plain);
    itg_manifold manifolds[ITG_MAX_MANIFOLDS];
    int count = encounter->early ? encounter->early->count
                                 : itg_proxies_collide(approach.a, approach.b, clear, manifolds, ITG_MAX_MANIFOLDS);
    if (encounter->early && count > 0)
        manifolds[0] = encounter->early->manifold;

    int before = dynamics->contacts.count;
    bool ghosts = false;
    for (itg_manifold *manifold = manifolds; manifold < manifolds + count; manifold++) {
        if (!encounter->a->leaves_plane && !encounter->b->leaves_plane)
            part_within_plane(&approach, manifold);
        clear = itg_min(clear, trim(manifold, encounter->margin));
        if (manifold->count > 0 && !take_manifold(dynamics, encounter, &approach, manifold, thickness))
            ghosts = true;
    }

    if (dynamics->contacts.count > before)
        return ghosts ? 0 : itg_min(REUSE * thickness, MOST_REUSE);
    return plain ? clear : 0;
}
