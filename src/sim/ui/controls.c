/* What each kind of control does when it is worked. */
#include "sim/ui/state.h"

#include "integral/sound.h"

enum { FREE_STEPS = 20 };

static void play(itg_world *world, const itg_theme *theme, itg_menu_sound which) {
    static const char *const built_in[] = {"sounds/move.wav", "sounds/accept.wav", "sounds/back.wav"};
    const itg_blob own[] = {theme->move_sound, theme->accept_sound, theme->back_sound};

    itg_sound sound = itg_sound_from(world, own[which] ? itg_text(world, own[which]) : built_in[which]);
    sound.bus = itg_intern(world, "interface");
    sound.limit = 2;
    if (!theme->silent)
        itg_play_sound(world, &sound);
}

void itg_tell(const itg_menu_turn *turn, const itg_box *box, const char *event, itg_menu_sound sound) {
    itg_node hearer = box->node;
    while (hearer.slot && !itg_is_heard(turn->world, hearer))
        hearer = itg_parent(turn->world, hearer);

    itg_queue(turn->world, (itg_event){.name = itg_intern(turn->world, event),
                                       .target = hearer.slot ? hearer : box->node,
                                       .other = box->node,
                                       .value = (float)turn->player});
    play(turn->world, box->theme, sound);
}

bool itg_is_usable(const itg_layout *layout, const itg_box *box) {
    const itg_button *button = itg_get(layout->world, box->node, &itg_button_type);
    return button && !button->disabled;
}

static void tell_of_change(const itg_menu_turn *turn, const itg_box *box) {
    itg_mark_changed(turn->world, box->node, box->type);
    itg_tell(turn, box, "value_changed", ITG_MOVE_SOUND);
}

static void set_toggle(const itg_menu_turn *turn, const itg_box *box, itg_toggle *toggle, bool value) {
    if (toggle->value == value)
        return;
    toggle->value = value;
    tell_of_change(turn, box);
}

static void set_slider(const itg_menu_turn *turn, const itg_box *box, itg_slider *slider, double value) {
    if (slider->step > 0)
        value = slider->min + round((value - slider->min) / slider->step) * slider->step;
    float settled = itg_clamp((float)value, slider->min, slider->max);
    if (settled == slider->value)
        return;
    slider->value = settled;
    tell_of_change(turn, box);
}

static void turn_choice(const itg_menu_turn *turn, const itg_box *box, itg_choice *choice, int way) {
    int count = (int)json_array_size(itg_store_json(itg_world_store(turn->world), choice->options));
    if (count < 2)
        return;
    choice->value = (itg_mini(choice->value, count) - 1 + way + count) % count + 1;
    tell_of_change(turn, box);
}

bool itg_control_nudge(const itg_menu_turn *turn, const itg_box *box, int way) {
    void *control = itg_get(turn->world, box->node, box->type);
    itg_slider *slider = control;
    if (box->type == &itg_slider_type)
        set_slider(turn, box, slider,
                   slider->value +
                       way * (slider->step > 0 ? slider->step : ((double)slider->max - slider->min) / FREE_STEPS));
    else if (box->type == &itg_choice_type)
        turn_choice(turn, box, control, way);
    else if (box->type == &itg_toggle_type)
        set_toggle(turn, box, control, way > 0);
    else
        return false;
    return true;
}

void itg_control_press(const itg_menu_turn *turn, const itg_box *box) {
    void *control = itg_get(turn->world, box->node, box->type);
    if (box->type == &itg_toggle_type)
        set_toggle(turn, box, control, !((const itg_toggle *)control)->value);
    else if (box->type == &itg_choice_type)
        turn_choice(turn, box, control, 1);
    else if (box->type == &itg_text_field_type)
        itg_begin_typing(turn, box);
    else if (box->type != &itg_slider_type)
        itg_tell(turn, box, "button_pressed", ITG_ACCEPT_SOUND);
}

void itg_control_click(const itg_menu_turn *turn, const itg_box *box) {
    itg_rect value = itg_parts_of(turn->layout, box).value;
    float across = itg_box_point(box, turn->hand->pointer).x - value.x;
    if (box->type == &itg_choice_type && across > -value.height && across < value.width / 3)
        itg_control_nudge(turn, box, -1);
    else
        itg_control_press(turn, box);
}

itg_rect itg_slider_track(const itg_layout *layout, const itg_box *box) {
    itg_rect value = itg_parts_of(layout, box).value;
    return itg_rect_inset(value, itg_box_style(layout, box).size * 0.4f, value.height / 2);
}

void itg_slider_drag(const itg_menu_turn *turn, const itg_box *box) {
    itg_slider *slider = itg_get(turn->world, box->node, &itg_slider_type);
    itg_rect track = itg_slider_track(turn->layout, box);
    float share = itg_clamp((itg_box_point(box, turn->hand->pointer).x - track.x) / itg_max(track.width, 1), 0, 1);
    set_slider(turn, box, slider, slider->min + share * ((double)slider->max - slider->min));
}
