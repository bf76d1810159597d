/* A picture to rig: a body on two thin legs that are close together. */
#pragma once

#include "core/assets/image.h"

/* 100 pixels square. The body is x 20 to 80 and y 10 to 40; the legs go on down to 98, at x 36 to 46 and 54 to 64. */
itg_image test_biped(void);
void test_paint(itg_image *image, int left, int top, int right, int bottom, uint8_t alpha);
