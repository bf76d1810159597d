#include "core/scene/state.h"

enum { DEEPEST_EVENT = 60 };

static void call_hook(itg_world *world, itg_node node, int type, const itg_event *event, itg_blob method) {
    const itg_component_type *hooks = itg_hooks_of(world, type);
    if (hooks->event && !world->failed && itg_is_started(world, node, type))
        hooks->event(world, node, event, method);
}

static void tell_node(itg_world *world, itg_node node, const itg_event *event) {
    itg_type_set types = itg_lively_types(world, node);
    for (int type; (type = itg_types_pop(&types)) >= 0;) {
        if (!itg_is_started(world, node, type))
            itg_start_now(world, node);
        call_hook(world, node, type, event, 0);
    }
}

static void tell_every_node(itg_world *world, const itg_event *event) {
    int first = itg_visit_lively(world);
    for (int i = first, end = world->visits.count; i < end; i++)
        if (itg_active(world, world->visits.items[i]))
            tell_node(world, world->visits.items[i], event);
    world->visits.count = first;
}

static bool is_subscribed(const itg_world *world, const itg_stored_subscription *wanted) {
    itg_each (stored, &world->subscriptions)
        if (memcmp(stored, wanted, sizeof *wanted) == 0)
            return true;
    return false;
}

/* Whether the event has already reached the very method that the subscription names. */
static bool was_told(const itg_world *world, const itg_stored_subscription *hearer, const itg_event *event) {
    if (hearer->method != event->name)
        return false;
    return event->target.slot ? itg_same_node(hearer->listener, event->target) : itg_active(world, hearer->listener);
}

static void tell_subscribers(itg_world *world, const itg_event *event) {
    if (world->globals.open_subscriptions == 0 && !itg_flagged(world, event->target, ITG_NODE_SUBSCRIBED))
        return;

    int first = world->hearers.count;
    itg_each (stored, &world->subscriptions)
        if ((!stored->name || stored->name == event->name) &&
            (!stored->source.slot || itg_same_node(stored->source, event->target)) && !was_told(world, stored, event))
            itg_push(&world->hearers, *stored);

    uint64_t endings = world->subscription_endings;
    for (int i = first, end = world->hearers.count; i < end; i++) {
        itg_stored_subscription hearer = world->hearers.items[i];
        if (endings != world->subscription_endings && !is_subscribed(world, &hearer))
            continue;
        itg_start_now(world, hearer.listener);
        call_hook(world, hearer.listener, (int)hearer.type, event, hearer.method);
    }
    world->hearers.count = first;
}

bool itg_is_heard(const itg_world *world, itg_node node) {
    itg_type_set types = itg_types_both(itg_lively_types(world, node), world->registry->hearing);
    return itg_types_pop(&types) >= 0 || world->globals.open_subscriptions > 0 ||
           itg_flagged(world, node, ITG_NODE_SUBSCRIBED);
}

void itg_send(itg_world *world, itg_event event) {
    if (world->event_depth == DEEPEST_EVENT) {
        itg_world_fail(world, "the event '%s' was sent from inside %d others; queue it instead",
                       itg_text(world, event.name), DEEPEST_EVENT);
        return;
    }

    world->event_depth++;
    if (event.target.slot)
        tell_node(world, event.target, &event);
    else
        tell_every_node(world, &event);
    tell_subscribers(world, &event);
    world->event_depth--;
    itg_note_write(world);
}

void itg_queue(itg_world *world, itg_event event) {
    itg_push(&world->queue, event);
    itg_note_write(world);
}

void itg_flush_events(itg_world *world) {
    int due = world->queue.count;
    if (due == 0)
        return;

    for (int i = 0; i < due; i++)
        itg_send(world, world->queue.items[i]);
    world->queue.count -= due;
    memmove(world->queue.items, world->queue.items + due, (size_t)world->queue.count * sizeof(itg_event));
}

static itg_stored_subscription to_stored(const itg_world *world, itg_subscription subscription) {
    const itg_component_type *exact = itg_type_on(world, subscription.listener, subscription.type);
    return (itg_stored_subscription){subscription.name, subscription.method, subscription.source, subscription.listener,
                                     itg_type_index(world->registry, exact)};
}

void itg_subscribe(itg_world *world, itg_subscription subscription) {
    itg_stored_subscription stored = to_stored(world, subscription);
    bool again = itg_flagged(world, stored.listener, ITG_NODE_SUBSCRIBED) && is_subscribed(world, &stored);
    if (stored.type < 0 || (stored.source.slot && !itg_lives(world, stored.source)) || again)
        return;

    itg_push(&world->subscriptions, stored);
    world->links.items[stored.listener.slot].flags |= ITG_NODE_SUBSCRIBED;
    if (stored.source.slot)
        world->links.items[stored.source.slot].flags |= ITG_NODE_SUBSCRIBED;
    else
        world->globals.open_subscriptions++;
    itg_note_write(world);
}

static void end_matching(itg_world *world, const itg_stored_subscription *pattern,
                         bool (*matches)(const itg_stored_subscription *stored,
                                         const itg_stored_subscription *pattern)) {
    if (!itg_flagged(world, pattern->listener, ITG_NODE_SUBSCRIBED))
        return;

    int kept = 0;
    itg_each (stored, &world->subscriptions) {
        if (!matches(stored, pattern))
            world->subscriptions.items[kept++] = *stored;
        else if (!stored->source.slot)
            world->globals.open_subscriptions--;
    }
    world->subscriptions.count = kept;
    world->subscription_endings++;
    itg_note_write(world);
}

static bool involves(const itg_stored_subscription *stored, const itg_stored_subscription *pattern) {
    if (pattern->type < 0)
        return itg_same_node(stored->listener, pattern->listener) || itg_same_node(stored->source, pattern->listener);
    return itg_same_node(stored->listener, pattern->listener) && stored->type == pattern->type;
}

static bool is_named_by(const itg_stored_subscription *stored, const itg_stored_subscription *pattern) {
    return pattern->type >= 0 && involves(stored, pattern) && stored->name == pattern->name &&
           itg_same_node(stored->source, pattern->source) && (!pattern->method || stored->method == pattern->method);
}

void itg_unsubscribe(itg_world *world, itg_subscription subscription) {
    itg_stored_subscription pattern = to_stored(world, subscription);
    end_matching(world, &pattern, is_named_by);
}

void itg_end_subscriptions(itg_world *world, itg_node node, int type) {
    end_matching(world, &(itg_stored_subscription){.listener = node, .type = type}, involves);
}
