/* A* over the spots. Costs are whole numbers and ties go by the order of visiting, so a search always goes one way. */
#include "sim/navigation/state.h"

enum { STRAIGHT = 70, DIAGONAL = 99, FARTHEST = 1 << 22 };

typedef struct {
    itg_navigation *navigation;
    int x, z; /* the column that it aims for */
} search;

/* ---- The heap ---- */

static bool comes_before(itg_lead a, itg_lead b) {
    if (a.estimate != b.estimate)
        return a.estimate < b.estimate;
    return a.remaining != b.remaining ? a.remaining < b.remaining : a.visit < b.visit;
}

static void push_lead(itg_navigation *navigation, itg_lead lead) {
    itg_push(&navigation->leads, lead);
    itg_lead *leads = navigation->leads.items;
    int at = navigation->leads.count - 1;
    for (; at > 0 && comes_before(lead, leads[(at - 1) / 2]); at = (at - 1) / 2)
        leads[at] = leads[(at - 1) / 2];
    leads[at] = lead;
}

static int pop_lead(itg_navigation *navigation) {
    itg_lead *leads = navigation->leads.items;
    int best = leads[0].visit, count = --navigation->leads.count, at = 0;
    for (int child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_before(leads[child + 1], leads[child]);
        if (!comes_before(leads[child], leads[count]))
            break;
        leads[at] = leads[child];
    }
    leads[at] = leads[count];
    return best;
}

/* ---- Spreading ---- */

static int cost_to_aim(const search *s, itg_footing at) {
    int dx = itg_mini(abs(at.x - s->x), FARTHEST), dz = itg_mini(abs(at.z - s->z), FARTHEST);
    return STRAIGHT * itg_maxi(dx, dz) + (DIAGONAL - STRAIGHT) * itg_mini(dx, dz);
}

static void offer(const search *s, itg_footing at, int from, int cost) {
    itg_navigation *navigation = s->navigation;
    if (at.spot->search != navigation->search) {
        at.spot->search = navigation->search;
        at.spot->visit = navigation->visits.count;
        itg_push(&navigation->visits, (itg_visit){at, from, cost});
    } else if (cost < navigation->visits.items[at.spot->visit].cost) {
        navigation->visits.items[at.spot->visit] = (itg_visit){at, from, cost};
    } else {
        return;
    }

    int remaining = cost_to_aim(s, at);
    push_lead(navigation, (itg_lead){cost + remaining, remaining, at.spot->visit});
}

/* A diagonal is taken only where both ways round its corner lead to the same spot. */
static void spread(const search *s, int index) {
    static const int ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    itg_visit visit = s->navigation->visits.items[index];
    itg_footing beside[4];
    for (int i = 0; i < 4; i++) {
        beside[i] = itg_step_from(s->navigation, visit.at, ways[i][0], ways[i][1]);
        if (beside[i].spot)
            offer(s, beside[i], index, visit.cost + STRAIGHT);
    }

    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        itg_footing corner = itg_step_from(s->navigation, beside[i], ways[next][0], ways[next][1]);
        if (corner.spot && corner.spot == itg_step_from(s->navigation, beside[next], ways[i][0], ways[i][1]).spot)
            offer(s, corner, index, visit.cost + DIAGONAL);
    }
}

static void retrace(itg_navigation *navigation, int last) {
    int count = 0;
    for (int visit = last; visit >= 0; visit = navigation->visits.items[visit].from)
        count++;

    itg_set_count(&navigation->trail, count);
    for (int visit = last; visit >= 0; visit = navigation->visits.items[visit].from)
        navigation->trail.items[--count] = navigation->visits.items[visit].at;
}

static int column_towards(const itg_gait *gait, float place) {
    return (int)itg_clamp(floorf(place / gait->cell), -FARTHEST, FARTHEST);
}

bool itg_search_trail(itg_navigation *navigation, itg_footing start, itg_footing goal, itg_vec3 aim) {
    const itg_gait *gait = &navigation->gait;
    search s = {navigation, goal.spot ? goal.x : column_towards(gait, aim.x),
                goal.spot ? goal.z : column_towards(gait, aim.z)};
    navigation->visits.count = navigation->leads.count = 0;
    offer(&s, start, -1, 0);

    int nearest = 0, left = (int)itg_clamp(gait->walker.search_area / (gait->cell * gait->cell), 1, FARTHEST);
    double least = INFINITY;
    while (navigation->leads.count > 0 && left > 0) {
        int index = pop_lead(navigation);
        itg_visit *visit = &navigation->visits.items[index];
        if (visit->closed)
            continue;
        if (visit->at.spot == goal.spot) {
            retrace(navigation, index);
            return true;
        }

        itg_vec3 point = itg_footing_point(gait, visit->at);
        double dx = (double)point.x - aim.x, dy = (double)point.y - aim.y, dz = (double)point.z - aim.z;
        if (dx * dx + dy * dy + dz * dz < least) {
            least = dx * dx + dy * dy + dz * dz;
            nearest = index;
        }
        visit->closed = true;
        left--;
        spread(&s, index);
    }
    retrace(navigation, nearest);
    return false;
}
