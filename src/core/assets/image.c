#include "core/assets/image.h"

#include "core/assets/members.h"

#include <stb_image.h>
#include <stb_image_write.h>

bool itg_image_size_allowed(int width, int height, itg_error *error) {
    if (width < 1 || height < 1)
        return itg_fail(error, "an image of %d by %d pixels is empty", width, height);
    if (width > ITG_MAX_IMAGE_SIDE || height > ITG_MAX_IMAGE_SIDE || (int64_t)width * height > ITG_MAX_IMAGE_PIXELS)
        return itg_fail(error, "an image of %d by %d pixels is too large; the limits are %d a side and %d in all",
                        width, height, ITG_MAX_IMAGE_SIDE, ITG_MAX_IMAGE_PIXELS);
    return true;
}

static size_t byte_count(const itg_image *image) {
    return 4 * (size_t)image->width * (size_t)image->height;
}

itg_image itg_image_new(int width, int height) {
    assert(itg_image_size_allowed(width, height, NULL));
    itg_image image = {width, height};
    image.pixels = itg_alloc(byte_count(&image));
    return image;
}

void itg_image_free(itg_image *image) {
    itg_free(image->pixels);
    *image = (itg_image){0};
}

bool itg_image_measure(itg_bytes file, int *width, int *height, itg_error *error) {
    if (file.size > ITG_FILE_MAX || !stbi_info_from_memory(file.data, (int)file.size, width, height, NULL))
        return itg_fail(error, "this is not a PNG, JPEG, BMP, GIF or TGA image, or its header is damaged");

    /* A BMP that is stored top down gives a negative height. */
    *height = *height < 0 && *height >= -ITG_MAX_IMAGE_SIDE ? -*height : *height;
    return itg_image_size_allowed(*width, *height, error);
}

bool itg_image_decode(itg_bytes file, itg_image *image, itg_error *error) {
    int width, height;
    if (!itg_image_measure(file, &width, &height, error))
        return false;

    uint8_t *pixels = stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4);
    if (!pixels)
        return itg_fail(error, "the image is damaged or cut short");

    *image = itg_image_new(width, height);
    memcpy(image->pixels, pixels, byte_count(image));
    stbi_image_free(pixels);
    return true;
}

static void append_bytes(void *buffer, void *bytes, int size) {
    itg_append(buffer, bytes, (size_t)size);
}

void itg_image_encode(const itg_image *image, itg_buffer *png) {
    stbi_write_png_to_func(append_bytes, png, image->width, image->height, 4, image->pixels, 4 * image->width);
}

bool itg_image_load(const char *path, itg_image *image, itg_error *error) {
    itg_buffer file = {0};
    bool loaded = itg_file_read(path, &file, error) &&
                  (itg_image_decode((itg_bytes){itg_buffer_text(&file), (size_t)file.count}, image, error) ||
                   itg_fail_in(error, "%s", path));
    itg_array_free(&file);
    return loaded;
}

bool itg_image_save(const itg_image *image, const char *path, itg_error *error) {
    itg_buffer png = {0};
    itg_image_encode(image, &png);
    bool saved = png.count > 0 ? itg_file_write(path, png.items, (size_t)png.count, error)
                               : itg_fail(error, "%s: there is not enough memory to write the image", path);
    itg_array_free(&png);
    return saved;
}

static void *make_image(itg_bytes bytes, itg_error *error) {
    itg_image image;
    return itg_image_decode(bytes, &image, error) ? memcpy(itg_new(itg_image), &image, sizeof image) : NULL;
}

static void destroy_image(void *image) {
    itg_image_free(image);
    itg_free(image);
}

const itg_image *itg_image_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_image = {make_image, destroy_image};
    return itg_derive_file(store, version, &as_image, path, error);
}

bool itg_image_opaque(const itg_image *image, itg_rect part) {
    float right = part.x + part.width, bottom = part.y + part.height;
    if (!(part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0 && right <= image->width &&
          bottom <= image->height))
        return false;

    for (int y = (int)part.y; y < bottom; y++)
        for (int x = (int)part.x; x < right; x++)
            if (itg_image_at(image, x, y)[3] != 255)
                return false;
    return true;
}

const char *const itg_filter_names[] = {"nearest", "linear", "mipmap", NULL};
const char *const itg_wrap_names[] = {"repeat", "clamp", "mirror", NULL};

static void *make_sampling(itg_bytes bytes, itg_error *error) {
    int filter = 0, wrap = 0;
    json_t *file = itg_asset_parse(bytes, 1, error);
    bool read = file && itg_member_choice(file, "filter", itg_filter_names, &filter, error) &&
                itg_member_choice(file, "wrap", itg_wrap_names, &wrap, error);
    json_decref(file);
    if (!read)
        return NULL;

    itg_sampling *sampling = itg_new(itg_sampling);
    *sampling = (itg_sampling){(itg_image_filter)filter, (itg_wrap)wrap};
    return sampling;
}

itg_path itg_sampling_path(const char *image) {
    itg_path path;
    snprintf(path.text, sizeof path.text, "%s.json", image);
    return path;
}

bool itg_image_sampling(itg_library *library, const char *image, itg_sampling *sampling, itg_error *error) {
    static const itg_derivation as_sampling = {make_sampling, itg_free};
    itg_path path = itg_sampling_path(image);

    *sampling = (itg_sampling){0};
    itg_blob version = itg_library_latest(library, path.text, NULL);
    if (version == ITG_MISSING)
        return true;

    const itg_sampling *read = itg_derive_file(itg_library_store(library), version, &as_sampling, path.text, error);
    if (read)
        *sampling = *read;
    return read != NULL;
}
