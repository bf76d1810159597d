/* Turns who touches whom into enter, stay and exit events. */
#include "sim/physics/state.h"

static int compare_touches(const void *first, const void *second) {
    const itg_contact *x = &((const itg_touch *)first)->contact, *y = &((const itg_touch *)second)->contact;
    if (x->a.slot != y->a.slot)
        return ITG_COMPARE(x->a.slot, y->a.slot);
    return x->b.slot != y->b.slot ? ITG_COMPARE(x->b.slot, y->b.slot) : ITG_COMPARE(x->flags, y->flags);
}

/* Several colliders of two nodes may touch. Which of them speaks for the rest must not depend on the trees. */
static int compare_with_keys(const void *first, const void *second) {
    const itg_touch *x = first, *y = second;
    int order = compare_touches(x, y);
    if (order != 0)
        return order;
    return x->key_a != y->key_a ? ITG_COMPARE(x->key_a, y->key_a) : ITG_COMPARE(x->key_b, y->key_b);
}

static itg_node receiver_of(const itg_proxy *proxy) {
    return proxy->handler.slot ? proxy->handler : proxy->node;
}

static itg_touch touch_of(const itg_proxy *a, const itg_proxy *b, itg_vec3 point, itg_vec3 normal) {
    if (b->key < a->key)
        return touch_of(b, a, point, itg_negate(normal));

    uint32_t flags = a->collider.trigger || b->collider.trigger ? ITG_TRIGGERED : 0;
    return (itg_touch){
        {a->node, b->node, point, normal, ITG_ENTER, flags}, {receiver_of(a), receiver_of(b)}, a->key, b->key};
}

void itg_physics_touch(itg_physics *physics, const itg_proxy *a, const itg_proxy *b, itg_vec3 point, itg_vec3 normal) {
    itg_push(&physics->fresh, touch_of(a, b, point, normal));
}

static bool same_nodes(const itg_touch *x, const itg_touch *y) {
    return itg_same_node(x->contact.a, y->contact.a) && itg_same_node(x->contact.b, y->contact.b);
}

bool itg_were_touching(const itg_physics *physics, const itg_proxy *a, const itg_proxy *b) {
    itg_touch touch = touch_of(a, b, itg_v3(0, 0, 0), itg_v3(0, 0, 0));
    int low = 0, high = physics->touches.count;
    while (low < high) {
        int middle = (low + high) / 2, order = compare_touches(&physics->touches.items[middle], &touch);
        if (order == 0)
            return same_nodes(&physics->touches.items[middle], &touch);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

/* ---- Events ---- */

static void tell(const itg_physics *physics, const itg_touch *touch, bool of_a, itg_phase phase) {
    const itg_contact *contact = &touch->contact;
    itg_node receiver = of_a ? touch->receivers.a : touch->receivers.b;
    if (!itg_is_heard(physics->world, receiver))
        return;

    itg_queue(physics->world, (itg_event){
                                  .name = physics->event_names[phase],
                                  .target = receiver,
                                  .own = of_a ? contact->a : contact->b,
                                  .other = of_a ? contact->b : contact->a,
                                  .point = contact->point,
                                  .normal = of_a ? itg_negate(contact->normal) : contact->normal,
                                  .flags = contact->flags,
                              });
}

static void put_in_order(itg_touches *touches) {
    int ordered = 1;
    while (ordered < touches->count && compare_touches(&touches->items[ordered - 1], &touches->items[ordered]) < 0)
        ordered++;
    if (ordered >= touches->count)
        return;

    itg_sort_array(touches, compare_with_keys);
    int count = 0;
    itg_each (touch, touches)
        if (count == 0 || compare_touches(&touches->items[count - 1], touch) != 0)
            touches->items[count++] = *touch;
    touches->count = count;
}

/* The touch in an ordered list that is of the same nodes, or NULL. `cursor` only moves on, so ask in order. */
static const itg_touch *match(const itg_touches *list, int *cursor, const itg_touch *touch) {
    for (; *cursor < list->count; ++*cursor) {
        int order = compare_touches(&list->items[*cursor], touch);
        if (order >= 0)
            return order == 0 && same_nodes(&list->items[*cursor], touch) ? &list->items[*cursor] : NULL;
    }
    return NULL;
}

/* A contact that outlasts a change of handler ends for the old one and begins for the new. */
static void report_exits(itg_physics *physics) {
    int cursor = 0;
    physics->exits.count = 0;
    itg_each (before, &physics->touches) {
        const itg_touch *now = match(&physics->fresh, &cursor, before);
        if (!now || !itg_same_node(now->receivers.a, before->receivers.a))
            tell(physics, before, true, ITG_EXIT);
        if (!now || !itg_same_node(now->receivers.b, before->receivers.b))
            tell(physics, before, false, ITG_EXIT);
        if (!now) {
            itg_push(&physics->exits, before->contact);
            itg_last(&physics->exits).phase = ITG_EXIT;
        }
    }
}

static void report_the_rest(itg_physics *physics) {
    int cursor = 0;
    itg_each (now, &physics->fresh) {
        const itg_touch *before = match(&physics->touches, &cursor, now);
        now->contact.phase = before ? ITG_STAY : ITG_ENTER;
        tell(physics, now, true, before && itg_same_node(now->receivers.a, before->receivers.a) ? ITG_STAY : ITG_ENTER);
        tell(physics, now, false,
             before && itg_same_node(now->receivers.b, before->receivers.b) ? ITG_STAY : ITG_ENTER);
    }
}

void itg_contacts_report(itg_physics *physics) {
    put_in_order(&physics->fresh);
    report_exits(physics);
    report_the_rest(physics);

    itg_touches spent = physics->touches;
    physics->touches = physics->fresh;
    physics->fresh = spent;
    physics->fresh.count = 0;
}

const itg_contact *itg_contacts(const itg_world *world, int *count) {
    itg_physics *physics = itg_physics_of(world);
    physics->listed.count = 0;
    itg_each (exit, &physics->exits)
        itg_push(&physics->listed, *exit);
    itg_each (touch, &physics->touches)
        itg_push(&physics->listed, touch->contact);

    *count = physics->listed.count;
    return physics->listed.items;
}
