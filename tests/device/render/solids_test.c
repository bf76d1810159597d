/* What models look like. Most pictures are 96 pixels square, from 10 metres up +Z, and span 20 metres at z = 0. */
#include "support/solid_studio.h"

#include "sim/content/fade.h"
#include "sim/content/layer.h"

#define RED "'color': [1, 0, 0]"
#define GREEN "'color': [0, 1, 0]"

TEST(the_nearer_surface_shows_whatever_the_order) {
    studio s = solid_studio();
    spawn(&s, "{'rotation': [0, 0.3827, 0, 0.9239], 'model': {'size': [8, 4, 0.01], " RED "}}");
    spawn(&s, "{'model': {'size': [8, 4, 0.01], " GREEN "}}");
    spawn(&s, "{'position': [0, 0, -4], 'sprite': {'size': [6, 16], 'tint': [0, 0, 1]}}");
    shoot(&s);

    assert_int_equal(letter_of(&s, -1, 0, 0), 'R');
    assert_int_equal(letter_of(&s, 1, 0, 0), 'G');
    assert_int_equal(letter_of(&s, 0, 4, 0), 'B');
    studio_close(&s);
}

TEST(every_shape_is_closed_faces_outwards_and_fills_its_size) {
    static const char *const shapes[] = {"box", "sphere", "cylinder", "capsule", "cone", "ramp", "stairs"};
    static const double volumes[] = {24, 4 * ITG_PI, 6 * ITG_PI, 5 * ITG_PI, 2 * ITG_PI, 12, 13.5};
    itg_engine *engine = test_engine(NULL);
    for (int i = 0; i < ITG_COUNT(shapes); i++) {
        itg_node node = test_spawn(engine, ITG_NO_NODE, "{'model': {'shape': '%s', 'size': [2, 4, 3]}}", shapes[i]);
        const itg_model_mesh *mesh = itg_model_mesh_of(engine->world, node);
        assert_near(itg_length(itg_sub(mesh->bounds.max, itg_v3(1, 2, 1.5f))), 0, 1e-5);
        assert_near(itg_length(itg_add(mesh->bounds.min, itg_v3(1, 2, 1.5f))), 0, 1e-5);

        double volume = 0;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            itg_vec3 a = mesh->positions[at[0]];
            itg_vec3 normal = itg_cross(itg_sub(mesh->positions[at[1]], a), itg_sub(mesh->positions[at[2]], a));
            assert_true(itg_dot(itg_normalize(normal), mesh->normals[at[0]]) > 0.9f);
            volume += itg_dot(itg_add(a, itg_v3(3, 5, 7)), normal) / 6;
        }
        assert_near(volume, volumes[i], volumes[i] * 0.02);
    }
    itg_engine_close(engine);
}

TEST(translucent_things_blend_from_back_to_front_from_either_side) {
    studio s = solid_studio();
    spawn(&s, "{'position': [0, 0, 1], 'model': {'size': [4, 4, 0.1], 'color': [1, 0, 0, 0.5]}}");
    spawn(&s, "{'position': [0, 0, -1], 'model': {'size': [4, 4, 0.1], 'color': [0, 0, 1, 0.5]}}");
    spawn(&s, "{'sprite': {'size': 4, 'tint': [0, 1, 0, 0.5]}}");
    shoot(&s);
    assert_pixel(&s, SIDE / 2, SIDE / 2, 146, 73, 36, 223);

    look_from(&s, itg_v3(0, 0, -10), itg_quat_from_axis(itg_v3(0, 1, 0), 180));
    shoot(&s);
    assert_pixel(&s, SIDE / 2, SIDE / 2, 36, 73, 146, 223);
    studio_close(&s);
}

/* The second picture of each is of a loose model, and the first of a settled one. */
TEST(normals_are_right_under_uneven_and_negative_scale) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        studio s = solid_studio();
        spawn(&s, "{'light': {'kind': 'directional', 'direction': [0, 0, -1], 'intensity': 0.5, 'shadows': false}}");
        itg_node ramp =
            spawn(&s, "{'scale': [%d, 6, 8], 'model': {'shape': 'ramp', 'roughness': 1}}", mirrored ? -8 : 8);
        for (int i = 0; i < 2; i++) {
            shoot(&s);
            assert_near(seen(&s, 0, 0, 0), 0.5 * 0.6, 0.015);
            itg_set_position(s.engine->world, ramp, itg_v3(0.1f, 0, 0));
        }
        studio_close(&s);
    }
}

TEST(a_texture_stands_upright_and_its_holes_show_through) {
    studio s = solid_studio();
    provide_image(s.engine, "art.png", "RG/B.");
    spawn(&s, "{'position': [0, 0, -4], 'model': {'size': 8, 'texture': 'art.png', 'texture_scale': 8}}");
    shoot(&s);
    assert_int_equal(letter_of(&s, -2, 2, 0), 'R');
    assert_int_equal(letter_of(&s, 2, 2, 0), 'G');
    assert_int_equal(letter_of(&s, -2, -2, 0), 'B');
    assert_int_equal(letter_of(&s, 2, -2, 0), '.');
    studio_close(&s);
}

static void provide_square(studio *s, itg_model_material material) {
    static const itg_vec3 corners[] = {{-4, -4, 0}, {4, -4, 0}, {4, 4, 0}, {-4, 4, 0}};
    static const itg_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const itg_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint8_t colors[4][4] = {
        {255, 255, 0, 255}, {255, 255, 0, 255}, {255, 255, 0, 255}, {255, 255, 0, 255}};
    itg_model_mesh mesh = {"square",
                           4,
                           6,
                           1,
                           0,
                           corners,
                           normals,
                           (uint32_t[]){0, 1, 2, 0, 2, 3},
                           &(itg_model_part){0, 6, 0},
                           .uvs = {uvs},
                           .colors = colors};
    material.name = "only";
    itg_model model = {&mesh, &material, .mesh_count = 1, .material_count = 1};

    itg_buffer data = {0}, text = {0};
    itg_model_write_data(&model, &data);
    itg_model_write(&model, "square.bin", &data, &text);
    itg_library_provide(s->engine->library, "square.bin", data.items, (size_t)data.count);
    itg_library_provide(s->engine->library, "square.model.json", text.items, (size_t)text.count);
    itg_array_free(&data);
    itg_array_free(&text);
}

static itg_model_material with_map(studio *s, itg_material_map_kind kind, int red, int green, int blue) {
    itg_buffer png = {0};
    itg_image_encode(&(itg_image){1, 1, (uint8_t[]){(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255}}, &png);
    itg_library_provide(s->engine->library, "map.png", png.items, (size_t)png.count);
    itg_array_free(&png);

    itg_model_material material = itg_model_material_default();
    material.maps[kind].image = "map.png";
    return material;
}

static float seen_with(studio *s, itg_model_material material) {
    provide_square(s, material);
    shoot(s);
    return seen(s, 0, 0, 0);
}

TEST(each_map_of_a_file_counts_and_a_new_version_shows_at_once) {
    studio s = solid_studio();
    spawn(&s, "{'model': {'file': 'square.model.json'}}");
    itg_node sun = spawn(&s, "{'light': {'kind': 'directional', 'direction': [0, -0.8, -0.6], 'intensity': 0.5}}");
    assert_near(seen_with(&s, itg_model_material_default()), 0.3, 0.015);
    assert_true(pixel_of(&s, 0, 0, 0)[2] < 20);

    assert_near(seen_with(&s, with_map(&s, ITG_MAP_COLOR, 0, 188, 0)), 0.15, 0.015);
    assert_near(seen_with(&s, with_map(&s, ITG_MAP_NORMAL, 128, 230, 204)), 0.5, 0.025);
    assert_near(seen_with(&s, with_map(&s, ITG_MAP_NORMAL, 128, 25, 204)), 0, 0.015);
    itg_model_material metal = with_map(&s, ITG_MAP_METALLIC_ROUGHNESS, 0, 40, 255);
    metal.metallic = 1;
    assert_near(seen_with(&s, metal), 0, 0.015);

    itg_destroy(s.engine->world, sun);
    spawn(&s, "{'environment': {'ambient': [0.7354, 0.7354, 0.7354], 'sky_light': 0}}");
    assert_near(seen_with(&s, with_map(&s, ITG_MAP_OCCLUSION, 128, 0, 0)), 0.25, 0.015);
    itg_model_material glowing = with_map(&s, ITG_MAP_EMISSIVE, 0, 188, 0);
    glowing.emissive = ITG_WHITE;
    glowing.emissive_strength = 0.4f;
    assert_near(seen_with(&s, glowing), 0.7, 0.02);

    itg_model_material unlit = with_map(&s, ITG_MAP_COLOR, 0, 188, 0);
    unlit.unlit = true;
    assert_near(seen_with(&s, unlit), 0.5, 0.015);
    studio_close(&s);
}

TEST(a_model_that_cannot_be_read_is_a_chequered_box_and_a_problem) {
    studio s = solid_studio();
    spawn(&s, "{'scale': 8, 'model': {'file': 'square.model.json', 'mesh': 'sqare'}}");
    for (int i = 0; i < 2; i++) {
        shoot(&s);
        assert_true(count_of_letter(&s, 'M') > 500);
        provide_square(&s, itg_model_material_default());
    }
    assert_int_equal(s.engine->log.entries.count, 2);
    studio_close(&s);
}

TEST(a_brush_is_a_prism) {
    studio s = solid_studio();
    spawn(&s, "{'brush': {'points': [[0, -2], [1, -2], [1, 2], [0, 2]], 'depth': 8, " RED "}}");
    look_from(&s, itg_v3(11, 0, 0), itg_quat_from_axis(itg_v3(0, 1, 0), 90));
    shoot(&s);
    assert_rect_near(drawn_area(&s), 1, 28.8f, 38.4f, 38.4f, 19.2f);
    studio_close(&s);
}

TEST(an_overlay_may_be_hidden_by_solids_or_lie_on_top) {
    static const char expected[] = {[ITG_DEPTH_DEFAULT] = 'G', [ITG_DEPTH_TESTED] = 'R', [ITG_DEPTH_ON_TOP] = 'G'};
    studio s = solid_studio();
    spawn(&s, "{'model': {'size': 4, " RED "}}");
    for (int rule = 0; rule < ITG_COUNT(expected); rule++) {
        s.multisampling = rule == ITG_DEPTH_TESTED ? 4 : 1;
        itg_canvas *canvas = studio_begin(&s, SIDE, SIDE);
        itg_draw_world(canvas, s.engine->world, (itg_draw_options){.alpha = 1});
        itg_canvas_begin_pass(canvas, (itg_pass){*itg_canvas_view(canvas)});
        itg_canvas_pen(canvas)->depth = (itg_depth_rule)rule;
        itg_draw_line(canvas, itg_v3(-8, 0, 0), itg_v3(8, 0, 0), 6, (itg_color){0, 1, 0, 1});
        studio_develop(&s);
        assert_int_equal(letter_of(&s, 0, 0, 0), expected[rule]);
        assert_int_equal(letter_of(&s, 6, 0, 0), 'G');
    }
    studio_close(&s);
}

TEST(in_a_flat_view_a_model_sorts_among_sprites_and_throws_a_flat_shadow) {
    studio s = studio_open(NULL);
    spawn(&s, "{'name': 'camera', 'camera': {'height': 20}}");
    spawn(&s, "{'position': [0, 1, 0.1], 'sprite': {'size': 1, 'tint': [0, 1, 0]}}");
    spawn(&s, "{'model': {'shape': 'sphere', 'size': 4, " RED "}}");
    spawn(&s, "{'position': [0, 0, -0.1], 'sprite': {'size': 20}}");
    shoot(&s);
    assert_int_equal(letter_of(&s, 0, 1, 0), 'G');
    assert_int_equal(letter_of(&s, 0, -1, 0), 'R');

    spawn(&s, "{'position': [-6, 0, 0], 'light': {'radius': 40}}");
    shoot(&s);
    assert_near(seen(&s, 6, 3.5f, 0), 0, 0.01);
    assert_near(seen(&s, 6, 5.5f, 0), 0.45, 0.03);
    assert_true(pixel_of(&s, -1.5f, 0, 0)[0] > pixel_of(&s, 1.5f, 0, 0)[0] + 100);
    studio_close(&s);
}

/* ---- Many ---- */

/* Ten by ten, two metres apart. Returns the one at (1, 1). */
static itg_node spawn_crowd(studio *s, itg_node parent, const char *shape, float z) {
    itg_node chosen = ITG_NO_NODE;
    for (int i = 0; i < 100; i++) {
        itg_node node = test_spawn(s->engine, parent, "{'position': [%d, %d, %g], 'model': {'shape': '%s', " RED "}}",
                                   i % 10 * 2 - 9, i / 10 * 2 - 9, z, shape);
        chosen = i == 55 ? node : chosen;
    }
    return chosen;
}

TEST(one_of_a_crowd_is_hidden_or_moved_without_sending_the_rest) {
    for (int instanced = 0; instanced < 2; instanced++) {
        studio s = solid_studio();
        itg_world *world = s.engine->world;
        itg_node one = spawn_crowd(&s, ITG_NO_NODE, instanced ? "sphere" : "box", 0);
        shoot(&s);
        assert_in_range(statistics(&s).draw_calls, 2, 10);
        shoot(&s);
        assert_int_equal(statistics(&s).solid_bytes, 0);
        int before = count_of_letter(&s, 'R');

        itg_set_enabled(world, one, false);
        shoot(&s);
        assert_int_equal(letter_of(&s, 1, 1, 0), '.');
        assert_in_range(before - count_of_letter(&s, 'R'), 10, 40);
        assert_in_range(statistics(&s).solid_bytes, 1, 144);

        itg_set_enabled(world, one, true);
        itg_set_position(world, one, itg_v3(2, 2, 0));
        for (int frame = 0; frame < 70; frame++) {
            shoot(&s);
            assert_int_equal(letter_of(&s, 2, 2, 0), 'R');
            assert_int_equal(letter_of(&s, 1, 1, 0), '.');
        }
        studio_close(&s);
    }
}

TEST(what_is_out_of_view_is_not_drawn_and_what_moves_is_instanced) {
    studio s = solid_studio();
    itg_node crowd = spawn(&s, "{}");
    spawn_crowd(&s, crowd, "box", 0);
    spawn_crowd(&s, ITG_NO_NODE, "box", 100);
    spawn_crowd(&s, ITG_NO_NODE, "sphere", -2000);
    shoot(&s);
    assert_int_equal(statistics(&s).triangles, 100 * 12 + 2);

    itg_set_position(s.engine->world, crowd, itg_v3(15, 0, 0));
    shoot(&s);
    assert_in_range(statistics(&s).triangles, 30 * 12, 31 * 12);
    assert_in_range(statistics(&s).draw_calls, 2, 4);
    studio_close(&s);
}

TEST(settled_models_follow_layers_fades_deaths_and_rewinds) {
    studio s = solid_studio();
    itg_world *world = s.engine->world;
    itg_node group = spawn(&s, "{'layer': {}}"), one = spawn_crowd(&s, group, "box", 0);
    test_step(s.engine, 1);
    shoot(&s);
    int all = count_of_letter(&s, 'R');

    itg_set_opacity(world, group, 0);
    shoot(&s);
    assert_int_equal(count_of_letter(&s, '.'), SIDE * SIDE);
    itg_detach(world, group, &itg_fade_type);
    test_step(s.engine, 2);
    shoot(&s);
    assert_int_equal(count_of_letter(&s, 'R'), all);

    itg_destroy(world, one);
    ((itg_layer *)itg_get(world, group, &itg_layer_type))->tint = (itg_color){0, 0, 0, 1};
    itg_mark_changed(world, group, &itg_layer_type);
    test_step(s.engine, 1);
    shoot(&s);
    assert_int_equal(letter_of(&s, 1, 1, 0), '.');
    assert_int_equal(letter_of(&s, 3, 1, 0), 'K');

    assert_true(itg_game_seek(s.engine->game, 2, NULL));
    shoot(&s);
    assert_int_equal(count_of_letter(&s, 'R'), all);
    studio_close(&s);
}
