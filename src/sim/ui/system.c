/* Each tick, every player's input goes to the menu that is open for them. */
#include "sim/ui/state.h"

#include "core/scene/world.h"

/* A held direction steps again after the first of these seconds, and then every second of them. */
#define REPEAT_DELAY 0.35f
#define REPEAT_INTERVAL 0.08f

itg_interface *itg_interface_of(const itg_world *world) {
    return itg_service(world, itg_interface_system.name);
}

/* ---- Questions ---- */

static bool has_control(const itg_world *world, itg_node node) {
    const itg_button *button = itg_get(world, node, &itg_button_type);
    if (button && button->focusable && !button->disabled)
        return true;

    itg_each_child (child, world, node)
        if (itg_enabled(world, child) && itg_get(world, child, &itg_widget_type) && !itg_is_menu(world, child) &&
            has_control(world, child))
            return true;
    return false;
}

static itg_node top_menu(const itg_world *world, const itg_layout *layout, int player) {
    for (int i = layout->menus.count - 1; i >= 0; i--) {
        const itg_widget *widget = itg_get(world, layout->menus.items[i], &itg_widget_type);
        if ((widget->player == 0 || widget->player == player) && has_control(world, layout->menus.items[i]))
            return layout->menus.items[i];
    }
    return ITG_NO_NODE;
}

itg_node itg_active_menu(const itg_world *world, int player) {
    itg_layout *layout = &itg_interface_of(world)->asked;
    itg_list_menus(layout, world);
    return top_menu(world, layout, player);
}

static void lay_out_for_tick(itg_layout *layout, const itg_world *world) {
    itg_vec2 screen = itg_world_input(world)->view_size;
    itg_lay_out(layout, world, itg_wording_of_tick(world), screen.x > 0 ? screen : itg_world_settings(world)->window);
}

bool itg_widget_rect(const itg_world *world, itg_node widget, itg_rect *rect) {
    itg_layout *layout = &itg_interface_of(world)->asked;
    lay_out_for_tick(layout, world);
    const itg_box *box = itg_box_of(layout, widget);
    if (box)
        *rect = itg_box_on_screen(box);
    return box != NULL;
}

/* ---- The tick ---- */

static int action(const itg_world *world, const char *name) {
    return itg_action_find(world, name, NULL);
}

static bool repeats(const itg_world *world, int32_t *ticks, bool held) {
    float rate = (float)itg_world_settings(world)->tick_rate;
    int delay = (int)(REPEAT_DELAY * rate) + 1, interval = (int)(REPEAT_INTERVAL * rate) + 1;
    *ticks = !held ? 0 : *ticks == delay + interval ? delay + 1 : *ticks + 1;
    return *ticks == 1 || *ticks == delay + 1;
}

static void read_way(itg_menu_turn *turn) {
    float x = itg_action_value(turn->world, turn->player, action(turn->world, "menu_x"));
    float y = -itg_action_value(turn->world, turn->player, action(turn->world, "menu_y"));
    int axis = fabsf(y) >= fabsf(x);
    float push = axis ? y : x;
    int32_t way[2] = {0};
    way[axis] = (push > 0.5f) - (push < -0.5f);

    itg_menu_hand *hand = turn->hand;
    if (memcmp(way, hand->way, sizeof way) != 0)
        hand->held_ticks = 0;
    memcpy(hand->way, way, sizeof way);
    if (repeats(turn->world, &hand->held_ticks, way[axis] != 0))
        turn->way[axis] = way[axis];
}

static itg_menu_turn read_turn(itg_world *world, itg_interface *state, int player) {
    const itg_player_input *input = &itg_world_input(world)->players[player - 1];
    itg_menu_hand *hand = &state->hands.items[player - 1];
    int click = action(world, "menu_click");
    itg_menu_turn turn = {
        .world = world,
        .layout = &state->ticking,
        .hand = hand,
        .player = player,
        .accept = itg_action_pressed(world, player, action(world, "menu_accept")),
        .back = itg_action_pressed(world, player, action(world, "menu_back")),
        .erase = repeats(world, &hand->erase_ticks, itg_action_down(world, player, action(world, "menu_erase"))),
        .pointer_moved = input->pointer.x != hand->pointer.x || input->pointer.y != hand->pointer.y,
        .pointer_pressed = itg_action_pressed(world, player, click),
        .pointer_down = itg_action_down(world, player, click),
        .pointer_released = itg_action_released(world, player, click),
        .wheel = itg_action_value(world, player, action(world, "menu_scroll")),
        .typed = input->text,
    };
    hand->pointer = input->pointer;
    read_way(&turn);
    return turn;
}

static void step_focus(const itg_menu_turn *turn, const itg_box *focus) {
    if (turn->way[0] && itg_control_nudge(turn, focus, turn->way[0]))
        return;

    const itg_box *next = itg_neighbour(turn->layout, focus, turn->way);
    if (next)
        itg_move_focus(turn, next);
    turn->hand->following = true;
}

static void work_menu(const itg_menu_turn *turn) {
    const itg_box *focus = itg_settle_focus(turn->world, turn->layout, turn->menu);
    const itg_text_field *field = itg_get(turn->world, focus->node, &itg_text_field_type);
    if (field && (field->editing || (*turn->typed && !turn->accept))) {
        itg_type(turn, focus);
        return;
    }

    if (turn->hand->following)
        turn->hand->following = itg_bring_into_view(turn->world, turn->layout, focus);
    if (turn->back)
        itg_tell(turn, turn->menu, "menu_back", ITG_BACK_SOUND);
    else if (turn->accept)
        itg_control_press(turn, focus);
    else if (turn->way[0] || turn->way[1])
        step_focus(turn, focus);
    else
        itg_follow_pointer(turn);
}

static void take_turn(itg_world *world, itg_interface *state, int player) {
    itg_menu_turn turn = read_turn(world, state, player);
    itg_node open = top_menu(world, turn.layout, player);
    turn.menu = itg_box_of(turn.layout, open);

    /* The press that opened a menu is not for it. */
    if (turn.menu && !itg_same_node(open, turn.hand->menu)) {
        itg_settle_focus(world, turn.layout, turn.menu);
        turn.hand->following = true;
    } else if (turn.menu) {
        work_menu(&turn);
    } else {
        itg_follow_pointer(&turn);
    }
}

/* Labels and pictures alone take no input, so a HUD of them costs the tick nothing. */
static bool any_active(const itg_world *world) {
    static const itg_component_type *const types[] = {&itg_button_type, &itg_toggle_type,     &itg_slider_type,
                                                      &itg_choice_type, &itg_text_field_type, &itg_list_type};
    for (int t = 0; t < ITG_COUNT(types); t++) {
        itg_components all = itg_all(world, types[t]);
        for (int i = 0; i < all.count; i++)
            if (itg_active(world, all.nodes[i]))
                return true;
    }
    return false;
}

static void step(itg_world *world, void *service, float dt) {
    (void)dt;
    itg_interface *state = service;
    if (!any_active(world))
        return;

    lay_out_for_tick(&state->ticking, world);
    for (int player = 1; player <= ITG_MAX_PLAYERS; player++)
        take_turn(world, state, player);
}

static void finish(itg_world *world, void *service) {
    itg_interface *state = service;
    state->ticking.menus.count = 0;
    if (any_active(world))
        itg_list_menus(&state->ticking, world);

    for (int player = 1; player <= ITG_MAX_PLAYERS; player++) {
        itg_menu_hand *hand = &state->hands.items[player - 1];
        itg_node open = top_menu(world, &state->ticking, player);
        hand->following |= open.slot && !itg_same_node(open, hand->menu);
        hand->menu = open;
        hand->pointer = itg_world_input(world)->players[player - 1].pointer;
    }
}

/* ---- Drawing ---- */

static void lay_out_for_view(const itg_world *world, itg_vec2 screen) {
    itg_lay_out(&itg_interface_of(world)->shown, world, itg_wording_of_view(world), screen);
}

static itg_vec2 shown_offset(const itg_world *world, itg_node node) {
    const itg_box *box = itg_box_of(&itg_interface_of(world)->shown, node);
    return box ? itg_v2(box->offset[0], box->offset[1]) : itg_v2(0, 0);
}

static bool shown_bounds(const itg_world *world, itg_node node, itg_rect *bounds) {
    const itg_layout *layout = &itg_interface_of(world)->shown;
    const itg_box *box = itg_box_of(layout, node);
    if (!box)
        return false;

    *bounds = itg_box_rect(box);
    for (int i = (int)(box - layout->boxes.items); i >= 0; i = layout->boxes.items[i].parent) {
        bounds->x += layout->boxes.items[i].offset[0];
        bounds->y += layout->boxes.items[i].offset[1];
    }
    return true;
}

static void *create(itg_world *world) {
    itg_interface *state = itg_new(itg_interface);
    state->placing = (itg_placing_service){lay_out_for_view, shown_offset, shown_bounds};
    itg_set_count(&state->hands, ITG_MAX_PLAYERS);
    itg_world_track(world, "interface.hands", &state->hands);
    return state;
}

static void destroy(void *service) {
    itg_interface *state = service;
    itg_layout_free(&state->ticking);
    itg_layout_free(&state->asked);
    itg_layout_free(&state->shown);
    itg_array_free(&state->hands);
    itg_array_free(&state->scratch);
    itg_free(state);
}

const itg_system itg_interface_system = {
    .name = ITG_PLACING_SERVICE,
    .create = create,
    .destroy = destroy,
    .step = step,
    .finish = finish,
};
