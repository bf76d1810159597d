#include "core/assets/icon.h"

#include "core/base/embedded.h"

#define STANDARD_ICON "icon.png"

bool itg_icon_load(const char *folder, const char *setting, itg_image *icon, itg_error *error) {
    bool chosen = setting && *setting;
    if (chosen && !itg_path_stays_inside(setting))
        return itg_fail(error, "%s: the path leads outside the game's folder", setting);

    itg_path place = folder ? itg_file_locate(folder, chosen ? setting : STANDARD_ICON) : (itg_path){""};
    if (chosen || itg_is_file(place.text))
        return itg_image_load(place.text, icon, error);

    const itg_embedded *standard = itg_embedded_find(itg_engine_files, STANDARD_ICON);
    return itg_image_decode((itg_bytes){standard->bytes, itg_embedded_size(standard)}, icon, error);
}

/* The mean of the pixels that lie under a square, weighted by how much of it each covers. */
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

itg_image itg_icon_resized(const itg_image *icon, int side) {
    int longest = itg_maxi(icon->width, icon->height);
    float step = (float)longest / (float)side;
    float left = (float)(icon->width - longest) / 2, top = (float)(icon->height - longest) / 2;

    itg_image square = itg_image_new(side, side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            mean_under(icon, left + (float)x * step, top + (float)y * step, step, itg_image_at(&square, x, y));
    return square;
}
