#include "support/biped.h"

void test_paint(itg_image *image, int left, int top, int right, int bottom, uint8_t alpha) {
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            memcpy(itg_image_at(image, x, y), (uint8_t[]){200, 120, 60, alpha}, 4);
}

itg_image test_biped(void) {
    itg_image image = itg_image_new(100, 100);
    test_paint(&image, 20, 10, 80, 40, 255);
    test_paint(&image, 36, 40, 46, 98, 255);
    test_paint(&image, 54, 40, 64, 98, 255);
    return image;
}
