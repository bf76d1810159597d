/* Questions about the graph of places: where there is no way back, which gates were passed, and in what orders. */
#include "tools/routes/search.h"

#define HOME_REACH 2.0f
#define GATE_REACH 4.0f  /* how far beyond a gate's obstacle its sides go */
#define GATE_MARGIN 1.5f /* and how far beside it */

enum { MOST_ORDERS = 64 };

/* The stands that each has a link to, or from. */
typedef struct {
    itg_stand_list *next;
    int count;
} graph;

static graph graph_of(const itg_search *search, bool forwards, bool backwards) {
    graph made = {itg_new_array(itg_stand_list, search->stands.count), search->stands.count};
    itg_each (link, &search->links) {
        int to = link->to ? itg_map_number(&search->stand_by_place, link->to, -1) : -1;
        if (to >= 0 && forwards)
            itg_push(&made.next[link->from], to);
        if (to >= 0 && backwards)
            itg_push(&made.next[to], link->from);
    }
    return made;
}

static void free_graph(graph *self) {
    for (int i = 0; i < self->count; i++)
        itg_array_free(&self->next[i]);
    itg_free(self->next);
}

/* Gives `label` to a stand and to all that can be got to from it, among those that have `unlabelled`. */
static void flood(const graph *self, int start, int *labels, int unlabelled, int label) {
    itg_stand_list open = {0};
    itg_push(&open, start);
    while (open.count > 0) {
        int stand = open.items[--open.count];
        if (labels[stand] != unlabelled)
            continue;
        labels[stand] = label;
        itg_each (next, &self->next[stand])
            itg_push(&open, *next);
    }
    itg_array_free(&open);
}

/* One that the budget left unexplored is given the benefit of the doubt. */
static bool is_safe(const itg_search *search, const itg_stand *stand) {
    const itg_stand *home = &search->stands.items[1];
    bool at_home = stand->level == home->level && itg_length(itg_sub(stand->position, home->position)) < HOME_REACH;
    return !stand->falling && (stand->won || stand->rounds == 0 || at_home);
}

int *itg_find_traps(const itg_search *search) {
    int count = search->stands.count, *labels = itg_new_array(int, count);
    for (int i = 1; i < count; i++)
        labels[i] = -1;

    graph back = graph_of(search, false, true), both = graph_of(search, true, true);
    for (int i = 1; i < count; i++)
        if (is_safe(search, &search->stands.items[i]))
            flood(&back, i, labels, -1, 0);
    itg_each (link, &search->links)
        if (link->wins)
            flood(&back, link->from, labels, -1, 0);
    itg_each (doubted, &search->recalled)
        flood(&back, doubted->stand, labels, -1, 0);
    for (int i = 1; i < count; i++)
        flood(&both, i, labels, -1, i);
    free_graph(&back);
    free_graph(&both);
    return labels;
}

/* 0 or 1; or -1 for a point on neither. */
static int side_of(const itg_mark *gate, const itg_affine *inverse, itg_vec3 point) {
    itg_vec3 local = itg_affine_point(inverse, point);
    float along[] = {local.x, local.y, local.z}, half[] = {gate->size.x / 2, gate->size.y / 2, gate->size.z / 2};
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(along[axis]) > half[axis] + (axis == gate->across ? GATE_REACH : GATE_MARGIN))
            return -1;
    return fabsf(along[gate->across]) < half[gate->across] / 2 ? -1 : along[gate->across] > 0;
}

int itg_find_passage(const itg_search *search, const itg_mark *gate, itg_held lacking, itg_held without) {
    itg_affine inverse;
    if (!itg_affine_invert(&gate->frame, &inverse))
        return -1;

    bool seen[2] = {false, false};
    uint64_t level = search->survey.sectors.items[gate->sector].level_key;
    for (int i = 1; i < search->stands.count; i++) {
        const itg_stand *stand = &search->stands.items[i];
        if (stand->level != level || stand->falling || (stand->abilities & without) ||
            (lacking && itg_holds_all(stand->ever_held, lacking)))
            continue;
        int side = side_of(gate, &inverse, stand->position);
        if (side >= 0 && seen[!side])
            return i;
        if (side >= 0)
            seen[side] = true;
    }
    return -1;
}

json_t *itg_names_json(const itg_search *search, itg_held held) {
    json_t *names = json_array();
    for (int i = 0; i < search->names.count; i++)
        if (held >> i & 1)
            json_array_append_new(names, json_string(search->names.items[i].text));
    return names;
}

/* ---- Orders ---- */

typedef struct {
    const itg_search *search;
    graph links;
    json_t *orders;
} order_search;

/* Replaces `stands` with those that can be got to from them by a move that gains something which has not been `taken`.
 */
static void spread(const order_search *self, itg_stand_list *stands, itg_held taken) {
    bool *seen = itg_new_array(bool, self->links.count);
    itg_stand_list open = *stands;
    *stands = (itg_stand_list){0};
    while (open.count > 0) {
        int stand = open.items[--open.count];
        if (seen[stand])
            continue;
        seen[stand] = true;
        if (!itg_holds_all(taken, self->search->stands.items[stand].abilities)) {
            itg_push(stands, stand);
            continue;
        }
        itg_each (next, &self->links.next[stand])
            itg_push(&open, *next);
    }
    itg_array_free(&open);
    itg_free(seen);
}

static void add_order(json_t *orders, json_t *order) {
    for (size_t i = 0; i < json_array_size(orders); i++)
        if (json_equal(json_array_get(orders, i), order))
            return;
    json_array_append(orders, order);
}

static void add_names(const itg_search *search, json_t *order, itg_held held) {
    json_t *names = itg_names_json(search, held);
    json_array_extend(order, names);
    json_decref(names);
}

/* Takes `stands` and `order`. It goes no deeper than there are abilities. */
static void follow_orders(order_search *self, itg_stand_list stands, itg_held taken,
                          json_t *order) { /* NOLINT(misc-no-recursion) */
    const itg_stand *all = self->search->stands.items;
    spread(self, &stands, taken);
    if (stands.count == 0 && taken)
        add_order(self->orders, order);

    while (stands.count > 0 && json_array_size(self->orders) < MOST_ORDERS) {
        itg_held gained = all[stands.items[0]].abilities & ~taken;
        itg_held latest = all[stands.items[0]].latest & gained;
        itg_stand_list alike = {0};
        int left = 0;
        itg_each (stand, &stands) {
            if ((all[*stand].abilities & ~taken) == gained)
                itg_push(&alike, *stand);
            else
                stands.items[left++] = *stand;
        }
        stands.count = left;

        json_t *longer = json_copy(order);
        add_names(self->search, longer, gained & ~latest);
        add_names(self->search, longer, latest);
        follow_orders(self, alike, taken | gained, longer);
    }
    itg_array_free(&stands);
    json_decref(order);
}

json_t *itg_find_orders(const itg_search *search) {
    order_search self = {search, graph_of(search, true, false), json_array()};
    itg_stand_list start = {0};
    itg_push(&start, 0);
    follow_orders(&self, start, 0, json_array());
    free_graph(&self.links);
    return self.orders;
}
