/* The images that a canvas has been asked for, kept in step with their files. */
#include "core/base/hash.h"
#include "core/draw/state.h"

enum { MAX_REMEMBERED_PARTS = 1 << 16 };

static void revise(itg_canvas *canvas, itg_texture *texture) {
    texture->revision = ++canvas->serial;
    itg_map_clear(&texture->opaque_parts);
}

void itg_texture_refresh(itg_canvas *canvas, itg_texture *texture) {
    if (texture->checked_frame == canvas->frame || texture->own.pixels)
        return;
    texture->checked_frame = canvas->frame;

    itg_error error;
    itg_library *library = canvas->library;
    itg_blob version = itg_library_latest(library, texture->name, &error);
    const itg_image *image =
        version == ITG_MISSING ? NULL : itg_image_from(itg_library_store(library), version, texture->name, &error);
    itg_sampling sampling = {0};
    if (!image || !itg_image_sampling(library, texture->name, &sampling, &error))
        itg_log_once(itg_library_log(library), ITG_PROBLEM, "%s", error.message);

    if (texture->revision == 0 || version != texture->version || sampling.filter != texture->sampling.filter ||
        sampling.wrap != texture->sampling.wrap)
        revise(canvas, texture);
    texture->image = image ? image : itg_canvas_texture(canvas, ITG_CHECKER)->image;
    texture->version = version;
    texture->sampling = sampling;
}

static itg_texture *named_texture(itg_canvas *canvas, const char *name) {
    itg_map_entry *entry = itg_map_put(&canvas->textures, itg_name(name));
    if (!entry->pointer) {
        itg_texture *texture = itg_new(itg_texture);
        *texture = (itg_texture){.name = itg_copy_text(name), .key = entry->key, .image = &texture->own};
        entry->pointer = texture;
    }
    return entry->pointer;
}

itg_texture *itg_canvas_texture(itg_canvas *canvas, const char *name) {
    if (!name || !*name)
        return NULL;

    itg_texture *texture = named_texture(canvas, name);
    itg_texture_refresh(canvas, texture);
    return texture;
}

itg_texture *itg_canvas_blank_texture(itg_canvas *canvas, const char *name, int width, int height) {
    itg_texture *texture = named_texture(canvas, name);
    itg_image_free(&texture->own);
    texture->own = itg_image_new(width, height);
    texture->image = &texture->own;
    texture->sampling = (itg_sampling){ITG_FILTER_LINEAR, ITG_WRAP_CLAMP};
    revise(canvas, texture);
    return texture;
}

void itg_canvas_make_checker(itg_canvas *canvas) {
    itg_texture *checker = itg_canvas_blank_texture(canvas, ITG_CHECKER, ITG_CHECKER_SIZE, ITG_CHECKER_SIZE);
    checker->sampling = (itg_sampling){0};
    for (int y = 0; y < ITG_CHECKER_SIZE; y++) {
        for (int x = 0; x < ITG_CHECKER_SIZE; x++) {
            uint8_t bright = (x < ITG_CHECKER_SIZE / 2) == (y < ITG_CHECKER_SIZE / 2) ? 255 : 0;
            memcpy(itg_image_at(&checker->own, x, y), (uint8_t[]){bright, 0, bright, 255}, 4);
        }
    }
}

void itg_canvas_set_image(itg_canvas *canvas, const char *name, const itg_image *image) {
    itg_texture *texture = itg_canvas_blank_texture(canvas, name, image->width, image->height);
    memcpy(texture->own.pixels, image->pixels, 4 * (size_t)image->width * (size_t)image->height);
}

itg_rect itg_texture_whole(const itg_texture *texture) {
    return texture ? (itg_rect){0, 0, (float)texture->image->width, (float)texture->image->height}
                   : (itg_rect){0, 0, 1, 1};
}

itg_vec2 itg_canvas_image_size(itg_canvas *canvas, const char *image) {
    itg_rect whole = itg_texture_whole(itg_canvas_texture(canvas, image));
    return itg_v2(whole.width, whole.height);
}

static bool part_is_opaque(itg_texture *texture, itg_rect part) {
    if (texture->opaque_parts.count > MAX_REMEMBERED_PARTS)
        itg_map_clear(&texture->opaque_parts);

    enum { UNKNOWN, OPAQUE, TRANSLUCENT };
    itg_map_entry *entry = itg_map_put(&texture->opaque_parts, itg_hash(&part, sizeof part, 0) | 1);
    if (entry->number == UNKNOWN)
        entry->number = itg_image_opaque(texture->image, part) ? OPAQUE : TRANSLUCENT;
    return entry->number == OPAQUE;
}

bool itg_texture_opaque(itg_texture *texture, itg_rect part) {
    return !texture || part_is_opaque(texture, itg_texture_whole(texture)) || part_is_opaque(texture, part);
}

void itg_canvas_free_textures(itg_canvas *canvas) {
    for (int i = 0; i < canvas->textures.capacity; i++) {
        if (!canvas->textures.entries[i].key)
            continue;
        itg_texture *texture = canvas->textures.entries[i].pointer;
        itg_image_free(&texture->own);
        itg_map_free(&texture->opaque_parts);
        itg_free(texture->name);
        itg_free(texture);
    }
    itg_map_free(&canvas->textures);
}
