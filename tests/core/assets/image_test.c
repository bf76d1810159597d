#include "core/assets/image.h"
#include "support/test.h"

static itg_buffer encode_gradient(itg_image *image) {
    *image = itg_image_new(7, 5);
    for (int i = 0; i < 4 * 7 * 5; i++)
        image->pixels[i] = (uint8_t)(i * 37);
    itg_buffer png = {0};
    itg_image_encode(image, &png);
    return png;
}

TEST(a_png_keeps_every_byte_and_a_cut_one_is_refused) {
    itg_image image, read;
    itg_buffer png = encode_gradient(&image);
    itg_error error;
    assert_ok(itg_image_decode((itg_bytes){png.items, (size_t)png.count}, &read, &error), error);
    assert_true(read.width == 7 && read.height == 5);
    assert_memory_equal(read.pixels, image.pixels, (size_t)4 * 7 * 5);
    itg_image_free(&read);

    enum { ENDING = 16 };
    for (int size = 0; size < png.count - ENDING; size++)
        assert_false(itg_image_decode((itg_bytes){png.items, (size_t)size}, &read, &error));
    itg_image_free(&image);
    itg_array_free(&png);
}

TEST(a_huge_image_is_refused_from_its_header) {
    itg_image image, read;
    itg_buffer png = encode_gradient(&image);
    png.items[17] = 1; /* the second byte of the width */

    itg_error error;
    assert_false(itg_image_decode((itg_bytes){png.items, (size_t)png.count}, &read, &error));
    assert_contains(error.message, "65543 by 5 pixels is too large");
    itg_image_free(&image);
    itg_array_free(&png);
}
