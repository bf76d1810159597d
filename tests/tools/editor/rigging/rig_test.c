/* The Rig tool and the Animation panel, by mouse. The biped's feet are at the origin, and it is 10 m tall. */
#include "core/base/hash.h"
#include "integral/animation.h"
#include "sim/content/brush.h"
#include "support/biped.h"
#include "support/editor.h"
#include "tools/editor/animating/machine.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

static itg_vec2 at(const test_editor *t, float x, float y) {
    return test_pixel_at(t, x, y);
}

static int joint(const test_editor *t, const char *name) {
    int index = itg_joint_at_path(itg_editor_puppet(t->editor), name);
    require(index >= 0);
    return index;
}

static itg_id id_of(const test_editor *t, const char *name) {
    int index = joint(t, name);
    return itg_editor_puppet(t->editor)->joints.items[index].id;
}

static itg_vec3 posed(const test_editor *t, const char *name) {
    int index = joint(t, name);
    return itg_rig_puppet(t->editor)->joints.items[index].matrix.origin;
}

static void right_click(test_editor *t) {
    test_button(t, ITG_MOUSE_RIGHT, true);
    test_button(t, ITG_MOUSE_RIGHT, false);
}

static void draw_leg(test_editor *t, float x, const char *side) {
    static const char *const parts[] = {"thigh", "shin", "foot"};
    test_click(t, at(t, 0, 7.5f));
    for (int i = 0; i < 3; i++) {
        char name[32];
        itg_error error;
        snprintf(name, sizeof name, "%s %s", side, parts[i]);
        test_click(t, at(t, x + (i == 1 ? 0.2f : 0), 6 - 2.8f * (float)i));
        assert_ok(itg_rename_bone(t->editor, itg_selected_joint(t->editor), name, &error), error);
    }
    right_click(t);
}

static test_editor open_picture(void) {
    itg_error error;
    test_editor t = test_editor_open(NULL, false);
    itg_image image = test_biped();
    assert_ok(itg_image_save(&image, itg_path_join(t.folder.text, "biped.png").text, &error), error);
    itg_image_free(&image);
    test_add(t.engine, 0,
             "{'name': 'biped', 'sprite': {'image': 'biped.png', 'pixels_per_metre': 10, 'origin': [0.5, 0]}}");
    t.editor->viewport.now.view = itg_flat_view(itg_v2(0, 1), 26, t.editor->frame);
    return t;
}

static void rig(test_editor *t) {
    itg_editor_run(t->editor, "Rig");
    test_click(t, at(t, 0, 7.5f));
    itg_editor_run(t->editor, "Trace a mesh from the picture");
    itg_editor_run(t->editor, "Draw bones");
    test_click(t, at(t, 0, 7.5f));
    right_click(t);
    draw_leg(t, -0.9f, "left");
    draw_leg(t, 0.9f, "right");
    itg_editor_run(t->editor, "Pose and animate");
    itg_session_new_clip(t->editor, "walk");
    test_frame(t);
}

static test_editor open_rigged(void) {
    test_editor t = open_picture();
    rig(&t);
    return t;
}

/* In the panel, for a clip of a second. Row -1 is the ruler, 0 has all the keys, and 2 is the first track's. */
static itg_vec2 cell(float time, int row) {
    return itg_v2(200 + 842 * time, row < 0 ? 501 : 525 + 18 * (float)row);
}

/* How far the live mesh is from its rest, at most, among the vertices of one leg. */
static float leg_travel(const test_editor *t, float side) {
    itg_posed_mesh mesh = itg_pose_mesh(t->engine->world, itg_node_with_id(t->engine->world, id_of(t, "")));
    const itg_brush_mesh *rest = itg_puppet_mesh(t->editor, NULL);
    float most = 0;
    for (int i = 0; i < mesh.vertex_count; i++)
        if (rest->vertices[i].position.y < 4 && rest->vertices[i].position.x * side > 0)
            most = itg_max(most, itg_length(itg_sub(mesh.positions[i], rest->vertices[i].position)));
    return most;
}

static const itg_track *track(const test_editor *t, int index) {
    const itg_clip *clip = itg_open_clip(t->editor);
    require(clip && index < clip->track_count);
    return &clip->tracks[index];
}

TEST(pulling_a_foot_keys_its_leg_and_the_live_character_plays_it) {
    test_editor t = open_rigged();
    test_drag(&t, at(&t, -0.9f, 0.4f), at(&t, -3, 2));
    assert_vec3_near(posed(&t, "left foot"), itg_v3(-3, 2, 0), 0.02);
    assert_int_equal(itg_open_clip(t.editor)->track_count, 2);
    assert_vec3_near(test_origin(&t, id_of(&t, "left foot")), itg_v3(-0.9f, 0.4f, 0), 0.01);

    test_step(t.engine, 30);
    require(leg_travel(&t, -1) > 2);
    assert_near(leg_travel(&t, 1), 0, 0.01);
    test_editor_close(&t);
}

TEST(scrubbing_and_previews_leave_the_world_alone) {
    test_editor t = open_rigged();
    test_click(&t, cell(0.5f, -1));
    test_drag(&t, at(&t, -0.9f, 0.4f), at(&t, -3, 2));
    itg_key_field(t.editor, id_of(&t, ""), "brush.color");
    test_step(t.engine, 5);
    test_frame(&t);
    uint64_t before = test_hash(t.engine->world);

    itg_editor_session(t.editor)->onion = true;
    test_drag(&t, cell(0.1f, -1), cell(0.5f, -1));
    itg_rig_dress(t.editor);
    require(leg_travel(&t, -1) > 2);
    itg_puppet_undress(t.editor);
    require(leg_travel(&t, -1) < 1);
    assert_int_equal(test_hash(t.engine->world), before);

    itg_editor_run(t.editor, "Draw bones");
    assert_vec3_near(posed(&t, "left foot"), itg_v3(-0.9f, 0.4f, 0), 0.01);
    test_editor_close(&t);
}

TEST(a_bone_turns_with_the_mouse_in_a_mirror_too_and_escape_takes_it_back) {
    test_editor t = open_rigged();
    itg_error error;
    json_t *flipped = test_json("[-1, 1]");
    assert_ok(itg_document_set(t.engine->document, id_of(&t, ""), "scale", flipped, &error), error);
    json_decref(flipped);
    test_frame(&t);

    test_press(&t, at(&t, 0.8f, 4.6f));
    test_move(&t, at(&t, 2.3f, 5.9f));
    assert_vec3_near(posed(&t, "left foot"), itg_v3(6.5f, 6, 0), 0.05);
    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_release(&t);
    assert_int_equal(itg_open_clip(t.editor)->track_count, 0);
    test_editor_close(&t);
}

TEST(without_auto_key_a_pose_waits_to_be_keyed) {
    test_editor t = open_rigged();
    itg_editor_session(t.editor)->by_hand = true;
    test_drag(&t, at(&t, 0, 7.5f), at(&t, 0, 7));
    assert_int_equal(itg_open_clip(t.editor)->track_count, 0);
    test_click(&t, cell(0.5f, -1));
    assert_near(posed(&t, "spine 1").y, 7.5, 0.01);

    test_drag(&t, at(&t, 0, 7.5f), at(&t, 0, 7));
    itg_editor_run(t.editor, "Key the pose");
    assert_int_equal(track(&t, 0)->key_count, 2);
    assert_near(track(&t, 0)->values[4], 7, 0.01);
    test_editor_close(&t);
}

TEST(changing_bones_keeps_the_mesh_at_rest_and_the_clips_working) {
    test_editor t = open_rigged();
    itg_editor_run(t.editor, "Draw bones");
    test_drag(&t, at(&t, -0.7f, 3.2f), at(&t, -0.8f, 2.5f));
    assert_vec3_near(posed(&t, "left shin"), itg_v3(-0.8f, 2.5f, 0), 0.01);
    assert_vec3_near(posed(&t, "left foot"), itg_v3(-0.9f, 0.4f, 0), 0.01);
    assert_near(leg_travel(&t, -1), 0, 1e-3);

    itg_editor_run(t.editor, "Pose and animate");
    test_drag(&t, at(&t, -0.9f, 0.4f), at(&t, 1.5f, 2));
    itg_error error;
    json_t *name = json_string("hips");
    require(itg_pose_field(t.editor, id_of(&t, "spine 1"), "name", name)); /* as the inspector would */
    json_decref(name);
    assert_string_equal(track(&t, 1)->node, "hips/left thigh/left shin");
    assert_ok(itg_reparent_bone(t.editor, joint(&t, "left thigh"), 0, &error), error);
    assert_ok(itg_delete_bone(t.editor, joint(&t, "left shin"), &error), error);
    assert_int_equal(itg_open_clip(t.editor)->track_count, 1);
    require(!itg_reparent_bone(t.editor, joint(&t, "hips"), joint(&t, "right foot"), &error));
    require(!itg_rename_bone(t.editor, joint(&t, "hips"), "left thigh", &error));

    test_frame(&t);
    test_step(t.engine, 30);
    require(leg_travel(&t, -1) > 0.3f);
    assert_near(leg_travel(&t, 1), 0, 0.01);
    assert_int_equal(t.engine->log.problems, 0);
    test_editor_close(&t);
}

static float total_weight(const test_editor *t, const char *name) {
    itg_weight_table table = itg_read_weights(t->editor);
    float sum = 0;
    for (int i = 0; i < table.vertex_count; i++)
        sum += itg_weights_of(&table, i)[joint(t, name)];
    itg_weight_table_free(&table);
    return sum;
}

TEST(a_stroke_adds_weight_and_one_with_ctrl_takes_it_away) {
    test_editor t = open_rigged();
    itg_editor_run(t.editor, "Paint weights");
    test_click(&t, at(&t, -0.8f, 4.6f));
    float bound = total_weight(&t, "left thigh");
    test_drag(&t, at(&t, -2.5f, 8.5f), at(&t, 2.5f, 8.5f));
    require(total_weight(&t, "left thigh") > bound + 3);

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_near(total_weight(&t, "left thigh"), bound, 0);
    t.held = ITG_CTRL;
    test_drag(&t, at(&t, -1, 5.5f), at(&t, -1, 3.5f));
    require(total_weight(&t, "left thigh") < bound - 1);
    test_editor_close(&t);
}

TEST(keys_are_boxed_moved_copied_retimed_and_deleted) {
    test_editor t = open_rigged();
    test_click(&t, cell(0.2f, -1));
    test_drag(&t, at(&t, -0.9f, 0.4f), at(&t, -3, 2));
    test_drag(&t, cell(0.3f, 4), cell(0.1f, 2));
    assert_int_equal(itg_editor_session(t.editor)->picked.count, 2);
    test_drag(&t, cell(0.2f, 2), cell(0.41f, 2));
    assert_near(track(&t, 1)->times[1], 0.4, 1e-4);

    test_key(&t, ITG_CTRL, ITG_KEY_C);
    test_click(&t, cell(0.8f, -1));
    itg_editor_run(t.editor, "Paste the keys on the other side");
    assert_vec3_near(posed(&t, "right foot"), itg_v3(-1.2f, 2, 0), 0.03);
    itg_editor_run(t.editor, "Make the keys step");
    assert_int_equal(track(&t, 2)->interpolations[0], ITG_KEY_STEP);

    test_click(&t, cell(0.8f, 0));
    test_key(&t, 0, ITG_KEY_DELETE);
    assert_int_equal(itg_open_clip(t.editor)->track_count, 2);
    itg_set_clip_length(t.editor, 3, true);
    assert_near(track(&t, 0)->times[1], 1.2, 1e-4);
    test_editor_close(&t);
}

TEST(a_curve_is_shaped_by_its_keys_and_their_handles) {
    test_editor t = open_rigged();
    test_click(&t, cell(0.5f, -1));
    test_drag(&t, at(&t, -0.8f, 4.6f), at(&t, 0.5f, 6.1f));
    float angle = track(&t, 0)->values[1];
    assert_near(angle, 90, 1);

    /* The view fits the values, so the highest key is in a known place. */
    itg_vec2 peak = {cell(0.5f, 0).x, 545};
    test_click(&t, itg_v2(87, 472));
    test_click(&t, peak);
    test_drag(&t, itg_add2(peak, itg_v2(44, 0)), itg_add2(peak, itg_v2(44, -20)));
    require(track(&t, 0)->outs[1] > 50);
    assert_near(track(&t, 0)->ins[1], track(&t, 0)->outs[1], 0);
    test_drag(&t, peak, itg_add2(peak, itg_v2(0, 40)));
    require(track(&t, 0)->values[1] < angle - 20);
    test_editor_close(&t);
}

TEST(the_inspector_keys_any_field_while_posing) {
    test_editor t = open_rigged();
    test_click(&t, cell(0.5f, -1));
    json_t *red = test_json("[1, 0, 0]");
    require(itg_pose_field(t.editor, id_of(&t, ""), "brush.color", red));
    require(!itg_pose_field(t.editor, id_of(&t, ""), "position", red));
    json_decref(red);
    require(!itg_authored_field(t.editor, id_of(&t, ""), "brush", "color"));

    itg_world *world = t.engine->world;
    const itg_brush *brush = itg_get(world, itg_node_with_id(world, id_of(&t, "")), &itg_brush_type);
    itg_rig_dress(t.editor);
    assert_near(brush->color.g, 0, 0);
    itg_puppet_undress(t.editor);
    assert_near(brush->color.g, 1, 0);
    test_editor_close(&t);
}

static const char *live_state(const test_editor *t) {
    test_step(t->engine, 2);
    return itg_animator_playing(t->engine->world, itg_node_with_id(t->engine->world, id_of(t, "")), 0).name;
}

static void click_all(test_editor *t, const itg_vec2 *places, int count) {
    for (int i = 0; i < count; i++)
        test_click(t, places[i]);
}

TEST(a_machine_is_drawn_by_mouse_and_drives_the_live_character) {
    test_editor t = open_rigged();
    itg_session_new_clip(t.editor, "run");
    assert_string_equal(live_state(&t), "walk");

    /* States, Make a state machine, Parameter, A number; a transition, Condition, speed > 0.1. */
    click_all(&t, (itg_vec2[]){{148, 472}, {270, 472}, {1090, 500}, {1075, 563}}, 4);
    test_drag(&t, itg_v2(200, 600), itg_v2(298, 526));
    click_all(&t, (itg_vec2[]){{1090, 528}, {1080, 560}}, 2);
    assert_string_equal(live_state(&t), "walk");

    test_click(&t, itg_v2(600, 660));
    test_drag(&t, itg_v2(1150, 500), itg_v2(1220, 500));
    assert_string_equal(live_state(&t), "run");

    itg_rename_state(t.editor, 0, "run", "dash");
    assert_int_equal(itg_open_machine(t.editor, NULL)->layers[0].transitions.items[0].to, 1);
    itg_rename_state(t.editor, 0, "walk", NULL);
    assert_int_equal(itg_open_machine(t.editor, NULL)->layers[0].transitions.count, 0);
    test_editor_close(&t);
}

/* As an importer leaves one: no flat axes, and nothing but nodes. */
TEST(a_rig_in_3d_is_pulled_in_the_plane_of_the_view_and_mirrored) {
    test_editor t = test_editor_open(NULL, false);
    itg_id root = test_add(t.engine, 0, "{'name': 'robot', 'animator': {}}");
    for (int side = -1; side <= 1; side += 2) {
        const char *end = side < 0 ? "L" : "R";
        itg_id thigh =
            test_add(t.engine, root, "{'name': 'thigh.%s', 'position': [%d, 7], 'rotation': [0, %g, 0, 0.8]}", end,
                     2 * side, 0.6 * side);
        itg_id shin = test_add(t.engine, thigh, "{'name': 'shin.%s', 'position': [0, -3, 0.3]}", end);
        test_add(t.engine, shin, "{'name': 'foot.%s', 'position': [0, -3, -0.3]}", end);
    }
    itg_editor_refresh(t.editor);
    itg_editor_select_nodes(t.editor, &root, 1);
    itg_editor_run(t.editor, "3D view");
    t.editor->viewport.now.view = itg_flat_view(itg_v2(0, 1), 26, t.editor->frame);
    itg_viewport_orbit(&t.editor->viewport, itg_v3(0, 0, 0), 50, 0);
    itg_editor_run(t.editor, "Pose and animate");
    itg_session_new_clip(t.editor, "walk");

    itg_vec2 foot = at(&t, -2, 1), to = itg_add2(foot, itg_v2(30, -40));
    test_drag(&t, foot, to);
    itg_vec3 lifted = posed(&t, "foot.L");
    assert_near(itg_length2(itg_sub2(itg_puppet_pixel(t.editor, itg_editor_puppet(t.editor), lifted), to)), 0, 1);
    require(fabsf(lifted.z) > 0.3f);

    itg_editor_run(t.editor, "Mirror the first half into the second");
    itg_session_seek(t.editor, 0.5f);
    assert_vec3_near(posed(&t, "foot.R"), itg_v3(-lifted.x, lifted.y, lifted.z), 0.01);
    test_editor_close(&t);
}

static itg_vec2 somewhere(const test_editor *t, itg_random *random) {
    const itg_puppet *puppet = itg_rig_puppet(t->editor);
    int kind = itg_random_below(random, 5), across = itg_random_below(random, 1000),
        down = itg_random_below(random, 1000);
    if (kind < 2 && puppet->joints.count > 0)
        return itg_puppet_pixel(t->editor, puppet, puppet->joints.items[across % puppet->joints.count].matrix.origin);
    if (kind == 2)
        return cell((float)(across % 3) / 2, down % 7 - 1);
    return kind == 3 ? itg_v2((float)across * 1.27f, 465 + (float)down * 0.22f)
                     : itg_v2(500 + (float)across * 0.3f, 90 + (float)down * 0.28f);
}

static void act_at_random(test_editor *t, itg_random *random) {
    int kind = itg_random_below(random, 10);
    itg_vec2 from = somewhere(t, random), to = somewhere(t, random);
    const itg_editor_command *table = kind == 0 ? itg_rig_tool.commands : itg_animation_commands;
    int count = 0;
    while (table[count].name)
        count++;

    if (kind < 3)
        itg_editor_run(t->editor, table[itg_random_below(random, count)].name);
    else if (kind < 7)
        test_drag(t, from, to);
    else if (kind < 9)
        test_click(t, from);
    else
        test_key(t, 0, ITG_KEY_ESCAPE);
    test_step(t->engine, 1);
}

TEST(whatever_is_done_is_undone_to_the_same_bytes) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        test_editor t = open_picture();
        uint64_t before = test_saved_bytes(&t);
        itg_random random = {seed};
        rig(&t);
        for (int i = 0; i < 90; i++)
            act_at_random(&t, &random);

        itg_editor_settle(t.editor);
        uint64_t after = test_saved_bytes(&t);
        int steps = 0;
        while (itg_document_undo(t.engine->document))
            steps++;
        require(itg_document_redo(t.engine->document)); /* the picture */
        assert_int_equal(test_saved_bytes(&t), before);
        require(steps > 20);

        while (itg_document_redo(t.engine->document))
            continue;
        assert_int_equal(test_saved_bytes(&t), after);
        test_editor_close(&t);
    }
}
