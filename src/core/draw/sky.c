/* The light that a sky sheds, as a constant and a slope along each axis. */
#include "core/draw/state.h"

/* A panorama is read in this many rows, and twice as many columns. */
enum { ROWS = 48 };

/* Its middle lies along -Z, and +X is to the right of that, as in data/shaders/solid/light.glsl. */
static itg_sky_glow glow_of_panorama(const itg_image *image) {
    itg_sky_glow glow = {0};
    float total = 0;
    for (int row = 0; row < ROWS; row++) {
        itg_vec2 pitch = itg_direction(90 - 180 * (row + 0.5) / ROWS);
        for (int column = 0; column < 2 * ROWS; column++) {
            itg_vec2 yaw = itg_direction(180 * (column + 0.5) / ROWS - 180);
            const uint8_t *pixel = itg_image_at(image, (2 * column + 1) * image->width / (4 * ROWS),
                                                (2 * row + 1) * image->height / (2 * ROWS));
            itg_color color = {(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255};
            itg_vec3 light = itg_scale(itg_linear_color(color), pitch.x);

            total += pitch.x;
            glow.mean = itg_add(glow.mean, light);
            glow.x = itg_add_scaled(glow.x, light, yaw.y * pitch.x);
            glow.y = itg_add_scaled(glow.y, light, pitch.y);
            glow.z = itg_add_scaled(glow.z, light, -yaw.x * pitch.x);
        }
    }
    return (itg_sky_glow){itg_scale(glow.mean, 1 / total), itg_scale(glow.x, 2 / total), itg_scale(glow.y, 2 / total),
                          itg_scale(glow.z, 2 / total)};
}

void itg_canvas_set_sky_image(itg_canvas *canvas, const char *image) {
    itg_texture *texture = itg_canvas_texture(canvas, image);
    if (texture && texture->glow_revision != texture->revision) {
        texture->glow = glow_of_panorama(texture->image);
        texture->glow_revision = texture->revision;
    }
    itg_canvas_pass(canvas)->lighting->sky_image = texture;
}

itg_sky_glow itg_glow_of_sky(const itg_lighting *lighting) {
    const itg_sky *sky = &lighting->atmosphere.sky;
    itg_vec3 above = itg_mix(sky->horizon, sky->zenith, 0.6f), below = itg_mix(sky->horizon, sky->ground, 0.9f);
    itg_sky_glow glow = {itg_mix(above, below, 0.5f), .y = itg_scale(itg_sub(above, below), 0.5f)};
    if (lighting->sky_image)
        glow = lighting->sky_image->glow;

    float by = sky->brightness;
    return (itg_sky_glow){itg_scale(glow.mean, by), itg_scale(glow.x, by), itg_scale(glow.y, by),
                          itg_scale(glow.z, by)};
}
