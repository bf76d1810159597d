#include "support/studio.h"

#include "runtime/api/standard.h"

/* A letter's index has a bit each for red, green and blue. */
static const char palette[] = "KRGYBMCW";

studio studio_open(const char *folder) {
    return studio_open_with(folder, NULL);
}

studio studio_open_with(const char *folder, const itg_component_type *type) {
    itg_error error;
    itg_engine_def def = {folder, itg_standard_registry()};
    assert_ok(!type || itg_register(def.registry, type, &error), error);
    studio s = {itg_engine_open(def, &error), itg_platform_open((itg_platform_def){.headless = true}, NULL)};
    assert_ok(s.engine, error);

    assert_ok(itg_platform_need_graphics(s.platform, &error), error);
    s.renderer = itg_renderer_new(itg_platform_gl_function, s.engine->library, &error);
    assert_ok(s.renderer, error);
    return s;
}

void studio_close(studio *s) {
    itg_image_free(&s->picture);
    itg_renderer_free(s->renderer);
    itg_platform_close(s->platform);
    itg_engine_close(s->engine);
}

void studio_clear(studio *s) {
    for (itg_node node; (node = itg_first_child(s->engine->world, ITG_NO_NODE)).slot;)
        itg_destroy(s->engine->world, node);
}

void provide_image(itg_engine *engine, const char *path, const char *letters) {
    int width = (int)strcspn(letters, "/");
    itg_image image = itg_image_new(width, ((int)strlen(letters) + 1) / (width + 1));
    for (int i = 0; letters[i]; i++) {
        const char *found = strchr(palette, letters[i]);
        for (int channel = 0; found && channel < 4; channel++)
            itg_image_at(&image, i % (width + 1), i / (width + 1))[channel] =
                ((found - palette) | 8) >> channel & 1 ? 255 : 0;
    }

    itg_buffer png = {0};
    itg_image_encode(&image, &png);
    itg_library_provide(engine->library, path, png.items, (size_t)png.count);
    itg_array_free(&png);
    itg_image_free(&image);
}

void provide_text(itg_engine *engine, const char *path, const char *text) {
    char *copy = itg_copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    itg_library_provide(engine->library, path, copy, strlen(copy));
    itg_free(copy);
}

itg_canvas *studio_begin(studio *s, int width, int height) {
    return itg_renderer_begin(s->renderer, (itg_frame){width, height, s->multisampling});
}

void studio_develop(studio *s) {
    itg_error error;
    itg_image_free(&s->picture);
    assert_ok(itg_renderer_capture(s->renderer, &s->picture, &error), error);
}

void studio_shoot(studio *s, int width, int height) {
    itg_draw_world(studio_begin(s, width, height), s->engine->world, (itg_draw_options){.alpha = 1});
    studio_develop(s);
}

void studio_shoot_area(studio *s, itg_vec2 corner, float zoom, int width, int height) {
    itg_vec2 frame = {(float)width, (float)height};
    itg_view view = itg_flat_view(itg_add2(corner, itg_scale2(frame, 0.5f / zoom)), frame.y / zoom, frame);
    itg_draw_world(studio_begin(s, width, height), s->engine->world, (itg_draw_options){.alpha = 1, .view = &view});
    studio_develop(s);
}

char letter_at(const studio *s, int x, int y) {
    const uint8_t *pixel = itg_image_at(&s->picture, x, y);
    if (pixel[3] == 0)
        return '.';

    int bits = 0;
    for (int channel = 0; channel < 4; channel++) {
        if (pixel[channel] != 0 && pixel[channel] != 255)
            return '?';
        bits |= (pixel[channel] & 1) << channel;
    }
    return palette[bits & 7];
}

int count_of_letter(const studio *s, char letter) {
    int count = 0;
    for (int y = 0; y < s->picture.height; y++)
        for (int x = 0; x < s->picture.width; x++)
            count += letter_at(s, x, y) == letter;
    return count;
}

itg_rect drawn_area(const studio *s) {
    itg_aabb area = ITG_AABB_EMPTY;
    for (int y = 0; y < s->picture.height; y++)
        for (int x = 0; x < s->picture.width; x++)
            if (letter_at(s, x, y) != '.')
                area = itg_aabb_union(area, itg_rect_bounds((itg_rect){(float)x, (float)y, 1, 1}));
    return (itg_rect){area.min.x, area.min.y, area.max.x - area.min.x, area.max.y - area.min.y};
}

void test_picture(const studio *s, const char *letters, const char *file, int line) {
    char seen[1024];
    int length = 0;
    require((s->picture.width + 1) * s->picture.height <= (int)sizeof seen);
    for (int y = 0; y < s->picture.height; y++) {
        for (int x = 0; x < s->picture.width; x++)
            seen[length++] = letter_at(s, x, y);
        seen[length++] = y + 1 < s->picture.height ? '/' : '\0';
    }
    _assert_string_equal(seen, letters, file, line);
}

void test_pixel(const studio *s, int x, int y, const int expected[4], const char *file, int line) {
    for (int channel = 0; channel < 4; channel++)
        test_near(itg_image_at(&s->picture, x, y)[channel], expected[channel], 2, file, line);
}

void test_rect(itg_rect rect, itg_rect expected, double tolerance, const char *file, int line) {
    test_near(rect.x, expected.x, tolerance, file, line);
    test_near(rect.y, expected.y, tolerance, file, line);
    test_near(rect.width, expected.width, tolerance, file, line);
    test_near(rect.height, expected.height, tolerance, file, line);
}
