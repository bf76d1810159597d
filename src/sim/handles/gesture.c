#include "sim/handles/gesture.h"

static bool within_tremble(const itg_gesture *gesture, itg_vec2 a, itg_vec2 b) {
    return itg_length2(itg_sub2(a, b)) <= gesture->tremble;
}

static bool on_last_click(const itg_gesture *gesture, itg_vec2 position) {
    return gesture->has_clicked && within_tremble(gesture, position, gesture->clicked_at);
}

/* Of handles that lie on one another, the selected one wins, and then one whose owner is selected. A selected area
 * does not win over those in front of it, or a backdrop would swallow every drag, unless clicks cycled down to it. */
static itg_handle_hit choose(const itg_gesture *gesture, const itg_selection *selection) {
    const itg_handle_hits *hits = &gesture->hits;
    if (hits->count == 0)
        return (itg_handle_hit){0};

    const itg_handle_hit *best = hits->items, *chosen = NULL;
    bool cycled = on_last_click(gesture, gesture->position);
    itg_each (hit, hits) {
        bool tied = hit->shape == best->shape && hit->shape != ITG_AREA &&
                    hit->distance <= best->distance + gesture->tremble / 2;
        if ((tied || cycled) && itg_selection_has(selection, hit->key))
            return *hit;
        if (tied && !chosen && itg_selection_of(selection, hit->key.owner).count > 0)
            chosen = hit;
    }
    if (best->look == ITG_BACKDROP_HANDLE && selection->count > 0 && !itg_selection_has(selection, best->key))
        return (itg_handle_hit){0};
    return chosen ? *chosen : *best;
}

/* Nothing shows where a shy handle is, so one that lies behind an area must not take a press meant for that area. */
static void drop_covered(itg_handle_hits *hits, const itg_selection *selection) {
    float front = -INFINITY;
    itg_each (hit, hits)
        if (hit->shape == ITG_AREA)
            front = itg_max(front, hit->depth);

    for (int i = hits->count - 1; i >= 0; i--) {
        itg_handle_hit hit = hits->items[i];
        if (hit.look == ITG_SHY_HANDLE && hit.depth < front && itg_selection_of(selection, hit.key.owner).count == 0)
            itg_remove(hits, i);
    }
}

static void hover(itg_gesture *gesture, const itg_handle_set *set, const itg_selection *selection, bool away) {
    gesture->hits.count = 0;
    if (!away)
        itg_handles_at(set, gesture->position, gesture->reach, &gesture->hits);
    drop_covered(&gesture->hits, selection);
    gesture->hovered = choose(gesture, selection);
}

static itg_handle_key next_in_cycle(const itg_gesture *gesture) {
    const itg_handle_hits *hits = &gesture->hits;
    int index = 0;
    while (!itg_same_key(hits->items[index].key, gesture->hovered.key))
        index++;
    return hits->items[(index + 1) % hits->count].key;
}

static void click(itg_gesture *gesture, itg_selection *selection) {
    itg_handle_key key = gesture->hovered.key;
    bool again = on_last_click(gesture, gesture->pressed_at);
    gesture->has_clicked = key.owner != 0;
    gesture->clicked_at = gesture->pressed_at;

    if (gesture->pressed_with_shift) {
        if (key.owner)
            itg_selection_toggle(selection, key);
        return;
    }

    if (again && selection->count == 1 && itg_selection_has(selection, key))
        key = next_in_cycle(gesture);
    selection->count = 0;
    if (key.owner)
        itg_push(selection, key);
}

static void copy_selection(itg_selection *to, const itg_selection *from) {
    itg_set_count(to, from->count);
    if (from->count > 0)
        memcpy(to->items, from->items, (size_t)from->count * sizeof *from->items);
}

static itg_gesture_event leave_the_spot(itg_gesture *gesture, itg_selection *selection, bool box_only) {
    itg_handle_key key = gesture->hovered.key;
    gesture->has_clicked = false;
    bool backdrop = gesture->hovered.look == ITG_BACKDROP_HANDLE && !itg_selection_has(selection, key);
    if (!key.owner || backdrop || box_only) {
        gesture->state = ITG_BOXING;
        gesture->hovered = (itg_handle_hit){0};
        return ITG_NO_GESTURE;
    }

    copy_selection(&gesture->before_drag, selection);
    if (!gesture->pressed_with_shift && !itg_selection_has(selection, key))
        selection->count = 0;
    itg_selection_add(selection, key);
    gesture->state = ITG_DRAGGING;
    return ITG_DRAG_BEGAN;
}

static itg_gesture_event release(itg_gesture *gesture, const itg_handle_set *set, itg_selection *selection) {
    switch (gesture->state) {
    case ITG_PRESSING:
        click(gesture, selection);
        return ITG_SELECTION_MADE;
    case ITG_BOXING:
        if (!gesture->pressed_with_shift)
            selection->count = 0;
        itg_handles_in(set, itg_gesture_box(gesture), selection);
        return ITG_SELECTION_MADE;
    case ITG_DRAGGING:
        return ITG_DRAG_ENDED;
    default:
        return ITG_NO_GESTURE;
    }
}

static itg_gesture_event cancel(itg_gesture *gesture, itg_selection *selection) {
    bool dragging = gesture->state == ITG_DRAGGING;
    if (dragging)
        copy_selection(selection, &gesture->before_drag);
    itg_gesture_reset(gesture);
    return dragging ? ITG_DRAG_CANCELLED : ITG_NO_GESTURE;
}

itg_gesture_event itg_gesture_update(itg_gesture *gesture, const itg_handle_set *set, itg_selection *selection,
                                     itg_pointer pointer) {
    bool moved = pointer.position.x != gesture->position.x || pointer.position.y != gesture->position.y;
    gesture->position = pointer.position;
    if (pointer.cancel)
        return cancel(gesture, selection);

    if (!pointer.down) {
        itg_gesture_event event = release(gesture, set, selection);
        gesture->state = ITG_HOVERING;
        hover(gesture, set, selection, pointer.away);
        return event;
    }

    if (gesture->state == ITG_HOVERING) {
        hover(gesture, set, selection, pointer.away);
        gesture->state = pointer.away ? ITG_WAITING : ITG_PRESSING;
        gesture->pressed_at = pointer.position;
        gesture->pressed_with_shift = pointer.shift;
    }
    if (gesture->state == ITG_PRESSING && !within_tremble(gesture, pointer.position, gesture->pressed_at))
        return leave_the_spot(gesture, selection, pointer.box_only);
    return gesture->state == ITG_DRAGGING && moved ? ITG_DRAG_MOVED : ITG_NO_GESTURE;
}

void itg_gesture_reset(itg_gesture *gesture) {
    if (gesture->state != ITG_HOVERING)
        gesture->state = ITG_WAITING;
    gesture->hovered = (itg_handle_hit){0};
    gesture->has_clicked = false;
}

void itg_gesture_free(itg_gesture *gesture) {
    itg_array_free(&gesture->hits);
    itg_array_free(&gesture->before_drag);
}

itg_screen_box itg_gesture_box(const itg_gesture *gesture) {
    return itg_screen_box_between(gesture->pressed_at, gesture->position);
}
