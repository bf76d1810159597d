#include "support/editor.h"
#include "tools/editor/selecting.h"
#include "tools/editor/shell.h"

#define AT(x, y) test_pixel_at(&t, x, y)
#define assert_at(point, x, y) assert_vec3_near(point, itg_v3(x, y, 0), 1e-3)

static void touch(test_editor *t, int finger, itg_vec2 at, bool down) {
    test_send(t, (itg_device_event){ITG_FINGER_EVENT, .finger = finger, .position = at, .down = down});
    test_frame(t);
}

static void slide(test_editor *t, int finger, itg_vec2 to) {
    test_send(t, (itg_device_event){ITG_FINGER_MOVED, .finger = finger, .position = to, .down = true});
    test_frame(t);
}

static void drag(test_editor *t, itg_vec2 from, itg_vec2 to) {
    touch(t, 1, from, true);
    slide(t, 1, to);
    touch(t, 1, to, false);
}

TEST(a_finger_grabs_a_corner_from_further_off_than_the_mouse_does) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 1);
    test_drag(&t, AT(4.3f, 1.3f), AT(4.3f, 3.3f));
    assert_at(test_vertex(&t, ledge, 3), 4, 1);

    drag(&t, AT(4.3f, 1.3f), AT(4.3f, 3.3f));
    assert_at(test_vertex(&t, ledge, 3), 4, 3);
    test_editor_close(&t);
}

TEST(a_tap_that_trembles_selects_and_moves_nothing) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 6, 4);
    drag(&t, AT(3, 2), AT(3.15f, 2.1f));
    assert_true(itg_editor_has_node(t.editor, ledge));
    assert_at(test_origin(&t, ledge), 0, 0);
    test_editor_close(&t);
}

TEST(what_is_under_two_fingers_stays_under_them) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 1);
    itg_vec2 ends[] = {{500, 300}, {900, 200}};
    touch(&t, 7, AT(0, 0), true);
    touch(&t, 3, AT(4, 1), true);
    slide(&t, 7, ends[0]);
    slide(&t, 3, ends[1]);
    touch(&t, 7, ends[0], false);
    slide(&t, 3, itg_v2(700, 500));
    touch(&t, 3, itg_v2(700, 500), false);

    assert_near(itg_length2(itg_sub2(AT(0, 0), ends[0])), 0, 0.5);
    assert_near(itg_length2(itg_sub2(AT(4, 1), ends[1])), 0, 0.5);
    assert_at(test_vertex(&t, ledge, 3), 4, 1);
    assert_int_equal(t.editor->selection.count, 0);
    test_editor_close(&t);
}

TEST(a_second_finger_takes_back_a_drag) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 1);
    touch(&t, 1, AT(4, 1), true);
    slide(&t, 1, AT(4, 3));
    assert_at(test_vertex(&t, ledge, 3), 4, 3);

    touch(&t, 2, AT(-3, 0), true);
    assert_at(test_vertex(&t, ledge, 3), 4, 1);
    assert_false(t.editor->pointer.down);
    test_editor_close(&t);
}

TEST(a_finger_held_still_opens_the_menu) {
    test_editor t = test_editor_open(NULL, false);
    touch(&t, 1, AT(2, 2), true);
    assert_false(t.editor->spot_held);
    for (int i = 0; i < 6; i++)
        itg_standard_editor.update(itg_app_editor(t.app), 0.1);
    touch(&t, 1, AT(2, 2), false);
    assert_true(t.editor->spot_held);
    test_editor_close(&t);
}

TEST(a_finger_on_the_axes_orbits_a_3d_view) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_F3);
    itg_rect room = t.editor->room;
    itg_vec2 axes = {room.x + room.width - 44, room.y + room.height - 44};
    itg_quat before = t.editor->viewport.now.view.rotation;
    drag(&t, axes, itg_v2(axes.x - 100, axes.y));
    assert_true(fabsf(t.editor->viewport.now.view.rotation.y - before.y) > 0.3f);
    test_editor_close(&t);
}
