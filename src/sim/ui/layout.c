/* Each axis is laid out in turn, x first because words wrap: sizes are asked for up the tree, and given down it. */
#include "sim/ui/layout.h"

#include "core/draw/canvas.h"

/* Less than this is rounding, in a list that has the room it asked for. */
#define LEAST_OVERFLOW 0.01f

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_box_in(child, layout, parent)                                                                             \
    for (itg_box *child = (parent) + 1; child < (layout)->boxes.items + (parent)->end;                                 \
         child = (layout)->boxes.items + child->end)
/* NOLINTEND(bugprone-macro-parentheses) */

static float along(itg_vec2 pair, int axis) {
    return axis ? pair.y : pair.x;
}

static const itg_widget *widget_of(const itg_layout *layout, const itg_box *box) {
    return itg_get(layout->world, box->node, box->type);
}

/* ---- Finding the widgets ---- */

bool itg_is_menu(const itg_world *world, itg_node node) {
    return itg_get(world, node, &itg_widget_type) &&
           (itg_is_screen_node(world, node) || !itg_get(world, itg_parent(world, node), &itg_widget_type));
}

static int depth_of(const itg_world *world, itg_node node) {
    int depth = 0;
    for (; node.slot; node = itg_parent(world, node))
        depth++;
    return depth;
}

static bool comes_before(const itg_world *world, itg_node a, itg_node b) {
    int deeper = depth_of(world, a) - depth_of(world, b);
    for (int i = 0; i < deeper; i++)
        a = itg_parent(world, a);
    for (int i = 0; i > deeper; i--)
        b = itg_parent(world, b);
    if (itg_same_node(a, b))
        return deeper < 0;

    while (!itg_same_node(itg_parent(world, a), itg_parent(world, b))) {
        a = itg_parent(world, a);
        b = itg_parent(world, b);
    }
    while (a.slot && !itg_same_node(a, b))
        a = itg_next_sibling(world, a);
    return a.slot != 0;
}

void itg_list_menus(itg_layout *layout, const itg_world *world) {
    static const itg_component_type *const types[] = {
        &itg_widget_type, &itg_row_type,    &itg_column_type, &itg_list_type,   &itg_label_type,
        &itg_button_type, &itg_toggle_type, &itg_slider_type, &itg_choice_type, &itg_text_field_type};

    layout->menus.count = 0;
    for (int t = 0; t < ITG_COUNT(types); t++) {
        itg_components all = itg_all(world, types[t]);
        for (const itg_node *node = all.nodes; all.count > 0; node++, all.count--) {
            if (!itg_active(world, *node) || !itg_is_menu(world, *node) ||
                itg_type_on(world, *node, &itg_widget_type) != types[t])
                continue;

            int place = layout->menus.count;
            while (place > 0 && comes_before(world, *node, layout->menus.items[place - 1]))
                place--;
            itg_insert(&layout->menus, place, *node);
        }
    }
}

static const itg_theme *theme_at(const itg_world *world, itg_node node) {
    for (; node.slot; node = itg_parent(world, node))
        if (itg_get(world, node, &itg_theme_type))
            return itg_get(world, node, &itg_theme_type);
    return itg_theme_type.defaults;
}

static void add_boxes(itg_layout *layout, itg_node node, int parent) {
    const itg_world *world = layout->world;
    int index = layout->boxes.count;
    itg_box box = {node, itg_type_on(world, node, &itg_widget_type), theme_at(world, node), parent,
                   parent < 0 ? index : layout->boxes.items[parent].menu};
    itg_box_add_words(layout, &box);
    itg_push(&layout->boxes, box);
    itg_map_put(&layout->box_by_slot, node.slot)->number = index;

    itg_each_child (child, world, node)
        if (itg_enabled(world, child) && itg_get(world, child, &itg_widget_type) && !itg_is_menu(world, child))
            add_boxes(layout, child, index);
    layout->boxes.items[index].end = layout->boxes.count;
}

/* ---- Sizes ---- */

static bool stacks_along(const itg_box *box, int axis) {
    return itg_box_is(box, axis ? &itg_column_type : &itg_row_type);
}

static float gap_of(const itg_layout *layout, const itg_box *box) {
    return ((const itg_stack *)widget_of(layout, box))->gap;
}

static float margins_of(const itg_layout *layout, const itg_box *box, int axis) {
    return 2 * along(widget_of(layout, box)->margin, axis);
}

/* What its children ask for, all together. */
static float children_want(itg_layout *layout, itg_box *box, int axis) {
    float total = 0;
    each_box_in (child, layout, box) {
        float outer = child->wanted[axis] + margins_of(layout, child, axis);
        total = stacks_along(box, axis) ? total + outer + (child > box + 1 ? gap_of(layout, box) : 0)
                                        : itg_max(total, outer);
    }
    return total;
}

static void ask(itg_layout *layout, itg_box *box, int axis) {
    float given = along(widget_of(layout, box)->size, axis), padding = 2 * along(itg_box_padding(layout, box), axis);
    box->wanted[axis] =
        given > 0 ? given : itg_max(children_want(layout, box, axis) + padding, itg_box_content(layout, box, axis));

    box->shrinks |= box->type == &itg_list_type;
    if (box->parent >= 0)
        layout->boxes.items[box->parent].shrinks |= box->shrinks;
}

/* Words wrap and lists scroll, so anything can be narrower than it asked, but only a list shorter. */
static bool can_shrink(const itg_box *box, int axis) {
    return axis == 0 || box->shrinks;
}

/* `room` is centred on the parent. */
static void anchor_in(const itg_layout *layout, itg_box *box, int axis, float room, bool stretch) {
    const itg_widget *widget = widget_of(layout, box);
    float fill = along(widget->fill, axis), size = box->wanted[axis];
    room = itg_max(room - margins_of(layout, box, axis), 0);
    if (fill > 0)
        size = room * itg_min(fill, 1);
    else if ((stretch && along(widget->size, axis) == 0) || (size > room && can_shrink(box, axis)))
        size = room;

    box->size[axis] = size;
    box->offset[axis] = (room - size) * (along(widget->anchor, axis) - 0.5f);
}

static void stack_in(itg_layout *layout, itg_box *box, int axis, float room) {
    bool scrolls = box->type == &itg_list_type;
    float spare = room - children_want(layout, box, axis), weights = 0, yielding = 0;
    each_box_in (child, layout, box) {
        weights += along(widget_of(layout, child)->fill, axis);
        yielding += can_shrink(child, axis) ? child->wanted[axis] : 0;
    }

    box->overflow = scrolls && -spare > LEAST_OVERFLOW ? -spare : 0;
    float next =
        -room / 2 - (scrolls ? itg_min(((const itg_stack *)widget_of(layout, box))->scroll, box->overflow) : 0);
    each_box_in (child, layout, box) {
        float size = child->wanted[axis], margins = margins_of(layout, child, axis);
        if (spare > 0 && weights > 0)
            size += spare * along(widget_of(layout, child)->fill, axis) / weights;
        else if (spare < 0 && !scrolls && can_shrink(child, axis) && size > 0)
            size = itg_max(size + spare * size / yielding, 0);

        child->size[axis] = size;
        child->offset[axis] = next + (size + margins) / 2;
        next += size + margins + gap_of(layout, box);
    }
}

/* A picture keeps its own size across a row or a column, and all else stretches. */
static bool stretches(const itg_layout *layout, const itg_box *box) {
    return !widget_of(layout, box)->image || widget_of(layout, box)->slice.width > 0;
}

static void give(itg_layout *layout, itg_box *box, int axis) {
    if (box->parent < 0) {
        anchor_in(layout, box, axis, along(layout->screen, axis), false);
        box->offset[axis] += along(layout->screen, axis) / 2;
    }

    float room = itg_max(box->size[axis] - 2 * along(itg_box_padding(layout, box), axis), 0);
    if (stacks_along(box, axis)) {
        stack_in(layout, box, axis, room);
        return;
    }
    each_box_in (child, layout, box)
        anchor_in(layout, child, axis, room, stacks_along(box, !axis) && stretches(layout, child));
}

/* ---- On the screen ---- */

itg_rect itg_box_on_screen(const itg_box *box) {
    itg_vec3 half = itg_v3(box->size[0] / 2, box->size[1] / 2, 0);
    itg_aabb bounds = itg_aabb_transform(&box->to_screen, (itg_aabb){itg_negate(half), half});
    return itg_aabb_rect(bounds);
}

itg_vec2 itg_box_point(const itg_box *box, itg_vec2 point) {
    itg_affine inverse;
    if (!itg_affine_invert(&box->to_screen, &inverse))
        return itg_v2(FLT_MAX, FLT_MAX);
    itg_vec3 own = itg_affine_point(&inverse, itg_v3(point.x, point.y, box->to_screen.origin.z));
    return itg_v2(own.x, own.y);
}

static void place(const itg_layout *layout, itg_box *box) {
    const itg_world *world = layout->world;
    const itg_box *parent = box->parent < 0 ? NULL : &layout->boxes.items[box->parent];
    itg_affine local = itg_affine_from(itg_local(world, box->node));
    itg_affine above = parent                                 ? parent->to_screen
                       : itg_is_screen_node(world, box->node) ? ITG_AFFINE_IDENTITY
                                                              : itg_world_matrix(world, itg_parent(world, box->node));
    local.origin = itg_add(local.origin, itg_v3(box->offset[0], box->offset[1], 0));
    box->to_screen = itg_affine_mul(&above, &local);

    box->clip = parent ? parent->clip : (itg_rect){0, 0, layout->screen.x, layout->screen.y};
    if (parent && parent->overflow > 0)
        box->clip = itg_rect_overlap(box->clip, itg_box_on_screen(parent));
}

void itg_lay_out(itg_layout *layout, const itg_world *world, itg_wording wording, itg_vec2 screen) {
    layout->world = world;
    layout->wording = wording;
    layout->screen = screen;
    layout->boxes.count = layout->words.count = 0;
    itg_map_clear(&layout->box_by_slot);

    itg_list_menus(layout, world);
    itg_each (menu, &layout->menus)
        add_boxes(layout, *menu, -1);

    for (int axis = 0; axis < 2; axis++) {
        for (int i = layout->boxes.count - 1; i >= 0; i--)
            ask(layout, &layout->boxes.items[i], axis);
        itg_each (box, &layout->boxes)
            give(layout, box, axis);
    }
    itg_each (box, &layout->boxes)
        place(layout, box);
}

void itg_layout_free(itg_layout *layout) {
    itg_array_free(&layout->boxes);
    itg_array_free(&layout->menus);
    itg_array_free(&layout->words);
    itg_map_free(&layout->box_by_slot);
}

const itg_box *itg_box_of(const itg_layout *layout, itg_node node) {
    int index = node.slot ? itg_map_number(&layout->box_by_slot, node.slot, -1) : -1;
    return index >= 0 && itg_same_node(layout->boxes.items[index].node, node) ? &layout->boxes.items[index] : NULL;
}
