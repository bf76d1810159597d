/* What light looks like. Most pictures are 128 pixels square and 16 metres across, about the origin. */
#include "support/studio.h"

#include "core/draw/lighting.h"
#include "integral/light.h"

enum { SIDE = 128, ZOOM = 8 };

#define SQUARE "'points': [[-1, -1], [1, -1], [1, 1], [-1, 1]]"
#define WALL "'points': [[-99, -99], [99, -99], [99, 99], [-99, 99]]"
#define spawn(s, ...) test_spawn((s)->engine, ITG_NO_NODE, __VA_ARGS__)
#define component(s, node, name) ((itg_##name *)itg_get((s)->engine->world, node, &itg_##name##_type))

/* A camera, and a white wall at `z`. */
static studio stage_with_wall(float z) {
    studio s = studio_open(NULL);
    spawn(&s, "{'name': 'camera', 'camera': {'height': 16}}");
    spawn(&s, "{'name': 'wall', 'position': [0, 0, %g], 'brush': {" WALL "}}", z);
    return s;
}

static itg_node named(const studio *s, const char *name) {
    return itg_find(s->engine->world, ITG_NO_NODE, name);
}

static void shoot(studio *s) {
    studio_shoot(s, SIDE, SIDE);
}

static const uint8_t *pixel_at(const studio *s, float x, float y) {
    return itg_image_at(&s->picture, (int)floorf(SIDE / 2.0f + x * ZOOM), (int)floorf(SIDE / 2.0f - y * ZOOM));
}

static itg_vec3 seen_at(const studio *s, float x, float y) {
    const uint8_t *pixel = pixel_at(s, x, y);
    return itg_linear_color((itg_color){pixel[0] / 255.0f, pixel[1] / 255.0f, pixel[2] / 255.0f, 1});
}

static float seen(const studio *s, float x, float y) {
    return seen_at(s, x, y).y;
}

/* The x of the first pixel along a row, from `x` on, that is on the other side of a brightness. */
static float crossing(const studio *s, float x, float y, float brightness) {
    bool dark = seen(s, x, y) < brightness;
    while (x < 7.9f && (seen(s, x, y) < brightness) == dark)
        x += 1.0f / ZOOM;
    return x;
}

TEST(white_ambient_light_leaves_colours_as_they_are) {
    studio s = stage_with_wall(0);
    spawn(&s, "{'environment': {'ambient': [1, 1, 1]}}");
    for (int i = 0; i < 14; i++)
        spawn(&s, "{'position': [%d, 0, 1], 'sprite': {'tint': [%g, 0.2, 0.03]}}", i - 7, i * 15 / 255.0);
    shoot(&s);

    for (int i = 0; i < 14; i++)
        assert_pixel(&s, ZOOM * (i + 1), SIDE / 2, i * 15, 51, 8, 255);
    studio_close(&s);
}

TEST(a_lamp_falls_to_nothing_at_its_radius_and_is_gone_when_disabled) {
    studio s = stage_with_wall(0);
    itg_node lamp = spawn(&s, "{'light': {'radius': 6}}");
    shoot(&s);

    for (int x = 0; x < 6; x++)
        assert_true(seen(&s, x, 0) > seen(&s, x + 1, 0));
    assert_near(seen(&s, 3, 0), 0.24, 0.01);
    assert_int_equal(pixel_at(&s, 6, 0)[1], 0);

    itg_set_enabled(s.engine->world, lamp, false);
    shoot(&s);
    assert_int_equal(count_of_letter(&s, 'W'), SIDE * SIDE);
    studio_close(&s);
}

TEST(a_shadow_crosses_layers_at_its_true_size_and_follows_its_caster) {
    studio s = stage_with_wall(-4);
    spawn(&s, "{'position': [0, 0, 4], 'light': {'radius': 40}}");
    itg_node square = spawn(&s, "{'brush': {" SQUARE "}}");
    shoot(&s);
    assert_near(crossing(&s, -6, 1.5f, 0.3f), -2, 0.13);
    assert_near(crossing(&s, 0, 1.5f, 0.3f), 2, 0.13);
    assert_true(seen(&s, 0, 0) > 0.7f && seen(&s, 0, 2.3f) > 0.5f);

    itg_set_position(s.engine->world, square, itg_v3(2, 0, 0));
    shoot(&s);
    assert_near(crossing(&s, -6, 1.5f, 0.3f), 2, 0.13);
    assert_near(crossing(&s, 4, 1.5f, 0.3f), 6, 0.13);
    studio_close(&s);
}

TEST(the_ambient_share_ignores_shadows) {
    studio s = stage_with_wall(-4);
    itg_node lamp = spawn(&s, "{'position': [0, 0, 4], 'light': {'radius': 30, 'ambient': 0.25}}");
    spawn(&s, "{'brush': {" SQUARE "}}");
    shoot(&s);
    float shadowed = seen(&s, 1.5f, 0);

    component(&s, lamp, light)->shadows = false;
    shoot(&s);
    assert_near(shadowed / seen(&s, 1.5f, 0), 0.25, 0.01);
    studio_close(&s);
}

static float penumbra_width(const studio *s, float y) {
    return crossing(s, 0, y, 0.5f) - crossing(s, 0, y, 0.05f);
}

TEST(a_lamp_level_with_a_caster_throws_a_shadow_that_softens_outwards) {
    studio s = stage_with_wall(-1);
    spawn(&s, "{'position': [0, 6, 0], 'light': {'radius': 1000, 'intensity': 0.6, 'softness': 0.8}}");
    spawn(&s, "{'position': [0, 1, 0], 'brush': {" SQUARE "}}");
    shoot(&s);

    assert_true(seen(&s, 0, 4) > 0.55f && seen(&s, 0, 1) > 0.55f);
    assert_true(seen(&s, 0, -0.5f) == 0 && seen(&s, 0, -7) == 0);
    assert_near(crossing(&s, 0, -6, 0.3f), 3, 0.25);
    assert_true(penumbra_width(&s, -7) > 2 * penumbra_width(&s, -0.5f));
    studio_close(&s);
}

/* The picture blurs the rims of shadows by a pixel or two more than the World does. */
static bool is_brightness_near(const studio *s, itg_vec3 point, float drawn) {
    float least = INFINITY, most = 0;
    for (int i = 0; i <= 16 && !(least - 0.02f <= drawn && drawn <= most + 0.02f); i++) {
        itg_vec2 out = itg_scale2(itg_direction(45 * i), ceilf(i / 8.0f) / ZOOM);
        float brightness = itg_brightness(s->engine->world, itg_add(point, itg_v3(out.x, out.y, 0)));
        least = itg_min(least, brightness);
        most = itg_max(most, brightness);
    }
    return least - 0.02f <= drawn && drawn <= most + 0.02f;
}

TEST(the_picture_agrees_with_the_brightness_that_the_world_gives) {
    studio s = stage_with_wall(-2);
    provide_image(s.engine, "tiles.png", "W");
    provide_text(s.engine, "t.tileset.json",
                 "{'format': 1, 'image': 'tiles.png', 'tile_size': 1, 'columns': 1, 'count': 1}");
    spawn(&s, "{'environment': {'ambient': [0.2, 0.2, 0.2]}}");
    spawn(&s, "{'position': [-3, 2, 0], 'light': {'radius': 14, 'intensity': 0.4, 'softness': 0.4, 'ambient': 0.1}}");
    spawn(&s,
          "{'position': [4, 5, 3], 'light': {'kind': 'spot', 'direction': [-1, -2, -2], 'cone': 90, 'radius': 20}}");
    spawn(&s, "{'light': {'kind': 'directional', 'direction': [1, -3, 0], 'intensity': 0.15}}");
    spawn(&s, "{'position': [-5, -5, 0], 'light_volume': {'color': [0.3, 0.3, 0.3], 'fade': 2}}");
    spawn(&s, "{'position': [-5, 0, 0], 'scale': [-1, 1, 1], 'shadow_caster': {'points': [[0, 0], [2, 0], [1, 1]]}}");
    spawn(&s, "{'position': [2, 3, 0], 'shadow_caster': {}, 'capsule_collider': {}}");
    spawn(&s, "{'tilemap': {'tilesets': ['t.tileset.json'], 'solid': true, 'visible': false,"
              "'tiles': {'rows': [[-2, -1, '0 0 0 . 0'], [-2, -2, '. 0 0 0 0']]}}}");
    shoot(&s);

    for (int row = 1; row < SIDE; row += 4) {
        for (int column = 1; column < SIDE; column += 4) {
            itg_vec3 point = {(column + 0.5f) / ZOOM - 8, (row + 0.5f) / ZOOM - 8, -2};
            if (!is_brightness_near(&s, point, seen(&s, point.x, point.y)))
                fail_msg("(%g, %g) is drawn at %g", point.x, point.y, seen(&s, point.x, point.y));
        }
    }
    studio_close(&s);
}

TEST(a_spot_lights_its_cone_and_turns_with_its_node) {
    studio s = stage_with_wall(0);
    itg_node spot = spawn(&s, "{'light': {'kind': 'spot'}}");
    shoot(&s);
    assert_true(seen(&s, 0, -4) > 0.3f && seen(&s, 3, -4) == 0 && seen(&s, 4, 0) == 0);

    itg_set_rotation(s.engine->world, spot, itg_quat_from_axis(itg_v3(0, 0, 1), 90));
    shoot(&s);
    assert_true(seen(&s, 4, 0) > 0.3f && seen(&s, 0, -4) == 0);
    studio_close(&s);
}

TEST(a_slanting_sun_drops_a_shadow_of_the_same_size) {
    studio s = stage_with_wall(-4);
    spawn(&s, "{'light': {'kind': 'directional', 'direction': [1, 0, -1], 'intensity': 0.6}}");
    spawn(&s, "{'brush': {" SQUARE "}}");
    shoot(&s);
    assert_near(crossing(&s, 2, 0, 0.3f), 3, 0.13);
    assert_near(crossing(&s, 4, 0, 0.3f), 5, 0.13);
    studio_close(&s);
}

TEST(a_lamp_lights_the_middle_of_a_parallax_layer_wherever_the_camera_is) {
    studio s = studio_open(NULL);
    itg_node layer = spawn(&s, "{'position': [0, 0, -1], 'layer': {'parallax': 0.5}}");
    test_spawn(s.engine, layer, "{'brush': {" WALL "}}");
    itg_node camera = spawn(&s, "{'camera': {'height': 16}, 'light': {'radius': 4}}");

    for (int i = 0; i < 2; i++) {
        itg_set_position(s.engine->world, camera, itg_v3(25.0f * i, 0, 0));
        shoot(&s);
        assert_near(crossing(&s, -7, 0, 0.2f) + crossing(&s, 0, 0, 0.2f), 0, 0.13);
        assert_true(seen(&s, 0, 0) > 0.5f);
    }
    studio_close(&s);
}

TEST(a_normal_map_brightens_what_faces_the_lamp_even_when_flipped) {
    studio s = stage_with_wall(-9);
    provide_image(s.engine, "art.png", "WW/WW");
    provide_image(s.engine, "normals.png", "CW/BM");
    itg_node lamp = spawn(&s, "{'position': [30, 0, 1], 'light': {'radius': 60}}");
    itg_node art = spawn(&s, "{'sprite': {'image': 'art.png', 'size': 4}, 'surface': {'normal_map': 'normals.png'}}");
    shoot(&s);
    assert_true(seen(&s, 1, 1) > 4 * seen(&s, -1, 1));

    itg_set_scale(s.engine->world, art, itg_v3(-1, 1, 1));
    shoot(&s);
    assert_true(seen(&s, 1, 1) > 4 * seen(&s, -1, 1));

    itg_set_position(s.engine->world, lamp, itg_v3(0, 30, 1));
    shoot(&s);
    assert_true(seen(&s, 1, 1) > 4 * seen(&s, 1, -1));
    studio_close(&s);
}

TEST(emissive_and_unlit_things_show_in_the_dark_and_only_the_very_bright_bloom) {
    studio s = stage_with_wall(-1);
    spawn(&s, "{'environment': {'ambient': [0, 0, 0]}}");
    spawn(&s, "{'position': [-5, 5, 0], 'brush': {" SQUARE "}, 'surface': {'emissive': [0.6, 0, 0]}}");
    itg_node sky = spawn(&s, "{'position': [5, 5, 0], 'surface': {'lit': false}}");
    test_spawn(s.engine, sky, "{'brush': {" SQUARE ", 'color': [0, 0.6, 0]}}");
    shoot(&s);
    assert_pixel(&s, 24, 24, 153, 0, 0, 255);
    assert_pixel(&s, 104, 24, 0, 153, 0, 255);
    assert_int_equal(count_of_letter(&s, 'K'), SIDE * SIDE - 2 * 16 * 16);

    spawn(&s, "{'brush': {" SQUARE "}, 'surface': {'emissive': [0, 0, 1], 'glow': 8}}");
    shoot(&s);
    assert_true(seen_at(&s, 1.3f, 0).z > 0.05f && seen_at(&s, 1.3f, 0).z > 2 * seen_at(&s, 3, 0).z);
    studio_close(&s);
}

TEST(tone_mapping_keeps_brighter_brighter_and_keeps_the_hue) {
    studio s = stage_with_wall(0);
    itg_node sun = spawn(&s, "{'light': {'kind': 'directional', 'color': [1, 0.6, 0.2]}}");
    float before = 0;
    for (int i = 0; i < 6; i++) {
        component(&s, sun, light)->intensity = (float)(1 << i) / 4;
        shoot(&s);
        itg_vec3 color = seen_at(&s, 0, 0);
        assert_true(itg_luminance(color) > before);
        assert_near((color.y - color.z) / (color.x - color.z), 0.295, 0.02);
        before = itg_luminance(color);
    }
    studio_close(&s);
}

TEST(coming_in_is_dark_and_tinted_at_first_and_going_out_is_washed_out) {
    studio s = studio_open(NULL);
    spawn(&s, "{'brush': {" WALL ", 'color': [0.6, 0.6, 0.6]}}");
    itg_node place = spawn(&s, "{'environment': {'ambient': [1, 1, 1], 'auto_exposure': true}}");
    test_step(s.engine, 1);
    shoot(&s);
    float outdoors = seen(&s, 0, 0);

    component(&s, place, environment)->ambient = (itg_color){0.3f, 0.3f, 0.3f, 1};
    test_step(s.engine, 1);
    shoot(&s);
    itg_vec3 entering = seen_at(&s, 0, 0);
    test_step(s.engine, 400);
    shoot(&s);
    itg_vec3 indoors = seen_at(&s, 0, 0);
    assert_true(entering.y < indoors.y / 3 && indoors.y < outdoors);
    assert_true(entering.z > 1.5f * entering.x && indoors.z < 1.05f * indoors.x);

    component(&s, place, environment)->ambient = ITG_WHITE;
    test_step(s.engine, 1);
    shoot(&s);
    assert_true(seen(&s, 0, 0) > 3 * outdoors);
    studio_close(&s);
}

TEST(fog_thickens_with_depth_and_thins_with_height) {
    studio s = stage_with_wall(-10);
    spawn(&s, "{'position': [4, -4, -5], 'brush': {" SQUARE "}}");
    spawn(&s, "{'position': [-4, -4, 0], 'brush': {" SQUARE "}}");
    spawn(&s, "{'environment': {'ambient': [0, 0, 0], 'fog_density': 0.1, 'fog_color': [1, 1, 1], 'fog_fade': 4}}");
    shoot(&s);

    assert_near(seen(&s, -4, -4), 0, 0.001);
    assert_near(seen(&s, 4, -4), 1 - exp(-0.5), 0.01);
    assert_near(seen(&s, 0, -4), 1 - exp(-1), 0.01);
    assert_near(seen(&s, 0, 4), 1 - exp(-exp(-1)), 0.01);
    studio_close(&s);
}

TEST(light_makes_shafts_in_fog_behind_the_ground) {
    studio s = stage_with_wall(-50);
    spawn(&s, "{'position': [0, 5, 0], 'light': {'radius': 30}}");
    spawn(&s, "{'brush': {" SQUARE ", 'color': [0, 0, 0]}}");
    itg_node air = spawn(&s, "{'environment': {'ambient': [0, 0, 0], 'fog_density': 0.2, 'fog_color': [0, 0, 0]}}");
    shoot(&s);
    assert_true(seen(&s, 4, -4) > 0.1f && seen(&s, 0, -4) == 0 && seen(&s, 0, 0) == 0);

    component(&s, air, environment)->fog_density = 0;
    shoot(&s);
    assert_true(seen(&s, 4, -4) == 0);
    studio_close(&s);
}

TEST(text_and_the_screen_are_not_lit) {
    studio s = stage_with_wall(0);
    spawn(&s, "{'environment': {'ambient': [0, 0, 0]}}");
    itg_node words = spawn(&s, "{'text': {'text': 'H', 'size': 6}}");
    shoot(&s);
    assert_true(count_of_letter(&s, 'W') > 100);

    itg_destroy(s.engine->world, words);
    itg_set_screen_node(s.engine->world, spawn(&s, "{'sprite': {'size': 9999}}"), true);
    shoot(&s);
    assert_int_equal(count_of_letter(&s, 'W'), SIDE * SIDE);
    studio_close(&s);
}

TEST(every_kind_of_view_is_lit_alike) {
    studio s = stage_with_wall(0);
    spawn(&s, "{'position': [2, 0, 0], 'light': {'radius': 6}}");
    s.multisampling = 4;
    shoot(&s);
    assert_near(seen(&s, 5, 0), 0.24, 0.01);

    /* In perspective a brush is a prism, and this lamp would be inside it. */
    itg_destroy(s.engine->world, named(&s, "camera"));
    itg_destroy(s.engine->world, named(&s, "wall"));
    spawn(&s, "{'sprite': {'size': 99}}");
    spawn(&s, "{'position': [0, 0, 8], 'camera': {'fov': 90}}");
    shoot(&s);
    assert_near(seen(&s, 5, 0), 0.24, 0.01);

    spawn(&s, "{'position': [2, 0, 0], 'camera': {'height': 8, 'viewport': [0, 0, 0.5, 0.5]}}");
    shoot(&s);
    assert_near(seen(&s, 5, 0), 0.24, 0.01);
    assert_near(seen(&s, -1, 4), 0.24, 0.01);
    studio_close(&s);
}

TEST(more_depths_than_there_are_planes_are_all_lit) {
    studio s = stage_with_wall(-500);
    spawn(&s, "{'light': {'kind': 'directional', 'intensity': 0.5}}");
    for (int i = 0; i < 60; i++)
        spawn(&s, "{'position': [%g, 0, %d], 'sprite': {'size': 0.25}}", i / 4.0 - 7, -i);
    shoot(&s);
    for (int i = 0; i < 60; i++)
        assert_near(seen(&s, i / 4.0f - 7, 0), 0.5, 0.01);
    studio_close(&s);
}
