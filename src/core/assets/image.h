/* Images: PNG, JPEG, BMP, GIF and TGA in, PNG out. */
#pragma once

#include "core/assets/library.h"
#include "integral/math.h"

enum { ITG_MAX_IMAGE_SIDE = 32768, ITG_MAX_IMAGE_PIXELS = 1 << 28 };

typedef struct {
    int width, height;
    uint8_t *pixels; /* sRGB red, green, blue and straight alpha; the top row first */
} itg_image;

/* Refuses a size that is empty or beyond the limits. Messages here leave out the file's name. */
bool itg_image_size_allowed(int width, int height, itg_error *error);
/* Transparent. The size must be allowed. */
itg_image itg_image_new(int width, int height);
void itg_image_free(itg_image *image);

static inline uint8_t *itg_image_at(const itg_image *image, int x, int y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

/* Reads only the header. */
bool itg_image_measure(itg_bytes file, int *width, int *height, itg_error *error);
bool itg_image_decode(itg_bytes file, itg_image *image, itg_error *error);
/* Appends a PNG file. */
void itg_image_encode(const itg_image *image, itg_buffer *png);

/* The errors of these three begin with the path. */
bool itg_image_load(const char *path, itg_image *image, itg_error *error);
bool itg_image_save(const itg_image *image, const char *path, itg_error *error);
/* The image in a version of a file. It lasts as long as that blob. */
const itg_image *itg_image_from(itg_store *store, itg_blob version, const char *path, itg_error *error);

/* Whether every pixel that the rectangle touches is inside the image and wholly opaque. */
bool itg_image_opaque(const itg_image *image, itg_rect part);

/* How an image is sampled. "art/sky.png" may have beside it "art/sky.png.json":
 *
 *     {"format": 1, "filter": "linear", "wrap": "clamp"}
 */
typedef enum { ITG_FILTER_NEAREST, ITG_FILTER_LINEAR, ITG_FILTER_MIPMAP, ITG_FILTER_COUNT } itg_image_filter;
typedef enum { ITG_WRAP_REPEAT, ITG_WRAP_CLAMP, ITG_WRAP_MIRROR, ITG_WRAP_COUNT } itg_wrap;

/* As the file has them, each ending in NULL. */
extern const char *const itg_filter_names[], *const itg_wrap_names[];

typedef struct {
    itg_image_filter filter;
    itg_wrap wrap;
} itg_sampling;

itg_path itg_sampling_path(const char *image);
/* Reads the latest version of that file. With none, or on an error, `sampling` is zero. */
bool itg_image_sampling(itg_library *library, const char *image, itg_sampling *sampling, itg_error *error);
