/* The mouse, or a finger. A control acts when it is let go, so that a drag from it can scroll its list instead. */
#include "sim/ui/state.h"

/* In screen units. */
#define DRAG_THRESHOLD 12
#define WHEEL_STEP 60

static bool is_under(const itg_box *box, itg_vec2 point) {
    return itg_rect_holds(box->clip, point) && itg_rect_holds(itg_box_rect(box), itg_box_point(box, point));
}

/* An open menu hides those beneath it from the pointer. */
static const itg_box *box_under(const itg_menu_turn *turn, bool list) {
    const itg_layout *layout = turn->layout;
    for (int i = layout->boxes.count - 1; i >= (turn->menu ? turn->menu->menu : 0); i--) {
        const itg_box *box = &layout->boxes.items[i];
        const itg_widget *menu = itg_get(turn->world, layout->boxes.items[box->menu].node, &itg_widget_type);
        if ((menu->player == 0 || menu->player == turn->player) &&
            (list ? box->overflow > 0 : itg_is_usable(layout, box)) && is_under(box, turn->hand->pointer))
            return box;
    }
    return NULL;
}

static bool is_on_track(const itg_menu_turn *turn, const itg_box *box) {
    return box->type == &itg_slider_type &&
           itg_box_point(box, turn->hand->grab_point).x >= itg_parts_of(turn->layout, box).value.x;
}

static void drag(const itg_menu_turn *turn, const itg_box *grabbed) {
    itg_menu_hand *hand = turn->hand;
    if (!hand->dragging && is_on_track(turn, grabbed)) {
        itg_slider_drag(turn, grabbed);
        return;
    }

    const itg_box *list = itg_list_round(turn->layout, grabbed);
    hand->dragging |= list && fabsf(hand->pointer.y - hand->grab_point.y) > DRAG_THRESHOLD;
    if (hand->dragging && list) {
        itg_scroll(turn->world, list, hand->grab_point.y - hand->pointer.y);
        hand->grab_point = hand->pointer;
        hand->following = false;
    }
}

void itg_follow_pointer(const itg_menu_turn *turn) {
    itg_menu_hand *hand = turn->hand;
    if (!turn->pointer_moved && !turn->pointer_down && !turn->pointer_released && turn->wheel == 0)
        return;

    const itg_box *control = box_under(turn, false), *list = box_under(turn, true);
    if (list && turn->wheel != 0) {
        itg_scroll(turn->world, list, -turn->wheel * WHEEL_STEP);
        hand->following = false;
    }
    if (control && (turn->pointer_pressed || (turn->pointer_moved && !turn->pointer_down)))
        itg_move_focus(turn, control);
    if (turn->pointer_pressed) {
        hand->grabbed = control ? control->node : list ? list->node : ITG_NO_NODE;
        hand->grab_point = hand->pointer;
        hand->dragging = false;
    }

    const itg_box *grabbed = itg_box_of(turn->layout, hand->grabbed);
    if (grabbed && turn->pointer_down)
        drag(turn, grabbed);
    else if (grabbed && grabbed == control && turn->pointer_released && !hand->dragging)
        itg_control_click(turn, control);
    if (!turn->pointer_down)
        hand->grabbed = ITG_NO_NODE;
}
