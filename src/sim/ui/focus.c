/* Which control of a menu has the focus, and keeping it in view. */
#include "sim/ui/state.h"

/* Being off to one side counts this many times as much as being further on. */
#define SIDEWAYS_COST 3
/* The share of the way that a list scrolls in each tick. */
#define SCROLL_EASING 0.3f

static itg_button *button_of(const itg_layout *layout, const itg_box *box) {
    return itg_get(layout->world, box->node, &itg_button_type);
}

static bool takes_focus(const itg_layout *layout, const itg_box *box) {
    return itg_is_usable(layout, box) && button_of(layout, box)->focusable;
}

static void set_focused(itg_world *world, itg_node node, bool focused) {
    itg_button *button = itg_get(world, node, &itg_button_type);
    if (!button || button->focused == focused)
        return;

    itg_text_field *field = itg_get(world, node, &itg_text_field_type);
    if (field)
        field->editing = false;
    button->focused = focused;
    itg_mark_changed(world, node, itg_type_on(world, node, &itg_button_type));
}

void itg_focus(itg_world *world, itg_node control) {
    if (!itg_get(world, control, &itg_button_type))
        return;

    itg_node menu = control;
    while (!itg_is_menu(world, menu))
        menu = itg_parent(world, menu);
    for (itg_node node = menu; node.slot; node = itg_next_below(world, node, menu))
        set_focused(world, node, itg_same_node(node, control));
}

const itg_box *itg_settle_focus(itg_world *world, const itg_layout *layout, const itg_box *menu) {
    const itg_box *first = NULL;
    for (const itg_box *box = menu; box < layout->boxes.items + menu->end; box++) {
        if (takes_focus(layout, box) && button_of(layout, box)->focused)
            return box;
        first = first || !takes_focus(layout, box) ? first : box;
    }

    assert(first);
    itg_focus(world, first->node);
    return first;
}

void itg_move_focus(const itg_menu_turn *turn, const itg_box *to) {
    if (!takes_focus(turn->layout, to) || button_of(turn->layout, to)->focused)
        return;

    itg_focus(turn->world, to->node);
    itg_tell(turn, to, "focus_changed", ITG_MOVE_SOUND);
}

/* How far `to` begins beyond the end of `from`, that way; and how far it lies wholly to one side. */
static itg_vec2 separation(itg_rect from, itg_rect to, const int way[2]) {
    float right = to.x - (from.x + from.width), left = from.x - (to.x + to.width);
    float below = to.y - (from.y + from.height), above = from.y - (to.y + to.height);
    if (way[0])
        return itg_v2(way[0] > 0 ? right : left, itg_max(itg_max(below, above), 0));
    return itg_v2(way[1] > 0 ? below : above, itg_max(itg_max(right, left), 0));
}

static bool is_scrolled_away(const itg_box *box) {
    itg_rect rect = itg_box_on_screen(box);
    return rect.y >= box->clip.y + box->clip.height || rect.y + rect.height <= box->clip.y;
}

const itg_box *itg_list_round(const itg_layout *layout, const itg_box *box) {
    while (box->parent >= 0 && box->overflow == 0)
        box = layout->boxes.items + box->parent;
    return box->overflow > 0 ? box : NULL;
}

const itg_box *itg_neighbour(const itg_layout *layout, const itg_box *from, const int way[2]) {
    const itg_box *menu = layout->boxes.items + from->menu, *best = NULL;
    itg_rect here = itg_box_on_screen(from);
    const itg_box *list = itg_list_round(layout, from);
    float least = FLT_MAX, lap = 4 * (layout->screen.y + (list ? list->overflow : 0));

    for (const itg_box *box = menu; box < layout->boxes.items + menu->end; box++) {
        /* What is scrolled out of a list lies over its neighbours. It comes first from inside, and never from outside.
         */
        bool same_list = list && list == itg_list_round(layout, box);
        if (box == from || !takes_focus(layout, box) ||
            (!same_list && itg_list_round(layout, box) && is_scrolled_away(box)))
            continue;

        itg_vec2 apart = separation(here, itg_box_on_screen(box), way);
        bool ahead = apart.x > -1, wraps = way[1] && separation(itg_box_on_screen(box), here, way).x > -1;
        float cost = apart.x + SIDEWAYS_COST * apart.y + (!ahead ? lap : same_list ? -lap : 0);
        if ((ahead || wraps) && cost < least) {
            least = cost;
            best = box;
        }
    }
    return best;
}

void itg_scroll(itg_world *world, const itg_box *list, float by) {
    itg_stack *stack = itg_get(world, list->node, &itg_list_type);
    stack->scroll = itg_clamp(itg_min(stack->scroll, list->overflow) + by, 0, list->overflow);
    itg_mark_changed(world, list->node, &itg_list_type);
}

bool itg_bring_into_view(itg_world *world, const itg_layout *layout, const itg_box *box) {
    const itg_box *list = itg_list_round(layout, box);
    if (!list)
        return false;

    /* Half of a neighbour shows too, to say that there is more. */
    itg_rect view = itg_box_on_screen(list), wanted = itg_box_on_screen(box);
    float spare = itg_clamp((view.height - wanted.height) / 2, 0, wanted.height * 0.75f);
    float above = wanted.y - spare - view.y, below = wanted.y + wanted.height + spare - view.y - view.height;
    float scroll = itg_min(((const itg_stack *)itg_get(world, list->node, &itg_list_type))->scroll, list->overflow);
    float way = itg_clamp(above < 0 ? above : itg_max(below, 0), -scroll, list->overflow - scroll);

    bool further = fabsf(way) > 1;
    itg_scroll(world, list, further ? way * SCROLL_EASING : way);
    return further;
}
