#include "support/maps.h"

#include "tools/import/import.h"
static itg_path write_quoted(const char *folder, const char *name, const char *format, va_list arguments) {
    char text[16384];
    require(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return test_write(folder, name, text);
}

itg_path test_file(const char *folder, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    itg_path path = write_quoted(folder, name, format, arguments);
    va_end(arguments);
    return path;
}

itg_path test_map(const char *folder, const char *name, const char *attributes, const char *format, ...) {
    itg_buffer whole = {0};
    itg_append_format(&whole,
                      "<map version='1.10' orientation='orthogonal' tilewidth='2' tileheight='2' %s>\n%s\n</map>\n",
                      attributes, format);

    va_list arguments;
    va_start(arguments, format);
    itg_path path = write_quoted(folder, name, whole.items, arguments);
    va_end(arguments);
    itg_array_free(&whole);
    return path;
}

static void color_of(int digit, uint8_t pixel[4]) {
    memcpy(pixel, (const uint8_t[]){(uint8_t)(25 * digit), (uint8_t)(250 - 25 * digit), digit % 2 ? 255 : 0, 255}, 4);
}

void test_art(const char *folder, const char *name, const char *rows) {
    int width = (int)strcspn(rows, "/");
    itg_image image = itg_image_new(width, ((int)strlen(rows) + 1) / (width + 1));
    for (int i = 0; rows[i]; i++)
        if (rows[i] != '/' && rows[i] != '.')
            color_of(rows[i] - '0', itg_image_at(&image, i % (width + 1), i / (width + 1)));

    itg_error error;
    assert_ok(itg_image_save(&image, test_write(folder, name, "").text, &error), error);
    itg_image_free(&image);
}

static char symbol_for(const uint8_t *pixel) {
    for (int digit = 0; digit <= 9; digit++) {
        uint8_t color[4];
        color_of(digit, color);
        if (memcmp(pixel, color, 4) == 0)
            return (char)('0' + digit);
    }
    return pixel[3] == 0 ? '.' : '?';
}

char *test_rows_of(const itg_image *image) {
    itg_buffer rows = {0};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            itg_append_format(&rows, "%s%c", x == 0 && y > 0 ? "/" : "", symbol_for(itg_image_at(image, x, y)));
    return rows.items;
}

itg_path test_map_folder(void) {
    itg_path folder = test_folder();
    test_art(folder.text, "tiles.png", "125566.7/34556677");
    return folder;
}

itg_image test_draw_file(const char *path) {
    itg_error error;
    itg_image picture = {0};
    itg_platform *platform = itg_platform_open((itg_platform_def){.headless = true}, &error);
    assert_ok(itg_import_picture(path, platform, NULL, &picture, &error), error);
    itg_platform_close(platform);
    return picture;
}

void test_assert_draws(itg_path path, const char *expected) {
    itg_image picture = test_draw_file(path.text);
    char *rows = test_rows_of(&picture);
    assert_string_equal(rows, expected);
    itg_free(rows);
    itg_image_free(&picture);
}
