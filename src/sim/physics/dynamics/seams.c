/* Hides the contacts that a seam makes. A collider that one surface holds off cannot reach what lies wholly behind that
 * surface, such as the side or the edge of the next box in a flush floor. */
#include "sim/physics/dynamics/contacts.h"

/* Surfaces this near are flush, in metres. */
#define FLUSH 0.001f
/* Normals that differ by less than this, in radians, may both be holding the collider up. */
#define ALIKE 0.2f
/* A collider with more contacts than this keeps the rest. */
enum { MOST_FOOTINGS = 32 };

/* A contact of a dynamic body's collider with something that it cannot move. */
typedef struct {
    itg_body_contact *contact;
    const itg_proxy *own, *other;
    itg_vec3 inward; /* the normal, into the other */
    float gap;
} footing;

static footing footing_of(const itg_dynamics *dynamics, int index) {
    itg_body_contact *contact = &dynamics->contacts.items[index];
    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    const itg_proxy *a = &proxies[dynamics->contact_of.items[index].a],
                    *b = &proxies[dynamics->contact_of.items[index].b];
    bool own_is_a = dynamics->bodies.items[contact->a].dynamic;

    footing f = {contact, own_is_a ? a : b, own_is_a ? b : a, own_is_a ? contact->normal : itg_negate(contact->normal)};
    f.gap = FLT_MAX;
    for (int i = 0; i < contact->count; i++)
        f.gap = itg_min(f.gap, contact->points[i].separation);
    return f;
}

typedef struct {
    itg_vec3 direction;
    float farthest;
} extent;

static bool extend(void *context, const itg_piece *piece) {
    extent *e = context;
    e->farthest = itg_max(e->farthest, itg_dot(itg_shape_farthest(&piece->shape, e->direction), e->direction));
    return true;
}

/* How far along `direction` the pieces of a proxy reach that lie within `box`. */
static float reach_along(const itg_proxy *proxy, itg_aabb box, itg_vec3 direction) {
    extent e = {direction, -INFINITY};
    itg_proxy_pieces(proxy, box, extend, &e);
    return e.farthest;
}

/* The box around a contact's points on the body that `own` says. */
static itg_aabb place_of(const itg_dynamics *dynamics, const footing *f, bool own) {
    const itg_body_contact *contact = f->contact;
    bool on_a = dynamics->bodies.items[contact->a].dynamic == own;
    itg_vec3 centre = itg_centre_of(&dynamics->bodies.items[on_a ? contact->a : contact->b]);
    itg_vec3 origin = on_a ? centre : itg_add(centre, contact->offset);

    itg_aabb box = ITG_AABB_EMPTY;
    for (int i = 0; i < contact->count; i++)
        box = itg_aabb_include(box, itg_add(origin, contact->points[i].arm));
    return itg_aabb_grow(box, ITG_CONTACT_MARGIN + fabsf(f->gap) / 2);
}

static bool slide_together(const itg_motion *a, const itg_motion *b) {
    return itg_vec3_equal(a->velocity, b->velocity) && itg_vec3_zero(a->spin) && itg_vec3_zero(b->spin);
}

static itg_vec3 own_arm(const itg_dynamics *dynamics, const itg_body_contact *contact, int point) {
    itg_vec3 arm = contact->points[point].arm;
    return dynamics->bodies.items[contact->a].dynamic ? arm : itg_add(arm, contact->offset);
}

/* Whether the suspect holds the collider at a place where the front does not, as each of two boxes does under a crate.
 * Under a ball they hold at one place, give or take how far round it the normal has turned. */
static bool adds_support(const itg_dynamics *dynamics, const footing *front, const footing *suspect) {
    float angle = itg_length(itg_sub(front->inward, suspect->inward));
    if (angle > ALIKE)
        return false;

    for (int i = 0; i < suspect->contact->count; i++) {
        itg_vec3 arm = own_arm(dynamics, suspect->contact, i);
        float nearest = FLT_MAX;
        for (int k = 0; k < front->contact->count; k++)
            nearest = itg_min(nearest, itg_length(itg_sub(arm, own_arm(dynamics, front->contact, k))));
        if (nearest > angle * itg_length(arm) + ITG_CONTACT_MARGIN)
            return true;
    }
    return false;
}

static bool hides(const itg_dynamics *dynamics, const footing *front, const footing *suspect) {
    if (front->contact->hidden || adds_support(dynamics, front, suspect))
        return false;

    /* The two must also move as one, or the suspect could come out from behind the front within the step. */
    int body = itg_body_index(dynamics, front->other->owner), behind = itg_body_index(dynamics, suspect->other->owner);
    if (body != behind && !slide_together(&dynamics->motions.items[body], &dynamics->motions.items[behind]))
        return false;

    float surface = reach_along(front->own, place_of(dynamics, front, true), front->inward) + front->gap;
    float nearest = -reach_along(suspect->other, place_of(dynamics, suspect, false), itg_negate(front->inward));
    return isfinite(surface) && isfinite(nearest) && nearest > surface - FLUSH;
}

static void hide(itg_body_contact *contact) {
    contact->hidden = true;
    contact->drag = (itg_vec3){0};
    contact->twist = 0;
    for (int i = 0; i < contact->count; i++)
        contact->points[i].force = contact->points[i].pushed = 0;
}

static int compare_gaps(const void *a, const void *b) {
    return ITG_COMPARE(((const footing *)b)->gap, ((const footing *)a)->gap);
}

/* The widest gaps first, so that of two that hide each other the nearer stays. */
static void hide_among(const itg_dynamics *dynamics, int first) {
    footing footings[MOST_FOOTINGS];
    int count = 0;
    for (int index = first; index && count < MOST_FOOTINGS; index = dynamics->next_footing.items[index - 1])
        footings[count++] = footing_of(dynamics, index - 1);
    itg_sort(footings, count, sizeof *footings, compare_gaps);

    for (const footing *suspect = footings; suspect < footings + count; suspect++)
        for (const footing *front = footings; front < footings + count && !suspect->contact->hidden; front++)
            if (front->other != suspect->other && hides(dynamics, front, suspect))
                hide(suspect->contact);
}

void itg_hide_seams(itg_dynamics *dynamics) {
    itg_set_count(&dynamics->next_footing, dynamics->contacts.count);
    for (int i = 0; i < dynamics->contacts.count; i++) {
        itg_body_contact *contact = &dynamics->contacts.items[i];
        const itg_rigid *a = &dynamics->bodies.items[contact->a], *b = &dynamics->bodies.items[contact->b];
        if (a->dynamic == b->dynamic || itg_contact_body(dynamics, contact)->effort == ITG_UNSOLVED)
            continue;

        itg_value_pair of = dynamics->contact_of.items[i];
        itg_side *own = &dynamics->sides.items[a->dynamic ? of.a : of.b];
        dynamics->next_footing.items[i] = own->first_footing;
        own->first_footing = i + 1;
        contact->hidden = false;
    }

    const itg_proxy *proxies = itg_physics_proxies(dynamics->physics);
    itg_each (part, &dynamics->parts) {
        int first = dynamics->sides.items[*part - proxies].first_footing;
        if (first && dynamics->next_footing.items[first - 1])
            hide_among(dynamics, first);
    }
}
