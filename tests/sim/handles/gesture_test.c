#include "core/base/hash.h"
#include "sim/handles/gesture.h"
#include "support/test.h"

/* Dots 1, 2 and 3 of owner A in a row; dot 1 of B lies on A's third, and B is in front. */
enum { A = 1, B = 2 };

typedef struct {
    itg_handle_set set;
    itg_selection selection;
    itg_gesture gesture;
    itg_pointer pointer;
} desk;

static itg_handle dot(uint64_t owner, uint32_t vertex, float x, float y) {
    return (itg_handle){itg_vertex_key(owner, vertex), {{x, y}}, ITG_DOT};
}

static desk new_desk(void) {
    desk d = {.gesture = {.reach = 8, .tremble = 4}};
    itg_handle_set_put(&d.set, A, 0, (itg_handle[]){dot(A, 1, 100, 100), dot(A, 2, 200, 100), dot(A, 3, 300, 100)}, 3);
    itg_handle_set_put(&d.set, B, 1, (itg_handle[]){dot(B, 1, 300, 100)}, 1);
    return d;
}

static void free_desk(desk *d) {
    itg_handle_set_free(&d->set);
    itg_array_free(&d->selection);
    itg_gesture_free(&d->gesture);
}

static itg_gesture_event mouse(desk *d, float x, float y, bool down) {
    d->pointer.position = itg_v2(x, y);
    d->pointer.down = down;
    return itg_gesture_update(&d->gesture, &d->set, &d->selection, d->pointer);
}

static itg_gesture_event click(desk *d, float x, float y) {
    assert_int_equal(mouse(d, x, y, true), ITG_NO_GESTURE);
    return mouse(d, x, y, false);
}

static itg_gesture_event escape(desk *d) {
    itg_pointer pointer = d->pointer;
    pointer.cancel = true;
    return itg_gesture_update(&d->gesture, &d->set, &d->selection, pointer);
}

/* "A1 A2 B1", say. */
static void expect(const desk *d, const char *wanted) {
    char text[64] = "";
    itg_each (key, &d->selection)
        snprintf(text + strlen(text), 8, "%s%c%u", text[0] ? " " : "", (char)('A' + key->owner - 1), key->vertices[0]);
    assert_string_equal(text, wanted);
}

TEST(hover_follows_a_mouse_that_never_rests) {
    desk d = new_desk();
    for (int x = 80; x < 220; x++) {
        mouse(&d, (float)x, 103, false);
        assert_int_equal(d.gesture.hovered.key.vertices[0], abs(x - 100) <= 8 ? 1 : abs(x - 200) <= 8 ? 2 : 0);
    }
    free_desk(&d);
}

TEST(a_click_selects_one_and_a_click_on_nothing_clears) {
    desk d = new_desk();
    assert_int_equal(click(&d, 101, 99), ITG_SELECTION_MADE);
    expect(&d, "A1");
    click(&d, 200, 100);
    expect(&d, "A2");
    assert_int_equal(click(&d, 150, 150), ITG_SELECTION_MADE);
    expect(&d, "");
    free_desk(&d);
}

TEST(a_shift_click_toggles_and_on_nothing_keeps) {
    desk d = new_desk();
    d.pointer.shift = true;
    click(&d, 200, 100);
    click(&d, 100, 100);
    click(&d, 150, 150);
    expect(&d, "A1 A2");
    click(&d, 200, 100);
    expect(&d, "A1");
    free_desk(&d);
}

TEST(a_click_on_one_of_several_selected_leaves_just_that_one) {
    desk d = new_desk();
    d.pointer.shift = true;
    click(&d, 100, 100);
    click(&d, 300, 100);
    expect(&d, "A1 A3");
    d.pointer.shift = false;
    click(&d, 300, 100);
    expect(&d, "A3");
    free_desk(&d);
}

TEST(clicks_on_one_spot_cycle_and_a_drag_there_takes_the_selected_one) {
    desk d = new_desk();
    click(&d, 300, 100);
    expect(&d, "B1");
    click(&d, 301, 100);
    expect(&d, "A3");
    click(&d, 300, 101);
    expect(&d, "B1");
    click(&d, 300, 100);

    mouse(&d, 300, 100, true);
    assert_int_equal(mouse(&d, 340, 100, true), ITG_DRAG_BEGAN);
    expect(&d, "A3");
    assert_true(itg_same_key(d.gesture.hovered.key, itg_vertex_key(A, 3)));
    free_desk(&d);
}

TEST(a_shift_drag_from_empty_space_adds_what_its_box_touches) {
    desk d = new_desk();
    click(&d, 100, 100);
    d.pointer.shift = true;
    mouse(&d, 320, 150, true);
    assert_int_equal(mouse(&d, 250, 50, true), ITG_NO_GESTURE);
    assert_int_equal(d.gesture.state, ITG_BOXING);
    assert_true(itg_handles_boxed(&d.set, itg_handle_set_group(&d.set, B), itg_gesture_box(&d.gesture)));
    expect(&d, "A1");

    assert_int_equal(mouse(&d, 250, 50, false), ITG_SELECTION_MADE);
    expect(&d, "A1 A3 B1");
    free_desk(&d);
}

TEST(a_plain_box_replaces_the_selection) {
    desk d = new_desk();
    click(&d, 100, 100);
    mouse(&d, 150, 50, true);
    mouse(&d, 250, 150, true);
    mouse(&d, 250, 150, false);
    expect(&d, "A2");
    free_desk(&d);
}

TEST(dragging_an_unselected_handle_selects_it_alone) {
    desk d = new_desk();
    click(&d, 100, 100);
    mouse(&d, 200, 100, true);
    assert_int_equal(mouse(&d, 210, 100, true), ITG_DRAG_BEGAN);
    expect(&d, "A2");
    assert_int_equal(mouse(&d, 201, 100, true), ITG_DRAG_MOVED);
    assert_int_equal(mouse(&d, 201, 100, true), ITG_NO_GESTURE);
    assert_int_equal(mouse(&d, 201, 100, false), ITG_DRAG_ENDED);
    free_desk(&d);
}

TEST(a_shift_drag_adds_its_handle_and_a_plain_drag_of_a_selected_one_keeps_all) {
    desk d = new_desk();
    click(&d, 100, 100);
    for (int shift = 1; shift >= 0; shift--) {
        d.pointer.shift = shift;
        mouse(&d, 200, 100, true);
        assert_int_equal(mouse(&d, 220, 100, true), ITG_DRAG_BEGAN);
        mouse(&d, 220, 100, false);
        expect(&d, "A1 A2");
    }
    free_desk(&d);
}

TEST(a_tremble_is_still_a_click) {
    desk d = new_desk();
    mouse(&d, 107, 100, true);
    assert_int_equal(mouse(&d, 110, 102, true), ITG_NO_GESTURE);
    assert_int_equal(mouse(&d, 110, 102, false), ITG_SELECTION_MADE);
    expect(&d, "A1");
    free_desk(&d);
}

TEST(escape_cancels_a_drag_or_a_box_and_the_release_does_nothing) {
    desk d = new_desk();
    click(&d, 100, 100);
    for (int from = 200; from >= 150; from -= 50) {
        mouse(&d, (float)from, 100, true);
        mouse(&d, 400, 200, true);
        assert_int_equal(escape(&d), from == 200 ? ITG_DRAG_CANCELLED : ITG_NO_GESTURE);
        assert_int_equal(mouse(&d, 410, 90, true), ITG_NO_GESTURE);
        assert_int_equal(mouse(&d, 410, 90, false), ITG_NO_GESTURE);
        expect(&d, "A1");
    }
    free_desk(&d);
}

TEST(a_press_on_a_panel_begins_nothing_even_when_it_comes_off) {
    desk d = new_desk();
    d.pointer.away = true;
    mouse(&d, 100, 100, true);
    d.pointer.away = false;
    assert_int_equal(mouse(&d, 200, 100, true), ITG_NO_GESTURE);
    assert_int_equal(mouse(&d, 200, 100, false), ITG_NO_GESTURE);
    expect(&d, "");
    free_desk(&d);
}

TEST(a_shy_handle_behind_an_area_waits_until_its_owner_is_selected) {
    desk d = {.gesture = {.reach = 8, .tremble = 4}};
    itg_handle corner = {itg_vertex_key(A, 1), {{50, 50}}, ITG_DOT, ITG_SHY_HANDLE};
    itg_handle_set_put(&d.set, A, 0, &corner, 1);
    itg_handle_set_put(&d.set, B, 1, &(itg_handle){itg_node_key(B), {{0, 0}, {200, 0}, {0, 200}}, ITG_AREA}, 1);

    mouse(&d, 50, 50, false);
    assert_int_equal(d.gesture.hovered.key.owner, B);
    itg_selection_add(&d.selection, itg_node_key(A));
    mouse(&d, 50, 50, false);
    assert_true(itg_same_key(d.gesture.hovered.key, corner.key));
    free_desk(&d);
}

TEST(a_backdrop_is_empty_space_until_a_click_with_nothing_selected_takes_it) {
    desk d = new_desk();
    itg_handle sky = {itg_node_key(3), {{0, 0}, {900, 0}, {0, 900}}, ITG_AREA, ITG_BACKDROP_HANDLE};
    itg_handle_set_put(&d.set, 3, -1, &sky, 1);

    mouse(&d, 50, 50, true);
    assert_int_equal(mouse(&d, 150, 150, true), ITG_NO_GESTURE);
    mouse(&d, 150, 150, false);
    expect(&d, "A1");
    click(&d, 50, 50);
    expect(&d, "");
    click(&d, 50, 50);
    expect(&d, "C0");
    mouse(&d, 150, 200, true);
    assert_int_equal(mouse(&d, 150, 250, true), ITG_DRAG_BEGAN);
    free_desk(&d);
}

TEST(a_vertex_shared_by_edges_and_triangles_counts_once) {
    itg_selection parts = {0}, vertices = {0};
    itg_selection_add(&parts, itg_edge_key(A, 2, 1));
    itg_selection_add(&parts, itg_edge_key(A, 1, 2));
    itg_selection_add(&parts, itg_triangle_key(A, 7, 3, 2));
    itg_selection_add(&parts, itg_triangle_key(A, 2, 7, 3));
    itg_selection_add(&parts, itg_node_key(B));
    assert_int_equal(parts.count, 3);

    itg_selection_vertices(&parts, &vertices);
    expect(&(desk){.selection = vertices}, "A1 A2 A3 A7");
    itg_array_free(&parts);
    itg_array_free(&vertices);
}

/* The oracle walks the handle in small steps, so it can only miss what barely touches. */
static bool some_point_inside(const itg_handle *handle, itg_screen_box box, float slack) {
    enum { STEPS = 60 };
    const itg_vec2 *points = handle->points;
    for (int i = 0; i <= STEPS; i++) {
        for (int j = 0; j <= (handle->shape == ITG_AREA ? STEPS - i : 0); j++) {
            itg_vec2 at = itg_add2(points[0], itg_add2(itg_scale2(itg_sub2(points[1], points[0]), (float)i / STEPS),
                                                       itg_scale2(itg_sub2(points[2], points[0]), (float)j / STEPS)));
            if (at.x >= box.min.x - slack && at.x <= box.max.x + slack && at.y >= box.min.y - slack &&
                at.y <= box.max.y + slack)
                return true;
        }
    }
    return false;
}

TEST(a_box_touches_the_lines_and_areas_that_have_a_point_in_it) {
    itg_random random = {11};
    for (int i = 0; i < 1000; i++) {
        itg_vec2 points[5];
        for (int j = 0; j < 5; j++) {
            points[j].x = itg_random_range(&random, 0, 100);
            points[j].y = itg_random_range(&random, 0, 100);
        }
        itg_handle handle = {itg_node_key(A), {points[0], points[1], points[2]}, i % 2 ? ITG_LINE : ITG_AREA};
        itg_screen_box box = itg_screen_box_between(points[3], points[4]);
        require(itg_handle_touches(&handle, box) ? some_point_inside(&handle, box, 2)
                                                 : !some_point_inside(&handle, box, -0.01f));
    }
}
