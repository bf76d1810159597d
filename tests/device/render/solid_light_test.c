/* Light in a 3D view. The picture is of a matt white wall at z = 0, from 10 metres up +Z. */
#include "support/solid_studio.h"

#include "integral/light.h"

static studio stage_with_wall(void) {
    studio s = solid_studio();
    spawn(&s, "{'position': [0, 0, -0.5], 'model': {'size': [60, 60, 1], 'roughness': 1}}");
    return s;
}

/* Each light is off to the left, so that the shadow of a 1 m plate at (-2, 0, 2) lies in view, centred on x = 2. */
static const struct {
    const char *light;
    float half_width;
} lights[] = {
    {"'light': {'kind': 'directional', 'direction': [2, 0, -1]}", 0.5f},
    {"'position': [-6, 0, 4], 'light': {'radius': 40, 'intensity': 2}", 1},
    {"'position': [-6, 0, 4], 'light': {'kind': 'spot', 'direction': [2, 0, -1], 'radius': 40, 'intensity': 2}", 1},
    {"'position': [-6, 0, 4], 'light': {'kind': 'spot', 'direction': [1, 1, -1], 'cone': 250, 'radius': 40}", 1},
};

TEST(each_kind_of_light_throws_its_shadow_in_the_right_place) {
    for (int i = 0; i < ITG_COUNT(lights); i++) {
        studio s = stage_with_wall();
        spawn(&s, "{%s}", lights[i].light);
        spawn(&s, "{'position': [-2, 0, 2], 'model': {'size': [1, 1, 0.01]}}");
        shoot(&s);

        for (int side = 0; side < 4; side++) {
            itg_vec2 way = itg_direction(90.0 * side);
            itg_vec2 in = itg_scale2(way, 0.4f * lights[i].half_width),
                     out = itg_scale2(way, lights[i].half_width + 0.4f);
            assert_near(seen(&s, 2 + in.x, in.y, 0), 0, 0.02);
            assert_true(seen(&s, 2 + out.x, out.y, 0) > 0.15f);
            assert_near(itg_brightness(s.engine->world, itg_v3(2 + in.x, in.y, 0)), 0, 0);
            assert_true(itg_brightness(s.engine->world, itg_v3(2 + out.x, out.y, 0)) > 0.4f);
        }
        studio_close(&s);
    }
}

TEST(a_surface_never_shadows_itself) {
    for (int i = 0; i < ITG_COUNT(lights); i++) {
        studio s = stage_with_wall();
        itg_node light = spawn(&s, "{%s}", lights[i].light);
        shoot(&s);
        itg_image shadowed = s.picture;
        s.picture = (itg_image){0};

        ((itg_light *)itg_get(s.engine->world, light, &itg_light_type))->shadows = false;
        shoot(&s);
        for (int k = 0; k < 4 * SIDE * SIDE; k++)
            assert_near(shadowed.pixels[k], s.picture.pixels[k], 1);
        itg_image_free(&shadowed);
        studio_close(&s);
    }
}

TEST(a_lamp_shines_from_inside_its_bulb_and_a_body_is_lit_within) {
    studio s = stage_with_wall();
    spawn(&s, "{'position': [5, 0, 5], 'light': {}, 'model': {'shape': 'sphere'}}");
    spawn(&s, "{'position': [5, 5, 5], 'model': {'shape': 'capsule', 'size': [1, 2, 1]}}");
    shoot(&s);
    assert_near(seen(&s, 5, 0, 0), 0.25, 0.015);
    assert_near(itg_brightness(s.engine->world, itg_v3(5, 0, 0)), 0.25, 1e-4);
    assert_near(itg_brightness(s.engine->world, itg_v3(5, 5, 5)), 0.25, 1e-4);
    assert_near(itg_brightness(s.engine->world, itg_v3(5, 7, 5)), 0, 0);
    studio_close(&s);
}

TEST(shadow_maps_are_kept_until_something_in_them_moves) {
    for (int i = 0; i < ITG_COUNT(lights); i++) {
        studio s = stage_with_wall();
        spawn(&s, "{%s}", lights[i].light);
        itg_node plate = spawn(&s, "{'position': [-2, 0, 2], 'model': {'size': [1, 1, 0.01]}}");
        shoot(&s);
        assert_true(statistics(&s).shadow_maps > 0);
        shoot(&s);
        assert_int_equal(statistics(&s).shadow_maps, 0);

        for (int step = 1; step <= 2; step++) {
            itg_set_position(s.engine->world, plate, itg_v3(-2, step == 1 ? 1 : -1, 2));
            shoot(&s);
            float y = (step == 1 ? 2 : -2) * lights[i].half_width;
            assert_near(seen(&s, 2, y, 0), 0, 0.02);
            assert_true(seen(&s, 2, -y, 0) > 0.15f && seen(&s, 2, 0, 0) > 0.15f);
        }
        studio_close(&s);
    }
}

TEST(a_hundred_lamps_each_light_their_own_place) {
    studio s = stage_with_wall();
    for (int i = 0; i < 100; i++)
        spawn(&s, "{'position': [%d, %d, 1], 'light': {'radius': 2, 'intensity': %g}}", i % 10 * 2 - 9, i / 10 * 2 - 9,
              0.5 + i / 50.0);
    shoot(&s);
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        double expected = (0.5 + i / 50.0) / 4;
        assert_near(seen(&s, (float)(column * 2 - 9), (float)(row * 2 - 9), 0), expected, expected * 0.08);
    }
    studio_close(&s);
}

TEST(fog_counts_from_the_eye_on_models_and_on_sprites) {
    studio s = stage_with_wall();
    spawn(&s, "{'environment': {'ambient': [1, 1, 1], 'sky_light': 0, 'fog_color': [0, 0, 0], 'fog_density': 0.1}}");
    spawn(&s, "{'position': [0, 3, 6], 'sprite': {}}");
    shoot(&s);
    assert_near(seen(&s, 0, 0, 0), exp(-1), 0.01);
    assert_near(seen(&s, 7.5f, 0, 0), exp(-1.25), 0.01);
    assert_near(seen(&s, 0, 3, 6), exp(-0.5), 0.015);
    studio_close(&s);
}

/* The wall is black, so all that shows is the air. The lamp gives (1 - r / 4) squared at r metres. */
TEST(fog_scatters_a_lamps_light_up_to_whatever_is_in_the_way) {
    static const struct {
        const char *fog, *lamp;
        double share;
    } cases[] = {{"", "", 1}, {", 'shafts': 0.5", "", 0.5}, {"", ", 'shafts': 2", 2}, {", 'shafts': 0", "", 0}};
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        studio s = solid_studio();
        spawn(&s, "{'environment': {'fog_color': [0, 0, 0], 'fog_density': 0.05, 'bloom': 0%s}}", cases[i].fog);
        spawn(&s, "{'model': {'size': [60, 60, 0.01], 'color': [0, 0, 0]}, 'surface': {'lit': false}}");
        spawn(&s, "{'position': [0.3, 0, 9], 'model': {'size': [0.3, 1, 0.01], 'color': [0, 0, 0]}, "
                  "'surface': {'lit': false}}");
        spawn(&s, "{'position': [0, 1, 4], 'light': {'radius': 4, 'intensity': 2, 'shadows': false%s}}", cases[i].lamp);
        shoot(&s);

        double sum = 0;
        for (int step = 0; step < 1000; step++) {
            double along = (step + 0.5) / 100, left = fmax(1 - hypot(along - 6, 1) / 4, 0);
            sum += 2 * left * left * 0.05 * exp(-0.05 * along) / 100;
        }
        assert_near(seen(&s, -0.1f, -0.1f, 0), sum * cases[i].share, 0.003 + 0.1 * sum * cases[i].share);
        assert_near(seen(&s, 0.18f, 0, 9), 0, 0.004);
        studio_close(&s);
    }
}

/* A roof out of view covers the left half. */
TEST(shadows_cut_the_light_in_fog_into_shafts) {
    static const char *const above[] = {"'light': {'kind': 'directional', 'direction': [0, -1, 0], 'intensity': 3}",
                                        "'position': [0, 16, 5], 'light': {'radius': 60, 'intensity': 1}"};
    for (int i = 0; i < ITG_COUNT(above); i++) {
        studio s = solid_studio();
        spawn(&s, "{'environment': {'fog_color': [0, 0, 0], 'fog_density': 0.05, 'bloom': 0}}");
        spawn(&s, "{'model': {'size': [60, 20, 0.01], 'color': [0, 0, 0]}, 'surface': {'lit': false}}");
        spawn(&s, "{'position': [-20, 14, 5], 'model': {'size': [40, 0.1, 40]}}");
        spawn(&s, "{%s}", above[i]);
        shoot(&s);
        assert_true(seen(&s, 5, 0, 0) > 0.1f);
        assert_near(seen(&s, -5, 0, 0), 0, 0.015);
        studio_close(&s);
    }
}

TEST(a_light_volume_shades_what_is_in_it) {
    studio s = stage_with_wall();
    spawn(&s, "{'light': {'kind': 'directional', 'direction': [0, 0, -1], 'intensity': 0.5}}");
    spawn(&s, "{'position': [4, 0, 0], 'light_volume': {'size': 4}}");
    shoot(&s);
    assert_near(seen(&s, -4, 0, 0), 0.5, 0.02);
    assert_near(seen(&s, 4, 0, 0), 0.1, 0.01);
    studio_close(&s);
}

static char strongest(const uint8_t *pixel) {
    return pixel[0] > pixel[1] && pixel[0] > pixel[2] ? 'R' : pixel[1] > pixel[2] ? 'G' : 'B';
}

TEST(the_sky_shows_behind_and_in_mirrors_and_colours_the_ambient_light) {
    static const char *const skies[] = {"'sky_color': [0, 0, 1], 'horizon_color': [0, 0, 0], 'ground_color': [1, 0, 0]",
                                        "'sky_image': 'sky.png'"};
    for (int i = 0; i < ITG_COUNT(skies); i++) {
        studio s = solid_studio();
        provide_image(s.engine, "sky.png", "BBBBBBBB/BBBBBBBB/RRRRRRRR/RRRRRRRR");
        spawn(&s, "{'environment': {'sky_light': 1, %s}}", skies[i]);
        spawn(&s, "{'position': [-4, 0, 0], 'model': {'shape': 'sphere', 'size': 5, 'metallic': 1, 'roughness': 0}}");
        spawn(&s, "{'position': [4, 0, 0], 'model': {'shape': 'sphere', 'size': 5, 'roughness': 1}}");
        shoot(&s);

        assert_int_equal(count_of_letter(&s, '.'), 0);
        for (int up = -1; up <= 1; up += 2) {
            assert_int_equal(strongest(pixel_of(&s, 0, 8.0f * up, 0)), up > 0 ? 'B' : 'R');
            assert_int_equal(strongest(pixel_of(&s, -4, 2.0f * up, 1)), up > 0 ? 'B' : 'R');
            assert_int_equal(strongest(pixel_of(&s, 4, 2.0f * up, 1)), up > 0 ? 'B' : 'R');
        }
        studio_close(&s);
    }
}
