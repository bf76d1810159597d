#include "tools/import/models/scene.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <stdarg.h>

enum { LONGEST_NAME = 120, MATERIAL_NAMES = 1, IMAGE_CONTENTS = 2 };

#define MOST_BYTES ((uint64_t)3 << 29)

void itg_scene_free(itg_scene *scene) {
    itg_each (node, &scene->nodes)
        json_decref(node->components);
    itg_each (block, &scene->blocks)
        itg_free(*block);
    itg_array_free(&scene->nodes);
    itg_array_free(&scene->meshes);
    itg_array_free(&scene->materials);
    itg_array_free(&scene->skins);
    itg_array_free(&scene->clips);
    itg_array_free(&scene->blocks);
    itg_map_free(&scene->names);
}

void *itg_scene_block(itg_scene *scene, size_t count, size_t size) {
    itg_push(&scene->blocks, itg_alloc(count * size + 1));
    return itg_last(&scene->blocks);
}

bool itg_scene_afford(itg_scene *scene, uint64_t bytes, itg_error *error) {
    if (bytes > MOST_BYTES - scene->bytes)
        return itg_fail(error, "the model would need more than %d MiB", (int)(MOST_BYTES >> 20));
    scene->bytes += bytes;
    return true;
}

const char *itg_scene_text(itg_scene *scene, const char *text) {
    itg_push(&scene->blocks, itg_copy_text(text));
    return itg_last(&scene->blocks);
}

static itg_map_entry *uses_of(itg_scene *scene, uint64_t family, const char *name) {
    return itg_map_put(&scene->names, itg_hash(name, strlen(name), family) | 1);
}

const char *itg_scene_name(itg_scene *scene, uint64_t family, const char *wanted, const char *otherwise) {
    itg_buffer name = {0};
    const char *text = wanted && *wanted && strcmp(wanted, ".") != 0 && strcmp(wanted, "..") != 0 ? wanted : otherwise;
    while (*text && name.count < LONGEST_NAME) {
        uint32_t letter = itg_next_code_point(&text);
        itg_append_code_point(&name, letter == '/' || letter < ' ' ? '_' : letter);
    }

    for (int stem = name.count; uses_of(scene, family, name.items)->number > 0;) {
        itg_buffer_truncate(&name, stem);
        int copy = (int)++uses_of(scene, family, name.items)->number;
        itg_append_format(&name, " %d", copy);
    }
    uses_of(scene, family, name.items)->number = 1;

    const char *kept = itg_scene_text(scene, name.items);
    itg_array_free(&name);
    return kept;
}

void itg_scene_warn(const itg_scene *scene, const char *format, ...) {
    itg_error said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.message, sizeof said.message, format, arguments);
    va_end(arguments);
    itg_log_once(scene->how->log, ITG_WARNING, "%s: %s", scene->source, said.message);
}

int itg_scene_add_node(itg_scene *scene, const char *name, int parent) {
    itg_scene_node node = {itg_scene_text(scene, name), parent, ITG_NONE, ITG_NONE, ITG_TRANSFORM_IDENTITY};
    itg_push(&scene->nodes, node);
    return scene->nodes.count - 1;
}

int itg_scene_add_material(itg_scene *scene, itg_model_material material) {
    material.name = itg_scene_name(scene, MATERIAL_NAMES, material.name, "material");
    itg_push(&scene->materials, material);
    return scene->materials.count - 1;
}

int itg_scene_plain_material(itg_scene *scene) {
    if (!scene->plain_material) {
        itg_model_material plain = itg_model_material_default();
        plain.name = "default";
        plain.color = (itg_color){0.8f, 0.8f, 0.8f, 1};
        scene->plain_material = 1 + itg_scene_add_material(scene, plain);
    }
    return scene->plain_material - 1;
}

static const char *suffix_of(itg_bytes file) {
    static const char *const signs[][2] = {{"\x89PNG", ".png"}, {"\xff\xd8", ".jpg"}, {"GIF8", ".gif"}, {"BM", ".bmp"}};
    for (int i = 0; i < ITG_COUNT(signs); i++)
        if (file.size >= strlen(signs[i][0]) && memcmp(file.data, signs[i][0], strlen(signs[i][0])) == 0)
            return signs[i][1];
    return ".tga";
}

const char *itg_scene_add_image(itg_scene *scene, const char *name, itg_bytes file) {
    uint64_t key = itg_hash(file.data, file.size, IMAGE_CONTENTS) | 1;
    if (itg_map_find(&scene->names, key))
        return itg_map_pointer(&scene->names, key);

    itg_error error;
    itg_image image = {0};
    const char *kept = NULL;
    if (itg_scene_afford(scene, file.size, &error) && itg_image_decode(file, &image, &error)) {
        itg_path stem = itg_image_suffix(name) ? itg_path_stem(name) : itg_safe_file_name(name);
        itg_path path = itg_bundle_free_path(scene->bundle, scene->how->folder, stem.text, suffix_of(file));
        itg_transaction_write(&scene->bundle->files, path.text, file.data, file.size);
        kept = itg_scene_text(scene, path.text);
    } else {
        itg_scene_warn(scene, "the image '%s' is left out: %s", name, error.message);
    }
    itg_image_free(&image);
    itg_map_put(&scene->names, key)->pointer = (void *)kept;
    return kept;
}

const char *itg_scene_add_image_file(itg_scene *scene, const char *path) {
    itg_buffer bytes = {0};
    const char *added = NULL;
    if (itg_is_file(path) && itg_file_read(path, &bytes, NULL))
        added =
            itg_scene_add_image(scene, itg_path_name(path), (itg_bytes){itg_buffer_text(&bytes), (size_t)bytes.count});
    else
        itg_scene_warn(scene, "the image %s is missing, and is left out", path);
    itg_array_free(&bytes);
    return added;
}

static float srgb_of(float linear) {
    if (linear <= 0.0031308f)
        return itg_max(linear, 0) * 12.92f;
    return linear >= 1 ? 1 : (float)(rint((1.055 * itg_pow(linear, 1 / 2.4) - 0.055) * 1e4) / 1e4);
}

itg_color itg_color_from_linear(const float rgb[3], float alpha) {
    return (itg_color){srgb_of(rgb[0]), srgb_of(rgb[1]), srgb_of(rgb[2]), itg_clamp(alpha, 0, 1)};
}

void itg_color_bytes(itg_color color, uint8_t bytes[4]) {
    const float shares[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(itg_clamp(shares[i], 0, 1) * 255 + 0.5f);
}
