#include "tools/export/target.h"

/* The mean of the pixels that lie under a square, weighted by how much of it each covers. Growing keeps edges hard, as
 * pixel art wants. */
static void mean_under(const itg_image *image, float left, float top, float side, uint8_t *out) {
    float sum[4] = {0};
    for (int y = itg_maxi(0, (int)floorf(top)); y < image->height && (float)y < top + side; y++) {
        for (int x = itg_maxi(0, (int)floorf(left)); x < image->width && (float)x < left + side; x++) {
            const uint8_t *pixel = itg_image_at(image, x, y);
            float across = itg_min((float)x + 1, left + side) - itg_max((float)x, left);
            float down = itg_min((float)y + 1, top + side) - itg_max((float)y, top);
            float weight = across * down * (float)pixel[3];
            for (int i = 0; i < 3; i++)
                sum[i] += weight * (float)pixel[i];
            sum[3] += weight;
        }
    }
    for (int i = 0; sum[3] > 0 && i < 4; i++)
        out[i] = (uint8_t)itg_min(255, sum[i] / (i < 3 ? sum[3] : side * side) + 0.5f);
}

void itg_shipment_icon(const itg_shipment *shipment, int side, itg_buffer *png) {
    const itg_image *source = &shipment->icon;
    int longest = itg_maxi(source->width, source->height);
    float step = (float)longest / (float)side;
    float left = (float)(source->width - longest) / 2, top = (float)(source->height - longest) / 2;

    itg_image icon = itg_image_new(side, side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            mean_under(source, left + (float)x * step, top + (float)y * step, step, itg_image_at(&icon, x, y));
    itg_image_encode(&icon, png);
    itg_image_free(&icon);
}
